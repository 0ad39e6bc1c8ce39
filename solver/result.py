"""What the questions return: results, which are proved or bounded, and advice."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .moved import with_new_fields
from .rules import Choice, Colour, Drawable, Move, Position, Scoring

RESULT_VERSION = 1


class Goal(Choice):
    """What a value measures. All but `MAXIMIZE` are goals of `solve`."""

    MARGIN = "margin"
    SECURE = "secure"
    WIN = "win"
    SELFISH = "selfish"
    COOPERATIVE = "cooperative"
    MAXIMIZE = "maximize"


class Engine(Choice):
    """What answers a question. A result names the engine that did, never `AUTO`."""

    AUTO = "auto"
    CPSAT = "cpsat"
    SEARCH = "search"


class Status(Choice):
    """Whether a value is exact, known to lie between two bounds, or only expected."""

    PROVED = "proved"
    BOUNDED = "bounded"
    ESTIMATED = "estimated"


@dataclass(frozen=True, slots=True)
class Bounds:
    """A value that the player is proved able to get, and the range of the true one."""

    value: int
    lower: int
    upper: int

    def __post_init__(self) -> None:
        if not self.lower <= self.value <= self.upper:
            raise AssertionError(f"bounds out of order: {self.lower}, {self.value}, {self.upper}")

    @property
    def status(self) -> Status:
        """Proved exactly when the bounds meet."""
        return Status.PROVED if self.lower == self.upper else Status.BOUNDED

    @property
    def proved(self) -> bool:
        """True if the value is exact."""
        return self.status is Status.PROVED

    def to_json(self) -> dict[str, Any]:
        """The status, value and bounds as `--json` prints them."""
        status = self.status.value
        return {"status": status, "value": self.value, "lower": self.lower, "upper": self.upper}


@dataclass(frozen=True, slots=True)
class MoveValue(Bounds):
    """The value of the game after one first move."""

    move: Move

    def to_json(self) -> dict[str, Any]:
        """The move and its value as `--json` prints them."""
        return self.move.to_json() | Bounds.to_json(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    """A move, and how the game is expected to end after it. `line` starts with the move.

    With two players `value` is blue and red's final lead. Otherwise it is the mover's final score:
    if `proved`, the one that they can make sure of while keeping the best outcome. Under best play
    it lies from `low` to `high` four times in five. `win` is the mover's chance of winning, with a
    tie shared. `outcome` is what they can force, as for the goal `win`, if that is proved.
    """

    line: tuple[Move, ...]
    value: float
    low: int
    high: int
    win: float
    outcome: int | None = None
    proved: bool = False

    @property
    def move(self) -> Move:
        """The move that is suggested."""
        return self.line[0]

    @property
    def status(self) -> Status:
        """Whether the value is exact."""
        return Status.PROVED if self.proved else Status.ESTIMATED

    def to_json(self) -> dict[str, Any]:
        """The move as `--json` prints it."""
        figures = {name: getattr(self, name) for name in ("value", "low", "high", "win", "outcome")}
        line = [move.to_json() for move in self.line]
        return {**self.move.to_json(), "status": self.status.value, **figures, "line": line}


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice(Drawable):
    """What the player who holds `colours` should play: `moves`, best first.

    It is `weaker` if there was no compiled kernel. Each line is replayed as it is made.
    """

    position: Position
    scoring: Scoring
    colours: tuple[Colour, ...]
    moves: tuple[Suggestion, ...]
    weaker: bool = False
    seconds: float = field(default=0.0, compare=False)

    def __post_init__(self) -> None:
        for each in self.moves:
            self.position.replay(each.line)

    @property
    def status(self) -> Status:
        """That of the best move. A finished game leaves nothing to estimate."""
        return self.moves[0].status if self.moves else Status.PROVED

    def to_json(self) -> dict[str, Any]:
        """The advice as `--json` prints it."""
        sign = -1 if self.position.variant.seats[1:] == (self.colours,) else 1
        return {
            "version": RESULT_VERSION,
            "scoring": self.scoring.value,
            "for": [colour.value for colour in self.colours],
            "status": self.status.value,
            "moves": [
                each.to_json() | {"mover_value": sign * each.value + 0} for each in self.moves
            ],
            "weaker": self.weaker,
            "seconds": round(self.seconds, 4),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """Who wins from `position`. The tuples follow `position.variant.seats`.

    `outcomes` are as for the goal `win`, or None where unproved. `chances` are estimates, and are
    there only if no player is proved able to force a win.
    """

    position: Position
    scoring: Scoring
    outcomes: tuple[int | None, ...]
    chances: tuple[float, ...] = field(default=(), compare=False)

    @property
    def winner(self) -> tuple[Colour, ...] | None:
        """The player who is proved able to force a win."""
        return self.position.variant.seats[self.outcomes.index(1)] if 1 in self.outcomes else None

    @property
    def complete(self) -> bool:
        """True if every outcome is proved."""
        return None not in self.outcomes

    def to_json(self) -> dict[str, Any]:
        """What `--for all` adds to a result."""
        seats = zip(self.position.variant.seats, self.outcomes, strict=True)
        return {"outcomes": {colour.value: outcome for seat, outcome in seats for colour in seat}}


@with_new_fields
@dataclass(frozen=True, slots=True, kw_only=True)
class Result(Bounds, Drawable):
    """An answer about `position`, for `colours`. Its line is replayed as it is made.

    `moves` holds every first move's value, best first, where that was asked for. A bounded result
    of `solve` has an `estimate`, which is no part of its bounds. `first` is a move that was forced.
    """

    position: Position
    scoring: Scoring
    goal: Goal
    colours: tuple[Colour, ...]
    engine: Engine
    line: tuple[Move, ...]
    moves: tuple[MoveValue, ...] | None = None
    seconds: float = field(default=0.0, compare=False)
    nodes: int = field(default=0, compare=False)
    final: Position = field(init=False, compare=False, repr=False)
    estimate: Suggestion | None = field(default=None, compare=False)
    first: Move | None = None

    def __post_init__(self) -> None:
        Bounds.__post_init__(self)
        final = self.position.replay(self.line, in_turn=self.goal is not Goal.MAXIMIZE)
        object.__setattr__(self, "final", final)
        self.position.replay(self.estimate.line if self.estimate else ())

    @property
    def complete(self) -> bool:
        """True if the value is proved, and every first move's too where they were asked for."""
        return self.proved and all(each.proved for each in self.moves or ())

    @property
    def start(self) -> Position:
        """Where the search began: `position`, after any forced move."""
        return self.position.play(self.first) if self.first else self.position

    @property
    def prediction(self) -> bool:
        """True if the value rests on a model of the other players, and is no guarantee."""
        return self.goal is Goal.SELFISH

    @property
    def in_turn(self) -> bool:
        """True if the line replays in strict turn order, with forced passes only."""
        position = self.position
        for move in self.line:
            if move.colour != position.to_move:
                return False
            position = position.play(move)
        return True

    def to_json(self) -> dict[str, Any]:
        """The result as `--json` prints it."""
        data: dict[str, Any] = {
            "version": RESULT_VERSION,
            "scoring": self.scoring.value,
            "goal": self.goal.value,
            "for": [colour.value for colour in self.colours],
            "engine": self.engine.value,
            **Bounds.to_json(self),
            "line": [move.to_json() for move in self.line],
            "scores": {c.value: score for c, score in self.final.scores(self.scoring).items()},
            "finished": self.final.finished,
            "seconds": round(self.seconds, 4),
            "nodes": self.nodes,
        }
        if self.prediction:
            data["prediction"] = True
        if self.goal is Goal.MAXIMIZE:
            data["in_turn"] = self.in_turn
        else:
            data |= self._for_mover(self)
        if self.first:
            data["first"] = self.first.to_json()
        if self.estimate:
            data["estimate"] = self.estimate.to_json()
        if self.moves is not None:
            data["moves"] = [each.to_json() | self._for_mover(each) for each in self.moves]
        return data

    def _for_mover(self, bounds: Bounds) -> dict[str, int | None]:
        """The value and its bounds as the player who moves sees them, if they speak of that one."""
        variant, mover = self.position.variant, self.position.mover_of(self.position.in_turn[0])
        found: tuple[int | None, ...] = (None, None, None)
        if self.goal is Goal.MARGIN or (self.goal is Goal.WIN and variant.players == 2):
            whose = variant.seats[0] if self.goal is Goal.MARGIN else self.colours
            sign = 1 if mover == whose else -1
            lower, upper = sorted((sign * bounds.lower, sign * bounds.upper))
            found = lower, lower, upper
        elif set(mover) <= set(self.colours):
            found = bounds.value, bounds.lower, bounds.upper
        return dict(zip(("mover_value", "mover_lower", "mover_upper"), found, strict=True))
