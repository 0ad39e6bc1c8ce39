"""A placement: one piece of one colour on certain squares."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import squares
from .colours import Colour
from .errors import InvalidMoveError
from .pieces import Piece, piece_of


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A placement. Get one from `Move.parse` or from `Position.legal_moves`."""

    colour: Colour
    piece: Piece
    mask: int

    @classmethod
    def parse(cls, colour: Colour | str, cells: str | Iterable[str]) -> Move:
        """The move that covers these squares: `Move.parse("blue", "a19,a20,b20")`."""
        return cls.covering(Colour.parse(colour), squares.parse_all(cells))

    @classmethod
    def covering(cls, colour: Colour, mask: int) -> Move:
        """The move that covers a set of squares held as bits."""
        piece = piece_of(mask)
        if piece is None:
            raise InvalidMoveError(why_no_piece(mask))
        return cls(colour, piece, mask)

    @property
    def cells(self) -> tuple[str, ...]:
        """The squares' names, sorted by column, then row."""
        return squares.names(self.mask)

    def to_json(self) -> dict[str, Any]:
        """The move as `--json` prints it."""
        return {"colour": self.colour.value, "piece": self.piece.value, "cells": list(self.cells)}

    def __str__(self) -> str:
        return f"{self.colour} {self.piece} {','.join(self.cells)}"

    def __repr__(self) -> str:
        return f"Move.parse({self.colour.value!r}, {','.join(self.cells)!r})"


def why_no_piece(mask: int) -> str:
    """Why these squares, which no piece covers, are not a piece."""
    if not mask:
        return "a move needs at least one square"
    cells = squares.names(mask)
    if len(cells) > 5:
        shown = ",".join(cells[:8]) + (",..." if len(cells) > 8 else "")
        return f"{shown} is {len(cells)} squares, and no piece has more than five"
    return f"{','.join(cells)} is not one piece: the squares are not all joined by their sides"


def biggest_first(moves: Iterable[Move]) -> list[Move]:
    """The one order in which moves are tried, so that no answer depends on an engine's whim."""
    return sorted(moves, key=lambda move: (-move.piece.size, move.piece.number, move.mask))
