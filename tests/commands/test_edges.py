"""Help, repeated options, and standard streams that are full, closed or without a reader."""

import json
import os
import re
import subprocess
import sys

import pytest
from released import surface

from support import COMMAND, record

GAME = str(record("classic_2-004"))
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")


def test_help_has_no_python_types(cli):
    for name in surface.flags():
        shown = cli(*name.split()[1:], "--help").out
        assert "Usage" in shown and not re.findall(r"[<{][\w|\[]+|\.{6}", shown), name


def test_a_repeated_option_is_named(cli):
    done = cli(
        "show", GAME, "--move", 3, "--move=5", "--lift", "a20", "--lift", "t20", "--json", "--json"
    )
    assert done.err.splitlines()[0] == "warning: --move is given 2 times: only the last counts, 5"
    assert "times" not in done.err.partition("\n")[2]
    assert "--kind is given 2 times" in cli("puzzle", "list", "--kind", "fit", "--kind", "fit").err


def test_a_file_that_is_named_for_another_format(cli, tmp_path):
    def convert(name):
        return cli("convert", GAME, "--to", "json", "--out", tmp_path / name).err

    assert "holds the json form, although its name ends in .png" in convert("game.PNG")
    assert convert("game.json") == convert("game.txt") == ""


def shell(arguments, redirection, unbuffered="", **streams):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(
        command, env=os.environ | {"PYTHONUNBUFFERED": unbuffered}, text=True, **streams
    )


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "it is closed")]
)
def test_an_answer_that_cannot_be_written(redirection, cause, unbuffered):
    done = shell(["show", GAME, *["--json"] * (not unbuffered)], redirection, unbuffered)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and line.startswith("error: cannot write") and cause in line


@posix
@pytest.mark.parametrize(("cells", "code"), [("a20", 0), ("k10", 1)])
def test_a_reader_that_has_gone_changes_no_verdict(cells, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(["check", GAME, "--move=0", cells], "", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, "")


@posix
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- 2>&-"])
def test_the_answer_survives_without_standard_error(redirection):
    done = shell(["solve", GAME, "--move=-9", "--move=-3", "--json"], redirection)
    assert done.returncode == 0 and json.loads(done.stdout)["status"] == "proved"
