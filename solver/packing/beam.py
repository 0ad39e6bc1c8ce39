"""Beam search on the board's own bits: a good line at once, from any position."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from ..budget import Clock
from ..rules import Colour, Move, Piece, placements, squares
from .problem import Line, Problem

# What a placement is judged by: its squares, the room that it costs, how ragged it leaves the
# room's edge, the corners that remain, and the demands that it meets.
_SQUARE, _ROOM, _EDGE, _CORNER, _DEMAND = 12, 1, 1, 2, 40


class _Side(NamedTuple):
    colour: Colour
    hand: tuple[Piece, ...]
    room: int
    corners: int
    started: bool


class _State(NamedTuple):
    """`sides` holds the colours that may still move, the next one first."""

    merit: int
    line: Line
    sides: tuple[_Side, ...]


_Option = tuple[int, _State, Piece, int, int]
"""A placement's merit, the state before it, its piece, its squares, and all that it takes."""


def beam(
    problem: Problem, width: int, clock: Clock, shadow: Callable[[int], int] | None = None
) -> Line:
    """The best line found by keeping `width` positions at each turn. It may miss a demand.

    `shadow` gives further squares that each placement takes from everyone. If the clock expires,
    the line is cut short, though never before its first move.
    """
    position = problem.position
    sides = tuple(
        _Side(
            c,
            position.hand(c),
            problem.room(c),
            sum(problem.starts(c)),
            bool(position.squares_of(c)),
        )
        for c in problem.seats
    )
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
        distinct: dict[tuple[_Side, ...], _State] = {}
        for merit, state, piece, mask, taken in nlargest(2 * width, options, key=itemgetter(0)):
            after = _after(state, merit, piece, mask, taken)
            distinct.setdefault(after.sides, after)
        states = list(distinct.values())[:width]
    return max(ended, key=lambda line: (problem.met_by(line), problem.gain(line)))


def _edge(room: int) -> int:
    return (room ^ room << 1).bit_count() + (room ^ room << squares.STRIDE).bit_count()


def _options(problem: Problem, state: _State, shadow: Callable[[int], int] | None) -> list[_Option]:
    """The placements of the next colour that can move."""
    for passes, side in enumerate(state.sides):
        # The single square fits wherever anything does, and earns more if it goes last.
        for hand in (tuple(p for p in side.hand if p is not Piece.ONE), side.hand):
            options = []
            mover = state._replace(sides=state.sides[passes:])
            base = state.merit - _worth(side.room, side.corners)
            theirs = [other.corners for other in mover.sides[1:]]
            for piece, mask in placements.fitting(hand, side.room, side.corners):
                extra = shadow(mask) if shadow else 0
                if extra & mask:
                    continue
                room, corners = _left(side, mask, mask | extra)
                merit = base + _worth(room, corners) + _SQUARE * piece.size
                for each in theirs:
                    merit -= _CORNER * (each & mask).bit_count()
                if problem.cover or problem.required:
                    met = (mask & problem.cover).bit_count()
                    merit += _DEMAND * (met + ((side.colour, piece) in problem.required))
                options.append((merit, mover, piece, mask, mask | extra))
            if options:
                return options
    return []


def _worth(room: int, corners: int) -> int:
    live = corners & squares.sides(room)
    return _ROOM * room.bit_count() - _EDGE * _edge(room) + _CORNER * live.bit_count()


def _left(side: _Side, mask: int, taken: int) -> tuple[int, int]:
    """A colour's room and corners after its own placement."""
    room = side.room & ~(taken | squares.sides(mask))
    return room, ((side.corners if side.started else 0) | squares.diagonals(mask)) & room


def _after(state: _State, merit: int, piece: Piece, mask: int, taken: int) -> _State:
    side, *others = state.sides
    hand = tuple(each for each in side.hand if each is not piece)
    moved = _Side(side.colour, hand, *_left(side, mask, taken), started=True)
    waiting = [o._replace(room=o.room & ~taken, corners=o.corners & ~taken) for o in others]
    return _State(merit, (*state.line, Move(side.colour, piece, mask)), (*waiting, moved))


def is_symmetric(problem: Problem) -> bool:
    """True if all four colours start on an empty square board, each with a corner to itself."""
    variant = problem.position.variant
    square = variant.width == variant.height > 1 and variant.start is None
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
