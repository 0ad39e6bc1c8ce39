"""Finding placements quickly: one shift and one AND test a shape at every place on the board."""

from collections.abc import Iterable, Iterator

from . import squares
from .pieces import ORIENTATIONS, Piece

_OFFSETS = {
    piece: [(shape, tuple(squares.indices(shape))) for shape in shapes]
    for piece, shapes in ORIENTATIONS.items()
}


def origins(hand: Iterable[Piece], room: int, through: int) -> Iterator[tuple[Piece, int, int]]:
    """For each shape, the shifts that put it wholly in `room` and over a square of `through`."""
    for piece in hand:
        for shape, offsets in _OFFSETS[piece]:
            inside, touching = -1, 0
            for offset in offsets:
                inside &= room >> offset
                touching |= through >> offset
            if shifts := inside & touching:
                yield piece, shape, shifts


def fitting(hand: Iterable[Piece], room: int, through: int) -> Iterator[tuple[Piece, int]]:
    """Each (piece, squares) that lies wholly in `room` and covers a square of `through`."""
    for piece, shape, shifts in origins(hand, room, through):
        for shift in squares.indices(shifts):
            yield piece, shape << shift


def count_fitting(hand: Iterable[Piece], room: int, through: int) -> int:
    """How many placements `fitting` gives."""
    return sum(shifts.bit_count() for _, _, shifts in origins(hand, room, through))
