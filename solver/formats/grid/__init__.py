"""Boards as 20 rows of squares: typed, saved from a spreadsheet, or printed by Pentobi."""

from .reader import read
from .writer import template, to_grid

__all__ = ["read", "template", "to_grid"]
