"""The pieces as the page holds them: each orientation, what it turns and flips to, its picture."""

from functools import cache

from blokus.solver import Colour, Piece
from blokus.solver.presenting.pictures import lone_piece, to_svg
from blokus.solver.rules import ORIENTATIONS, squares

from .fields import Reply


@cache
def piece_set() -> Reply:
    """Every piece's orientations, and the letters of the board's columns."""
    pieces = {each: [_orientation(each, shape) for shape in ORIENTATIONS[each]] for each in Piece}
    return {"pieces": pieces, "columns": squares.COLUMNS}


def _orientation(held: Piece, shape: int) -> Reply:
    """`turned` (clockwise) and `flipped` (left to right) are places in the piece's own list."""
    cells, (width, height) = squares.coordinates(shape), squares.extent(shape)
    find = ORIENTATIONS[held].index
    return {
        "cells": cells,
        "width": width,
        "height": height,
        "turned": find(sum(squares.bit(y, width - 1 - x) for x, y in cells)),
        "flipped": find(sum(squares.bit(width - 1 - x, y) for x, y in cells)),
        "pictures": {colour: to_svg(lone_piece(colour, shape)) for colour in Colour},
    }
