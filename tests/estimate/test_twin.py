"""The kernel's networks against their plain twin in Python, which does not round."""

import random

import numpy as np
import pytest

from blokus.solver import Colour, Corners, Position, Scoring, Variant, kernel as loader
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.features import colour_features
from blokus.solver.engines.estimate.twin import Twin
from blokus.solver.engines.estimate.weights import bundled
from blokus.solver.reach import survey
from support import game, miniature, odd_miniature, play_randomly


def any_position(seed):
    rng = random.Random(seed)
    if seed % 6 == 5:
        return (miniature, odd_miniature)[seed // 6 % 2](seed, placements=rng.randint(0, 5))
    if seed % 6 == 4:
        return game(f"classic-{101 + seed // 6}").at(rng.randint(52, 64))
    order = tuple(rng.sample(list(Colour), 4))
    variant = Variant(2 + seed % 3, order, rng.choice(order), rng.choice(list(Corners)))
    return play_randomly(Position(variant), rng.choice([0, 3, 9, 20, 30, 40, 48]), rng)


@pytest.mark.parametrize("seed", range(36))
def test_every_build_evaluates_as_the_twin_does(kernel, seed):
    position, scoring = any_position(seed), list(Scoring)[seed // 3 % 2]
    twin = Twin()
    expected, logits = twin.evaluate(position, scoring), twin.logits(position, scoring)
    answers = [
        learned(bundled(), Tuning(), build).evaluate(encode(position, scoring))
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
    search.describe(np.frombuffer(sample, "u1"), found, np.empty(0, "f4"))
    assert found == pytest.approx(expected, abs=1e-3)
