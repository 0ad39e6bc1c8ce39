"""`ownership`: whose board it is."""

import math
from functools import lru_cache

from ..rules import Colour, Position, squares

Ownership = dict[str, dict[Colour, float]]


def ownership(position: Position) -> Ownership:
    """An estimate for each empty square, by name: each colour's chance of ever covering it."""
    found, empty = _thousandths(position), position.variant.board & ~position.occupied
    places = [(c, position.in_turn.index(c)) for c in Colour if c in position.variant.playing]
    return {
        name: {colour: math.floor(found[x][y][place]) / 1000 for colour, place in places}
        for name, (x, y) in zip(squares.names(empty), squares.coordinates(empty), strict=True)
    }


@lru_cache(32)
def _thousandths(position: Position) -> list[list[list[float]]]:
    from ..engines.estimate.board import owners

    found: list[list[list[float]]] = (999 * owners(position)).tolist()
    return found
