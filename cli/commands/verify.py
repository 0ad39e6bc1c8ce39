"""`blokus verify`: re-check a certificate."""

from typing import Annotated

import typer

from blokus import solver
from blokus.solver import position_line

from .. import output
from ..options import AsJson


def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A certificate from `blocked --certificate`.")
    ],
    as_json: AsJson = False,
) -> int:
    """Re-check a certificate with the rules alone, and print what it proves."""
    checked = solver.verify(file)
    if as_json:
        output.emit(checked.to_json())
    elif checked.position is None:
        output.say(f"Refused: {checked.reason}.")
    else:
        output.say("Valid. The evidence proves that:", *(f"  {each}" for each in checked.claims))
        output.say(f"in the position {position_line(checked.position)}")
    return output.ANSWERED if checked.valid else output.WRONG
