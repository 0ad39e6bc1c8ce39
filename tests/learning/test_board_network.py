"""Training the board network."""

import random

import numpy as np
import pytest
from pytorch import torch

from blokus.solver import Game, kernel as loader
from blokus.solver.engines.estimate import board
from blokus.solver.engines.estimate.compiled import encode, learned
from blokus.solver.engines.estimate.weights import bundled, checksum
from blokus.solver.reach import survey
from blokus.solver.rules import squares
from training import board as training, board_rounds, samples
from training.descent import Descent


@pytest.fixture
def played(kernel):
    return samples.games(bundled(), range(4), 0, 1, solved_share=0)


def test_a_lesson_has_the_games_positions_and_its_last_owners(played):
    start, scoring = samples.random_rules(random.Random(0))
    line = learned(bundled(), samples._TUNING).self_play(encode(start, scoring), 0, 0, 84)[1]
    game = Game.of(start, [loader.decode(start.in_turn[c], move) for c, move in line])
    lesson = board_rounds.Teacher(bundled()).lesson(played[0], 1)
    for place, colour in enumerate(start.in_turn):
        covered = squares.indices(game.at().squares_of(colour))
        assert [*np.flatnonzero(lesson.owners == place)] == sorted(covered)
    for marks, position in zip(lesson.marks, game.positions[1:-1:3], strict=True):
        assert np.array_equal(marks, board.marks(position, survey(position)) @ 2 ** np.arange(16))


def test_what_learns_is_the_twin_of_what_plays(played):
    lesson = board_rounds.Teacher(bundled()).lesson(played[1], 0)
    network = training.Board(training.random_layers())
    with torch.no_grad():
        logs, differences, trust = (each.cpu().numpy() for each in network(lesson))
    for at in 0, 9, len(logs) - 1:
        colours, live = lesson.colours[at], lesson.marks[at].any(axis=1)
        marks = (lesson.marks[at, ..., None] >> np.arange(16) & 1).astype("f4")
        given = network.arrays(), colours, marks
        assert np.allclose(board.read(*given)[0][live], np.exp(logs[at, live, :4]), atol=1e-4)
        correction = colours[:, 0] * board.correction(*given, lesson.gains[at])
        assert np.allclose(correction, trust[at] * differences[at], atol=1e-2)


def test_learning_lowers_both_errors(played):
    lesson = board_rounds.Teacher(bundled()).lesson(played[2][30:], 0)
    descent = Descent(network := training.Board(training.random_layers()))
    before = training.loss_of(network, lesson)
    for _ in range(30):
        descent.step(sum(training.loss_of(network, lesson)), 0.01)
    assert all(a < 0.9 * b for a, b in zip(training.loss_of(network, lesson), before, strict=True))


@pytest.mark.slow
def test_a_stopped_run_goes_on_to_the_same_weights(kernel, tmp_path, monkeypatch):
    for name in "_TO_A_FILE", "_TO_A_STEP", "_STEPS_TO_A_ROUND":
        monkeypatch.setattr(board_rounds, name, 1)

    def run(folder):
        return board_rounds.train(tmp_path / folder, bundled(), 5, 2, 1)

    def stop(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("builtins.print", stop)
        run("stopped")
    whole = run("whole")
    assert whole.facts["corrects"] == checksum(bundled())
    monkeypatch.setattr(samples, "games", stop)
    assert run("stopped") == whole
