"""The rules of classic Blokus. Every engine answers to this package, which imports no other."""

from .colours import Colour, Player
from .errors import BlokusError, IllegalMoveError, InvalidMoveError, InvalidPositionError
from .game import Game, Pass, with_passes
from .legality import Reason
from .moves import Move
from .pieces import Piece
from .position import Position
from .scoring import Scoring
from .variant import Corners, Variant

__all__ = [
    "BlokusError",
    "Colour",
    "Corners",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidPositionError",
    "Move",
    "Pass",
    "Piece",
    "Player",
    "Position",
    "Reason",
    "Scoring",
    "Variant",
    "with_passes",
]
