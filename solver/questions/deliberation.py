"""The learned search and the exact one take turns at a position, and what is proved comes first."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from ..budget import STEPS_A_SECOND, Clock, OutOfTimeError
from ..engines.estimate.search import Forecast, LearnedSearch, Weighed
from ..engines.exact.ranking import Ranking
from ..engines.exact.search import ExactSearch
from ..results import Suggestion
from ..rules import Move, Position, Scoring, biggest_first
from .choosing import seconds_to_prove
from .levels import ANY_NUMBER, Level
from .suggesting import suggestion, worth_of, worth_sign

_FIRST_LOOK = 400
"""Simulations before the exact search starts. They order its moves and give its first guess."""
_FIRST_TURN = STEPS_A_SECOND // 100
"""The work of the first turn. Each is twice the one before, so no turn depends on the time.
It is short, or in a quick move the proof would leave the estimate no turn."""
_DOUBT = 10
"""A proof is tried even if it is expected to take this many times as long as there is."""


def as_move(position: Position, move: Move | str) -> Move:
    """A move for the colour to move, perhaps from its squares. It is refused unless it is legal."""
    move = Move.of(move, position.in_turn[0])
    position.play(move)
    return move


class Deliberation:
    """The work on one unfinished position. A `top` of 0 asks only for a move to play."""

    def __init__(
        self,
        learned: LearnedSearch,
        exact: ExactSearch,
        position: Position,
        scoring: Scoring,
        top: int,
        first: Move | None = None,
    ) -> None:
        self._learned, self._ranking = learned, Ranking(exact, position, scoring)
        self._position, self._scoring, self._first = position, scoring, first
        self._top = min(top, position.count_moves(position.in_turn[0]))
        self._forecasts: dict[Move, Forecast] = {}
        self._settled = False
        self.weighed: list[Weighed] = []

    def at_level(
        self, level: Level, rng: Random, clock: Clock, *, proofs: bool = True
    ) -> tuple[Suggestion, ...]:
        """The moves that a level likes best. Its slips change their order, and never a figure."""
        if not level.slip or self._first:
            return self.run(clock, proofs=proofs and level.proves, simulations=level.simulations)
        position, scoring, top = self._position, self._scoring, max(self._top, 1)
        player = position.mover_of(position.in_turn[0])
        if level.insight is None:
            most = max(level.moves, top)
            found = self._learned.think(position, scoring, most, clock, level.simulations)
            self.weighed = self._learned.weighed()
            found.sort(key=lambda each: -each.lead(player) - level.error(rng))
        else:
            liked = level.by_looks(position, self._learned.logits(position, scoring), rng)
            found = [self._after(move, clock, 0) for move in liked[:top]]
            self.weighed = [Weighed(each.line[0], 1, each.wins[player]) for each in found]
        return tuple(suggestion(position, scoring, each) for each in found[:top])

    def run(
        self, whole: Clock, *, proofs: bool = True, simulations: int = ANY_NUMBER
    ) -> tuple[Suggestion, ...]:
        """The best moves, once they are proved, or the time or the simulations run out."""
        clock = Clock(replace(whole.rest(), memory=max(1, whole.budget.memory // 2)))
        self._estimate(clock, min(_FIRST_LOOK, simulations) if proofs else simulations)
        if not proofs:
            return self._suggestions(clock)
        needed = STEPS_A_SECOND * seconds_to_prove(self._position, self._scoring, self._favourite)
        proving = needed < _DOUBT * min(STEPS_A_SECOND * clock.remaining, clock.work_left)
        # Each engine resumes where it stopped, so a wrong guess at the cost wastes little.
        work = _FIRST_TURN
        while proving and not clock.expired:
            share = 0.75 if needed < _DOUBT * work else 0.4
            clock.report("proving")
            with suppress(OutOfTimeError):
                self._prove(clock.quiet().turn(share * work))
                break
            if not self._learned.spent:
                self._estimate(clock.turn((1 - share) * work), simulations)
            work *= 2
        if not (self._settled or self._learned.spent):
            self._estimate(clock, simulations)
        return self._suggestions(clock)

    @property
    def _bold(self) -> bool:
        """Rivals do not really combine, so a bot that cannot force a win plays for its chances."""
        return self._position.variant.players > 2 and not self._top

    @property
    def _favourite(self) -> Forecast:
        return next(iter(self._forecasts.values()))

    def _estimate(self, clock: Clock, simulations: int) -> None:
        clock.report("estimating")
        position, scoring = self._position, self._scoring
        if self._first:
            found = [self._after(self._first, clock, simulations)]
        else:
            found = self._learned.think(position, scoring, self._top, clock, simulations)
            self.weighed = self._learned.weighed()
        self._forecasts = {each.line[0]: each for each in found}

    def _after(self, move: Move, clock: Clock, simulations: int) -> Forecast:
        """The forecast for one move, from a search of the position after it."""
        after = self._position.play(move)
        if after.finished:
            return Forecast.at_end(after, self._scoring)._replace(line=(move,))
        (reply,) = self._learned.think(after, self._scoring, 1, clock, simulations)
        return reply._replace(line=(move, *reply.line))

    def _prove(self, clock: Clock) -> None:
        ranking, position, favourite = self._ranking, self._position, self._favourite.line[0]
        guesses = {move: round(worth_of(position, each)) for move, each in self._forecasts.items()}
        if self._first:
            ranking.prove_move(self._first, guesses[favourite], clock)
        else:
            if ranking.prove_outcome(favourite, clock) < 1 and self._bold:
                return
            ranking.prove_best(guesses[favourite], clock)
            least = min(guesses.values())
            guesses |= {m: guesses.get(m, least) for m in biggest_first(position.legal_moves())}
            ranking.prove_rest(guesses.items(), max(self._top, 1), clock)
        self._settled = True

    def _suggestions(self, clock: Clock) -> tuple[Suggestion, ...]:
        ranking, position, scoring = self._ranking, self._position, self._scoring
        best = ranking.proofs[ranking.best] if ranking.best else None
        top, sign = max(self._top, 1), worth_sign(position, scoring)

        def suggest(move: Move) -> Suggestion:
            forecast = self._forecasts.get(move) or self._after(move, clock, _FIRST_LOOK)
            return suggestion(position, scoring, forecast, ranking.proofs.get(move), best)

        if self._settled:
            return tuple(map(suggest, ranking.ranked()[:top]))
        # A move that is proved to keep a win or a tie, or to be the best, is always weighed.
        sure = ranking.best if best and (best.outcome >= 0 or best.value is not None) else None
        moves = dict.fromkeys([*([sure] if sure else []), *ranking.ranked(), *self._forecasts])
        found = [suggest(move) for move in moves if move not in ranking.ruled_out]

        def rank(each: Suggestion) -> tuple[float, ...]:
            """By the figures that a list shows. With more players, guarantees stand apart."""
            safe = each.outcome == 1 or (each.outcome == 0 and not self._bold)
            if position.variant.players > 2 and (each.proved or safe):
                return 1, each.outcome or 0, each.move == sure, sign * each.value
            return 0, each.win, sign * each.value, each.move == sure

        return tuple(sorted(found, key=rank, reverse=True)[:top])
