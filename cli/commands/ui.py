"""`blokus ui`: the board page."""

import sys
import threading
import webbrowser
from dataclasses import replace
from typing import Annotated, Any

import typer

from blokus.solver import Budget, Position, Scoring, formats
from blokus.solver.formats import as_record, with_rules
from blokus.solver.rules import Variant

from .. import output
from ..options import AsJson, ScoringOption, given
from ..running import BudgetOptions
from ..solution import warn_if_no_kernel
from ..source import SourceOptions


def ui(
    context: typer.Context,
    reading: SourceOptions,
    limits: BudgetOptions,
    source: Annotated[
        str | None,
        typer.Argument(metavar="SOURCE", help="What to show first. Default: an empty board."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="Default: 8421, or else any free port."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
    scoring: ScoringOption = Scoring.BASIC,
    as_json: AsJson = False,
) -> int:
    """Open the board page, on this machine only. --time is for each question."""
    from ..ui import server

    budget = Budget(limits.time, limits.threads, limits.memory)
    page = server.Server(
        _first_shown(source, reading, scoring if given(context, "scoring") else None), budget
    )
    with server.listen(port) as listener:
        url = server.address(listener)
        warn_if_no_kernel()
        if as_json:
            output.emit({"url": url})
        else:
            output.say(f"The board page is at {url}", "Ctrl-C stops it.")
        sys.stdout.flush()
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        page.run([listener])
    return output.ANSWERED


def _first_shown(
    source: str | None, reading: SourceOptions, scoring: Scoring | None
) -> dict[str, Any]:
    from ..ui import opening

    if source is None:
        empty = Position(with_rules(Variant(), reading.given), turn=reading.to_move)
        # With nothing asked for, the page goes on with the board that its browser kept.
        plain = empty == Position() and not scoring
        return opening.opened(as_record(empty), scoring or Scoring.BASIC) | {"replaces": not plain}
    # The moves after --move stay, to be stepped through, unless the position is changed.
    move = None if reading.lift or reading.to_move else reading.move
    try:
        record = (reading if move is None else replace(reading, move=None)).record(source)
    except formats.GridError as error:
        scoring = scoring or Scoring(error.settings.get("scoring", Scoring.BASIC))
        return opening.opened_with_slips(error, scoring, reading.given)
    return opening.opened(record, scoring or record.scoring or Scoring.BASIC, move)
