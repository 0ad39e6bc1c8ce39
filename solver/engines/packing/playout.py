"""Playing a packing in strict turn, where a colour that can move must."""

from __future__ import annotations

import random
from collections.abc import Iterator

from ...bots import Considerate
from ...budget import Clock
from ...rules import Move, Piece, Position
from .problem import Line

_TRIES = 12


def playouts(position: Position, plan: Line, clock: Clock) -> Iterator[Line]:
    """Some games that follow the plan as far as the turns allow, the first in the plan's order.

    Each runs to the end of the game, and there is at least one whatever the clock says.
    """
    rng = random.Random(0)
    waiting = list(plan)
    for _ in range(_TRIES):
        line = _play_out(position, waiting)
        yield line
        if clock.expired:
            return
        # A forced move is avoided if what blocks it goes down sooner.
        forced = next((move.mask for move in line if move not in plan), 0)
        if rng.random() < 0.5:
            rng.shuffle(waiting)
        waiting.sort(key=lambda move: (not move.mask & forced, move.piece is Piece.ONE))


def _play_out(position: Position, plan: list[Move]) -> Line:
    line: list[Move] = []
    forced = Considerate(sum(move.mask for move in plan))
    while colour := position.to_move:
        room, corners = position.room(colour), position.corners(colour)
        planned = (
            move
            for move in plan
            if move.colour == colour and move.mask & corners and not move.mask & ~room
            if move.piece in position.hand(colour)
        )
        line.append(next(planned, None) or forced.choose(position))
        position = position.play(line[-1])
    return tuple(line)
