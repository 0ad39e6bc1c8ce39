"""Which searches this install has, and whether the exact one can finish."""

import math

from ..engines.estimate.search import Forecast, LearnedSearch
from ..engines.exact.compiled import Compiled
from ..engines.exact.search import ExactSearch
from ..engines.exact.twin import Twin
from ..kernel import kernel_available
from ..rules import Position, Scoring


def exact_search() -> ExactSearch:
    """A new exact search."""
    return Compiled() if kernel_available() else Twin()


def learned_search() -> LearnedSearch:
    """A new learned search."""
    if kernel_available():
        from ..engines.estimate.compiled import Compiled

        return Compiled()
    from ..engines.estimate.twin import Twin

    return Twin()


def seconds_to_prove(position: Position, scoring: Scoring, forecast: Forecast) -> float:
    """Roughly how long the exact search needs for the outcome. It only shares out the time."""
    moves = sum(math.log10(1 + position.count_moves(colour)) for colour in position.in_turn)
    return float(10 ** (1.2 * moves - 7.5))
