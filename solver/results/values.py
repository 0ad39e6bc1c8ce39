"""What a value measures, and how much is known of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Self

from ..rules import Choice, Colour, Move, Scoring

RESULT_VERSION = 1


def as_json(value: Any) -> Any:
    """A member of an answer as JSON data."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, tuple | list):
        return list(map(as_json, value))
    if isinstance(value, dict):
        return {as_json(key): as_json(each) for key, each in value.items()}
    return value.to_json() if hasattr(value, "to_json") else value


def members(answer: object, names: str, **more: Any) -> dict[str, Any]:
    """JSON data of the members of an answer that are named, and of `more`."""
    data = {name: getattr(answer, name) for name in names.split()} | more
    if cells := getattr(answer, "depends_on", ()):
        data["depends_on"] = cells
    if "seconds" in data:
        data["seconds"] = round(data["seconds"], 4)
    return {key: as_json(each) for key, each in data.items()}


def heading(scoring: Scoring, colours: tuple[Colour, ...]) -> dict[str, Any]:
    """The keys that a result starts with."""
    return {"version": RESULT_VERSION, "scoring": scoring.value, "for": as_json(colours)}


class Goal(Choice):
    """What a value measures. All but `MAXIMIZE` are goals of `solve`."""

    BEST = "best"
    MARGIN = "margin"
    SECURE = "secure"
    WIN = "win"
    SELFISH = "selfish"
    COOPERATIVE = "cooperative"
    MAXIMIZE = "maximize"

    @staticmethod
    def of_points(players: int) -> Goal:
        """The goal that counts only points, with this many players."""
        return Goal.MARGIN if players == 2 else Goal.SECURE


class Engine(Choice):
    """What answers a question. A result names the engine that did, never `AUTO`."""

    AUTO = "auto"
    CPSAT = "cpsat"
    SEARCH = "search"


class Status(Choice):
    """Whether a value is exact, known to lie between two bounds, or only expected.

    A conditional one is exact for the board as read, but depends on some unsure squares.
    """

    PROVED = "proved"
    BOUNDED = "bounded"
    ESTIMATED = "estimated"
    CONDITIONAL = "conditional"


@dataclass(frozen=True, slots=True)
class Claim:
    """An answer. What it proves holds if the unsure squares in `depends_on` are as read."""

    depends_on: tuple[str, ...] = field(default=(), kw_only=True)

    def depending_on(self, cells: tuple[str, ...]) -> Self:
        """The same answer, on the condition that these squares are as read."""
        return replace(self, depends_on=cells)

    def _status(self, exact: bool) -> Status:
        proved = Status.CONDITIONAL if self.depends_on else Status.PROVED
        return proved if exact else Status.BOUNDED


@dataclass(frozen=True, slots=True)
class Bounds(Claim):
    """A value that the player is proved able to get, and the range of the true one."""

    value: int
    lower: int
    upper: int

    def __post_init__(self) -> None:
        if not self.lower <= self.value <= self.upper:
            raise AssertionError(f"bounds out of order: {self.lower}, {self.value}, {self.upper}")

    @property
    def status(self) -> Status:
        """Proved when the bounds meet, unless it depends on unsure squares."""
        return self._status(self.lower == self.upper)

    @property
    def proved(self) -> bool:
        """True if the value is exact."""
        return self.status is Status.PROVED

    def to_json(self) -> dict[str, Any]:
        """The status, value and bounds as `--json` prints them."""
        return members(self, "status value lower upper")


@dataclass(frozen=True, slots=True)
class MoveValue(Bounds):
    """The value of the game after one first move, and under the goal `best` its `outcome`."""

    move: Move
    outcome: int | None = None

    def to_json(self) -> dict[str, Any]:
        """The move and its value as `--json` prints them."""
        return self.move.to_json() | Bounds.to_json(self)
