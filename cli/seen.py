"""What goes with any answer about a picture: the board as it was read, and its unsure squares."""

from collections.abc import Sequence

from rich.text import Text

from blokus.solver import Position
from blokus.solver.presenting.claims import reading_words

from . import output
from .board import board, hands


def show_reading(position: Position, unsure: Sequence[str], label: str, aside: bool) -> None:
    """Print the reading. It goes to standard error if it is `aside`, or beside JSON."""
    output.note_unsure(unsure)
    marks = {cell: f"{_letter(position, cell)}?" for cell in unsure}
    console = output.console(stderr=aside or output.current.as_json)
    console.print(Text(output.printable(label + reading_words(unsure)), "bold"), soft_wrap=False)
    console.print(board(position, marks=marks), hands(position), sep="\n")
    console.print("To mend a square, open the picture with `blokus ui`, or convert it to a grid.\n")


def _letter(position: Position, cell: str) -> str:
    move = position.piece_at(cell)
    return move.colour[0].upper() if move else "."
