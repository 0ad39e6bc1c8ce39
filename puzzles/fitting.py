"""Fit puzzles: place every piece on a small board, and count the ways."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any

from blokus.solver import Budget, Colour, Move, Position, Status, packing
from blokus.solver.budget import Clock
from blokus.solver.result import RESULT_VERSION
from blokus.solver.rules import squares

from .puzzle import OutOfTimeError
from .ways import Way, ways

Symmetry = Callable[[int], int]

# Listing settles a small board at once. On a large one `maximize` is the quicker to find a way.
_LISTING_SECONDS = 3.0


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
    line: Way = ()
    try:
        first = Clock(clock.rest(min(0.5, _LISTING_SECONDS / max(clock.remaining, 1))))
        line = next(ways(position, colour, position.squares_left(colour), first), ())
    except OutOfTimeError:
        best = packing.maximize(position, colour, budget=clock.rest())
        if best.value and not best.lower:
            none = 0 if count else None
            return Fit(
                position=position, solvable=None, solutions=none, distinct=none, proved=False
            )
        line = () if best.value else best.line
    if not count:
        return Fit(position=position, solvable=bool(line), line=line)
    solutions, distinct, proved = 0, 0, False
    with suppress(OutOfTimeError):
        for _, new in classified_ways(position, colour, clock) if line else ():
            solutions, distinct = solutions + 1, distinct + new
            if solutions & (solutions - 1) == 0 or solutions % 4096 == 0:
                clock.report(f"counting ({solutions:,} so far)")
        proved = True
    return Fit(
        position=position,
        solvable=bool(line),
        line=line,
        solutions=max(solutions, bool(line)),
        distinct=max(distinct, bool(line)),
        proved=proved,
    )


def classified_ways(position: Position, colour: Colour, clock: Clock) -> Iterator[tuple[Way, bool]]:
    """Each way to place the whole hand, and whether it is the one that stands for its images."""
    kept = position.room(colour), position.corners(colour)
    variant = position.variant
    images = [
        cache(image)
        for image in symmetries(variant.width, variant.height)
        if tuple(map(image, kept)) == kept
    ]
    for way in ways(position, colour, position.squares_left(colour), clock):
        masks = sorted(move.mask for move in way)
        yield way, all(masks <= sorted(map(image, masks)) for image in images)


def symmetries(width: int, height: int) -> list[Symmetry]:
    """A board's turns and flips, as maps of sets of squares. The first moves nothing."""

    def image(across: bool, down: bool, swap: bool, mask: int) -> int:
        found = 0
        for x, y in squares.coordinates(mask):
            x, y = width - 1 - x if across else x, height - 1 - y if down else y
            found |= squares.bit(y, x) if swap else squares.bit(x, y)
        return found

    choices = product((False, True), repeat=3)
    return [partial(image, *each) for each in choices if width == height or not each[2]]
