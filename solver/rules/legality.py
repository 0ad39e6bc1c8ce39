"""The placement rules, one at a time, in the words that a player would use.

This is the plain twin of `placements`, and every move that is played passes through it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import squares
from .colours import Colour
from .errors import InvalidMoveError
from .moves import why_no_piece
from .pieces import piece_of

if TYPE_CHECKING:
    from .position import Position


@dataclass(frozen=True, slots=True)
class Reason:
    """A rule that a placement breaks, and where.

    `rule` is one of `off_board`, `not_a_piece`, `piece_used`, `overlap`, `side_contact`,
    `start_corner` and `no_corner_contact`.
    """

    rule: str
    cells: tuple[str, ...]
    message: str

    def to_json(self) -> dict[str, Any]:
        """The reason as `--json` prints it."""
        return {"rule": self.rule, "cells": list(self.cells), "message": self.message}


def broken_rules(position: Position, colour: Colour, mask: int) -> Iterator[Reason]:
    """Every rule that forbids `colour` to cover these squares, whoever's turn it is."""

    def reason(rule: str, where: int, message: str) -> Reason:
        cells = squares.names(where)
        return Reason(rule, cells, message.replace("{}", ",".join(cells)))

    own = position.squares_of(colour)
    piece = piece_of(mask)
    if outside := mask & ~position.variant.board:
        yield reason("off_board", outside, "{} is off the board")
    if piece is None:
        yield reason("not_a_piece", mask, why_no_piece(mask))
    elif piece not in position.hand(colour):
        yield reason("piece_used", mask, f"{colour} has no {piece} in hand for {{}}")
    if taken := mask & position.occupied:
        yield reason("overlap", taken, "{} is already covered")
    if beside := mask & squares.sides(own) & ~own:
        yield reason("side_contact", beside, f"{{}} touches {colour} along a side")
    if not own:
        starts = position.variant.start_squares(colour)
        if not mask & starts & ~position.occupied:
            listed = ", ".join(squares.names(starts))
            message = f"{colour}'s first piece must cover a free start corner ({listed}), not {{}}"
            yield reason("start_corner", mask, message)
    elif not mask & squares.diagonals(own):
        yield reason("no_corner_contact", mask, f"{{}} does not touch {colour} at a corner")


def check_cells(position: Position, colour: Colour, cells: str | Iterable[str]) -> list[Reason]:
    """Like `broken_rules` for typed squares, where `u3` is off the board rather than unreadable."""
    typed = [name.strip().lower() for name in squares.split(cells)]
    outside = []
    for name in typed:
        try:
            squares.parse(name)
        except InvalidMoveError:
            if not (name.isascii() and name[:1].isalpha() and name[1:].isdigit()):
                raise
            outside.append(name)
    if outside:
        return [Reason("off_board", tuple(outside), f"{','.join(outside)} is off the board")]
    if not typed:
        raise InvalidMoveError(why_no_piece(0))
    return list(broken_rules(position, colour, squares.parse_all(typed)))
