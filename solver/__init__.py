"""An exact solver for classic Blokus. The names in `__all__` are the public library."""

from .budget import Budget, Progress
from .endgame import Solver, solve
from .formats import load, load_game, position_line
from .result import Engine, Goal, MoveValue, Result, Status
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

__all__ = [
    "BlokusError",
    "Budget",
    "Colour",
    "Corners",
    "Engine",
    "Game",
    "Goal",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidPositionError",
    "Move",
    "MoveValue",
    "Piece",
    "Position",
    "Progress",
    "Reason",
    "Result",
    "Scoring",
    "Solver",
    "Status",
    "Variant",
    "load",
    "load_game",
    "position_line",
    "solve",
]
