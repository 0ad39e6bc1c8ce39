"""`blokus shutout`: how close is a colour to being blocked?"""

from typing import Annotated

from rich.text import Text

from blokus import solver
from blokus.solver import Colour, Engine, Scoring, Shutout
from blokus.solver.presenting.claims import ENGINES, shutout_statement

from .. import output
from ..board import board, move_text
from ..options import AsJson, EngineOption, Source, colour_option
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..source import SourceOptions


def shutout(
    source: Source,
    reading: SourceOptions,
    limits: BudgetOptions,
    colour: Annotated[Colour, colour_option("--colour", "--color", help="The one to block.")],
    by: Annotated[
        list[Colour] | None,
        colour_option("--by", help="Only this colour places. Repeatable. Default: all the others."),
    ] = None,
    engine: EngineOption = Engine.AUTO,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """The fewest placements by the others that block a colour, if it stands still."""
    with running(limits) as run:
        record = reading.record(source)
        found = solver.shutout(
            record.position, colour, by=by or None, engine=engine, budget=run.budget
        )
    scoring = record.scoring or Scoring.BASIC
    save_picture(picture, found, source, scoring)
    if as_json:
        output.emit(found.to_json(scoring))
    else:
        _print(found)
    return run.exit_code(found.complete)


def _print(found: Shutout) -> None:
    said = shutout_statement(found)
    output.say(Text(str(said), "bold"), *said.caveats)
    output.say(Text(f"({ENGINES[found.engine]}, {found.seconds:.2f} s)", "dim"))
    if found.line:
        moves = (move_text(move, n, named=True) for n, move in enumerate(found.line, 1))
        output.say("", board(found.position, found.line), "", *moves)
    elif kept := found.safe or found.conflict:
        marks = {cell: "*" for move in kept for cell in move.cells}
        output.say("", board(found.position, marks=marks), "", "*: the squares of these moves:")
        output.say(*(Text("  ") + move_text(move, named=True) for move in kept))
