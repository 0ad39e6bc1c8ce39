"""The library's errors name arguments, and the command line's name flags."""

import re

import pytest

from blokus import puzzles, solver
from blokus.solver import BlokusError, Position
from support import ROOT, game, record

LATE = game("classic_2-004").at(-6)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: solver.solve(LATE, goal="x"), "`goal`"),
        (lambda: solver.solve(LATE, scoring="x"), "`scoring`"),
        (lambda: solver.solve(LATE, engine="x"), "`engine`"),
        (lambda: solver.solve(LATE, engine="cpsat"), "`engine=search`"),
        (lambda: solver.solve(LATE, player=5), "not a colour"),
        (lambda: solver.blocked(LATE, "red", engine="x"), "`engine`"),
        (lambda: solver.maximize(LATE, "red", scoring="x"), "`scoring`"),
        (lambda: solver.review(game("classic-101"), scoring="x"), "`scoring`"),
        (lambda: solver.svg(Position(), scoring="x"), "`scoring`"),
        (lambda: solver.convert(Position(), "x"), "`form`"),
        (lambda: solver.Variant(corners="x"), "`corners`"),
        (lambda: solver.Task("x"), "`command`"),
        (lambda: solver.Task("blocked", all_moves=True), "`all_moves`"),
        (lambda: puzzles.generate(count=1, kind="x"), "`kind`"),
        (lambda: puzzles.generate(count=1, difficulties=["x"]), "`difficulty`"),
    ],
)
def test_a_bad_argument_is_named(call, named):
    with pytest.raises(BlokusError, match=named):
        call()


def test_no_message_of_the_library_names_a_flag():
    for path in [*(ROOT / "solver").rglob("*.py"), *(ROOT / "puzzles").rglob("*.py")]:
        code = re.sub(r'""".*?"""', "", path.read_text("utf-8"), flags=re.S)
        assert not re.findall(r'".*[ (]--[a-z].*"|"--[a-z]', code), path


def test_the_command_line_shows_arguments_as_flags(cli):
    failed = cli("solve", record("classic_2-004"), "--move", -6, "--engine", "cpsat", "--json")
    assert "use --engine search, or --goal cooperative" in failed.err
    assert "--engine search" in failed.json["error"]
