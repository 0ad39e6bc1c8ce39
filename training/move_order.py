"""Teach the exact search's move order to pick the move whose proof is smallest.

Each round searches self-play games with the order so far, and tries out several moves at positions
on the way. Stop it at any time: the same command goes on from its folder.
"""

import argparse
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from blokus.solver import BlokusError, formats
from blokus.solver.budget import available_cores
from blokus.solver.engines.estimate.network import (
    LARGEST_WEIGHT,
    Floats,
    Layers,
    softmax,
    weights_of,
)

from . import proof_sizes
from .command import carry_out
from .endings import self_play_game
from .optimiser import Soap
from .proof_sizes import CLOSE_INPUTS, GLANCE_INPUTS, Lessons

_BATCH, _RATE, _SHARPNESS = 256, 0.01, 3
_SLOW, _FAILED = 3.5, 4.5
"""A proof counts as at most so many times the cheapest, and a move with no proof as so many."""


def random_layers() -> Layers:
    """Networks that know nothing."""
    luck, shapes = (
        np.random.default_rng(0),
        {"glance": (GLANCE_INPUTS, 32), "close": (CLOSE_INPUTS, 64)},
    )
    return {
        name: luck.normal(0, 0.3 * rows**-0.5, (rows + 1, width)).astype("f4")
        for name, (rows, width) in shapes.items()
    }


def regrets(lessons: Lessons) -> Floats:
    """The log of what each move costs against the cheapest. Infinite where there is no move."""
    nodes = lessons["nodes"]
    costs = np.where(nodes > 0, nodes + 1.5, np.inf)
    ratios = np.minimum(costs / costs.min(axis=1, keepdims=True), _SLOW)
    found: Floats = np.log(
        np.select([nodes > 0, nodes == 0], [ratios, _FAILED], np.inf), dtype="f4"
    )
    return found


def ratings(layer: Floats, lessons: Lessons) -> tuple[Floats, Floats, Floats]:
    """The inputs, each unit's slope, and each move's rating: the twin of the kernel's `rating`."""
    inputs = np.ones((len(lessons) * proof_sizes.MOVES, len(layer)), "f4")
    inputs[:, :-1] = lessons["inputs"][..., : len(layer) - 1].reshape(len(inputs), -1)
    inputs[:, :-1] /= 1024
    sums = inputs @ layer
    slopes = (sums > 0) * np.repeat(np.array([1, -1], "f4"), layer.shape[1] // 2)
    rated = (sums * slopes).sum(axis=1).reshape(len(lessons), -1)
    return inputs, slopes, np.where(lessons["nodes"] < 0, -np.inf, rated).astype("f4")


def excess(layer: Floats, lessons: Lessons) -> float:
    """What the move that it rates best costs against the cheapest, as a geometric mean."""
    picked = ratings(layer, lessons)[2].argmax(axis=1)
    return float(np.exp(regrets(lessons)[np.arange(len(lessons)), picked].mean()))


def fit(layer: Floats, lessons: Lessons, steps: int) -> None:
    """Descend, in place, on the cross-entropy with odds that favour cheap proofs."""
    luck, optimiser, nodes = np.random.default_rng(0), Soap(layer.shape), lessons["nodes"]
    wanted = softmax(np.where(nodes > 0, -_SHARPNESS * regrets(lessons), -np.inf).astype("f4"))
    # Large proofs are rare among the lessons, and matter as much as small ones.
    shares = np.cumsum(np.where(nodes > 0, nodes, np.inf).min(axis=1) ** 0.4)
    for step in range(steps):
        drawn = np.searchsorted(shares, luck.random(_BATCH) * shares[-1])
        inputs, slopes, rated = ratings(layer, lessons[drawn])
        errors = (softmax(rated) - wanted[drawn]).reshape(-1, 1) / _BATCH
        optimiser.step(layer, inputs.T @ (slopes * errors), _RATE * (1 - step / steps))
        layer.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT, out=layer)


def train(folder: Path, games: int, rounds: int, effort: int, steps: int) -> None:
    """Write `order.bin` in the folder after each round."""
    folder.mkdir(parents=True, exist_ok=True)
    layers, threads, parts = random_layers(), available_cores(), []
    with ThreadPoolExecutor(threads) as pool:
        if not (file := folder / f"games-{games}.pickle").exists():
            formats.write_file(file, pickle.dumps(list(pool.map(self_play_game, range(games)))))
        played = pickle.loads(file.read_bytes())
        for round_ in range(rounds):
            # The first order is random, so its lessons are few, and are not used again.
            collect = partial(
                proof_sizes.collect, weights_of(layers), effort=effort if round_ else effort // 8
            )
            if not (file := folder / f"lessons-{round_}.bin").exists():
                shares = [played[i::threads] for i in range(threads)]
                found = pool.map(collect, shares, range(round_ * threads, (round_ + 1) * threads))
                if not (content := b"".join(each.tobytes() for each in found)):
                    raise BlokusError("the searches gave no lessons: raise --games or --effort")
                formats.write_file(file, content)
            parts.append(np.fromfile(file, proof_sizes.LESSON))
            report = ", ".join(
                f"{name} {excess(x, parts[-1][::8]):.3f}" for name, x in layers.items()
            )
            print(
                f"round {round_}: {len(parts[-1]):,} lessons; against the cheapest proof: {report}",
                flush=True,
            )
            lessons = np.concatenate(parts[1:] or parts)
            list(pool.map(partial(fit, lessons=lessons, steps=steps), layers.values()))
            formats.write_file(folder / "order.bin", weights_of(layers).content())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.move_order", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games, lessons and weights")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--effort", type=int, default=600_000, help="steps of search in each game")
    parser.add_argument("--steps", type=int, default=1500, help="of descent in each round")
    carry_out(parser, lambda options: train(**vars(options)))


if __name__ == "__main__":
    main()
