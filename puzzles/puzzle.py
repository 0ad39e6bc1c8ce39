"""A puzzle: a position, a task, and the answer that its setter states."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from blokus.solver import BlokusError, Colour, Goal, Move, Position, Scoring
from blokus.solver.goals import Question
from blokus.solver.rules import Choice, Player

ENDGAME_GOALS = (Goal.MARGIN, Goal.SECURE, Goal.WIN)


class Kind(Choice):
    """What a puzzle asks."""

    ENDGAME = "endgame"
    SQUEEZE = "squeeze"
    BLOCKED = "blocked"
    FIT = "fit"
    FINISH = "finish"

    @property
    def in_turn(self) -> bool:
        """True if all the colours move, in turn, to the end. In the rest, one moves alone."""
        return self in (Kind.ENDGAME, Kind.FINISH)


class Difficulty(Choice):
    """How hard a puzzle is, by the rule in `grading`."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def checked_goal(kind: Kind, goal: Goal | None) -> Goal | None:
    """The goal, if puzzles of this kind may have it."""
    if goal and (kind is not Kind.ENDGAME or Goal(goal) not in ENDGAME_GOALS):
        raise BlokusError("a goal is for endgame puzzles, and is margin, secure or win")
    return Goal(goal) if goal else None


class FalsePuzzleError(BlokusError):
    """A well-formed puzzle whose stated target or solution is not true."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """A task for whoever moves `colour`. Its answer is only stated: `prove` checks it.

    `target` is the best value, as `solve` gives it for an endgame under `goal`, and as `maximize`
    gives it for a squeeze or a fit. For a blocked puzzle it is 1 if there is a move, and else 0.
    In a finish puzzle one moves every colour so that `colour` wins, and it is as `possible` gives.
    `name` and `warnings` come from loading it: its file or short name, and what was assumed.
    """

    kind: Kind
    position: Position
    colour: Colour
    scoring: Scoring = Scoring.BASIC
    goal: Goal | None = None
    target: int | None = None
    solution: tuple[Move, ...] = ()
    title: str = ""
    credit: str = ""
    difficulty: Difficulty | None = None
    name: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        position, colour = self.position, self.colour
        checked_goal(self.kind, self.goal)
        position.refuse_doubt("a puzzle")
        if self.kind.in_turn and position.finished:
            raise BlokusError("the game is over, so there is no move to find")
        if self.kind is Kind.FINISH:
            position.variant.player_of(colour)
        elif self.kind is Kind.ENDGAME:
            if colour != position.to_move:
                raise BlokusError(f"{colour} is not to move: {position.to_move} is")
            object.__setattr__(self, "goal", self._question().goal)
        elif not position.hand(colour):
            raise BlokusError(f"{colour} has placed all its pieces, so there is nothing to ask")
        elif self.kind is Kind.SQUEEZE and not position.can_move(colour):
            raise BlokusError(f"{colour} has no move, so there is nothing to squeeze in")
        elif self.kind is Kind.FIT and self.scoring is not Scoring.BASIC:
            raise BlokusError("a fit puzzle has no bonus, so its scoring must be basic")
        self.after(self.solution)

    @property
    def player(self) -> Player:
        """The colours that the puzzle's solver plays for."""
        if self.kind is Kind.FINISH:
            return self.position.variant.player_of(self.colour)
        return self.position.mover_of(self.colour) if self.kind is Kind.ENDGAME else (self.colour,)

    @property
    def goal_name(self) -> str:
        """The goal as a puzzle file spells it."""
        return str(self.goal or (Goal.MAXIMIZE if self.kind is Kind.SQUEEZE else self.kind))

    def after(self, line: Iterable[Move]) -> Position:
        """The position after a line: in turn, or of one colour alone, as the kind has it."""
        position = self.position
        for number, move in enumerate(line, 1):
            try:
                position = self.play(position, move)
            except BlokusError as error:
                raise type(error)(f"move {number}: {error}") from None
        return position

    def play(self, position: Position, move: Move) -> Position:
        """One step of `after`."""
        if self.kind.in_turn:
            return position.play(move)
        if move.colour != self.colour:
            raise BlokusError(f"{move} is not {self.colour}'s, and no other colour moves")
        return position.place(move)

    def mover(self, position: Position) -> Colour:
        """The colour that places next in a position that has come from this puzzle."""
        return (position.to_move or position.turn) if self.kind.in_turn else self.colour

    def is_own_turn(self, position: Position) -> bool:
        """True if the puzzle's solver makes the next move, a shared colour's too."""
        return (
            self.kind is not Kind.ENDGAME or position.mover_of(self.mover(position)) == self.player
        )

    def worth(self, value: int) -> int:
        """A value like `target`, signed so that more is better for the puzzle's solver."""
        if self.kind is not Kind.ENDGAME:
            return value if self.kind in (Kind.BLOCKED, Kind.FINISH) else self.scoring.sign * value
        question = self._question()
        return question.sign * (value if question.objective.raises(self.position) else -value)

    def _question(self) -> Question:
        usual = Goal.of_points(self.position.variant.players)
        return Question.of(self.position, self.goal or usual, None, self.scoring)
