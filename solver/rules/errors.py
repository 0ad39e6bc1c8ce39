"""What bad input raises. Each message is one line that names the cause and the place.

A message names an argument in backticks, as `resume` or `engine=search`. The command line shows
those as its flags.
"""


class BlokusError(ValueError):
    """Input that cannot be used. The base of every error that the library raises on purpose."""


class InvalidMoveError(BlokusError):
    """Squares that are no move in any position: off the board, or not the shape of a piece."""


class IllegalMoveError(BlokusError):
    """A well-formed move that the rules forbid in this position."""


class InvalidPositionError(BlokusError):
    """Pieces that cannot be on one board together."""
