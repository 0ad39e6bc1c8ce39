"""`blokus blocked`: is a colour stuck, and why?"""

import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from blokus.solver import Colour, Engine, formats, proofs

from .. import output
from ..board import board, ink, move_text
from ..options import AsJson, EngineOption, Source, colour_option
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..source import SourceOptions

_PROVERS = {Engine.CPSAT: "CP-SAT, and checked by the rules", Engine.SEARCH: "the rules alone"}


def blocked(
    source: Source,
    reading: SourceOptions,
    limits: BudgetOptions,
    colours: Annotated[
        list[Colour] | None,
        colour_option("--colour", "--color", help="Repeatable. Default: all four."),
    ] = None,
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Write the evidence, for `verify`."),
    ] = None,
    picture: PictureOption = None,
    engine: EngineOption = Engine.AUTO,
    as_json: AsJson = False,
) -> int:
    """Is a colour blocked, and why? Whose turn it is does not matter."""
    with running(limits) as run:
        position = reading.position(source)
        asked = colours or position.variant.order
        verdicts = proofs.blocked_each(position, asked, engine=engine, budget=run.budget)
        if certificate is not None:
            text = json.dumps(proofs.certificate(*verdicts), indent=1) + "\n"
            formats.write_file(certificate, text, inputs=(source,))
        save_picture(picture, verdicts, source)
    if as_json:
        output.emit(proofs.verdicts_json(verdicts))
    else:
        for verdict in verdicts:
            _explain(verdict)
        if len(verdicts) > 1:
            output.say(*(_headline(verdict) for verdict in verdicts))
        if certificate is not None:
            output.say(f"The evidence is in {certificate}. `blokus verify` checks it.")
    return run.exit_code(all(verdict.complete for verdict in verdicts))


def _headline(verdict: proofs.Verdict) -> Text:
    return Text(verdict.summary, ink(verdict.colour))


def _explain(verdict: proofs.Verdict) -> None:
    output.say(_headline(verdict), "")
    if verdict.witness is not None:
        output.say(board(verdict.position, [verdict.witness]), "")
        _list_dead_pieces(verdict)
    elif verdict.state is proofs.State.BLOCKED:
        _list_corners(verdict)
        _list_blockers(verdict)
        output.say(f"Proved by {_PROVERS[verdict.engine]}.", "")


def _list_dead_pieces(verdict: proofs.Verdict) -> None:
    if verdict.dead_pieces:
        output.say(f"It can never place these again: {' '.join(verdict.dead_pieces)}.")
    if verdict.undecided_pieces:
        undecided = " ".join(verdict.undecided_pieces)
        output.say(f"The work stopped before these were settled either way: {undecided}.")
    elif not verdict.dead_pieces:
        output.say("Any one piece in its hand could still be placed, if no colour gets in its way.")
    output.say()


def _list_corners(verdict: proofs.Verdict) -> None:
    colour, corners = verdict.colour, verdict.dead_corners
    marks = {cell: move.colour[0] for move in verdict.blockers for cell in move.cells}
    marks |= {corner.cell: "x" for corner in corners if corner.room}
    output.say(board(verdict.position, marks=marks))
    output.say("x: a free corner where nothing fits. Small letters: the blockers.", "")
    if not verdict.position.pieces_of(colour):
        output.say(f"{colour.capitalize()}'s first piece must cover a start corner:")
    else:
        output.say(f"{colour.capitalize()}'s next piece must cover one of its corners:")
    cells = defaultdict(list)
    for corner in sorted(corners, key=lambda corner: not corner.room):
        cells[corner.message].append(corner.cell)
    output.say(*(f"  {', '.join(each)}: {message}" for message, each in cells.items()))
    if not corners:
        output.say("  it has none on the board")
    output.say()


def _list_blockers(verdict: proofs.Verdict) -> None:
    if not verdict.blockers:
        output.say("No other colour is needed: its own pieces and the edge of the board block it.")
        return
    output.say("These pieces block it even with the other colours' remaining pieces lifted:")
    output.say(*(Text("  ") + move_text(move) for move in verdict.blockers))
    if verdict.minimal:
        output.say("Each is needed: lift one of them as well, and it could move.")
    else:
        output.say("The work stopped before this list was made minimal: fewer may be enough.")
