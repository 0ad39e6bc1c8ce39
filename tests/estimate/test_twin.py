"""The kernel's networks against their plain twin in Python."""

import random

import pytest

from blokus.solver import Colour, Corners, Position, Scoring, Variant, kernel as loader
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.twin import Twin
from blokus.solver.engines.estimate.weights import bundled
from support import miniature, play_randomly


def any_position(seed):
    rng = random.Random(seed)
    if seed % 6 == 5:
        return miniature(seed, placements=rng.randint(0, 5))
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
    assert value[: len(expected.wins)] == pytest.approx(list(expected.wins.values()), abs=1e-4)
    assert value[4:] == pytest.approx([expected.points[c] for c in position.in_turn], abs=1e-3)
    for seat, spread in expected.spread.items():
        assert spreads[position.in_turn.index(seat[0])] == pytest.approx(spread, abs=1e-3)
    found = {loader.decode(position.to_move, spot): logit for spot, logit in spots}
    assert len(spots) == len(found) and found == pytest.approx(logits, abs=1e-3)
