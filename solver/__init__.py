"""An exact solver for classic Blokus. The names in `__all__` are the public library."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .batching import Command, Tally, Task, batch
    from .budget import Budget, Progress
    from .endgame import Evaluation, Solver, solve
    from .formats import (
        FormatError,
        Record,
        convert,
        load,
        load_game,
        load_record,
        parse_record,
        position_line,
        score_game,
        score_hands,
        template,
    )
    from .packing import Demand, Unmet, maximize
    from .pictures import png, svg
    from .proofs import State, Verdict, Verification, blocked, certificate, verify
    from .result import Engine, Goal, MoveValue, Result, Status
    from .reviewing import Judgement, Review, review, review_blksgf, review_html
    from .rules import (
        BlokusError,
        Colour,
        Corners,
        Game,
        IllegalMoveError,
        InvalidMoveError,
        InvalidPositionError,
        Move,
        Piece,
        Position,
        Reason,
        Scoring,
        Variant,
    )
    from .structure import Region, Structure, regions

__all__ = [
    "BlokusError",
    "Budget",
    "Colour",
    "Command",
    "Corners",
    "Demand",
    "Engine",
    "Evaluation",
    "FormatError",
    "Game",
    "Goal",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidPositionError",
    "Judgement",
    "Move",
    "MoveValue",
    "Piece",
    "Position",
    "Progress",
    "Reason",
    "Record",
    "Region",
    "Result",
    "Review",
    "Scoring",
    "Solver",
    "State",
    "Status",
    "Structure",
    "Tally",
    "Task",
    "Unmet",
    "Variant",
    "Verdict",
    "Verification",
    "batch",
    "blocked",
    "certificate",
    "convert",
    "load",
    "load_game",
    "load_record",
    "maximize",
    "parse_record",
    "png",
    "position_line",
    "regions",
    "review",
    "review_blksgf",
    "review_html",
    "score_game",
    "score_hands",
    "solve",
    "svg",
    "template",
    "verify",
]

# Each name is loaded on first use, from the first of these modules that has it. So a command
# starts quickly, and checking a certificate loads no engine.
_MODULES = (
    "rules budget result formats endgame packing proofs structure pictures reviewing batching"
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES.split() if name in __all__ else ():
            if found := getattr(import_module(f".{module}", __name__), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
