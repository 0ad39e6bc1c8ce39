"""Fit puzzles: place every piece on a small board, and count the ways."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from blokus.solver import Budget, Colour, Move, Position, Status
from blokus.solver.budget import Clock, OutOfTimeError
from blokus.solver.questions.fitting import one_fit, packings
from blokus.solver.result import RESULT_VERSION
from blokus.solver.rules import squares


@dataclass(frozen=True, slots=True, kw_only=True)
class Fit:
    """Whether all the pieces fit. `solvable` is None if the budget ended before that was known.

    `solutions` counts sets of placements, and `distinct` counts them up to the board's symmetries
    that keep the start square. They are None unless asked for, and lower bounds unless `proved`.
    """

    position: Position
    solvable: bool | None
    line: tuple[Move, ...] = ()
    solutions: int | None = None
    distinct: int | None = None
    proved: bool = True

    def to_json(self) -> dict[str, Any]:
        """The answer as `--json` prints it."""
        data = {
            "version": RESULT_VERSION,
            "status": (Status.PROVED if self.proved else Status.BOUNDED).value,
            "solvable": self.solvable,
            "line": [move.to_json() for move in self.line],
        }
        if self.solutions is None:
            return data
        return data | {"solutions": self.solutions, "distinct": self.distinct}


def fit(position: Position, *, count: bool = False, budget: Budget | None = None) -> Fit:
    """Place the whole hand of the colour whose turn it is. See `formats.parse_miniature`."""
    clock, colour = Clock(budget), position.turn
    line = one_fit(position, colour, clock)
    answer = Fit(position=position, solvable=None if line is None else bool(line), line=line or ())
    if not count or not line:
        none = 0 if count else None
        return replace(answer, solutions=none, distinct=none, proved=line is not None)
    solutions, distinct, proved = 0, 0, False
    with suppress(OutOfTimeError):
        for _, new in solutions_of(position, colour, clock):
            solutions, distinct = solutions + 1, distinct + new
            clock.report(f"counting ({solutions:,} so far)")
        proved = True
    return replace(answer, solutions=max(solutions, 1), distinct=max(distinct, 1), proved=proved)


def solutions_of(
    position: Position, colour: Colour, clock: Clock
) -> Iterator[tuple[tuple[Move, ...], bool]]:
    """Each way to place the whole hand, and whether it is the one that stands for its images."""
    kept = position.room(colour), position.corners(colour)
    variant = position.variant
    images = [
        cache(image)
        for image in squares.symmetries(variant.width, variant.height)
        if tuple(map(image, kept)) == kept
    ]
    for way in packings(position, colour, position.squares_left(colour), clock):
        masks = sorted(move.mask for move in way)
        yield way, all(masks <= sorted(map(image, masks)) for image in images)
