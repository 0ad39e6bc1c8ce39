"""The one result type that every engine returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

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
    """Whether a value is exact, or only known to lie between two bounds."""

    PROVED = "proved"
    BOUNDED = "bounded"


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
class Result(Bounds, Drawable):
    """An answer about `position`, for `colours`. Its line is replayed as it is made.

    `moves` holds every first move's value, best first, where that was asked for.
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

    def __post_init__(self) -> None:
        Bounds.__post_init__(self)
        final = self.position.replay(self.line, in_turn=self.goal is not Goal.MAXIMIZE)
        object.__setattr__(self, "final", final)

    @property
    def complete(self) -> bool:
        """True if the value is proved, and every first move's too where they were asked for."""
        return self.proved and all(each.proved for each in self.moves or ())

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
        if self.moves is not None:
            data["moves"] = [each.to_json() for each in self.moves]
        return data
