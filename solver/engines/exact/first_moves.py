"""Valuing every first move, with the time shared among them."""

from collections.abc import Callable, Iterator, Sequence

from ...budget import Clock
from ...goals import Objective
from ...rules import Move, Position
from .search import Bracket


def sharing_time(moves: Sequence[Move], clock: Clock) -> Iterator[tuple[Move, Clock]]:
    """Each move with a clock of its own, until the time is up. A hard one starves no other."""
    for done, move in enumerate(moves):
        if clock.expired:
            return
        clock.report(f"valuing each move ({len(moves) - done} to go)")
        yield move, Clock(clock.rest(min(1.0, 3 / (len(moves) - done))))


def each_move(
    position: Position,
    objective: Objective,
    clock: Clock,
    value: Callable[[Position, Clock], Bracket],
) -> dict[Move, tuple[int, int]]:
    """Bounds after each legal move: from `value` while time lasts, and then the plain limits."""
    after = {move: position.play(move) for move in position.legal_moves()}
    known = {move: objective.limits(child) for move, child in after.items()}
    for move, turn in sharing_time(list(after), clock):
        found = value(after[move], turn)
        known[move] = found.lower, found.upper
    return known
