"""The empty board of a fit puzzle, as a person writes it down."""

import re
from collections import Counter
from collections.abc import Iterable

from ..rules import ANYWHERE, BlokusError, Piece, Position, Variant, squares
from .errors import quoted


def parse_miniature(
    board: str,
    start: str,
    pieces: Iterable[Piece | str] | str,
    *,
    holes: Iterable[str] | str = (),
) -> Position:
    """An empty small board: `parse_miniature("6x6", "a6", "W,Z5,I4,N")`. Columns come first.

    `start` is a square, `any` for a free start, or `corners`. `pieces` may be `all`.
    """
    (width, height), word = parse_size(board), start.strip().lower()
    if word in ("corner", "corners"):
        square = None
    elif word in (ANYWHERE, "anywhere", "free"):
        square = ANYWHERE
    else:
        (square,) = squares.names(squares.parse(start))
    hand, gaps = parse_hand(pieces), squares.parse_all(holes)
    return Position(Variant(width=width, height=height, pieces=hand, start=square, holes=gaps))


def parse_size(board: str) -> tuple[int, int]:
    """A board's width and height, from text such as `6x5`."""
    size = re.fullmatch(r"\s*([0-9]{1,4})\s*[xX×]\s*([0-9]{1,4})\s*", board)
    if not size:
        raise BlokusError(f"{quoted(board)} is not a board size: use COLUMNSxROWS, such as 6x6")
    return int(size[1]), int(size[2])


def parse_hand(names: Iterable[Piece | str] | str) -> tuple[Piece, ...]:
    """One colour's pieces, from a list of names or from text such as `I5,T4` or `all`."""
    words = [name.strip()[:30] for name in squares.split(names)]
    if [word.lower() for word in words] == ["all"]:
        return tuple(Piece)
    hand = tuple(map(Piece.parse, words))
    for piece, count in Counter(hand).items():
        if count > 1:
            raise BlokusError(f"{piece} is listed twice, but a colour has one of each piece")
    return hand
