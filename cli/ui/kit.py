"""The pieces as the page holds them: each orientation, what it turns and flips to, its picture."""

from functools import cache

from blokus.solver import Colour, Piece
from blokus.solver.pictures import palette
from blokus.solver.pictures.board import SIDE
from blokus.solver.pictures.pieces import Grid, piece
from blokus.solver.pictures.shapes import Drawing
from blokus.solver.pictures.vector import to_svg
from blokus.solver.rules import squares
from blokus.solver.rules.pieces import ORIENTATIONS

from .fields import Reply


@cache
def kit() -> Reply:
    """Every piece's orientations, and the letters of the board's columns."""
    pieces = {each: [_orientation(each, shape) for shape in ORIENTATIONS[each]] for each in Piece}
    return {"pieces": pieces, "columns": squares.COLUMNS}


def picture(colour: Colour, shape: int) -> str:
    """One piece alone, at the size that it has on the board."""
    width, height = (SIDE * each for each in _extent(shape))
    shapes = piece(Grid(0, height, SIDE), colour, shape, palette.ink(colour))
    return to_svg(Drawing(width, height, shapes))


def _extent(shape: int) -> tuple[int, int]:
    cells = squares.coordinates(shape)
    return 1 + max(x for x, _ in cells), 1 + max(y for _, y in cells)


def _orientation(held: Piece, shape: int) -> Reply:
    """`turned` (clockwise) and `flipped` (left to right) are places in the piece's own list."""
    cells, (width, height) = squares.coordinates(shape), _extent(shape)
    find = ORIENTATIONS[held].index
    return {
        "cells": cells,
        "width": width,
        "height": height,
        "turned": find(sum(squares.bit(y, width - 1 - x) for x, y in cells)),
        "flipped": find(sum(squares.bit(width - 1 - x, y) for x, y in cells)),
        "pictures": {colour: picture(colour, shape) for colour in Colour},
    }
