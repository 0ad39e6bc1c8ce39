"""The kernel's networks against their plain twin in Python, which does not round."""

import random

import numpy as np
import pytest

from blokus.solver import Budget, Colour, Corners, Position, Scoring, Variant, kernel as loader
from blokus.solver.budget import Clock
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.features import colour_features
from blokus.solver.engines.estimate.twin import Twin
from blokus.solver.engines.estimate.weights import board_for, bundled
from blokus.solver.kernel.weights import Weights
from blokus.solver.reach import survey
from support import game, miniature, odd_miniature, play_randomly

READING = Tuning(read_after=2)


def any_position(seed):
    rng = random.Random(seed)
    if seed % 6 == 5:
        return (miniature, odd_miniature)[seed // 6 % 2](seed, placements=rng.randint(0, 5))
    if seed % 6 == 4:
        return game(f"classic-{101 + seed // 6}").at(rng.randint(52, 64))
    order = tuple(rng.sample(list(Colour), 4))
    variant = Variant(2 + seed % 3, order, rng.choice(order), rng.choice(list(Corners)))
    return play_randomly(Position(variant), rng.choice([0, 3, 9, 20, 30, 40, 48]), rng)


@pytest.mark.parametrize("corrected", [False, True])
@pytest.mark.parametrize("seed", range(36))
def test_every_build_evaluates_as_the_twin_does(kernel, seed, corrected):
    position, scoring = any_position(seed), list(Scoring)[seed // 3 % 2]
    twin = Twin()
    expected, logits = twin.evaluate(position, scoring, corrected), twin.logits(position, scoring)
    answers = [
        learned(bundled(), READING, build).evaluate(encode(position, scoring), corrected)
        for build in loader.builds()
    ]
    assert all(each == answers[0] for each in answers)
    value, spreads, spots = answers[0]
    assert value[: len(expected.wins)] == pytest.approx(list(expected.wins.values()), abs=0.01)
    assert value[4:] == pytest.approx([expected.points[c] for c in position.in_turn], abs=0.1)
    for seat, spread in expected.spread.items():
        assert spreads[position.in_turn.index(seat[0])] == pytest.approx(spread, abs=0.1)
    found = {loader.decode(position.to_move, spot): logit for spot, logit in spots}
    assert len(spots) == len(found) and found == pytest.approx(logits, abs=0.1)


@pytest.mark.parametrize("seed", [*range(12), *range(16, 120, 6)])
def test_the_inputs_are_the_twins(kernel, seed):
    position, scoring = any_position(seed), list(Scoring)[seed % 5 % 2]
    expected = colour_features(position, scoring, survey(position))
    search, found = learned(bundled(), Tuning()), np.empty_like(expected)
    sample, _ = search.self_play(encode(position, scoring), 0, 0, 1)
    search.describe(np.frombuffer(sample, "u1"), found, np.empty(0, "f4"), np.empty(0, "u2"))
    assert found == pytest.approx(expected, abs=1e-3)


def test_the_board_network_corrects_only_the_weights_that_it_learnt_from(kernel):
    state = encode(game("classic-101").at(32), Scoring.BASIC)
    other = Weights(bundled().layers | {"choice": (bytes(128), 32)}, bundled().facts)
    assert board_for(bundled()).layers and not board_for(other).layers
    for weights in bundled(), other:
        plain, corrected = (learned(weights, READING).evaluate(state, c)[0] for c in (False, True))
        assert (plain == corrected) == (weights is other)


@pytest.mark.parametrize("at", [12, 32, 44])
def test_a_correction_reaches_the_moves_that_were_tried_before_it(kernel, at):
    """Six moves are tried, and the next simulation reads the root and changes only one of them."""
    state, limits = encode(game("classic-101").at(at), Scoring.BASIC), Clock(Budget(threads=1))
    search, points = learned(bundled(), Tuning(read_after=7)), []
    for simulations in 0, 1:
        moves = search.think(state, 6, simulations, loader.limits(limits))[0]
        points.append({line[0]: np.array(value[4:]) for value, line in moves})
    correction = np.subtract(*(search.evaluate(state, each)[0][4:] for each in (True, False)))
    changes = [points[1][move] - points[0][move] for move in points[0].keys() & points[1].keys()]
    assert correction.any()
    assert sum(np.allclose(c, correction / 2, atol=1e-4) for c in changes) >= 5
