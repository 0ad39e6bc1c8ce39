"""`blokus advise`: what to play, at any point of a game."""

from typing import Annotated

import typer
from rich.text import Text

from blokus import solver
from blokus.solver import Advice, Scoring
from blokus.solver.presenting.advice import WEAKER
from blokus.solver.presenting.claims import turn_words
from blokus.solver.presenting.words import sentence
from blokus.solver.questions.advising import ADVICE_SECONDS, DEFAULT_TOP

from .. import output
from ..advice import print_ranking, print_suggestion
from ..options import AsJson, FirstOption, Source, StatedScoringOption, TopOption
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..source import SourceOptions


def advise(
    source: Source,
    reading: SourceOptions,
    limits: Annotated[BudgetOptions, {"time": ADVICE_SECONDS}],
    top: TopOption = None,
    first: FirstOption = None,
    proofs: Annotated[bool, typer.Option(help="Prove the answer where the time allows.")] = True,
    scoring: StatedScoringOption = None,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """Say what to play, and why. It is proved late in a game, and estimated before that."""
    with running(limits) as run:
        record = reading.record(source)
        advice = solver.advise(
            record.position,
            top=top or DEFAULT_TOP,
            first=first,
            scoring=scoring or record.scoring or Scoring.BASIC,
            proofs=proofs,
            budget=run.budget,
        )
    save_picture(picture, advice, source)
    if advice.weaker:
        output.warn(WEAKER)
    if as_json:
        output.emit(advice.to_json())
    else:
        _print(advice)
    return run.exit_code(True)


def _print(advice: Advice) -> None:
    position, scoring = advice.position, advice.scoring
    if not advice.moves:
        output.say(sentence(turn_words(position, scoring)))
        return
    print_suggestion(position, scoring, advice.moves[0])
    if advice.moves[1:]:
        print_ranking(position, scoring, advice.moves)
    output.say("", Text(f"({scoring} scoring, {advice.seconds:.2f} s)", "dim"))
