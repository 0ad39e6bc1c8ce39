"""How strongly the computer plays and advises."""

import math
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from ..rules import BlokusError, Move, Position, squares

ANY_NUMBER = 2**60
_TIMIDITY = 0.2
"""How many squares smaller a piece seems to a beginner, for each step away from their others."""


class Level(NamedTuple):
    """It weighs this many `moves`, and misjudges each by about `slip` points.

    With an `insight` it weighs none, and goes by the look of them: that much by the policy network,
    and the rest as a beginner does, who puts big pieces down near home and ignores the others.
    """

    simulations: int = 0
    moves: int = 0
    slip: float = 0
    insight: float | None = None
    proves: bool = False

    @staticmethod
    def of(number: int) -> "Level":
        """The level with this number."""
        if number not in LEVELS:
            raise BlokusError(f"`level` must be from 1 to {STRONGEST}, not {number}")
        return LEVELS[number]

    def error(self, rng: Random) -> float:
        """The points by which it misjudges one move, from a Gumbel distribution."""
        return -self.slip * math.log(-math.log(1e-12 + rng.random() * (1 - 2e-12)))

    def by_looks(self, position: Position, logits: Mapping[Move, float], rng: Random) -> list[Move]:
        """The moves, with the one that it likes best first."""
        own, insight = position.squares_of(position.in_turn[0]), self.insight or 0
        home = _centre(own) if own else None

        def liking(move: Move) -> float:
            away = math.dist(home, _centre(move.mask)) if home else 0
            habit = move.piece.size - _TIMIDITY * away
            return insight * logits[move] + (1 - insight) * habit + self.error(rng)

        return sorted(sorted(logits, key=lambda move: move.mask), key=liking, reverse=True)


def _centre(mask: int) -> list[float]:
    return [sum(axis) / len(axis) for axis in zip(*squares.coordinates(mask), strict=True)]


LEVELS = {
    1: Level(slip=0.5, insight=0),
    2: Level(slip=0.5, insight=0.3),
    3: Level(slip=0.5, insight=0.65),
    4: Level(slip=0.45, insight=1),
    5: Level(0, 3, 2.5),
    6: Level(0, 3, 0.7),
    7: Level(60, 4, 0.2),
    8: Level(120, proves=True),
    9: Level(ANY_NUMBER, proves=True),
}
STRONGEST = max(LEVELS)
