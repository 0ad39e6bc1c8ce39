"""Turning one item into one row of output. This is all that a worker does."""

import hashlib
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from importlib.metadata import version
from typing import Any, NamedTuple

from .. import cpsat, formats
from ..answers import Command, Task, ask
from ..budget import Budget
from ..kernel import kernel_available
from ..results import Engine, Goal
from ..rules import BlokusError, Colour
from .inputs import Item

ROW_VERSION = 1
_HASH_DIGITS = 12
_MODELLED = Command.BLOCKED, Command.MAXIMIZE, Command.SHUTOUT


@dataclass(frozen=True, slots=True)
class Tally:
    """How a batch of `total` rows stands. The counts include the `resumed` rows of earlier runs."""

    total: int
    proved: int = 0
    bounded: int = 0
    failed: int = 0
    resumed: int = 0
    estimated: int = 0
    warned: int = 0
    first_warning: str = field(default="", compare=False)
    conditional: int = 0

    @property
    def written(self) -> int:
        """How many rows the output holds."""
        return self.proved + self.conditional + self.bounded + self.estimated + self.failed

    def to_json(self) -> dict[str, Any]:
        """The tally as `--json` prints it."""
        counts = {name: count for name, count in asdict(self).items() if name != "first_warning"}
        return {"version": ROW_VERSION, **counts, "written": self.written}


class Row(NamedTuple):
    """A finished row, ready to write. `outcome` is the field of `Tally` that counts it."""

    number: int
    outcome: str
    data: bytes
    warning: str = ""
    seconds: float = 0.0


class Install(NamedTuple):
    """What answers a row: our version, and whether it has the compiled kernel."""

    blokus: str
    kernel: bool


@cache
def this_install() -> Install:
    """That of this process."""
    return Install(version("blokus"), kernel_available())


def outcome(row: Mapping[str, Any]) -> str:
    """The field of `Tally` that counts a row. It is `proved` only if every part is."""
    if "error" in row:
        return "failed"
    if row.get("status") == "conditional":
        return "conditional"
    parts = [row, *row.get("moves", ())]
    # Standings that nobody asked for may stay open. A row with no `complete` has only asked ones.
    exact = row.get("complete", None not in row.get("outcomes", {}).values())
    exact &= all(part.get("status", "proved") == "proved" for part in parts)
    return "proved" if exact else "estimated" if "weaker" in row else "bounded"


def warning(row: Mapping[str, Any]) -> str:
    """A row's first warning, with its id, or nothing."""
    return f"{row['id']}: {row['warnings'][0]}" if row.get("warnings") else ""


def row_start(item: Item) -> bytes:
    """How the item's row begins, whatever its answer."""
    return json.dumps({"version": ROW_VERSION, "id": item.id}).encode()[:-1]


@dataclass(frozen=True)
class Labeller:
    """What a worker must know. A row depends on this and its item alone, never on earlier rows."""

    task: Task
    reading: formats.LoadOptions
    budget: Budget
    inputs: str
    secure: bool = False
    """True if the batch was begun when the default goal for three or four players was `secure`."""

    @property
    def _by_default(self) -> bool:
        return self.task.command is Command.SOLVE and not (self.task.goal or self.task.everyone)

    @cached_property
    def stamp(self) -> str:
        """Hashes of the inputs and of the options. Each row carries them, for a later resume.

        Where and how widely the work runs is left out, so that it may resume on another machine.
        """
        # Stored rows have these options in their hash even where they are not set.
        task = {
            "goal": "default" if self._by_default and not self.secure else None,
            "player": None,
            "all_moves": False,
            "colours": list(Colour) if self.task.command is Command.BLOCKED else [],
            "scoring": "basic",
            "engine": "auto",
        } | self.task.options
        task |= dict.fromkeys(self.task.files, True)
        options = [task, self.reading, float(self.budget.seconds)]
        digest = hashlib.sha256(json.dumps(options, sort_keys=True, default=sorted).encode())
        return f"{self.inputs[:_HASH_DIGITS]}-{digest.hexdigest()[:_HASH_DIGITS]}"

    def label(self, item: Item) -> Row:
        """The item's row. Whatever goes wrong with it becomes its `error`."""
        started, task = time.monotonic(), replace(self.task, brief=True, standings=False)
        keys: dict[str, Any] = {}
        try:
            record = item.record(self.reading)
            keys["position"] = formats.position_line(record.position)
            if self.secure and self._by_default:
                task = replace(task, goal=Goal.of_points(record.position.variant.players))
            if task.command in _MODELLED and task.engine != Engine.SEARCH and cpsat.available():
                # Loaded before the clock starts, so that a worker's first row gets its whole time.
                cpsat.new_model()
            answer = ask(record, task, self.budget)
            keys |= answer.json
            if "certificate" in answer.files:
                keys["certificate"] = json.loads(answer.files["certificate"])
        except BlokusError as error:
            keys["error"] = str(error)
        except Exception as error:
            keys["error"] = f"internal error: {error!r}"
        return self._row(item, keys)._replace(seconds=time.monotonic() - started)

    def give_up(self, item: Item) -> Row:
        """The row of an item on which workers keep dying."""
        keys = {"error": "its worker died each time it was tried: it may need more memory"}
        with suppress(BlokusError):
            keys["position"] = formats.position_line(item.record(self.reading).position)
        return self._row(item, keys)

    def _row(self, item: Item, keys: Mapping[str, Any]) -> Row:
        which = {name: n for name, n in (("game", item.game), ("move", item.move)) if n is not None}
        row = {"version": ROW_VERSION, "id": item.id, **which, "position": None, **keys}
        row |= {"version": ROW_VERSION, **this_install()._asdict(), "batch": self.stamp}
        return Row(item.number, outcome(row), json.dumps(row).encode() + b"\n", warning(row))
