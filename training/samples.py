"""Self-play games as samples, with the targets that the networks learn."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from blokus.solver import (
    Budget,
    Colour,
    Corners,
    Game,
    Move,
    Position,
    Scoring,
    Status,
    Variant,
    kernel,
    solve,
)
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.network import Floats
from blokus.solver.engines.estimate.search import Forecast
from blokus.solver.kernel.weights import Weights

if TYPE_CHECKING:
    from blokus.solver.kernel._kernel import Learned

CANDIDATES = 24

# `Sample` in kernel/src/learned/self_play.hpp. A value is four players' chances of winning, then
# four colours' points. We fill in `final`, and put the target in place of `best`.
_FIELDS = {
    "points": ("4i1", 304),
    "player": ("4u1", 308),
    "players": ("u1", 312),
    "best": ("8f4", 384),
    "played": ("8f4", 416),
    "losses": (f"{CANDIDATES}u2", 496),
    "candidates": ("u1", 544),
    "mover": ("u1", 545),
    "move": ("u2", 546),
    "wide": ("u1", 548),
    "final": ("4f4", 560),
}
SAMPLE = np.dtype(
    {
        "names": list(_FIELDS),
        "formats": [kind for kind, _ in _FIELDS.values()],
        "offsets": [offset for _, offset in _FIELDS.values()],
        "itemsize": 576,
    }
)
Samples = NDArray[np.uint8]
"""A row of bytes for each. Copying a structured array would drop the fields that it omits."""

# Playing for points as well as the win keeps decided games worth learning from. Its
# candidates are drawn by the policy as it is.
_TUNING = Tuning(point_worth=0.03, temperature=1, caution=3)
_TRACE, _MOST_MOVES = 0.8, 84
_SOLVED_SHARE, _SOLVED_MOVES, _SOLVING = 0.75, range(9, 14), Budget(3, threads=1, memory=16)


def fields(samples: Samples) -> NDArray[np.void]:
    """A view of the samples by field."""
    return samples.view(SAMPLE)[:, 0]


def random_rules(luck: random.Random) -> tuple[Position, Scoring]:
    """An empty board under any rules that we play, and the usual ones most often."""
    usual = luck.random() < 0.9
    variant = Variant(
        players=luck.choices([2, 3, 4], [25, 15, 60])[0],
        order=tuple(Colour if usual else luck.sample(list(Colour), 4)),
        shared=Colour.GREEN if usual else luck.choice(list(Colour)),
        corners=Corners.FIXED if luck.random() < 0.85 else Corners.ANY,
    )
    if luck.random() < 0.05:
        variant = replace(variant, without=tuple(luck.sample(list(Colour), luck.choice([1, 2]))))
    if luck.random() < 0.02:
        variant = replace(variant, width=luck.randint(10, 20), height=luck.randint(10, 20))
    return Position(variant), Scoring.ADVANCED if luck.random() < 0.7 else Scoring.BASIC


def play(weights: Weights, seeds: range, simulations: int, threads: int) -> Samples:
    """The samples of one game for each seed."""
    return np.concatenate(games(weights, seeds, simulations, threads, _SOLVED_SHARE))


def games(
    weights: Weights, seeds: range, simulations: int, threads: int, solved_share: float
) -> list[Samples]:
    """One game for each seed. The exact search ends this share of those with two players. Unless
    it runs out of time, the samples depend on the weights and the seeds alone."""
    share = partial(_play_some, weights, simulations, solved_share)
    parts = [seeds[first : first + 25] for first in range(0, len(seeds), 25)]
    with ThreadPoolExecutor(threads) as pool:
        return [game for part in pool.map(share, parts) for game in part]


def _play_some(weights: Weights, simulations: int, solved: float, seeds: range) -> list[Samples]:
    search = learned(weights, _TUNING)
    return [_game(search, simulations, solved, seed) for seed in seeds]


def _game(search: "Learned", simulations: int, solved_share: float, seed: int) -> Samples:
    luck = random.Random(seed)
    start, scoring = random_rules(luck)

    def play_from(position: Position, most: int) -> tuple[Samples, list[Move]]:
        data, line = search.self_play(encode(position, scoring), simulations, seed, most)
        moves = [kernel.decode(position.in_turn[colour], spot) for colour, spot in line]
        return np.frombuffer(bytearray(data), np.uint8).reshape(-1, SAMPLE.itemsize), moves

    played, moves = play_from(start, _MOST_MOVES)
    end, ending = fields(played)["played"][-1], []
    # Looking one move ahead seldom places every piece, so it would not learn what the bonuses are
    # worth. Some games still end that way, to show what follows a late mistake.
    if (
        start.variant.players == 2
        and start.variant.classic
        and not start.variant.without
        and luck.random() < solved_share
    ):
        kept = moves[: -luck.choice(_SOLVED_MOVES)]
        best = solve(start.replay(kept), scoring=scoring, budget=_SOLVING)
        if best.status is Status.PROVED:
            result = Forecast.at_end(best.final, scoring)
            played, end = played[: len(kept)], _value(result, start)
            for position in Game.of(best.position, best.line).positions[:-1]:
                ending.append(play_from(position, 1)[0])
                sample, exact = fields(ending[-1]), _value(result, position)
                sample["best"], sample["final"] = exact, exact[4:]
    game = fields(played)
    game["final"] = returns(game["best"], game["played"], end, 1.0)[:, 4:]
    game["best"] = returns(game["best"], game["played"], end, _TRACE)
    return np.concatenate([played, *ending])


def _value(result: Forecast, position: Position) -> Floats:
    """A result as a value of the samples that are played from this position."""
    wins = [result.wins[seat] for seat in position.variant.seats]
    points = [result.points[colour] for colour in position.in_turn]
    return np.array([*wins, *[0] * (4 - len(wins)), *points], "f4")


def returns(best: Floats, played: Floats, end: Floats, trace: float) -> Floats:
    """TD(λ) targets for one game. What a move was known to lose is not counted against it."""
    targets = np.vstack([best, end])
    for number in reversed(range(len(best))):
        targets[number] += trace * (targets[number + 1] - played[number])
    return targets[:-1]
