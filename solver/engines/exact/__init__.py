"""Exact search, where opponents fight back."""
