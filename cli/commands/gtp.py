"""`blokus gtp`: play under the control of another program."""

import sys
from typing import Annotated

import typer

from blokus.solver import Budget, Scoring
from blokus.solver.kernel import kernel_available
from blokus.solver.presenting.advice import WEAKER
from blokus.solver.questions.playing import STRONGEST, Computer

from .. import output
from ..gtp.protocol import serve
from ..gtp.session import Session


def gtp(
    time: Annotated[float, typer.Option(metavar="SECONDS", help="The most for each move.")] = 1.0,
    threads: Annotated[int, typer.Option(metavar="N", help="How many to think on.")] = 1,
    memory: Annotated[int, typer.Option(metavar="MB", help="For its tree and table.")] = 1024,
    level: Annotated[
        int, typer.Option(metavar="N", help=f"From 1, a beginner, to {STRONGEST}.")
    ] = STRONGEST,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Makes its slips repeat.")] = None,
    game: Annotated[
        str, typer.Option(metavar="VARIANT", help="classic, classic_2 or classic_3.")
    ] = "classic",
) -> int:
    """Speak Pentobi's GTP on standard input and output: fixed corners, advanced scoring."""
    budget = Budget(time, threads, memory)
    session = Session(Computer(budget, scoring=Scoring.ADVANCED, level=level, seed=seed), game)
    if not kernel_available():
        output.warn(WEAKER)
    serve(session.commands, sys.stdin.buffer, sys.stdout.buffer)
    return output.ANSWERED
