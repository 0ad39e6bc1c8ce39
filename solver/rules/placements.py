"""Finding placements quickly: one shift and one AND test a shape at every place on the board."""

from collections.abc import Iterable, Iterator

from . import squares
from .pieces import ORIENTATIONS, Piece

_OFFSETS = {
    piece: [(shape, tuple(squares.indices(shape))) for shape in shapes]
    for piece, shapes in ORIENTATIONS.items()
}


def _origins(hand: Iterable[Piece], room: int, through: int) -> Iterator[tuple[Piece, int, int]]:
    """For each shape, the shifts that put it wholly in `room` and over a square of `through`."""
    for piece in hand:
        for shape, offsets in _OFFSETS[piece]:
            inside, touching = -1, 0
            for offset in offsets:
                inside &= room >> offset
                touching |= through >> offset
            if origins := inside & touching:
                yield piece, shape, origins


def fitting(hand: Iterable[Piece], room: int, through: int) -> Iterator[tuple[Piece, int]]:
    """Each (piece, squares) that lies wholly in `room` and covers a square of `through`."""
    for piece, shape, origins in _origins(hand, room, through):
        for origin in squares.indices(origins):
            yield piece, shape << origin


def count_fitting(hand: Iterable[Piece], room: int, through: int) -> int:
    """How many placements `fitting` gives."""
    return sum(origins.bit_count() for _, _, origins in _origins(hand, room, through))


def in_reach(hand: Iterable[Piece], room: int, corners: int) -> list[tuple[Piece, int]]:
    """The placements that can be linked to `corners` through others that fit.

    Every placement that the colour can ever make is among them. The links ignore that a piece is
    used once and that linked pieces may clash, so not all of them can really be made.
    """
    pieces = tuple(hand)
    found: dict[int, Piece] = {}
    seen = fresh = corners & room
    while fresh:
        opened = 0
        for piece, mask in fitting(pieces, room, fresh):
            if mask not in found:
                found[mask] = piece
                opened |= squares.diagonals(mask) & ~(squares.sides(mask) | mask)
        fresh = opened & room & ~seen
        seen |= fresh
    return [(piece, mask) for mask, piece in found.items()]
