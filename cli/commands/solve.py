"""`blokus solve`: best play to the end."""

from blokus import solver
from blokus.solver import Budget, Colour, Engine, Goal, Result, Scoring
from blokus.solver.presenting.claims import giving_up_words
from blokus.solver.questions.winning import afterthought, kept_outcome, with_standing

from .. import output
from ..options import AsJson, EngineOption, FirstOption, SolveOptions, Source, StatedScoringOption
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..solution import print_solution, warn_if_no_kernel
from ..source import SourceOptions, stated


def solve(
    source: Source,
    reading: SourceOptions,
    limits: BudgetOptions,
    asked: SolveOptions,
    first: FirstOption = None,
    scoring: StatedScoringOption = None,
    engine: EngineOption = Engine.AUTO,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """Find the best play to the end, and the exact final score."""
    with running(limits) as run:
        record = reading.record(source)
        goal = asked.aim or stated(record, "goal", Goal)
        scoring = scoring or record.scoring or Scoring.BASIC
        warn_if_no_kernel()

        def within(budget: Budget) -> Result:
            return solver.solve(
                record.position,
                goal=None if goal is Goal.MAXIMIZE else goal,
                player=asked.player or stated(record, "for", Colour),
                scoring=scoring,
                all_moves=asked.all_moves,
                first=first,
                engine=engine,
                budget=budget,
            )

        standing = kept = None
        if asked.everyone:
            result, standing = with_standing(within, run.budget)
        else:
            result = within(run.budget)
        # Where there are more than two players, a score does not say who wins.
        untold = record.position.variant.players > 2 and result.goal is not Goal.COOPERATIVE
        if untold and result.proved and not (as_json or standing):
            standing = solver.standing(
                result.start, scoring=scoring, budget=afterthought(result, run.budget)
            )
        if not as_json:
            kept = kept_outcome(result, afterthought(result, run.budget))
    save_picture(picture, result, source)
    if as_json:
        output.emit(result.to_json() | (standing.to_json() if standing else {}))
    else:
        warning = giving_up_words(result, kept.outcome, kept.line[0]) if kept else None
        print_solution(result, standing, warning)
    return run.exit_code(
        result.complete and not (asked.everyone and standing and not standing.complete)
    )
