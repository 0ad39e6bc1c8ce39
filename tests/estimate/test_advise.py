"""Advice: exact where it says so, and orderly where it is estimated."""

import json
import threading
from functools import cache

import pytest
from minimax import final_value, totals

from blokus.solver import (
    Adviser,
    BlokusError,
    Budget,
    Colour,
    Goal,
    IllegalMoveError,
    Position,
    Scoring,
    Status,
    Variant,
    advise,
    solve,
    svg,
)
from blokus.solver.engines.estimate.search import Forecast
from blokus.solver.formats import parse_line
from blokus.solver.presenting.advice import reasons
from blokus.solver.questions.levels import Level
from blokus.solver.questions.playing import Computer
from blokus.solver.questions.suggesting import chances
from blokus.solver.reach import survey
from blokus.solver.rules import squares
from support import blokus, game, miniature, record, table

BRIEF, AMPLE = Budget(600, 1, work=150_000), Budget(600, 1)


def worth_by_minimax(position, scoring):
    """Each move's (outcome, points), when the others first fight the outcome and then the score."""
    player, two = position.mover_of(position.to_move), position.variant.players == 2

    @cache
    def fight(now, least):
        """The outcome, or with a `least` outcome the points that can be had with it."""
        if now.finished:
            outcome, points = final_value(now, Goal.WIN, player, scoring), totals(now, scoring)
            own = 2 * points[player] - sum(points.values()) if two else points[player]
            return outcome if least is None else own if outcome >= least else -999
        values = [fight(now.play(move), least) for move in now.legal_moves()]
        return max(values) if now.mover_of(now.to_move) == player else min(values)

    after = {move: position.play(move) for move in position.legal_moves()}
    return {move: (fight(now, None), fight(now, fight(now, None))) for move, now in after.items()}


def as_worth(position, scoring, each):
    if position.variant.players > 2:
        return each.outcome, scoring.sign * each.value
    return each.outcome, each.value if Colour.BLUE in position.mover_of(
        position.to_move
    ) else -each.value


@pytest.mark.parametrize("seed", range(45))
def test_proved_advice_agrees_with_minimax(seed, either_search):
    position, scoring = miniature(seed, 2 + seed % 3), list(Scoring)[seed % 2]
    if position.finished:
        assert advise(position).moves == ()
        return
    truth = worth_by_minimax(position, scoring)
    advice = advise(position, top=3, scoring=scoring, budget=AMPLE)
    found = [as_worth(position, scoring, each) for each in advice.moves]
    assert found == sorted(truth.values(), reverse=True)[:3]
    for each, worth in zip(advice.moves, found, strict=True):
        assert each.proved and each.low == each.value == each.high and truth[each.move] == worth
        assert position.replay(each.line).finished
    worst = min(truth, key=truth.get)
    (alone,) = advise(position, first=worst, scoring=scoring, budget=AMPLE).moves
    assert (alone.move, as_worth(position, scoring, alone)) == (worst, truth[worst])


def test_advice_keeps_a_win_that_the_best_score_gives_up(either_search):
    position = game("classic_3-208").at(64)
    best = advise(position, budget=AMPLE).moves[0]
    assert (best.move.piece, best.outcome, best.win, best.proved) == ("V3", 1, 1, True)
    greedy = solve(position, goal="secure")
    assert greedy.line[0].piece == "L4" and greedy.value < best.value


def test_the_best_value_is_the_reference_margin(kernel):
    rows = [
        row for row in table("endgames") if row["goal"] == "margin" and row["before_end"] == "12"
    ]
    for row in rows[::4]:
        position = game(row["game"]).at(int(row["move"]))
        best = advise(position, top=2, scoring=row["scoring"], budget=AMPLE).moves[0]
        assert best.proved and best.value == int(row["value"])


@pytest.mark.parametrize("scoring", Scoring)
@pytest.mark.parametrize("name", ["classic_2-001", "classic_3-201", "classic-101"])
@pytest.mark.parametrize("move", [0, 19, 33])
def test_an_estimate_is_whole_and_never_called_proved(name, move, scoring, either_search):
    position = game(name).at(move)
    advice = advise(position, top=4, scoring=scoring, budget=BRIEF)
    assert advice.colours == position.mover_of(position.to_move)
    assert len({each.move for each in advice.moves}) == 4
    for each in advice.moves:
        assert each.status is Status.ESTIMATED and each.outcome is None
        assert each.low <= each.value <= each.high and each.low < each.high
        assert 0 <= each.win <= 1 and position.replay(each.line)
    assert "proved" not in (json.dumps(advice.to_json()) + svg(advice)).lower()


def test_estimates_follow_the_exact_values(kernel):
    rows = [r for r in table("endgames") if r["goal"] == "margin" and r["before_end"] == "12"]
    misses = []
    for row in rows:
        position = game(row["game"]).at(int(row["move"]))
        computer = Computer(AMPLE, scoring=row["scoring"], level=Level(600))
        guess = computer.consider(position)
        assert guess.status is Status.ESTIMATED
        misses.append(abs(guess.value - int(row["value"])))
    assert sum(misses) / len(misses) < 2


@pytest.mark.parametrize(("move", "proved"), [(-50, False), (-22, False), (-14, True)])
def test_advice_for_the_same_work_repeats_whatever_the_time(kernel, move, proved):
    position = game("classic_2-014").at(move)
    first, again = (advise(position, budget=Budget(s, 1, work=500_000)) for s in (600, 60_000))
    assert first == again and first.moves[0].proved == proved


@pytest.mark.parametrize("level", [1, 4, 7, 8])
def test_advice_at_a_level_repeats_with_its_seed(kernel, level):
    position = game("classic-101").at(24)
    found = [advise(position, top=3, level=level, seed=seed, budget=BRIEF) for seed in (1, 1, 2)]
    assert found[0] == found[1] and len(found[0].moves) == 3
    assert (found[0] != found[2]) == (level < 8) or level == 7
    if level < 8:
        chosen = Computer(BRIEF, level=level, seed=1).choose(position)
        assert found[0].moves[0].move == chosen


def test_a_wasted_piece_is_valued_below_the_best_move(either_search):
    position = game("classic_2-002").at(12)
    single = next(move for move in position.legal_moves() if move.piece.size == 1)
    (wasted,) = advise(position, first=",".join(single.cells), budget=BRIEF).moves
    assert wasted.move == single
    assert wasted.win < advise(position, budget=BRIEF).moves[0].win


@pytest.mark.parametrize(("threads", "memory"), [(1, 1), (4, 64)])
def test_threads_and_scarce_memory_give_legal_advice_all_game(kernel, threads, memory):
    adviser, position = Adviser(), Position(Variant(players=3))
    while not position.finished:
        advice = adviser.advise(position, top=2, budget=Budget(600, threads, memory, work=10_000))
        position = position.play(advice.moves[0].move)
    assert len(position.placed) > 55


def test_threads_share_the_tree(kernel):
    """Two moves of the same, for the sanitizers."""
    adviser, position = Adviser(), game("classic_3-201").at(44)
    for _ in range(2):
        advice = adviser.advise(position, top=2, budget=Budget(600, 4, 1, work=5_000))
        assert len(advice.moves) == 2
        position = position.play(advice.moves[0].move)


def test_no_time_and_a_cancelled_budget_still_give_moves(either_search):
    cancel = threading.Event()
    cancel.set()
    for budget in (Budget(0), Budget(600, cancel=cancel)):
        assert len(advise(game("classic-101").at(9), budget=budget).moves) == 5


def test_every_move_can_be_asked_for(kernel):
    position = game("classic-101").at(40)
    advice = advise(position, top=10_000, budget=BRIEF)
    assert {each.move for each in advice.moves} == set(position.legal_moves())


def test_bad_arguments():
    with pytest.raises(BlokusError, match="`level`"):
        advise(Position(), level=10)
    with pytest.raises(BlokusError, match="work"):
        Budget(work=-1)
    with pytest.raises(BlokusError, match="`top`"):
        advise(Position(), top=0)
    with pytest.raises(IllegalMoveError, match="start corner"):
        advise(Position(), first="j10")
    with pytest.raises(IllegalMoveError, match="over"):
        advise(game("classic-101").at(), first="j10")


def test_reasons_name_the_corners_that_a_move_takes():
    played, named = game("classic_2-003"), 0
    for position, move in zip(played.positions[8:50], played.moves[8:50], strict=False):
        said = " ".join(reasons(position, move))
        for other in set(Colour) - set(position.mover_of(move.colour)):
            taken = bool(survey(position)[other].corners & move.mask)
            assert (f"takes {other}'s corner" in said) == taken
            named += taken
    assert named > 5


def test_a_bounded_solve_leads_with_an_estimate_that_is_no_bound(cli, either_search):
    arguments = "solve", record("classic_2-001"), "--move", 10, "--time", 0.5
    answer = cli(*arguments, "--json")
    assert (answer.code, answer.json["status"]) == (3, "bounded")
    assert answer.json["upper"] - answer.json["lower"] > 100
    assert answer.json["estimate"]["status"] == "estimated"
    text = cli(*arguments).out
    assert text.startswith("Estimate: ") and "Not proved" in text
    assert "estimate" not in cli("solve", record("classic_2-001"), "--move", -4, "--json").json


def test_the_command(cli, tmp_path):
    arguments = "advise", record("classic_2-001"), "--move", 20, "--time", 0.2
    answer = cli(*arguments, "--top", 2, "--json")
    assert answer.code == 0 and answer.json["for"] == ["blue", "red"]
    assert {"version", "scoring", "seconds"} <= answer.json.keys()
    keys = {"colour", "piece", "cells", "status", "value", "low", "high", "win", "line"}
    assert [keys <= each.keys() for each in answer.json["moves"]] == [True, True]
    text = cli(*arguments, "--picture", tmp_path / "move.svg").out
    assert text.startswith("Estimate: after blue's") and " b1" in text and "It places the" in text
    assert "Estimate." in (tmp_path / "move.svg").read_text()
    assert cli("advise", record("classic_2-001"), "--move", -5, "--time", 600).out.startswith(
        "Proved: "
    )
    assert cli("advise", record("classic_2-001"), "--json").json["moves"] == []
    assert cli(*arguments, "--first", "a1").code == 2


def test_without_the_kernel_it_says_that_it_is_weaker():
    arguments = "advise", record("classic-101"), "--move", 20, "--json"
    answer = blokus(*arguments, env={"BLOKUS_NO_KERNEL": "1"})
    assert answer.code == 0 and answer.json["weaker"] and "weaker" in answer.err


def test_a_batch_of_advice_exits_0_and_resumes(cli, tmp_path):
    out = tmp_path / "advice.jsonl"
    sources = record("classic_2-001"), record("classic-101")
    arguments = "batch", "advise", *sources, "--move", 9, "--top", 2, "--time", 0.1, "--out", out
    answer = cli(*arguments, "--json")
    assert (answer.code, answer.json["estimated"]) == (0, 2)
    assert [len(json.loads(row)["moves"]) for row in out.read_text().splitlines()] == [2, 2]
    assert cli(*arguments, "--resume", "--json").json["resumed"] == 2
    assert cli("batch", "solve", *sources, "--top", 2, "--out", tmp_path / "other").code == 2


@pytest.mark.parametrize(
    ("name", "move", "others", "words"),
    [
        ("classic_2-001", 50, None, "Four times in five, best play"),
        ("classic-101", 20, "compete", "If each plays well for themselves"),
        ("classic_3-203", 50, "combine", "If the others combine"),
    ],
)
def test_a_range_says_what_it_supposes_of_the_others(cli, name, move, others, words):
    arguments = "advise", record(name), "--move", move, "--time=0", "--no-proofs"
    assert {each["others"] for each in cli(*arguments, "--json").json["moves"]} == {others}
    assert words in cli(*arguments).out


def test_a_lead_is_less_safe_in_a_game_of_weak_players():
    position, seats = Position(), Position().variant.seats
    wins = dict(zip(seats, (0.7, 0.2, 0.1, 0), strict=True))
    strong, usual, weak = (Forecast((), wins, dict.fromkeys(Colour, -n), {}) for n in (2, 8, 22))
    assert [*chances(position, strong).values()] == pytest.approx([0.79, 0.15, 0.06, 0], abs=3e-3)
    assert chances(position, usual) == pytest.approx(wins)
    assert [*chances(position, weak).values()] == pytest.approx([0.523, 0.279, 0.198, 0], abs=1e-3)


def test_the_weakest_level_plays_big_pieces_first_and_stays_near_home(kernel):
    def opening(level, seed):
        computer, position = Computer(BRIEF, level=level, seed=seed), Position()
        for _ in range(16):
            position = position.play(computer.choose(position))
        return position

    middle = squares.rectangle(8, 8) * squares.bit(6, 6)
    weak, strong = ([opening(level, seed) for seed in range(3)] for level in (1, 4))
    assert min(move.piece.size for each in weak for move in each.placed) >= 3
    there = [sum((each.occupied & middle).bit_count() for each in some) for some in (weak, strong)]
    assert there[0] < there[1] / 2


def test_among_four_the_computer_prefers_a_likely_win_to_a_sure_tie(kernel):
    position = parse_line(
        "blkpos1.4-byrg-fixed.r.0o61pv26l4c35e3d07fkefyci9pjm0l7amphnicnuoogg-6fb9r6eeifyrhfjhvbhz"
        "mlutmo0nccoghowops7r3frur-1046ro8398mec97cl6fzulfqlv9m4bmjqo8epjxrkc-0xl27c3fi4y66skb5xfr"
        "li7kl2ym0gmbhmkuq0hrx1.644224a9"
    )
    (safe,) = advise(position, top=1, scoring="advanced", budget=AMPLE).moves
    assert (safe.outcome, safe.proved) == (0, True) and safe.win < 0.6
    bold = Computer(BRIEF, scoring="advanced").consider(position)
    assert bold.move != safe.move and bold.win > 0.8 and not bold.proved


def test_a_quick_move_that_is_not_proved_still_gets_more_than_a_first_look(kernel):
    computer, visits = Computer(Budget(threads=1, work=20_000)), []
    for number in range(1, 9):
        for before_end in 16, 18, 20:
            if computer.consider(game(f"classic_2-00{number}").at(-before_end)).outcome is None:
                visits.append(sum(each.visits for each in computer.weighed))
    assert visits and min(visits) > 450
