import io
import json
from dataclasses import replace
from functools import cache

import pytest

from blokus.puzzles import (
    Attempt,
    Kind,
    Puzzle,
    bundled,
    check_answer,
    parse_puzzle,
    prove,
    puzzle_text,
)
from blokus.solver import BlokusError, Colour, Goal, Scoring
from support import miniature

FIT = parse_puzzle('{"kind": "fit", "board": "4x4", "start": "a1", "pieces": "V3,2,I3"}')


def typed(move):
    return ",".join(move.cells)


def minimax(puzzle, goal):
    """What each position is worth to the puzzle's player, by the rules alone."""

    @cache
    def worth(position):
        if position.finished:
            scores = position.scores(puzzle.scoring)
            totals = {
                seat: puzzle.scoring.sign * sum(scores[colour] for colour in seat)
                for seat in position.variant.seats
            }
            own = totals.pop(puzzle.player)
            lead = own - max(totals.values())
            return {Goal.SECURE: own, Goal.MARGIN: lead, Goal.WIN: max(-1, min(1, lead))}[goal]
        best = max if position.mover_of(position.to_move) == puzzle.player else min
        return best(worth(position.play(move)) for move in position.legal_moves())

    return worth


def endgames():
    for seed in range(36):
        position = miniature(seed, players=2 + seed % 3, placements=5 + seed % 2)
        goals = [Goal.WIN, Goal.SECURE, Goal.MARGIN if seed % 3 == 0 else Goal.SECURE]
        if not position.finished:
            yield Puzzle(
                kind=Kind.ENDGAME,
                position=position,
                colour=position.to_move,
                goal=goals[seed // 3 % 3],
                scoring=list(Scoring)[seed // 9 % 2],
            )


@pytest.mark.parametrize("puzzle", list(endgames()))
def test_every_first_move_is_judged_as_minimax_judges_it(puzzle):
    worth, position = minimax(puzzle, puzzle.goal), puzzle.position
    attempt = Attempt.start(puzzle)
    assert puzzle.worth(attempt.puzzle.target) == worth(position)
    right = 0
    for move in position.legal_moves():
        ruling, after = attempt.play(move), worth(position.play(move))
        assert ruling.correct == (after == worth(position)) == check_answer(puzzle, move).correct
        # Neither the defence nor a refutation gives anything back.
        reached = position.replay(ruling.line)
        assert worth(reached) == after == puzzle.worth(ruling.value)
        if ruling.correct:
            right += 1
            assert ruling.attempt.position == reached and ruling.attempt.undo() == attempt
            assert reached.finished or reached.mover_of(reached.to_move) == puzzle.player
        else:
            assert reached.finished and ruling.attempt == attempt
    assert prove(puzzle).unique == (right == 1)


def test_a_lost_defence_is_still_the_toughest():
    choices = 0
    for puzzle in (each for each in endgames() if each.goal is Goal.WIN):
        two = puzzle.position.variant.players == 2
        win, score = minimax(puzzle, Goal.WIN), minimax(puzzle, Goal.MARGIN if two else Goal.SECURE)
        position = puzzle.position
        for move in prove(puzzle).puzzle.solution:
            if not puzzle.is_own_turn(position):
                replies = map(position.play, position.legal_moves())
                scores = {score(each) for each in replies if win(each) == win(position)}
                assert score(position.play(move)) == min(scores)
                choices += len(scores) > 1
            position = position.play(move)
    assert choices


def test_for_makes_a_win_speak_for_yellow_and_green():
    puzzle = next(
        p
        for p in bundled()
        if (p.goal, p.player, p.target) == ("win", (Colour.YELLOW, Colour.GREEN), -1)
    )
    data = json.loads(puzzle_text(puzzle)) | {"for": "green", "target": 1}
    assert parse_puzzle(json.dumps(data)) == puzzle
    with pytest.raises(BlokusError, match='"for" is blue'):
        parse_puzzle(json.dumps(data | {"for": "blue"}))


@pytest.mark.parametrize("kind", Kind)
def test_following_the_hints_solves_it(sample, kind):
    attempt = Attempt.start(sample(kind))
    while hints := attempt.hints():
        assert [hint.move for hint in hints[:-1]] == [None] * (len(hints) - 1)
        assert set(hints[-2].cells) <= set(hints[-1].move.cells)
        ruling = attempt.play(hints[-1].move)
        assert ruling.correct
        attempt = ruling.attempt
    assert attempt.solved and attempt.line == attempt.puzzle.solution


def test_an_answer_that_is_not_the_stored_one_is_right():
    puzzle = prove(FIT).puzzle
    answers = ["a1,a2,b1 c2,c3,c4 d1", "a1,a2,a3 b4,c4 d3,d2,c2", "a1,b1,c1 d2,d3 c4,b4,b3"]
    assert [check_answer(puzzle, each).correct for each in answers] == [False, True, True]


def test_a_squeeze_in_any_order_but_whole(sample):
    puzzle = sample("squeeze", 3)
    puzzle = replace(puzzle, scoring=Scoring.BASIC, target=None)
    assert check_answer(puzzle, reversed(puzzle.solution)).correct
    part = check_answer(puzzle, puzzle.solution[:-1])
    assert not part.correct and part.message.startswith("Incomplete")


def test_the_single_square_must_go_last_for_twenty():
    position = parse_puzzle('{"kind":"fit","board":"4x4","start":"a1","pieces":"1,2"}').position
    puzzle = Puzzle(
        kind=Kind.SQUEEZE, position=position, colour=Colour.BLUE, scoring=Scoring.ADVANCED
    )
    assert check_answer(puzzle, "a1,a2 b3").value == 20
    wrong = check_answer(puzzle, "a1 b2,b3")
    assert (wrong.correct, wrong.value) == (False, 15)


def test_blocked_or_not(sample):
    hidden, stuck = sample("blocked"), sample("blocked", 0)
    assert check_answer(hidden, typed(hidden.solution[0])).correct
    wrong = check_answer(hidden, "none")
    assert not wrong.correct and wrong.line == hidden.solution
    assert not check_answer(stuck, "a1,a2").correct
    attempt = Attempt.start(stuck)
    assert "none" in attempt.hints()[-1].message
    done = attempt.play(None).attempt
    assert done.solved and done.undo() == attempt


def test_check_exits_by_the_ruling(cli, sample):
    puzzle = sample("endgame", 3)
    key = puzzle.solution[0]
    other = next(move for move in puzzle.position.legal_moves() if move != key)
    for answer, code in [
        ([typed(key).upper()], 0),
        (key.cells, 0),
        (map(typed, puzzle.solution), 0),
        (map(str, puzzle.solution), 0),
        ([typed(other)], 1),
        ([typed(key), typed(key)], 1),
        (["u1,u2"], 1),
        (["pass"], 1),
        (["what"], 2),
        ([" "], 2),
    ]:
        outcome = cli("puzzle", "check", puzzle.name, *answer, "--json")
        assert (outcome.code, outcome.json.get("correct")) == (code, [True, False, None][code])


@pytest.fixture
def play(cli, monkeypatch):
    def run(puzzle, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return cli("puzzle", "play", puzzle.name)

    return run


def test_a_session_with_a_slip_hints_and_undo(play, sample):
    puzzle = sample("fit", 3)
    own = list(map(typed, puzzle.solution))
    attempt = Attempt.start(puzzle)
    wrong = next(m for m in puzzle.position.legal_moves() if not attempt.play(m).correct)
    outcome = play(puzzle, "undo", "", "what", "t20", typed(wrong), "HINT", own[0], "undo", *own)
    assert outcome.code == 0
    rest = outcome.out
    for words in ("no move to undo", "Not played", "Illegal", "Wrong", "Hint", "Right", "Solved"):
        assert words in rest
        rest = rest.partition(words)[2]


def test_the_defence_replies_in_a_session(play, sample):
    puzzle = sample("endgame", 4)
    steps = [(puzzle.after(puzzle.solution[:n]), move) for n, move in enumerate(puzzle.solution)]
    outcome = play(puzzle, *(typed(move) for at, move in steps if puzzle.is_own_turn(at)))
    assert outcome.code == 0 and all(typed(move) in outcome.out for move in puzzle.solution)


@pytest.mark.parametrize("lines", [[], ["quit"], ["answer"]])
def test_leaving_it_unsolved_exits_1(play, sample, lines):
    puzzle = sample("squeeze")
    outcome = play(puzzle, *lines)
    assert outcome.code == 1
    assert (typed(puzzle.solution[0]) in outcome.out) == (lines == ["answer"])
