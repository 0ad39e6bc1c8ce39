"""Training: its gradients, its targets, its checkpoints and its fits."""

import random
import subprocess
import sys

import numpy as np
import pytest

from blokus.solver import BlokusError, Budget, Status, solve
from blokus.solver.engines.estimate import network
from blokus.solver.engines.estimate.weights import bundled
from blokus.solver.kernel.weights import Weights
from support import ROOT
from training import calibration, losses, rounds, samples
from training.learner import Learner, random_layers


@pytest.fixture
def played(kernel):
    return samples.play(bundled(), range(4), 2, 2)


def test_samples_read_as_the_kernel_wrote_them(kernel):
    for seed in range(6):
        position, scoring = samples.random_rules(random.Random(seed))
        read = samples.fields(samples.play(bundled(), range(seed, seed + 1), 2, 1))
        assert set(read["players"]) == {position.variant.players}
        assert set(read["points"][0]) == {scoring.sign * position.score(position.turn, scoring)}
        assert list(read["mover"][:5]) == [0, 1, 2, 3, 0]
        assert list(read["candidates"][:9]) == [24 if wide else 6 for wide in read["wide"][:9]]
        assert read["losses"].min(axis=1).max() == 0
        assert read["best"][:, :4].sum(axis=1) == pytest.approx(1, abs=1e-3)
        gains = read["played"][-1, 4:] - read["points"][-1]
        assert list(np.flatnonzero(gains)) == [read["mover"][-1]]


def test_games_depend_on_their_seeds_alone(kernel):
    one, two = (samples.play(bundled(), range(26), 0, threads) for threads in (1, 2))
    assert np.array_equal(one, two)


def test_a_known_slip_is_not_held_against_the_moves_before_it():
    best, played = np.array([[3.0], [2.0], [-4.0]]), np.array([[3.0], [-3.0], [-4.0]])
    assert samples.returns(best, played, played[-1], 1.0)[:, 0].tolist() == [1, 1, -4]
    assert samples.returns(best, played, played[-1], 0.5)[:, 0].tolist() == [2.25, 1.5, -4]


def test_a_solved_ending_teaches_its_exact_result(kernel, monkeypatch):
    results = []
    monkeypatch.setattr(
        samples, "solve", lambda *a, **k: results.append(solve(*a, **k)) or results[-1]
    )
    for seed in range(30):
        results.clear()
        read = samples.fields(samples.play(bundled(), range(seed, seed + 1), 0, 1))
        for result in results:
            ending = read[-len(result.line) :]
            blue = np.where(ending["player"] == 0, 1, -1)
            assert set((blue * ending["best"][:, 4:]).sum(axis=1)) == {result.value}
            assert set(ending["best"][:, 0]) == {(1 + np.sign(result.value)) / 2}
            assert np.array_equal(ending["final"], ending["best"][:, 4:])
            return
    pytest.fail("no game was solved")


def test_an_ending_that_runs_out_of_time_stays_as_it_was_played(kernel, monkeypatch):
    statuses = []

    def hurried(position, scoring, budget):
        result = solve(position, scoring=scoring, budget=Budget(0))
        statuses.append(result.status)
        return result

    monkeypatch.setattr(samples, "solve", hurried)
    found = samples.play(bundled(), range(12), 0, 1)
    monkeypatch.setattr(samples, "_SOLVED_SHARE", 0)
    assert set(statuses) == {Status.BOUNDED}
    assert np.array_equal(found, samples.play(bundled(), range(12), 0, 1))


def test_the_policy_learns_from_the_wide_choices(played):
    batch = next(Learner(network.layers_of(bundled()))._batches([played], 1))
    wide = samples.fields(batch.samples)["wide"]
    assert 0 < wide.sum() < len(wide) and wide[: wide.sum()].all()


@pytest.mark.parametrize("name", ["colour", "joint", "last", "out", "move", "context", "choice"])
def test_back_propagation_agrees_with_finite_differences(played, name, monkeypatch):
    layers = {key: x.astype("f8") for key, x in network.layers_of(bundled()).items()}
    batch = next(Learner(network.layers_of(bundled()))._batches([played], 1))
    luck = np.random.default_rng(1)
    slope, direction = (
        luck.normal(size=(len(batch.samples), 32)),
        luck.normal(size=layers[name].shape),
    )
    monkeypatch.setattr(losses, "_value_slope", lambda *_: (slope, {}))

    def loss(step):
        moved = layers | {name: layers[name] + step * direction}
        if name in ("move", "context", "choice"):
            return losses.gradients(moved, batch)[1]["policy"]
        return (slope * network.forward(moved, batch.colours).out).sum()

    expected = (loss(1e-7) - loss(-1e-7)) / 2e-7
    found = (losses.gradients(layers, batch)[0][name] * direction).sum()
    assert found == pytest.approx(expected, rel=0.02)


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
        command = [sys.executable, "-m", "training", tmp_path, *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    start = tmp_path / "start.bin"
    start.write_bytes(bundled().content()[:-1])
    refused = train("--start", start)
    assert refused.returncode == 2 and "not a whole file of weights" in refused.stderr
    start.write_bytes(bundled().content())
    assert "round 1 of 1" in train("--start", start, "--games=2", "--endings=1").stdout
    made = Weights.parse((tmp_path / "weights.bin").read_bytes())
    assert made.facts.keys() == bundled().facts.keys() and made.layers != bundled().layers
    assert made.facts["games"] == bundled().facts["games"] + 2


def test_the_weights_are_small_and_versioned():
    content = bundled().content()
    assert len(content) < 2_000_000 and Weights.parse(content) == bundled()
    with pytest.raises(BlokusError, match="version 2"):
        Weights.parse(content.replace(b'"version": 1', b'"version": 2', 1))


def test_a_range_holds_four_in_five():
    misses = np.linspace(-9, 1, 101).tolist()
    assert calibration.range_of(misses, even=False) == [8, 0]
    assert calibration.range_of(misses, even=True) == pytest.approx([7, 7], abs=0.1)


def test_a_fit_sees_past_a_time_limit():
    luck = np.random.default_rng(0)
    sizes = luck.uniform(0, 4, 300)
    costs = 2 * sizes - 3 + luck.normal(0, 0.5, 300)
    fit = calibration.censored_fit([[1, x] for x in sizes], np.minimum(costs, 1), costs < 1)
    assert fit == pytest.approx([-3, 2], abs=0.15)
