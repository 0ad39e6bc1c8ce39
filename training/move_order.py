"""Fit the exact search's move order to the sizes of proofs in self-play games.

Each step tries a random change to all the weights, and its opposite, on a few positions, and moves
towards the one that took fewer nodes (SPSA). Other games then judge the result.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean, stdev

from blokus.solver import Budget, Position, Scoring
from blokus.solver.budget import Clock, available_cores
from blokus.solver.engines.exact.compiled import Compiled
from blokus.solver.engines.exact.two_sided import bracket
from blokus.solver.goals import Question
from blokus.solver.kernel import OrderWeights

from .endings import self_play_game

Problem = tuple[Position, Scoring]
Costs = Callable[[OrderWeights, Sequence[Problem]], list[float]]

_AT_ONCE, _PROBE, _RATE = 8, 0.3, 0.1
"""Positions in a step; the change that it tries in the log of each weight; and how far it goes."""


def log_nodes(order: OrderWeights, problem: Problem) -> float:
    """The log of the nodes that prove a position's value."""
    position, scoring = problem
    search, objective = Compiled(order=order), Question.of(position, None, None, scoring).objective
    bracket(search, position, objective, Clock(Budget(threads=1)))
    return math.log(1 + search.nodes)


def fit(start: OrderWeights, problems: Sequence[Problem], steps: int, costs: Costs) -> OrderWeights:
    """Better weights. Each keeps its sign."""
    luck, order = Random(0), start
    for step in range(steps):
        some = luck.sample(problems, min(_AT_ONCE, len(problems)))
        signs = [luck.choice((-1, 1)) for _ in order]
        up, down = (fmean(costs(_moved(order, signs, by), some)) for by in (_PROBE, -_PROBE))
        order = _moved(order, signs, _RATE * (1 - step / steps) * (down - up) / _PROBE)
    return OrderWeights(*(float(f"{weight:.3g}") for weight in order))


def _moved(order: OrderWeights, signs: Sequence[int], by: float) -> OrderWeights:
    return OrderWeights(*(w * math.exp(by * sign) for w, sign in zip(order, signs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.move_order", description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="half to fit, and half to judge")
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--before-end", type=int, default=16)
    options = parser.parse_args()

    def problem(seed: int) -> Problem:
        game, scoring = self_play_game(seed)
        return game.at(-options.before_end), scoring

    with ThreadPoolExecutor(available_cores()) as pool:

        def costs(order: OrderWeights, some: Sequence[Problem]) -> list[float]:
            return list(pool.map(log_nodes, [order] * len(some), some))

        problems, half = list(pool.map(problem, range(options.games))), options.games // 2
        order = fit(OrderWeights(), problems[:half], options.steps, costs)
        new, old = (costs(each, problems[half:]) for each in (order, OrderWeights()))
    changes = [a - b for a, b in zip(new, old, strict=True)]
    mean, error = fmean(changes), 1.96 * stdev(changes) / math.sqrt(len(changes))
    low, ratio, high = (math.exp(mean + each) for each in (-error, 0, error))
    print(f"{order}\nnodes against the present weights: {ratio:.2f} ({low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
