"""Beam search on the board's own bits: a good line at once, from any position."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from ...bots import Packer
from ...budget import Clock
from ...reach import Outlook
from ...rules import Colour, Move, Piece, placements, squares
from .problem import Line, Problem

_DEMAND = 40
"""What meeting a demand adds to a placement's rating."""


class _State(NamedTuple):
    """`sides` holds the colours that may still move, the next one first."""

    merit: float
    line: Line
    sides: tuple[Outlook, ...]


_Option = tuple[float, _State, Piece, int]
"""A placement's merit, the state before it, its piece and its squares."""


def beam(
    problem: Problem, width: int, clock: Clock, shadow: Callable[[int], int] = lambda _: 0
) -> Line:
    """The best line found by keeping `width` positions at each turn. It may miss a demand.

    `shadow` gives further squares that each placement takes from everyone. If the clock expires,
    the line is cut short, though never before its first move.
    """
    sides = tuple(map(problem.outlook, problem.seats))
    states, ended = [_State(0, (), sides)], []
    while states:
        options: list[_Option] = []
        for state in states:
            if state.line and clock.expired:
                ended.append(state.line)
                options.clear()
                break
            found = _options(problem, state, shadow)
            options += found
            if not found:
                ended.append(state.line)
        distinct: dict[tuple[Outlook, ...], _State] = {}
        for merit, state, piece, mask in nlargest(2 * width, options, key=itemgetter(0)):
            after = _after(state, merit, piece, mask, shadow(mask))
            distinct.setdefault(after.sides, after)
        states = list(distinct.values())[:width]
    return max(ended, key=lambda line: (problem.met_by(line), problem.gain(line)))


def _options(problem: Problem, state: _State, shadow: Callable[[int], int]) -> list[_Option]:
    """The placements of the next colour that can move."""
    for passes, side in enumerate(state.sides):
        mover = state._replace(sides=state.sides[passes:])
        rate = Packer(shadow).rating(side, mover.sides[1:])
        # The single square fits wherever anything does, and earns more if it goes last.
        for hand in (tuple(p for p in side.hand if p is not Piece.ONE), side.hand):
            options = []
            for piece, mask in placements.fitting(hand, side.room, side.corners):
                if not shadow(mask) & mask:
                    merit = state.merit + rate(piece, mask)
                    if problem.cover or problem.required:
                        met = (mask & problem.cover).bit_count()
                        merit += _DEMAND * (met + ((side.colour, piece) in problem.required))
                    options.append((merit, mover, piece, mask))
            if options:
                return options
    return []


def _after(state: _State, merit: float, piece: Piece, mask: int, shadow: int) -> _State:
    side, *others = state.sides
    moved = side.after(piece, mask).without(shadow)
    waiting = [other.without(mask | shadow) for other in others]
    return _State(merit, (*state.line, Move(side.colour, piece, mask)), (*waiting, moved))


def is_symmetric(problem: Problem) -> bool:
    """True if all four colours start on an empty square board, each with a corner to itself."""
    variant = problem.position.variant
    square = variant.width == variant.height > 1 and not (
        variant.start or variant.holes or variant.sets
    )
    return square and len(problem.colours) == 4 and not problem.position.placed


def pinwheel(problem: Problem, width: int, clock: Clock) -> Line:
    """Search for blue alone, while each other colour copies it by a further quarter turn."""
    variant = problem.position.variant

    def turned(mask: int) -> int:
        last = variant.width - 1
        return sum(squares.bit(row, last - column) for column, row in squares.coordinates(mask))

    @cache
    def copies(mask: int) -> tuple[int, int, int]:
        return (once := turned(mask)), (twice := turned(once)), turned(twice)

    def shadow(mask: int) -> int:
        yellow, red, green = copies(mask)
        return yellow | red | green

    # Clockwise from the top left, the corners are those that the fixed rule gives the colours.
    others = sum(copies(squares.bit(0, variant.height - 1)))
    clear = problem.clear | shadow(problem.clear) | others
    blue = replace(problem, colours=(Colour.BLUE,), counted=(Colour.BLUE,), clear=clear)
    moves = [
        Move(colour, move.piece, mask)
        for move in beam(blue, width, clock, shadow)
        for colour, mask in zip(Colour, (move.mask, *copies(move.mask)), strict=True)
    ]
    return problem.ordered(moves)
