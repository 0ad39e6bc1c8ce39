"""What a source that cannot be read raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..rules import BlokusError


class FormatError(BlokusError):
    """A source that is empty, cut short, too large, of another game, or in no known format."""


@dataclass(frozen=True, slots=True)
class Slip:
    """One mistake in a typed grid, and the squares that it concerns.

    `kind` is one of `short_row`, `long_row`, `unknown_symbol`, `too_large` and `used_twice`.
    """

    kind: str
    cells: tuple[str, ...]
    message: str

    def to_json(self) -> dict[str, Any]:
        """The slip as plain data."""
        return {"kind": self.kind, "cells": list(self.cells), "message": self.message}


class GridError(FormatError):
    """A grid with typing slips.

    `rows` is the board as it was typed, the top row first. Each character is one of `BYRG.`, `#`
    for a hole, or `?` for a square that is missing or unreadable. `settings` has what it states
    beside its squares, such as `players` and `to_move`. From a picture, `unsure` is as in a record.
    """

    def __init__(
        self, message: str, slips: tuple[Slip, ...] = (), rows: tuple[str, ...] = ()
    ) -> None:
        super().__init__(message)
        self.slips = slips
        self.rows = rows
        self.settings: dict[str, str] = {}
        self.unsure: tuple[str, ...] | None = None


def quoted(text: object, length: int = 30) -> str:
    """A user's text for a message: short, on one line, with its control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= length else shown[:length] + "...")


def newer_version(what: str, found: object, known: int) -> FormatError:
    """The error for one of our own formats, written by a later release."""
    return FormatError(
        f"{what} is version {found}, newer than the version {known} that this program reads: "
        "upgrade blokus"
    )


def other_game(name: str) -> FormatError:
    """The error for one of Blokus's relatives."""
    return FormatError(f"{name} is not supported: only classic Blokus on the 20x20 board is")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place in front of any error's message, and keep its type and data."""
    try:
        yield
    except BlokusError as error:
        error.args = (f"{place}: {error}",)
        raise
