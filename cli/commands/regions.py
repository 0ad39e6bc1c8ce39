"""`blokus regions`: the structure of a position."""

from blokus import solver
from blokus.solver import Structure
from blokus.solver.presenting.words import counted, listed

from .. import output
from ..board import board
from ..options import AsJson, Source
from ..running import BudgetOptions, running
from ..source import SourceOptions


def regions(
    source: Source, reading: SourceOptions, limits: BudgetOptions, as_json: AsJson = False
) -> int:
    """The independent regions of the board, who can reach each, and the dead squares."""
    position = reading.position(source)
    with running(limits) as run:
        structure = solver.regions(position, budget=run.budget)
    if as_json:
        output.emit(structure.to_json())
    else:
        _describe(structure)
    return run.exit_code(structure.complete)


def _describe(structure: Structure) -> None:
    marks: dict[str, str] = {}
    lines = []
    for number, region in enumerate(structure.regions, 1):
        marks |= dict.fromkeys(region.cells, str(number))
        # A label has two characters, so from region 10 on the star stands alone.
        marks |= dict.fromkeys(region.contested, f"{number}*" if number < 10 else "*")
        if len(region.colours) == 1:
            who = f"{region.colours[0]} alone"
        else:
            who = f"{listed(region.colours)}, {len(region.contested)} contested"
        size = counted(len(region.cells), "square")
        lines.append(f"Region {number}: {size} from {region.cells[0]}, for {who}.")
    output.say(board(structure.position, marks=marks))
    output.say("A number: that region. *: in reach of several colours. A dot: dead.", "")
    output.say(*lines or ["No colour can place another piece."])
    dead = counted(len(structure.dead), "empty square")
    output.say(f"Dead: {dead} that no colour can ever cover.")
    if len(lines) > 1:
        output.say("Play in one region affects another only through the hands and the turn.")
    if not structure.complete:
        output.say("The work stopped early: more squares may be dead, and regions may split.")
