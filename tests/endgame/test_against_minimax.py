import random

import pytest
from minimax import final_value, minimax

from blokus.solver import Budget, Colour, Engine, Goal, Piece, Position, Scoring, Solver, Variant
from support import miniature, odd_miniature

GOALS = [Goal.MARGIN, Goal.SECURE, Goal.WIN, Goal.SELFISH, Goal.COOPERATIVE]


def assert_agrees(solver, position, goal, player, scoring, engine=Engine.SEARCH):
    truth = minimax(goal, player, scoring)
    result = solver.solve(
        position,
        goal=goal,
        player=player[0],
        scoring=scoring,
        all_moves=True,
        engine=engine,
        budget=Budget(threads=1),
    )
    assert result.complete
    assert result.value == truth(position)
    assert final_value(result.final, goal, player, scoring) == result.value
    assert result.final.finished
    assert {each.move: each.value for each in result.moves} == {
        move: truth(position.play(move)) for move in position.legal_moves()
    }
    # Every move of the line is a best one, and not only the first.
    for count in range(len(result.line)):
        assert truth(position.replay(result.line[: count + 1])) == result.value
    return result


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.slow
def test_miniature_games(either_search, goal):
    solver = Solver()  # One table for all, so that a mix-up between questions would show.
    bonuses, shared_moves = set(), 0
    for seed in range(45):
        position = miniature(seed, players=2 if goal is Goal.MARGIN else None)
        rng = random.Random(seed)
        scoring = rng.choice([Scoring.BASIC, Scoring.ADVANCED, Scoring.ADVANCED])
        result = assert_agrees(solver, position, goal, rng.choice(position.variant.seats), scoring)
        bonuses |= {result.final.score(move.colour, scoring) for move in result.line}
        shared_moves += sum(position.variant.is_shared(move.colour) for move in result.line)
    assert bonuses >= {15, 20}
    assert shared_moves or goal is Goal.MARGIN


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_colours_that_have_not_started(either_search, players):
    variant = Variant(players, width=3, height=3, pieces=(Piece.ONE, Piece.V3))
    for goal in GOALS[players > 2 :]:
        assert_agrees(Solver(), Position(variant), goal, variant.seats[1], Scoring.ADVANCED)


def test_a_lone_colour_starts_in_one_corner_only(either_search):
    variant = Variant(width=3, height=1, pieces=(Piece.ONE, Piece.TWO))
    result = Solver().solve(Position(variant), player=Colour.BLUE, goal=Goal.SELFISH)
    assert result.value == 1


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.slow
def test_holes_hands_of_their_own_and_colours_left_out(either_search, goal):
    solver, counts = Solver(), set()
    for seed in range(18):
        position = odd_miniature(seed)
        variant, scoring = position.variant, list(Scoring)[seed % 2]
        if goal is not Goal.MARGIN or variant.players == 2:
            assert_agrees(solver, position, goal, variant.seats[-1], scoring, Engine.AUTO)
            counts.add(len(variant.colours))
    assert {2, 4} <= counts
