"""`blokus review`: what each of a game's last placements cost."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from blokus import solver
from blokus.solver import BlokusError, Review, Scoring, formats
from blokus.solver.jobs.reviewing import DEFAULT_LAST
from blokus.solver.presenting.review import story

from .. import output
from ..board import board, move_text
from ..options import AsJson, ScoringOption, given
from ..picture import file_option
from ..running import BudgetOptions, running
from ..solution import warn_if_no_kernel
from ..source import SourceOptions


def review(
    context: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="GAME", help="A record with its moves, or - for stdin.")
    ],
    *,
    last: Annotated[
        int, typer.Option(metavar="N", help="How many placements to judge, from the end.")
    ] = DEFAULT_LAST,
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
    """Find what each of the last moves cost, and where the game turned."""
    if html and annotate and html.resolve() == annotate.resolve():
        raise BlokusError(f"--html and --annotate both name {html}: give each its own file")
    writers = {html: solver.review_html, annotate: solver.review_blksgf}
    wanted = {path: write for path, write in writers.items() if path}
    for path in wanted:
        formats.refuse_overwrite(path, [game])
    record = reading.record(game)
    scoring = scoring if given(context, "scoring") else record.scoring or scoring
    if record.game.moves:
        warn_if_no_kernel()
    with running(limits) as run:
        found = solver.review(record.game, last=last, scoring=scoring, budget=run.budget)
        for path, write in wanted.items():
            formats.write_file(path, write(found, record), inputs=[game])
    if as_json:
        output.emit(found.to_json())
    else:
        _print(found, record)
    return run.exit_code(found.complete)


def _print(found: Review, record: formats.Record) -> None:
    output.prose(story.result_words(found, record.names))
    output.say("", _table(found), "")
    output.prose(story.measure_words(found))
    if found.stops:
        output.say("", *map(story.stop_words, found.stops))
    headline, key = story.headline(found)
    if key:
        output.say("", f"{story.line_titles(key)[0]}:", board(key.position, key.line))
        output.say(*(move_text(move, number) for number, move in enumerate(key.line, 1)))
    output.say("")
    output.prose(headline, style="bold")
    for each in story.judgements_of(found, key.number) if key else ():
        output.prose(" ".join(story.explanation(found, each)))
    output.say("")
    output.prose(story.proof_words(found))


def _table(found: Review) -> Text:
    rows = [[Text("move played"), Text("value"), Text("loss"), Text("better")]]
    for judged in found.moves:
        played = move_text(judged.played, judged.number)
        if judged.played.colour not in judged.player:
            played.append(f" (by {judged.player[0]})")
        better = f"{judged.best.piece} {','.join(judged.best.cells)}" if judged.line else ""
        turned = " <- turning point" if judged.number == found.turning_point else ""
        value, loss = story.value_words(found, judged.after), story.loss_words(judged)
        rows.append([played, Text(value), Text(loss), Text((better + turned).strip())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        row[0].pad_right(widths[0] - len(row[0]))
        for column in (1, 2):
            row[column].pad_left(widths[column] - len(row[column]))
    return Text("\n").join(Text("  ").join(filter(None, row)) for row in rows)
