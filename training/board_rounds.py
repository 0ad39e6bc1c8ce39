"""Teaching the board network from self-play games, with a checkpoint after each round."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch

from blokus.solver import formats
from blokus.solver.engines.estimate.board import SQUARES
from blokus.solver.engines.estimate.compiled import Tuning, learned
from blokus.solver.engines.estimate.network import COLOUR_FEATURES, forward, layers_of
from blokus.solver.engines.estimate.weights import checksum
from blokus.solver.kernel.weights import Weights

from . import samples
from .board import Board, Lesson, loss_of, owners_of, random_layers
from .descent import Descent
from .samples import Samples
from .weights import LARGEST_WEIGHT, weights_of

_TO_A_FILE, _TO_A_STEP, _STEPS_TO_A_ROUND = 1000, 8, 500
_EVERY = 3
"""A lesson has every third position of its game, since neighbours teach much the same."""
_SIMULATIONS = 24
"""For each move of every fifth file of games. The rest look one move ahead, in a third the time."""
_RATE, _DECAY = 1.3e-3, 0.1


def play(folder: Path, weights: Weights, games: int, threads: int) -> Iterator[Samples]:
    """Games that these weights have not learnt from. The folder keeps them."""
    last = weights.facts["games"] + games
    for number, first in enumerate(range(weights.facts["games"], last, _TO_A_FILE)):
        seeds = range(first, min(first + _TO_A_FILE, last))
        if not (file := folder / f"games-{seeds.start}-{seeds.stop}.pickle").exists():
            simulations = _SIMULATIONS * (number % 5 == 4)
            played = samples.games(weights, seeds, simulations, threads, solved_share=0)
            formats.write_file(file, pickle.dumps(played))
        yield from pickle.loads(file.read_bytes())


class Teacher:
    """Makes lessons for the board network to correct these weights."""

    def __init__(self, weights: Weights) -> None:
        self._search, self._layers = learned(weights, Tuning()), layers_of(weights)

    def lesson(self, game: Samples, first: int) -> Lesson:
        """The game's positions from this one on."""
        some = game[first::_EVERY].copy()
        colours = np.empty((len(some), 4, COLOUR_FEATURES), "f4")
        marks = np.empty((len(some), SQUARES, 4), "u2")
        self._search.describe(some, colours, np.empty(0, "f4"), marks)
        gains = colours[..., 0] * forward(self._layers, colours).gains
        return Lesson(some, colours, marks, gains, owners_of(game))


def train(folder: Path, weights: Weights, games: int, steps: int, threads: int) -> Weights:
    """A board network for these weights. It goes on from what the folder holds for them."""
    folder /= f"board-{checksum(weights):08x}"
    folder.mkdir(parents=True, exist_ok=True)
    played = [each for each in play(folder, weights, games, threads) if len(each) >= _EVERY]
    torch.set_num_threads(threads)
    network, teacher = Board(random_layers()), Teacher(weights)
    checkpoint, descent = folder / "checkpoint.pickle", Descent(network, LARGEST_WEIGHT, _DECAY)
    if checkpoint.exists():
        network, descent = pickle.loads(checkpoint.read_bytes())
    while descent.steps < steps:
        luck, figures = Random(descent.steps), []
        for step in range(descent.steps, min(descent.steps + _STEPS_TO_A_ROUND, steps)):
            drawn = luck.choices(played, k=_TO_A_STEP)
            lessons = [teacher.lesson(game, luck.randrange(_EVERY)) for game in drawn]
            sums = torch.stack([torch.stack(loss_of(network, each)) for each in lessons]).sum(0)
            losses = sums / sum(len(each.samples) for each in lessons)
            descent.step(losses.sum(), _RATE * min((1 - step / steps) / 0.8, 1))
            figures.append(losses.tolist())
        formats.write_file(checkpoint, pickle.dumps((network, descent)))
        of_squares, of_points = np.mean(figures, axis=0)
        print(
            f"board step {descent.steps:,} of {steps:,}: "
            f"errors squares {of_squares:.3f} points {of_points:.4f}",
            flush=True,
        )
    return weights_of(network.arrays(), corrects=checksum(weights))
