"""Self-play games as samples, with the targets that the networks learn."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from blokus.solver import Colour, Corners, Position, Scoring, Variant
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.network import Floats
from blokus.solver.engines.estimate.weights import Weights

CANDIDATES = 24

# `Sample` in kernel/src/learned/self_play.hpp. A value is four players' chances of winning, then
# four colours' points. We fill in `final`, and put the target in place of `best`.
_FIELDS = {
    "points": ("4i1", 304),
    "player": ("4u1", 308),
    "players": ("u1", 312),
    "best": ("8f4", 320),
    "played": ("8f4", 352),
    "losses": (f"{CANDIDATES}u2", 432),
    "candidates": ("u1", 480),
    "mover": ("u1", 481),
    "final": ("4f4", 496),
}
SAMPLE = np.dtype(
    {
        "names": list(_FIELDS),
        "formats": [kind for kind, _ in _FIELDS.values()],
        "offsets": [offset for _, offset in _FIELDS.values()],
        "itemsize": 512,
    }
)
Samples = NDArray[np.uint8]
"""A row of bytes for each. Copying a structured array would drop the fields that it omits."""

# Playing for points as well as the win keeps decided games worth learning from.
_TUNING = Tuning(point_worth=0.03)
_TRACE = 0.8


def fields(samples: Samples) -> NDArray[np.void]:
    """A view of the samples by field."""
    return samples.view(SAMPLE)[:, 0]


def random_rules(luck: random.Random) -> tuple[Position, Scoring]:
    """An empty board under any rules that we play, and the usual ones most often."""
    usual = luck.random() < 0.9
    variant = Variant(
        players=luck.choices([2, 3, 4], [60, 12, 28])[0],
        order=tuple(Colour if usual else luck.sample(list(Colour), 4)),
        shared=Colour.GREEN if usual else luck.choice(list(Colour)),
        corners=Corners.FIXED if luck.random() < 0.85 else Corners.ANY,
    )
    return Position(variant), Scoring.ADVANCED if luck.random() < 0.7 else Scoring.BASIC


def play(weights: Weights, seeds: range, simulations: int, threads: int) -> Samples:
    """One game for each seed. The samples depend on the weights and the seeds alone."""
    share = partial(_play_some, weights, simulations)
    parts = [seeds[first : first + 25] for first in range(0, len(seeds), 25)]
    with ThreadPoolExecutor(threads) as pool:
        return np.concatenate([game for part in pool.map(share, parts) for game in part])


def _play_some(weights: Weights, simulations: int, seeds: range) -> list[Samples]:
    search, games = learned(weights, _TUNING), []
    for seed in seeds:
        data = search.self_play(encode(*random_rules(random.Random(seed))), simulations, seed)
        games.append(np.frombuffer(bytearray(data), np.uint8).reshape(-1, SAMPLE.itemsize))
        game = fields(games[-1])
        game["final"] = returns(game["best"], game["played"], 1.0)[:, 4:]
        game["best"] = returns(game["best"], game["played"], _TRACE)
    return games


def returns(best: Floats, played: Floats, trace: float) -> Floats:
    """TD(λ) targets for one game. What a move was known to lose is not counted against it."""
    targets = best.copy()
    for number in range(len(best) - 2, -1, -1):
        targets[number] += trace * (targets[number + 1] - played[number])
    return targets
