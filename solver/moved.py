"""Keeps released names importable from their old modules, and old pickles loading."""

import sys
from dataclasses import fields
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import TypeVar

_Class = TypeVar("_Class")

# Each old module, and where its names are now.
_NOW_IN = {
    "batching": "jobs.batching",
    "batching.labels": "jobs.batching.labels",
    "batching.run": "jobs.batching.run",
    "batching.task": "jobs.batching.task",
    "endgame": "questions.solving",
    "endgame.solver": "questions.solving",
    "packing": "questions.maximizing engines.packing.sequence",
    "packing.demands": "engines.packing.demands",
    "packing.maximal": "questions.maximizing",
    "pictures": "presenting.pictures",
    "proofs": "engines.blocking.corners questions.blocking questions.certificates checker",
    "proofs.blocking": "questions.blocking",
    "proofs.certificates": "questions.certificates",
    "proofs.checker": "checker",
    "proofs.corners": "engines.blocking.corners",
    "proofs.verdict": "engines.blocking.verdict",
    "reviewing": "presenting.review jobs.reviewing",
    "reviewing.annotation": "presenting.review",
    "reviewing.backwards": "jobs.reviewing",
    "reviewing.findings": "jobs.reviewing",
    "reviewing.page": "presenting.review",
    "structure": "reach.regions",
}


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, old = name.partition(".solver.")
        if package != "blokus" or old not in _NOW_IN:
            return None
        return ModuleSpec(name, self, loader_state=_NOW_IN[old], is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        for home in module.__spec__.loader_state.split():
            names = vars(import_module(f".{home}", __package__))
            vars(module).update((name, each) for name, each in names.items() if name[0] != "_")


def install() -> None:
    """Make the old modules importable."""
    sys.meta_path.insert(0, _Importer())


def with_new_fields(cls: type[_Class]) -> type[_Class]:
    """Let a frozen dataclass with slots load pickles from before its last fields were added."""

    def load(self: _Class, state: list[object]) -> None:
        for number, field in enumerate(fields(cls)):  # type: ignore[arg-type]
            value = state[number] if number < len(state) else field.default
            object.__setattr__(self, field.name, value)

    cls.__setstate__ = load  # type: ignore[attr-defined]
    return cls
