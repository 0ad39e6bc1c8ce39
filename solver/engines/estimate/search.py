"""What the compiled search and its Python twin both offer."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from ...budget import Clock
from ...rules import Colour, Move, Player, Position, Scoring

POINT_WORTH = 0.01
"""What a point of lead is worth beside a win, which is worth 1."""
READ_AFTER = 200
"""With three or four players, the board network joins in after this many simulations."""


class Forecast(NamedTuple):
    """How the game is expected to end after the first move of `line`.

    `wins` has each player's chance. `points` are each colour's, where more is better, and `spread`
    is how far from the forecast the result of each player usually is.
    """

    line: tuple[Move, ...]
    wins: Mapping[Player, float]
    points: Mapping[Colour, float]
    spread: Mapping[Player, float]

    @classmethod
    def at_end(cls, position: Position, scoring: Scoring) -> "Forecast":
        """How a finished game did end."""
        winners, seats = position.winners(scoring), position.variant.seats
        points = {c: scoring.sign * score for c, score in position.scores(scoring).items()}
        wins = {seat: (seat in winners) / len(winners) for seat in seats}
        return cls((), wins, points, dict.fromkeys(seats, 0.0))

    def score(self, player: Player) -> float:
        """A player's points."""
        return sum(self.points[colour] for colour in player)

    def lead(self, player: Player) -> float:
        """A player's points, less the mean of the other players'."""
        others = [self.score(other) for other in self.wins if other != player]
        return self.score(player) - sum(others) / len(others)


class Weighed(NamedTuple):
    """A move that a search tried, how often, and its mover's chance of winning after it."""

    move: Move
    visits: int
    win: float


class LearnedSearch(Protocol):
    """A search that goes on from what it last found. Positions are unfinished."""

    spent: bool
    """True if more time would add nothing to the last answer."""

    def think(
        self, position: Position, scoring: Scoring, top: int, clock: Clock, simulations: int
    ) -> list[Forecast]:
        """The best `top` moves, best first, which it gives even if there is no time.

        With a `top` of 0 it gives one, and may stop as soon as that is unlikely to change.
        """

    def logits(self, position: Position, scoring: Scoring) -> dict[Move, float]:
        """The policy network's rating of each legal move. A point better is about 1 more."""

    def weighed(self) -> list[Weighed]:
        """The first moves that the last `think` tried."""
