import pickle
import random

import pytest

from blokus.solver import (
    BlokusError,
    Colour,
    Corners,
    Game,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    Move,
    Piece,
    Position,
    Scoring,
    Variant,
)
from blokus.solver.reach import Outlook
from blokus.solver.rules import Pass, placements, squares, with_passes
from blokus.solver.rules.pieces import ORIENTATIONS
from blokus.solver.rules.scoring import best_players, score_hand
from support import game, miniature, play_randomly

BLUE, YELLOW, RED, GREEN = Colour


def board(players=4, **pieces):
    placed = [Move.parse(c, cells) for c, each in pieces.items() for cells in each.split()]
    return Position(Variant(players), placed)


def broken(position, colour, cells):
    return {reason.rule: reason.cells for reason in position.check(cells, colour)}


def test_the_pieces():
    assert " ".join(Piece) == "1 2 I3 V3 I4 L4 T4 Z4 O F I5 L5 N P T5 U V5 W X Y Z5"
    assert sum(piece.size for piece in Piece) == 89
    assert len({shape for shapes in ORIENTATIONS.values() for shape in shapes}) == 91
    assert placements.count_fitting(Piece, squares.BOARD, squares.BOARD) == 30_433


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("i1", "1"),
        ("O1", "1"),
        ("I2", "2"),
        ("l3", "V3"),
        ("o4", "O"),
        ("S4", "Z4"),
        ("f5", "F"),
        ("x", "X"),
    ],
)
def test_piece_aliases(typed, name):
    assert Piece.parse(typed) == name


@pytest.mark.parametrize("letter", "ILTVZS")
def test_a_bare_letter_lists_the_choices(letter):
    with pytest.raises(BlokusError, match=r"ambiguous: use .*5"):
        Piece.parse(letter)


@pytest.mark.parametrize(
    ("position", "colour", "cells", "rules"),
    [
        (board(blue="c3"), BLUE, "b2,b1", {}),
        (board(blue="c3"), BLUE, "c4,d4", {"side_contact": ("c4",)}),
        (board(blue="c3", red="d5"), RED, "c4,b4", {}),
        (board(blue="a1,a2,b1"), BLUE, "c2,c3", {}),
        (board(2, blue="c3", red="d5"), BLUE, "d4,e4", {}),
        (board(2, blue="a1", red="d5"), BLUE, "e6,f6", {"no_corner_contact": ("e6", "f6")}),
        (board(blue="c3"), BLUE, "d4", {"piece_used": ("d4",)}),
        (board(blue="c3", red="e4"), BLUE, "d4,e4", {"overlap": ("e4",)}),
        (board(), BLUE, "b1,c1", {"start_corner": ("b1", "c1")}),
        (board(), BLUE, "a1,b2", {"not_a_piece": ("a1", "b2")}),
        (board(), BLUE, "t20,t21,u20", {"off_board": ("t21", "u20")}),
        # The bits of a20 and b1 are close, but the squares are not neighbours.
        (board(blue="a20"), BLUE, "b1,b2", {"no_corner_contact": ("b1", "b2")}),
    ],
)
def test_contact_rules(position, colour, cells, rules):
    assert broken(position, colour, cells) == rules


def test_squares_count_and_not_pieces():
    def hand(names):
        return score_hand(map(Piece.parse, names.split()), Scoring.BASIC)

    scores = {BLUE: hand("X L4"), RED: hand("O"), YELLOW: hand("I3 V3"), GREEN: hand("I3")}
    assert (scores[BLUE] + scores[RED], scores[YELLOW] + scores[GREEN]) == (13, 9)
    assert best_players(scores, Variant(2).seats, Scoring.BASIC) == ((YELLOW, GREEN),)


def test_advanced_scores():
    assert score_hand([Piece.O, Piece.L4], Scoring.ADVANCED) == -8
    assert score_hand([], Scoring.ADVANCED) == 15
    assert score_hand([], Scoring.ADVANCED, single_last=True) == 20
    assert score_hand([Piece.ONE], Scoring.ADVANCED) == -1
    assert score_hand([], Scoring.BASIC, single_last=True) == 0


@pytest.mark.parametrize(("cells", "score"), [(["a1,a2", "b3"], 20), (["a1", "b2,b3"], 15)])
def test_the_bonus_follows_the_order_of_play(cells, score):
    start = Position(Variant(pieces=(Piece.ONE, Piece.TWO)))
    end = start.replay((Move.parse(BLUE, each) for each in cells), in_turn=False)
    assert end.score(BLUE, Scoring.ADVANCED) == score
    assert end.lift("a1").score(BLUE, Scoring.ADVANCED) < 0


def test_a_tie_is_shared_and_the_shared_colour_is_ignored():
    scores = {BLUE: 5, YELLOW: 0, RED: 5, GREEN: 9}
    assert best_players(scores, Variant(3, shared=YELLOW).seats, Scoring.BASIC) == ((BLUE,), (RED,))


def test_start_corners():
    assert len(Position().legal_moves()) == 232
    fixed = Position(Variant(corners=Corners.FIXED))
    assert [squares.names(fixed.corners(c)) for c in Colour] == [
        ("a20",),
        ("t20",),
        ("t1",),
        ("a1",),
    ]
    assert len(fixed.legal_moves()) == 58
    assert Position().play("a1").count_moves(YELLOW) == 174


def test_any_turn_order_and_the_shared_colour_in_rotation():
    order = (RED, BLUE, GREEN, YELLOW)
    position, rng, movers = Position(Variant(3, order, shared=BLUE)), random.Random(1), []
    for number in range(16):
        assert position.to_move == order[number % 4]
        if position.to_move is BLUE:
            movers += position.mover_of(BLUE)
        position = play_randomly(position, 1, rng)
    assert movers == [RED, GREEN, YELLOW, RED]


@pytest.mark.parametrize("seed", range(25))
def test_quick_move_generation_agrees_with_the_rules_one_by_one(seed):
    position = miniature(seed, placements=seed % 7)
    if seed == 0:
        position = game("classic-101").at(30)
    everywhere = [
        mask for _, mask in placements.fitting(position.variant.pieces, position.variant.board, -1)
    ]
    for colour in list(Colour)[: 1 if seed == 0 else 4]:
        legal = {mask for mask in everywhere if not position.check(squares.names(mask), colour)}
        assert sorted(move.mask for move in position.legal_moves(colour)) == sorted(legal)
        assert position.count_moves(colour) == len(legal)
        assert position.can_move(colour) == bool(legal)


def test_what_is_played_later_was_in_reach():
    played = game("classic_2-001")
    start = played.at(44)
    for move in played.moves[44:]:
        c = move.colour
        assert (move.piece, move.mask) in Outlook.of(start, c).in_reach()


def test_passes_are_forced_and_shown():
    played = game("classic-101")
    steps = list(with_passes(played.at(60), played.moves[60:64]))
    assert [step.colour for step in steps] == [BLUE, YELLOW, RED, GREEN] * 2
    assert [isinstance(step, Pass) for step in steps] == [True, False] * 4
    with pytest.raises(IllegalMoveError, match="out of turn: yellow is to move"):
        played.at(60).play(played.moves[61])
    with pytest.raises(IllegalMoveError, match="the game is over"):
        played.at().play("a1")


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ({"blue": "a1 c3"}, "has no 1 left"),
        ({"blue": "a1 a2,a3"}, "a2 touches blue along a side"),
        ({"blue": "a1", "red": "a1,a2"}, "a1 is covered twice"),
    ],
)
def test_impossible_boards(pieces, message):
    with pytest.raises(InvalidPositionError, match=message):
        board(**pieces)


@pytest.mark.parametrize("cells", ["", "a1,a1", "a0", "a1,c1", "a1,a2,a3,a4,a5,a6", "zz"])
def test_squares_that_are_no_move(cells):
    with pytest.raises(InvalidMoveError):
        Move.parse(BLUE, cells)


def test_positions_are_values():
    played = game("classic_3-201")
    position = played.at(40)
    again = Game.of(played.at(0), played.moves[:40]).at()
    assert position == again == pickle.loads(pickle.dumps(position))
    assert len({position, again, played.at(41), position.with_turn(RED)}) == 3
    with pytest.raises(AttributeError):
        position.turn = RED


def test_arrays():
    position = board(blue="a1,a2", green="t1")
    grid, hands = position.board_array(), position.hands_array()
    assert (grid.shape, grid[0, 0], grid[1, 0], grid[0, 19], grid.sum()) == ((20, 20), 1, 1, 4, 6)
    assert hands.shape == (4, 21)
    assert list(zip(*(~hands).nonzero(), strict=True)) == [(0, 1), (3, 0)]
