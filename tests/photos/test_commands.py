"""A picture as the source of a command."""

import json

import pytest
from photo import POSITION, jpeg, smudged_jpeg

from blokus.solver import formats
from support import record

pytestmark = pytest.mark.slow


@pytest.fixture
def smudged(tmp_path):
    data, cell = smudged_jpeg()
    (tmp_path / "board.jpg").write_bytes(data)
    return tmp_path / "board.jpg", cell


@pytest.mark.parametrize(
    "command", ["show", "solve", "advise", "blocked", "moves", "score", "regions", "maximize --all"]
)
def test_every_json_answer_names_the_unsure_squares(cli, smudged, command):
    path, cell = smudged
    done = cli(*command.split(), path, "--json", *["--colour", "red"] * (command == "moves"))
    assert (done.code, done.json["unsure"]) == (0, [cell])
    assert "Read from a picture" in done.err


def test_the_text_and_the_picture_show_the_reading(cli, smudged, tmp_path):
    path, cell = smudged
    done = cli("blocked", path, "--colour", "green", "--picture", tmp_path / "answer.svg")
    reading = done.out.partition("Green is blocked")[0]
    assert reading.startswith("Read from a picture") and f"Unsure: {cell}." in " ".join(
        reading.split()
    )
    assert reading.count("?") == 1 and "squares left" in reading
    drawn = (tmp_path / "answer.svg").read_text()
    assert "Read from a picture" in drawn and drawn.count(">?<") == 1
    assert "unsure" not in cli("show", record("classic-101"), "--json").json


def test_convert_keeps_its_output_clean(cli, tmp_path):
    (tmp_path / "board").write_bytes(jpeg())
    done = cli("convert", tmp_path / "board", "--to", "line")
    assert formats.parse_line(done.out).placed == POSITION.placed
    assert "No square is unsure" in " ".join(done.err.split())


def test_a_batch_reads_a_folder_of_photos(cli, smudged, tmp_path):
    out = tmp_path / "rows.jsonl"
    assert (
        cli("batch", "blocked", tmp_path, "--engine", "search", "--jobs", 1, "--out", out).code == 0
    )
    assert json.loads(out.read_text())["unsure"] == [smudged[1]]
