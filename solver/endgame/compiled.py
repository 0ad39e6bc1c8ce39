"""The Python face of the C++ kernel: positions in, moves out."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from ..budget import Clock
from ..rules import Colour, Move, Position, Scoring, squares
from ..rules.pieces import ORIENTATIONS
from . import _kernel
from .objective import Objective, player_points, points, weighted
from .search import Bracket, OnBounds
from .twin import Twin, rule_of_thumb

_SHAPES = [(piece, shape) for piece, shapes in ORIENTATIONS.items() for shape in shapes]
_SHAPE_SQUARES = [(piece.number, list(squares.indices(shape))) for piece, shape in _SHAPES]
_BOARD_BYTES = (squares.BOARD.bit_length() + 7) // 8
_MOST_MEGABYTES = 2**20


class _Role(IntEnum):
    """As in kernel/node.hpp, which says what each means."""

    OURS = 0
    RIVAL = 1
    SPOILER = 2
    HELPER = 3
    SHARED = 4
    PLAYER = 7
    SHARED_BY = 11


@cache
def builds() -> tuple[str, ...]:
    """The installed builds of the kernel that this CPU can run, fastest first."""
    faster = [b for b in _kernel.faster_builds() if find_spec(f"{__package__}._kernel_{b}")]
    return (*faster, "portable")


class Compiled:
    """A `Search` on the kernel. Positions that are too early for it go to the twin."""

    def __init__(self, build: str | None = None) -> None:
        build = build or builds()[0]
        module = _kernel if build == "portable" else import_module(f"._kernel_{build}", __package__)
        self._kernel: _kernel.Kernel = module.Kernel(_SHAPE_SQUARES)
        self._twin = Twin()

    @property
    def counts(self) -> dict[str, int]:
        """How many nodes, cuts of each kind and so on there have been in all."""
        return self._kernel.counts()

    @property
    def nodes(self) -> int:
        return self.counts["nodes"] + self._twin.nodes

    def narrow(
        self,
        position: Position,
        objective: Objective,
        clock: Clock,
        guess: int | None = None,
        on_bounds: OnBounds | None = None,
    ) -> Bracket:
        def role(colour: Colour) -> int:
            if colour in objective.side:
                return _Role.OURS if objective.forms[0][colour.number] else _Role.HELPER
            if position.variant.is_shared(colour):
                seats = position.variant.seats
                ours = next(n for n, seat in enumerate(seats) if seat[0] in objective.side)
                return _Role.SHARED + (ours - seats.index(position.mover_of(colour))) % 3
            counts = any(form[colour.number] for form in objective.forms)
            return _Role.RIVAL if counts else _Role.SPOILER

        def poll(lower: int, upper: int) -> bool:
            if on_bounds:
                on_bounds(lower, upper)
            return clock.expired

        now = points(position, objective.scoring)
        order = [colour.number for colour in _in_turn(position)]
        several = objective.forms if len(objective.forms) > 1 else ()
        found = self._kernel.narrow(
            _colours(position, objective.scoring, role),
            weighted(objective.forms[0], now),
            [(order.index(form.index(-1)), weighted(form, now)) for form in several],
            *objective.limits(position),
            guess,
            _limits(clock),
            poll,
        )
        if found is None:
            return self._twin.narrow(position, objective, clock, guess, on_bounds)
        lower, upper, spot = found
        return Bracket(lower, upper, _move(position, spot))

    def predict(
        self, position: Position, scoring: Scoring, clock: Clock
    ) -> tuple[list[int], Move] | None:
        def role(colour: Colour) -> int:
            first = _Role.SHARED_BY if position.variant.is_shared(colour) else _Role.PLAYER
            return first + position.variant.seats.index(position.mover_of(colour))

        colours = _colours(position, scoring, role)
        found = self._kernel.predict(colours, _limits(clock), lambda: clock.expired)
        if found is None:
            return self._twin.predict(position, scoring, clock)
        gains, spot = found
        now = player_points(position, scoring)
        return [have + gain for have, gain in zip(now, gains, strict=False)], _move(position, spot)


def _in_turn(position: Position) -> tuple[Colour, ...]:
    return position.variant.round_from(position.to_move or position.turn)


def _colours(
    position: Position, scoring: Scoring, role: Callable[[Colour], int]
) -> list[tuple[bytes, bytes, int, bool, bool, int]]:
    return [
        (
            position.room(colour).to_bytes(_BOARD_BYTES, "little"),
            position.corners(colour).to_bytes(_BOARD_BYTES, "little"),
            sum(1 << piece.number for piece in position.hand(colour)),
            scoring is Scoring.ADVANCED,
            not position.squares_of(colour),
            int(role(colour)),
        )
        for colour in _in_turn(position)
    ]


def _limits(clock: Clock) -> tuple[float, int, int]:
    return clock.remaining, clock.threads, min(int(clock.budget.memory), _MOST_MEGABYTES)


def _move(position: Position, spot: tuple[int, int]) -> Move:
    number, shift = spot
    if number < 0:
        return rule_of_thumb(position)
    piece, shape = _SHAPES[number]
    return Move(_in_turn(position)[0], piece, shape << shift)
