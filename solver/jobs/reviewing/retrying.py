"""Trying a costly move again: the position, and the judgement of another move in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...budget import Budget, Clock
from ...formats import located, parse_line, position_line
from ...questions.deliberation import as_move
from ...results import Goal
from ...rules import BlokusError, Game, Move, Player, Position, Scoring
from .estimating import Estimator
from .findings import Judged, Judgement, Review
from .judge import Judge

_SIMULATIONS = 20_000
_GOOD_ENOUGH = 0.04
"""The weight that an estimated move may lose and still be right: half of a costly move's."""


@dataclass(frozen=True, slots=True)
class Retry:
    """Move `number` of a game was `played` in `position`, and a review found a `better` one.

    `goal` is that under which this was proved, or None if it is an estimate.
    """

    position: Position
    played: Move
    better: Move
    scoring: Scoring
    number: int
    goal: Goal | None = None

    @property
    def player(self) -> Player:
        """Whose move it is."""
        return self.position.mover_of(self.played.colour)

    @property
    def proved(self) -> bool:
        """True if the move played is proved to have lost something."""
        return self.goal is not None

    def judge(self, move: Move | str, *, budget: Budget | None = None) -> Trial:
        """Is this move as good as the better one? It is proved where the review's own loss was."""
        move, clock = as_move(self.position, move), Clock(budget)
        game = Game.of(self.position, [move])
        if self.proved:
            judge = Judge(game, self.scoring, 1, clock.quiet(0.8))
            goal = Goal.of_points(self.position.variant.players)
            judged = judge.outcome_first(judge.judge(1, goal))
            if judged.proved:
                return Trial(not judged.loss, replace(judged, number=self.number))
        estimator = Estimator(game, self.scoring)
        estimator.look_at([1], clock, _SIMULATIONS, instead=self.better)
        guess = replace(estimator.found[1], number=self.number)
        if move != self.played and guess.weight < _GOOD_ENOUGH:
            return Trial(True, guess)
        return Trial(False, replace(guess, line=guess.other, named=True))

    def to_json(self) -> dict[str, str]:
        """What `from_json` reads back."""
        return {
            "position": position_line(self.position),
            "played": ",".join(self.played.cells),
            "better": ",".join(self.better.cells),
            "scoring": self.scoring.value,
            "number": str(self.number),
            "goal": self.goal.value if self.goal else "",
        }

    @classmethod
    def from_json(cls, data: Mapping[str, object]) -> Retry:
        """One that was stored. Both of its moves must be legal."""
        text = {key: str(data.get(key) or "") for key in cls.__slots__}
        with located("the move to try again"):
            position = parse_line(text["position"])
            played, better = (as_move(position, text[key]) for key in ("played", "better"))
            if played == better or not text["number"][:3].isdecimal():
                raise BlokusError("it needs two different moves, and the number of the one played")
            goal = Goal(text["goal"]) if text["goal"] else None
            number = int(text["number"][:3])
            return cls(position, played, better, Scoring(text["scoring"]), number, goal)


@dataclass(frozen=True, slots=True)
class Trial:
    """Whether a move that was tried is `correct`, and what it cost, proved or by estimate."""

    correct: bool
    judged: Judged


def retries(review: Review) -> tuple[Retry, ...]:
    """Each costly move of a review, in order: those of its seat, if it has one."""
    found = []
    for each in review.costly:
        goal = each.goal if isinstance(each, Judgement) else None
        found.append(
            Retry(each.position, each.played, each.best, review.scoring, each.number, goal)
        )
    return tuple(found)
