"""Puzzles with proved answers."""
