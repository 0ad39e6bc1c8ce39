"""Which searches this install has, and whether the exact one can finish."""

import math

from ..engines.estimate.search import Forecast, LearnedSearch
from ..engines.estimate.weights import bundled
from ..engines.exact.compiled import Compiled
from ..engines.exact.search import ExactSearch
from ..engines.exact.twin import Twin
from ..kernel import kernel_available
from ..rules import Colour, Position, Scoring

_TWIN_SLOWNESS = 30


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
    fit = bundled().facts["proof_costs"][str(position.variant.players)]
    features = cost_features(position, scoring, forecast)
    seconds = math.pow(10, sum(a * b for a, b in zip(fit, features, strict=True)))
    return seconds if kernel_available() else _TWIN_SLOWNESS * seconds


def cost_features(position: Position, scoring: Scoring, forecast: Forecast) -> list[float]:
    """What the log of a proof's time is taken to be linear in."""
    moves = sum(math.log10(1 + position.count_moves(colour)) for colour in position.in_turn)
    to_come = sum(forecast.points[c] - scoring.sign * position.score(c, scoring) for c in Colour)
    win = forecast.wins[position.mover_of(position.in_turn[0])]
    return [1, moves, to_come, math.sqrt(max(win * (1 - win), 0))]
