"""Judging placements by estimate: the move played and a better one each get the same search."""

from collections.abc import Sequence
from dataclasses import replace

from ...budget import Clock
from ...engines.estimate.search import POINT_WORTH, Forecast
from ...questions.choosing import learned_search
from ...questions.deliberation import ANY_NUMBER
from ...questions.suggesting import worth_of
from ...rules import Game, Move, Position, Scoring
from .appraisal import Appraisal
from .judge import turn_of

_MOST_MEGABYTES = 256


class Estimator:
    """Appraises a game's moves, and again with more care."""

    def __init__(self, game: Game, scoring: Scoring) -> None:
        self._game, self._scoring, self._search = game, scoring, learned_search()
        self.found: dict[int, Appraisal] = {}

    def look_at(self, numbers: Sequence[int], clock: Clock, simulations: int = ANY_NUMBER) -> None:
        """Share the time among these moves. With none left, an earlier appraisal stands."""
        forecasts: dict[Position, Forecast] = {}

        def forecast(position: Position, waiting: int) -> Forecast:
            if position not in forecasts:
                # A move takes three searches, but neighbours share one of them.
                share = clock.rest(1 / (2 * waiting + 1))
                turn = Clock(replace(share, memory=min(share.memory, _MOST_MEGABYTES)))
                forecasts[position] = self.forecast(position, turn, simulations)
            return forecasts[position]

        for done, number in enumerate(sorted(numbers, reverse=True)):
            if clock.expired and number in self.found:
                continue
            clock.report(f"estimating move {number}")
            waiting, (position, played, _) = len(numbers) - done, turn_of(self._game, number)
            actual = forecast(position.place(played), waiting)
            other = forecast(position, waiting).line[0]
            self.found[number] = self._compared(
                number, actual, other, forecast(position.place(other), waiting)
            )

    def forecast(self, position: Position, clock: Clock, simulations: int) -> Forecast:
        """How the game is expected to end from here."""
        if position.finished:
            return Forecast.at_end(position, self._scoring)
        return self._search.think(position, self._scoring, 1, clock, simulations)[0]

    def _compared(self, number: int, actual: Forecast, move: Move, other: Forecast) -> Appraisal:
        position, played, player = turn_of(self._game, number)
        loss = worth_of(position, other) - worth_of(position, actual)
        better = other.wins[player] - actual.wins[player] + POINT_WORTH * loss > 0
        return Appraisal(
            number=number,
            position=position,
            played=played,
            player=player,
            loss=round(max(loss, 0.0), 1) if better else 0.0,
            win_before=round(max(other.wins[player] * better, actual.wins[player]), 3),
            chances=tuple(round(actual.wins[seat], 3) for seat in position.variant.seats),
            line=(move, *other.line) if better else (),
            replies=actual.line,
        )
