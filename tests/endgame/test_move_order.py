"""The exact search's move order, and its training."""

import numpy as np
import pytest

from blokus.solver import Budget, Scoring
from blokus.solver.budget import Clock
from blokus.solver.engines.estimate.network import layers_of, weights_of
from blokus.solver.goals import Question
from blokus.solver.kernel import move_order as shipped
from blokus.solver.kernel.weights import Weights
from support import game, table
from training import move_order, proof_sizes


@pytest.fixture
def lessons(kernel):
    games = [(game(f"classic_2-00{n}"), Scoring.BASIC) for n in range(1, 9)]
    return proof_sizes.collect(shipped(), games, 0, 60_000)


def test_the_order_changes_the_nodes_and_no_value(kernel):
    backwards = {name: np.ascontiguousarray(x[:, ::-1]) for name, x in layers_of(shipped()).items()}
    good, bad = kernel(), kernel(order=weights_of(backwards))
    for row in [row for row in table("endgames") if row["before_end"] == "12"][:80:8]:
        position = game(row["game"]).at(int(row["move"]))
        objective = Question.of(position, None, None, Scoring(row["scoring"])).objective
        found = [each.narrow(position, objective, Clock(Budget(threads=1))) for each in (good, bad)]
        assert len({bound for each in found for bound in (each.lower, each.upper)}) == 1
    assert 1.5 * good.nodes < bad.nodes


def test_weights_of_another_shape_are_refused(kernel):
    layers = layers_of(shipped())
    with pytest.raises(ValueError, match="another network"):
        kernel(order=weights_of(layers | {"close": layers["glance"]}))


def test_the_kernel_rates_as_numpy_does(lessons):
    """Without the close look, a lesson's moves come in the kernel's order of glances and habits."""
    rated = move_order.ratings(layers_of(shipped())["glance"], lessons)[2]
    history = lessons["inputs"][..., 32 + 10] / 2048
    last = (rated + 4 * history)[(lessons["nodes"] >= 0).all(axis=1), 6:8]
    assert len(last) > 20 and (last[:, 0] > last[:, 1] - 0.05).mean() > 0.9


def test_a_fit_learns_which_proof_is_cheapest(lessons):
    assert (lessons["nodes"].max(axis=1) > 0).all()
    layer = move_order.random_layers()["close"]
    before = move_order.excess(layer, lessons)
    move_order.fit(layer, lessons, 120)
    assert move_order.excess(layer, lessons) - 1 < (before - 1) / 3


def test_training_goes_on_from_its_folder(kernel, tmp_path):
    def trained(rounds):
        move_order.train(tmp_path, 4, rounds, 400_000, 3)
        return Weights.parse((tmp_path / "order.bin").read_bytes())

    first = trained(1)
    kernel(order=first)
    assert trained(2) != first == trained(1)
