"""Fit puzzles: place every piece on a small board, and count the ways."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import Any

from blokus.solver import Budget, Colour, Engine, Move, Position, Scoring, Status
from blokus.solver.budget import Clock
from blokus.solver.packing.problem import Problem
from blokus.solver.packing.stages import pack
from blokus.solver.result import RESULT_VERSION
from blokus.solver.rules import squares
from blokus.solver.rules.pieces import ORIENTATIONS

from .puzzle import OutOfTimeError
from .ways import Way, ways

Symmetry = Callable[[int], int]

# Listing settles a small board at once. A large or crowded one needs the packing engines.
_LISTING_SECONDS = 2.0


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
    line = _one_way(position, colour, clock)
    answer = Fit(position=position, solvable=None if line is None else bool(line), line=line or ())
    if not count or not line:
        none = 0 if count else None
        return replace(answer, solutions=none, distinct=none, proved=line is not None)
    solutions, distinct, proved = 0, 0, False
    with suppress(OutOfTimeError):
        for _, new in classified_ways(position, colour, clock):
            solutions, distinct = solutions + 1, distinct + new
            clock.report(f"counting ({solutions:,} so far)")
        proved = True
    return replace(answer, solutions=max(solutions, 1), distinct=max(distinct, 1), proved=proved)


def _one_way(position: Position, colour: Colour, clock: Clock) -> Way | None:
    """A way to place the whole hand: empty if there is none, and None if that is not known."""
    # Pieces of one colour share no side, so no unit edge of the grid serves two of them.
    wanted = sum(_edges(ORIENTATIONS[piece][0]) for piece in position.hand(colour))
    if wanted > _edges(position.room(colour)):
        return ()
    with suppress(OutOfTimeError):
        brief = replace(clock.budget, seconds=min(clock.remaining / 2, _LISTING_SECONDS))
        return next(ways(position, colour, position.squares_left(colour), Clock(brief)), ())
    # No colour is counted, so the first line that places every piece ends the work.
    required = frozenset((colour, piece) for piece in position.hand(colour))
    standing = pack(Problem(position, (colour,), (), Scoring.BASIC, required), Engine.AUTO, clock)
    return standing.line if standing.settled else None


def _edges(mask: int) -> int:
    """How many unit edges the squares have between them."""
    shared = (mask & mask >> 1).bit_count() + (mask & mask >> squares.STRIDE).bit_count()
    return 4 * mask.bit_count() - shared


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
