"""Every command, on games that leave colours out, and on a board with holes."""

import json

import pytest

from blokus.solver import (
    Budget,
    Colour,
    Position,
    Variant,
    load_game,
    load_record,
    position_line,
    solve,
)
from blokus.solver.formats import to_blksgf
from blokus.solver.questions.playing import Computer
from blokus.solver.rules import squares

SMALL = Variant(width=9, height=9, holes=squares.parse_all("e5,a9"), without=("blue", "red"))


@pytest.fixture(scope="module", params=[("yellow", "green"), ("blue",)], ids=len)
def played(request, tmp_path_factory):
    variant = Variant(order=tuple(reversed(Colour)), without=request.param)
    game = Computer(Budget(threads=1), level=1, seed=1).play_out(Position(variant))
    path = tmp_path_factory.mktemp("fewer") / "game.blksgf"
    path.write_text(to_blksgf(game))
    return game, path


def test_a_colour_that_is_left_out_is_never_named(played, cli):
    game, path = played
    for line in (
        "show --move -3",
        "score",
        "solve --move -3 --all-moves",
        "solve --move -3 --for all",
        "solve --move -2 --goal cooperative",
        "advise --move 9 --time 0.1",
        "blocked",
        "maximize --all --move -2",
        "regions --move -3",
        "review --last 3",
    ):
        for flags in ((), ("--json",)):
            done = cli(*line.split(), path, *flags)
            assert done.code == 0 and "no piece of" not in done.err, line
            assert not [
                c for c in game.at().variant.without if c in done.out.replace("ignored", "")
            ], line


def test_it_survives_every_form(played, cli, tmp_path):
    game, path = played
    assert load_game(path) == game
    for form in ("blksgf", "json", "grid", "line"):
        cli("convert", path, "--move", 7, "--to", form, "--out", tmp_path / "out")
        assert load_game(tmp_path / "out").at() == game.at(7)


def test_a_record_that_does_not_say_so(played, cli):
    game, path = played
    variant, bare = game.at().variant, path.with_name("bare.blksgf")
    bare.write_text("(;GM[Blokus]" + path.read_text()[path.read_text().index("]\n;") + 1 :])
    options = [word for colour in variant.without for word in ("--without", colour)]
    assert " ".join(options) in cli("show", bare).err.splitlines()[0]
    read = load_record(bare, without=variant.without)
    assert read.game.moves == game.moves and read.position.finished and len(read.warnings) < 2


def test_what_makes_no_sense_is_refused(played, cli):
    game, path = played
    absent, present = game.at().variant.without[0], game.at().variant.colours[0]
    for line in (
        f"blocked --colour {absent}",
        f"solve --for {absent}",
        f"show --to-move {absent}",
        f"maximize --colour {absent}",
        f"moves --colour {absent}",
        f"show --hand {absent}=X",
    ):
        assert cli(*line.split(), path).err.endswith(f": {absent} is not in this game\n")
    assert cli("show", path, "--without", present).code == 2
    assert "that is --players" in cli("show", path, "--players", 5 - game.at().variant.players).err


def test_the_margin_of_two_colours_is_the_first_ones_lead(cli):
    game = Computer(Budget(threads=1), level=1, seed=2).play_out(Position(SMALL))
    result = solve(game.at(-2))
    left = result.final.scores()
    assert result.value == left[Colour.GREEN] - left[Colour.YELLOW] != 0
    winner = "yellow" if result.value > 0 else "green"
    assert f"{winner} wins by {abs(result.value)}." in cli("solve", position_line(game.at(-2))).out


def test_holes_are_drawn_and_certified(cli, tmp_path):
    end = position_line(Computer(Budget(threads=1), level=1, seed=2).play_out(Position(SMALL)).at())
    assert cli("show", end, "--picture", tmp_path / "board.png").out.count("#") == 2
    assert cli("blocked", end, "--certificate", tmp_path / "proof.json").code == 0
    assert cli("verify", tmp_path / "proof.json").code == 0
    proof = json.loads((tmp_path / "proof.json").read_text())
    assert list(proof["claim"]["colours"]) == ["yellow", "green"]
