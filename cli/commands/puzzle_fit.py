"""`blokus puzzle fit`: do these pieces fit on this board?"""

from typing import Annotated

import typer

from blokus import puzzles
from blokus.puzzles import Fit
from blokus.solver import BlokusError, Colour, formats
from blokus.solver.presenting.words import counted

from .. import output
from ..options import AsJson, ColourOptions
from ..running import BudgetOptions, running
from .puzzle_common import print_line

_MOST_LISTED = 100


def fit(
    board: Annotated[str, typer.Option(metavar="WxH", help="Columns by rows, such as 6x6.")],
    limits: BudgetOptions,
    named: ColourOptions,
    pieces: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Each colour's: such as W,Z5,I4,N, or all.")
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="CELL", help="A first piece covers this. Or corners, or any.")
    ] = "any",
    holes: Annotated[
        str | None, typer.Option(metavar="CELLS", help="Squares that are no part of the board.")
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="COLOUR=PIECES", help="A colour with pieces of its own. Repeatable."),
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Count the solutions too.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the distinct solutions.")] = False,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help=f"List at most N. Default: {_MOST_LISTED}."),
    ] = None,
    as_json: AsJson = False,
) -> int:
    """Place all the listed pieces of one colour or several, in any order."""
    listed = limit or (_MOST_LISTED if listing else 0)
    with running(limits) as run:
        hands = formats.parse_hands(hand)
        colours = {*named.colours, *hands} or {Colour.BLUE}
        if pieces is None and (bare := [c for c in Colour if c in colours - hands.keys()]):
            raise BlokusError(f"{bare[0]} has no pieces: give --pieces, or --hand {bare[0]}=PIECES")
        names = "all" if pieces is None else pieces
        position = formats.parse_miniature(board, start, names, holes=holes or ())
        for colour, own in hands.items():
            if not own:
                raise BlokusError(f"--hand gives {colour} no pieces to place")
            position = position.with_hand(colour, own)
        answer = puzzles.fit(
            position, colours=colours, count=count, listed=listed, budget=run.budget
        )
    if as_json:
        output.emit(answer.to_json())
        return run.exit_code(answer.proved)
    for number, line in enumerate(answer.listed or (), 1):
        output.say(f"Solution {number}:")
        print_line(position, line)
    if answer.line and not answer.listed:
        print_line(position, answer.line)
    output.say(_fit_words(answer), *_list_words(answer, listed))
    return run.exit_code(answer.proved)


def _list_words(answer: Fit, most: int) -> list[str]:
    if not answer.listed:
        return []
    if len(answer.listed) == most and answer.distinct != most:
        return [f"The list stops at {most}: --limit gives more."]
    if not answer.proved:
        return ["The list stopped early, so there may be more."]
    return ["Every other solution is one of these, turned, mirrored or with colours exchanged."]


def _fit_words(answer: Fit) -> str:
    if answer.solvable is None:
        return "Not proved: no way was found in time, and there may be one."
    if not answer.solvable:
        return "Proved: the pieces cannot all be placed."
    if answer.solutions is None:
        return "The pieces all fit."
    counts = f"{counted(answer.solutions, 'solution')}, {answer.distinct} distinct up to symmetry"
    if not answer.proved:
        return f"The pieces all fit. The count stopped early: at least {counts}."
    return f"The pieces all fit: {counts}{', so it is unique' if answer.distinct == 1 else ''}."
