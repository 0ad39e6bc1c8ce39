"""`blokus solve`: best play to the end."""

from enum import StrEnum
from typing import Annotated

import typer

from blokus.solver import Colour, Engine, Goal, Scoring, endgame

from .. import output
from ..options import AsJson, EngineOption, Source, StatedScoringOption, colour_option
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..solution import print_solution, warn_if_no_kernel
from ..source import SourceOptions, stated


class SolveGoal(StrEnum):
    """The goals that `--goal` offers."""

    MARGIN = "margin"
    SECURE = "secure"
    WIN = "win"
    SELFISH = "selfish"
    COOPERATIVE = "cooperative"


def solve(
    source: Source,
    reading: SourceOptions,
    limits: BudgetOptions,
    player: Annotated[
        Colour | None, colour_option("--for", help="Whose game it is. Default: the player to move.")
    ] = None,
    goal: Annotated[
        SolveGoal | None,
        typer.Option(case_sensitive=False, help="Default: margin with two players, else secure."),
    ] = None,
    all_moves: Annotated[bool, typer.Option("--all-moves", help="Value every move.")] = False,
    scoring: StatedScoringOption = None,
    engine: EngineOption = Engine.AUTO,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """Find the best play to the end, and the exact final score."""
    with running(limits) as run:
        record = reading.record(source)
        goal = goal or stated(record, "goal", SolveGoal)
        warn_if_no_kernel()
        result = endgame.solve(
            record.position,
            goal=Goal(goal) if goal else None,
            player=player or stated(record, "for", Colour),
            scoring=scoring or stated(record, "scoring", Scoring) or Scoring.BASIC,
            all_moves=all_moves,
            engine=engine,
            budget=run.budget,
        )
    save_picture(picture, result, source)
    if as_json:
        output.emit(result.to_json())
    else:
        print_solution(result)
    return run.exit_code(result.complete)
