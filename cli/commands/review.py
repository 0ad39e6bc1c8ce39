"""`blokus review`: where a game was lost."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from blokus import solver
from blokus.solver import BlokusError, Scoring, formats
from blokus.solver.jobs.reviewing import DEFAULT_LAST, WHOLE_SECONDS

from .. import output
from ..options import AsJson, DetailsOption, LastOption, ScoringOption, given
from ..picture import file_option
from ..review import print_review
from ..running import BudgetOptions, running
from ..solution import warn_if_no_kernel
from ..source import SourceOptions


def review(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="GAME", help="A record with its moves, or - for stdin.")
    ],
    *,
    last: LastOption = DEFAULT_LAST,
    details: DetailsOption = False,
    html: Annotated[
        Path | None, file_option("--html", "Also write a page with a chart and a board.")
    ] = None,
    annotate: Annotated[
        Path | None,
        file_option("--annotate", "Also write a .blksgf record with comments and better lines."),
    ] = None,
    scoring: ScoringOption = Scoring.BASIC,
    as_json: AsJson = False,
    reading: SourceOptions,
    limits: BudgetOptions,
) -> int:
    """Find where the game was lost, and what each move cost. The whole game takes 20 s."""
    if html and annotate and html.resolve() == annotate.resolve():
        raise BlokusError(f"--html and --annotate both name {html}: give each its own file")
    writers = {html: solver.review_html, annotate: solver.review_blksgf}
    wanted = {path: write for path, write in writers.items() if path}
    for path in wanted:
        formats.refuse_overwrite(path, [source])
    record = reading.record(source)
    scoring = scoring if given(context, "scoring") else record.scoring or scoring
    if record.game.moves:
        warn_if_no_kernel()
    whole = not given(context, "last")
    if whole and not given(context, "time"):
        limits = replace(limits, time=WHOLE_SECONDS)
    with running(limits) as run:
        found = solver.review(
            record.game, last=None if whole else last, scoring=scoring, budget=run.budget
        )
        for path, write in wanted.items():
            formats.write_file(path, write(found, record), inputs=[source])
    if as_json:
        output.emit(found.to_json())
    else:
        print_review(found, record.names, details or not whole)
    return run.exit_code(found.complete)
