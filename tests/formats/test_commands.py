import subprocess

import pytest

from blokus.solver import Colour, load, load_game, position_line
from blokus.solver.formats import template
from support import COMMAND, blokus, game, record

HOSTILE = "(;GM[Blokus]P1[\x1b]0;x\x07Zoë]P2[b\x9b]P3[[red\\]]P4[d]C[\x1b[2J\x00];1[a20])".replace(
    "\x1b]", "\x1b\\]"
)


def test_score_one_game(cli):
    end = game("classic_2-001").at()
    scores = {colour: end.squares_left(colour) for colour in Colour}
    assert cli("score", record("classic_2-001"), "--json").json == {
        "scoring": "basic",
        "games": [{"scores": scores, "finished": True, "winners": list(end.winners()[0])}],
        "totals": scores,
        "player_totals": {
            "blue+red": scores["blue"] + scores["red"],
            "yellow+green": scores["yellow"] + scores["green"],
        },
    }


def test_an_unfinished_game_has_no_winner(cli):
    (scored,) = cli("score", record("classic-101"), "--move", 8, "--json").json["games"]
    assert (scored["finished"], scored["winners"]) == (False, [])


def test_totals_follow_named_players_who_change_colours(cli, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    one.write_text("(;GM[Blokus Two-Player]PB[Ann]PW[Bo];1[a20,a19,a18])")
    two.write_text("(;GM[Blokus Two-Player]PB[Bo]PW[Ann];1[a20];2[t20,t19])")
    sheet = cli("score", one, two, "--json").json
    assert sheet["totals"] == {"blue": 174, "yellow": 176, "red": 178, "green": 178}
    assert sheet["player_totals"] == {"Ann": 351, "Bo": 355}
    assert "Ann   351 squares left" in cli("score", one, two).out


def hands(*entries):
    return [word for entry in entries for word in ("--hand", entry)]


def test_typed_hands(cli):
    typed = hands("blue=I5,T4,L4", "yellow=i3 l3", "r=", "green=V3")
    (basic,) = cli("score", *typed, "--json").json["games"]
    assert basic["scores"] == {"blue": 13, "yellow": 6, "red": 0, "green": 3}
    assert (basic["finished"], basic["winners"]) == (True, ["red"])
    pairs = cli("score", *typed, "--players", 2, "--json").json
    assert pairs["games"][0]["winners"] == ["yellow", "green"]
    advanced = cli("score", *typed, "--scoring", "advanced", "--json")
    assert (advanced.json["totals"]["red"], "--single-last red" in advanced.err) == (15, True)
    last = cli("score", *typed, "--scoring", "advanced", "--single-last", "red", "--json")
    assert (last.json["totals"]["red"], last.err) == (20, "")


def test_ties_are_shared_and_the_shared_colour_never_wins(cli):
    typed = hands("blue=1", "yellow=1", "red=2", "green=")
    sheet = cli("score", *typed, "--players", 3, "--json").json
    assert sheet["games"][0]["winners"] == ["blue", "yellow"]
    assert list(sheet["player_totals"]) == ["blue", "yellow", "red"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to score"),
        (hands("blue"), "COLOUR=PIECES"),
        (hands("pink=1"), "not a colour"),
        (hands("blue=L"), "L3, L4 or L5"),
        (hands("blue=V3,L3"), "V3 is listed twice"),
        (hands("blue=1", "b=2"), "blue twice"),
        ([*hands("blue=1"), "--players", 2], "red's is not given"),
        ([*hands("blue=1"), "--single-last", "blue"], "only if its hand is empty"),
    ],
)
def test_bad_hands(cli, arguments, message):
    outcome = cli("score", *arguments, "--json")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.json["error"]


@pytest.mark.parametrize("form", ["blksgf", "grid", "line", "json"])
def test_convert_warns_only_when_it_drops_the_history(cli, tmp_path, form):
    out = tmp_path / "à b"
    outcome = cli("convert", record("classic_3-201"), "--move", 40, "--to", form, "--out", out)
    assert load(out) == game("classic_3-201").at(40)
    assert (
        ("history is dropped" in outcome.err) == (not load_game(out).moves) == (form in "grid line")
    )
    assert cli("convert", out, "--to", form).out == out.read_text()


def test_convert_draws_pictures(cli, tmp_path):
    line = position_line(game("classic-101").at(8))
    assert "<svg" in cli("convert", line, "--to", "svg").out
    assert cli("convert", line, "--to", "png", "--out", tmp_path / "p").code == 0
    assert (tmp_path / "p").read_bytes().startswith(b"\x89PNG")


def test_convert_never_overwrites_its_input(cli, tmp_path):
    path = tmp_path / "game"
    path.write_text(template())
    assert cli("convert", path, "--to", "line", "--out", path).code == 2
    with path.open() as redirected:
        command = [*COMMAND, "convert", "-", "--to", "line", "--out", path]
        assert subprocess.run(command, stdin=redirected, capture_output=True).returncode == 2
    assert path.read_text() == template()


def test_what_show_prints_as_json_is_a_source(cli, tmp_path):
    for move in (30, len(game("classic_2-001").moves)):
        (tmp_path / "s").write_text(
            cli("show", record("classic_2-001"), "--move", move, "--json").out
        )
        assert load(tmp_path / "s") == game("classic_2-001").at(move)


def test_slips_are_drawn_on_the_board(cli, tmp_path):
    path = tmp_path / "grid"
    path.write_text(cli("template").out.replace(".", "B", 6))
    outcome = cli("show", path, "--json")
    assert outcome.code == 2
    assert "20 [B][B][B][B][B][B] . " in outcome.err
    assert outcome.err.splitlines()[-1] == f"error: {outcome.json['error']}"
    assert "a20,b20,c20,d20,e20,f20" in outcome.json["error"]


def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    path = tmp_path / "game\x1b[31m"
    outcomes = []
    for text in (HOSTILE, "(;GM[\x1b[2J])", "(;GM[Blokus];1[\x1b[2J])"):
        path.write_text(text)
        outcomes += [cli("convert", path, "--to", form) for form in ("blksgf", "json", "svg")]
        outcomes += [cli("score", path), cli("score", path, path)]
    assert [outcome.code for outcome in outcomes] == [0] * 5 + [2] * 10
    for outcome in outcomes:
        assert (outcome.out + outcome.err).replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_of_any_encoding_works(encoding):
    env = {"PYTHONIOENCODING": encoding, "NO_COLOR": "1"}
    text = "(;GM[Blokus Two-Player]PB[李]PW[Zoë];1[a20])"
    assert (
        "PB[李]"
        in blokus("convert", "-", "--to", "blksgf", stdin=text.encode("utf-16"), env=env).out
    )
    scored = blokus("score", "-", stdin=text, env=env)
    assert (scored.code, "177 squares left" in scored.out) == (0, True)
