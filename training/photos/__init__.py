"""Rendered photos of boards, and the network that learns from them to read each square."""
