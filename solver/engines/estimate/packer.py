"""Short tries at placing a colour's pieces. The twin of kernel/src/learned/packer.hpp."""

from collections.abc import Iterator
from itertools import islice

from ...reach.outlook import Hand, other_than
from ...reach.territory import flood
from ...rules import ORIENTATIONS, Piece, placements, squares

MOST_PIECES = 8
_REACH, _MOST_PLACEMENTS = 8, 24


def left_by_filling(given: int, corners: int, hand: Hand) -> Hand:
    """The pieces that are left over when each, from the biggest down, takes its first place."""
    area = flood(corners & given, given, _REACH)
    for piece in sorted(hand, key=lambda piece: -piece.number):
        for mask in _places(piece, area)[:1]:
            area, hand = area & ~(mask | squares.sides(mask)), other_than(hand, piece)
    return hand


def left_over(given: int, corners: int, hand: Hand) -> Hand:
    """The pieces that the best try leaves over, if it may use only the given squares."""
    area = flood(corners & given, given, _REACH)
    places = {piece: _places(piece, area) for piece in hand}
    hardest_first = sorted(hand, key=lambda piece: (-piece.size, len(places[piece]), piece.number))
    best = hand

    def extend(ways: list[tuple[Piece, int]], corners: int, hand: Hand) -> Iterator[Hand]:
        for piece, mask in [way for way in ways if way[1] & corners]:
            ways.remove((piece, mask))
            yield (rest := other_than(hand, piece))
            shut = mask | squares.sides(mask)
            still = [way for way in ways if way[0] is not piece and not way[1] & shut]
            if _size(rest) - _size(tuple({way[0] for way in still})) < _size(best):
                yield from extend(still, corners | squares.diagonals(mask), rest)

    ways = [(piece, mask) for piece in hardest_first for mask in places[piece]]
    for rest in islice(extend(ways, corners & given, hand), _MOST_PLACEMENTS):
        best = min(best, rest, key=_size)
    return best


def _places(piece: Piece, area: int) -> list[int]:
    """In the kernel's order: by shape, and then by the lowest square's bit in a plane."""

    def order(mask: int) -> tuple[int, int, int]:
        column, row = squares.coordinates(mask & -mask)[0]
        return column % 8, column, row

    found = {shape: shifts for _, shape, shifts in placements.origins((piece,), area, area)}
    return [
        mask
        for shape in ORIENTATIONS[piece]
        for mask in sorted((shape << at for at in squares.indices(found.get(shape, 0))), key=order)
    ]


def _size(hand: Hand) -> int:
    return sum(piece.size for piece in hand)
