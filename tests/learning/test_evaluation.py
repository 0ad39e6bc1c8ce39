"""Training the evaluation: its descent and its checkpoints."""

import subprocess
import sys

import numpy as np
import pytest
from pytorch import torch

from blokus.solver.engines.estimate import network
from blokus.solver.engines.estimate.weights import board_weights, bundled, checksum
from blokus.solver.kernel.weights import Weights
from support import ROOT
from training import rounds, samples
from training.descent import tensor
from training.learner import Learner, random_layers
from training.losses import Evaluation
from training.weights import content_of


@pytest.fixture
def played(kernel):
    return samples.play(bundled(), range(4), 2, 2)


def test_the_policy_learns_from_the_wide_choices(played):
    batch = next(Learner(network.layers_of(bundled()))._batches([played], 1))
    wide = samples.fields(batch.samples)["wide"]
    assert 0 < wide.sum() < len(wide) and wide[: wide.sum()].all()


def test_what_learns_is_the_twin_of_what_plays(played):
    layers = network.layers_of(bundled())
    batch = next(Learner(layers)._batches([played], 1))
    ahead = network.forward(layers, batch.colours)
    policy = network.policy(layers, ahead.last[: len(batch.moves)], batch.moves)
    with torch.no_grad():
        out, logits = Evaluation(layers)(tensor(batch.colours), tensor(batch.moves))
    assert np.allclose(out.cpu(), ahead.out, atol=1e-3)
    assert np.allclose(logits.cpu(), policy, atol=1e-3)


def test_no_weight_outgrows_the_kernel(played):
    learner = Learner(random_layers(32, 32, 32))
    learner.fit([played], 2, 1e4)
    assert max(np.abs(x).max() for x in learner.network.arrays().values()) == pytest.approx(7.9)


def test_learning_lowers_every_error(played):
    learner = Learner(random_layers(32, 32, 32))
    before = learner.measure([played], 1)
    learner.fit([played], 80, 0.01)
    shares = {name: error / before[name] for name, error in learner.measure([played], 1).items()}
    assert max(shares.values()) < 0.8, shares


@pytest.mark.slow
def test_a_stopped_run_goes_on_to_the_same_weights(kernel, tmp_path):
    schedule = [rounds.Round(range(2 * n, 2 * n + 2), 0, 0.01) for n in range(2)]

    def run(folder, count):
        learner = Learner(random_layers(32, 32, 32))
        return rounds.train(tmp_path / folder, learner, schedule[:count], 1).weights()

    assert run("stopped", 1) != run("stopped", 2) == run("whole", 2)


def test_a_schedule_plays_each_game_once_and_slows_down():
    schedule = rounds.schedule(100, 40_000, 0)
    assert [seed for each in schedule for seed in each.seeds] == list(range(100, 40_100))
    assert 0 < schedule[-1].rate < schedule[0].rate / 4


@pytest.mark.slow
def test_the_command_writes_weights_that_load(kernel, tmp_path):
    def train(*arguments):
        command = [sys.executable, "-m", "training", tmp_path, "--threads=1", *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    start = tmp_path / "start.bin"
    start.write_bytes(content_of(bundled())[:-1])
    refused = train("--start", start)
    assert refused.returncode == 2 and "not a whole file of weights" in refused.stderr
    start.write_bytes(content_of(bundled()))
    small = "--games=2", "--endings=1", "--board-games=1", "--board-steps=1"
    assert "round 1 of 1" in train("--start", start, *small).stdout
    made = Weights.parse((tmp_path / "weights.bin").read_bytes())
    assert made.facts.keys() == bundled().facts.keys() and made.layers != bundled().layers
    assert made.facts["games"] == bundled().facts["games"] + 2
    board = Weights.parse((tmp_path / "board.bin").read_bytes())
    assert board.facts["corrects"] == checksum(made)
    sizes = [[len(data) for data, _ in each.layers.values()] for each in (board, board_weights())]
    assert sizes[0] == sizes[1]
