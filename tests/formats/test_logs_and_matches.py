"""Logs of GTP commands, and files that hold several games."""

import pytest

from blokus.solver import BlokusError, load_records, parse_record
from blokus.solver.formats import to_blksgf
from support import game, record

NAMES = ["classic_2-001", "classic_2-002", "classic-101"]
GAME = game(NAMES[0])
MOVES = [(move.colour.number + 1, ",".join(move.cells)) for move in GAME.moves]
LOGS = {
    "bare": "play {0} {1}\n",
    "with responses": "7 play {0} {1}  # mine\n=7\n\n",
    "genmove": "genmove {0}\n= {1}\n\n",
    "a failed move": "play {0} a1\n? illegal move\n\nplay {0} {1}\n=\n\n",
    "undo": "play {0} k10\nundo\nplay {0} {1}\n",
    "twogtp": "B >> genmove {0}\nB << = {1}\nB << \nW >> play {0} {1}\nW << =\nW << \n",
}


@pytest.mark.parametrize("form", LOGS)
def test_a_log_is_its_game(form):
    text = "set_game Blokus Two-Player\n" + "".join(LOGS[form].format(*move) for move in MOVES)
    source = parse_record(text + "final_score\nquit\n")
    assert (source.format, source.game, source.warnings) == ("gtp", GAME, ())
    assert parse_record(f"play 1 a20\nclear_board\n{text}", game=2).game == GAME


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("play 1 a20\ngenmove 2\nplay 3 t1", "line 2: the log does not show the move"),
        ("loadsgf x.blksgf\nplay 1 a20", "line 1: the log does not show what loadsgf did"),
        ("play 1 a20\nplay 7 t20", "line 2: '7' is not a colour"),
        ("play 1 a20\nplay 2 k10", "move 2: .* must cover a free start corner"),
        ("play b e10", "Duo"),
        ("set_game Blokus Trigon\nplay 1 r12", "Trigon"),
    ],
)
def test_a_log_that_does_not_tell_the_game_is_refused(text, message):
    with pytest.raises(BlokusError, match=message):
        parse_record(text)


@pytest.fixture
def match(tmp_path):
    path = tmp_path / "match.blksgf"
    path.write_text("".join(record(name).read_text() for name in NAMES))
    return path


def test_each_game_of_a_file(match, cli):
    assert [each.game for each in load_records(match)] == list(map(game, NAMES))
    assert "the first of 3 is read (--game chooses)" in cli("show", match).err
    third = cli("show", match, "--game", 3, "--json")
    assert (third.json, third.err) == (cli("show", record(NAMES[2]), "--json").json, "")
    assert "it holds games 1 to 3" in cli("show", match, "--game", 4).err
    assert "it holds only game 1" in cli("show", third.json["position"], "--game", 2).err
    assert cli("score", match, "--json").json == cli("score", *map(record, NAMES), "--json").json
    assert len(cli("score", match, "--game", 2, "--json").json["games"]) == 1


@pytest.mark.parametrize("fault", ["(;GM[Blokus];1[a20]\n", "(;GM[Blokus];1[a20]\n?)\n"])
def test_a_broken_game_is_named_and_spoils_no_other(match, fault):
    first = record(NAMES[0]).read_text()
    match.write_text(first + fault + first)
    with pytest.raises(BlokusError, match=r"game 2: line (\d+)") as caught:
        load_records(match)
    assert int(str(caught.value).split("line ")[1].split(":")[0]) > first.count("\n")
    assert load_records(match, game=1)[0].game == load_records(match, game=3)[0].game == GAME


def test_names_are_written_where_pentobi_reads_them():
    four = "(;GM[Blokus]P1[Ann]P2[Bo]P3[Ann]P4[Di];1[a20])"
    assert "PB[Ann]PW[Bo and Di]" in to_blksgf(parse_record(four, players=2))
    assert "PB[" not in to_blksgf(parse_record(four))
    two = "(;GM[Blokus Two-Player]PB[Ann]PW[Bo];1[a20])"
    assert "P1[Ann]P3[Ann]P2[Bo]P4[Bo]" in to_blksgf(parse_record(two, players=4))
