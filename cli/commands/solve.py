"""`blokus solve`: best play to the end."""

from blokus import solver
from blokus.solver import Colour, Engine, Goal, Scoring

from .. import output
from ..options import AsJson, EngineOption, SolveOptions, Source, StatedScoringOption
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..solution import print_solution, warn_if_no_kernel
from ..source import SourceOptions, stated


def solve(
    source: Source,
    reading: SourceOptions,
    limits: BudgetOptions,
    asked: SolveOptions,
    scoring: StatedScoringOption = None,
    engine: EngineOption = Engine.AUTO,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """Find the best play to the end, and the exact final score."""
    with running(limits) as run:
        record = reading.record(source)
        goal = Goal(asked.goal) if asked.goal else stated(record, "goal", Goal)
        warn_if_no_kernel()
        result = solver.solve(
            record.position,
            goal=None if goal is Goal.MAXIMIZE else goal,
            player=asked.player or stated(record, "for", Colour),
            scoring=scoring or record.scoring or Scoring.BASIC,
            all_moves=asked.all_moves,
            engine=engine,
            budget=run.budget,
        )
    save_picture(picture, result, source)
    if as_json:
        output.emit(result.to_json())
    else:
        print_solution(result)
    return run.exit_code(result.complete)
