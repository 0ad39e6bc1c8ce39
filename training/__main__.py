"""Train the weights by self-play. Stop it at any time: the same command goes on from its folder."""

import argparse
import os
import pickle
import time
from pathlib import Path
from typing import NamedTuple

# The second core describes the next batch, so the matrices keep to one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from blokus.solver import formats
from blokus.solver.budget import available_cores

from . import samples
from .learner import BATCH, Learner

WIDTHS = 96, 128, 32
_PASSES = 4
"""How often each sample is learnt from, on average."""
_MOST_ROUNDS_KEPT = 50


class Round(NamedTuple):
    """Some games, the search for each of their moves, and the rate of learning from them."""

    games: int
    simulations: int
    rate: float


SCHEDULE = [
    *[Round(400, 8, 2e-3)] * 6,
    *[Round(1500, 16, 1.5e-3)] * 12,
    *[Round(2000, 40, 1e-3)] * 100,
]


def train(folder: Path, schedule: list[Round], threads: int) -> Learner:
    """Play and learn, with a checkpoint after each round."""
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "checkpoint.pickle"
    done, learner = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else (0, None)
    learner = learner or Learner(WIDTHS, seed=0)
    for number, (games, simulations, rate) in list(enumerate(schedule))[done:]:
        started, played = time.monotonic(), sum(each.games for each in schedule[:number])
        fresh = samples.play(learner.weights(), range(played, played + games), simulations, threads)
        np.save(folder / f"samples-{number}.npy", fresh)
        # These games are not yet learnt from, so they show how well the networks really do.
        figures = " ".join(f"{name} {x:.3f}" for name, x in learner.measure([fresh]).items())
        first = max(number // 3, number + 1 - _MOST_ROUNDS_KEPT)
        kept = [np.load(folder / f"samples-{n}.npy", "r") for n in range(first, number + 1)]
        learner.fit(kept, _PASSES * len(fresh) // BATCH + 1, rate)
        formats.write_file(folder / f"weights-{number}.bin", learner.weights().content())
        formats.write_file(checkpoint, pickle.dumps((number + 1, learner)))
        (folder / f"samples-{first - 1}.npy").unlink(missing_ok=True)
        print(
            f"round {number + 1} of {len(schedule)}: {played + games:,} games, errors {figures}, "
            f"{time.monotonic() - started:.0f} s",
            flush=True,
        )
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the games and the checkpoints")
    parser.add_argument("--threads", type=int, default=available_cores())
    options = parser.parse_args()
    train(options.folder, SCHEDULE, options.threads)


if __name__ == "__main__":
    main()
