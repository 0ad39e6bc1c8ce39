"""The learned search on the C++ kernel: positions in, forecasts out."""

from __future__ import annotations

from functools import lru_cache, partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ... import kernel
from ...budget import Clock
from ...kernel.weights import Weights
from ...rules import Move, Position, Scoring, squares
from .search import POINT_WORTH, READ_AFTER, Forecast, Weighed
from .weights import board_for, bundled

if TYPE_CHECKING:
    from ...kernel._kernel import Learned, _State

_NOBODY = 4


class Tuning(NamedTuple):
    """The search's settings for two players. kernel/src/learned/tree.hpp says what each means."""

    explore: float = 19.0
    first_play: float = 0.5
    point_worth: float = POINT_WORTH
    temperature: float = 0.8
    caution: float = 6.0
    read_after: float = inf


_AMONG_MANY = Tuning(explore=5, temperature=0.6, read_after=READ_AFTER)
"""With more players, moves differ by fewer points, and a player's next turn lies deeper."""


class Compiled:
    """A `LearnedSearch` on the kernel."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._kernel = lru_cache(1)(partial(learned, weights or bundled()))
        self.spent = False

    def think(
        self, position: Position, scoring: Scoring, top: int, clock: Clock, simulations: int
    ) -> list[Forecast]:
        tuning = _tuning(position)
        moves, spreads, self.spent = self._kernel(tuning).think(
            encode(position, scoring), top, simulations, kernel.limits(clock)
        )
        colours, seats = position.in_turn, position.variant.seats
        self._last = tuning, colours[0]
        spread = {seat: spreads[colours.index(seat[0])] for seat in seats}
        return [
            Forecast(
                tuple(kernel.decode(colours[colour], move) for colour, move in line),
                dict(zip(seats, value, strict=False)),
                dict(zip(colours, value[4:], strict=True)),
                spread,
            )
            for value, line in moves
        ]

    def logits(self, position: Position, scoring: Scoring) -> dict[Move, float]:
        found = self._kernel(_tuning(position)).evaluate(encode(position, scoring))[2]
        return {kernel.decode(position.in_turn[0], move): logit for move, logit in found}

    def weighed(self) -> list[Weighed]:
        tuning, colour = self._last
        tried = self._kernel(tuning).weighed()
        return [Weighed(kernel.decode(colour, move), visits, win) for move, visits, win in tried]


def _tuning(position: Position) -> Tuning:
    return Tuning() if position.variant.players == 2 else _AMONG_MANY


def learned(weights: Weights, tuning: Tuning, build: str | None = None) -> Learned:
    """A new search with these weights."""
    board = board_for(weights).layers.values() if tuning.read_after < inf else ()
    search: Learned = kernel.module(build).Learned([*weights.layers.values(), *board], tuning)
    return search


def encode(position: Position, scoring: Scoring) -> _State:
    """A position as the kernel takes it, with the colours in turn from the one to move."""
    variant = position.variant
    colours = [
        (
            kernel.plane(position.squares_of(colour)),
            list(squares.indices(variant.start_squares(colour))),
            sum(1 << piece.number for piece in position.hand(colour)),
            scoring.sign * position.score(colour, scoring),
            _NOBODY if (seat := variant.seat_of(colour)) is None else seat,
        )
        for colour in position.in_turn
    ]
    board, bonuses = kernel.plane(variant.board), scoring is Scoring.ADVANCED
    return colours, variant.players, position.shared_seat, bonuses, board
