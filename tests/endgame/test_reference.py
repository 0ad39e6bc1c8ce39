import pytest

from blokus.solver import Budget, Engine, Goal, Solver, solve
from support import game, table

PATIENT = Budget(seconds=600)


def check(row, budget=PATIENT):
    position = game(row["game"]).at(int(row["move"]))
    result = solve(
        position, goal=row["goal"], player=row["for"] or None, scoring=row["scoring"], budget=budget
    )
    assert (result.proved, result.final.finished, result.value) == (
        True,
        True,
        int(row["value"]),
    ), row


def rows(before_end):
    return [
        row for row in table("endgames") if int(row["before_end"]) == before_end and row["value"]
    ]


@pytest.mark.parametrize("before_end", [5, 8, 12])
def test_every_row(kernel, before_end):
    assert len(rows(before_end)) == 112
    for row in rows(before_end):
        check(row)


@pytest.mark.parametrize("before_end", [16, 20])
@pytest.mark.slow
def test_every_deep_row_with_a_known_value(kernel, before_end):
    assert rows(before_end)
    for row in rows(before_end):
        check(row, Budget(seconds=600, threads=2, memory=64))


@pytest.mark.slow
def test_the_twin(monkeypatch):
    monkeypatch.setenv("BLOKUS_NO_KERNEL", "1")
    for row in rows(5) + rows(8)[::8]:
        check(row)


def test_cooperative_by_search(kernel):
    solver = Solver()
    for row in table("cooperative"):
        position = game(row["game"]).at(int(row["move"]))
        assert solver.solve(position, goal=Goal.COOPERATIVE, engine=Engine.SEARCH).value == int(
            row["in_turn"]
        )
