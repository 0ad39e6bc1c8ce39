"""Checks an install against the reference values, on whatever platform it runs. Needs no pytest.

With `--kernel-only` it needs only the pure-Python dependencies.
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from blokus import solver
from blokus.solver import Budget, cpsat, kernel
from blokus.solver.budget import Clock
from blokus.solver.engines.estimate.compiled import Tuning, encode, learned
from blokus.solver.engines.estimate.weights import bundled
from blokus.solver.engines.exact.compiled import Compiled
from blokus.solver.goals import Question

DATA = Path(__file__).parent.parent / "tests" / "data"


def rows(name, step):
    with (DATA / f"{name}.tsv").open(newline="") as file:
        for row in list(csv.DictReader(file, delimiter="\t"))[::step]:
            yield row, solver.load(DATA / "games" / f"{row['game']}.blksgf", move=int(row["move"]))


def check_the_kernel():
    assert kernel.kernel_available(), "there is no compiled kernel"
    builds = list(kernel.builds())
    known = [
        each
        for each in rows("endgames", 7)
        if each[0]["value"] and int(each[0]["before_end"]) <= 16
    ]
    for row, position in known:
        question = Question.of(position, row["goal"], row["for"] or None, row["scoring"])
        for build in builds:
            found = Compiled(build).narrow(position, question.objective, Clock(Budget(600, 2)))
            bounds = question.bounds(found.lower, found.upper)
            assert bounds.lower == bounds.upper == int(row["value"]), (build, row)
    state = encode(
        solver.load(DATA / "games" / "classic-101.blksgf", move=56), solver.Scoring.ADVANCED
    )
    values = [learned(bundled(), Tuning(), build).evaluate(state) for build in builds]
    assert all(each == values[0] for each in values)
    points = [round(each, 2) for each in values[0][0][4:]]
    print(f"{len(known)} endgames on {', '.join(builds)}; expected points {points}")
    for row, position in rows("placements", 12):
        if row["colours"] != "all":
            found = solver.maximize(position, row["colours"], scoring=row["scoring"])
            assert found.proved and found.value == int(row["value"]), row
    advice = solver.advise(solver.Position(), budget=Budget(0.5, 2))
    assert advice.moves[0].move.piece.size == 5 and not advice.weaker


def blokus(*arguments):
    command = [sys.executable, "-m", "blokus.cli", *map(str, arguments)]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=600)
    assert done.returncode == 0, (arguments, done.stdout, done.stderr)
    return done.stdout.decode()


def check_the_commands(folder):
    games = sorted((DATA / "games").glob("classic-10[12].blksgf"))
    # Only on Windows does the command fill in wildcards itself.
    named = [DATA / "games" / "classic_3-21?.blksgf"] if sys.platform == "win32" else games
    assert len(json.loads(blokus("score", *named, "--json"))["games"]) > 1
    engine = "cpsat" if cpsat.available() else "search"
    for question in (["blocked"], ["maximize", "--colour=red", "--move=-8"]):
        out = folder / f"{question[0]}.jsonl"
        tally = blokus(
            "batch", *question, *games, "--engine", engine, "--jobs=1", "--out", out, "--json"
        )
        assert json.loads(tally)["proved"] == len(games)
    blokus("show", games[0], "--picture", folder / "board.png")
    assert solver.load(folder / "board.png").placed == solver.load(games[0]).placed
    print(f"the commands work, with {engine}")


check_the_kernel()
if "--kernel-only" not in sys.argv:
    with tempfile.TemporaryDirectory() as scratch:
        check_the_commands(Path(scratch))
