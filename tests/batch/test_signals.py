"""The real command in its own process, killed or interrupted part-way."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from batches import lines_file, rows, wait_for

from blokus.solver import Position, position_line
from support import COMMAND

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and terminals")


@contextmanager
def stuck_batch(folder, **streams):
    """A batch that has written its 20 easy rows, and is at work on the empty board for good."""
    source, out = lines_file(folder, 20), folder / "out.jsonl"
    command = [*COMMAND, "batch", "solve", source, position_line(Position()), "--out", out]
    command += ["--time", "10000", "--jobs", "1", "--memory", "16"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **streams) as process:
        try:
            wait_for(lambda: out.exists() and out.read_bytes().count(b"\n") == 20)
            yield process
        finally:
            process.kill()
    assert len(rows(out)) == 20


def test_a_killed_batch_leaves_its_rows_and_no_worker(tmp_path):
    with stuck_batch(tmp_path, stderr=subprocess.PIPE) as process:
        process.kill()
        # The worker holds the same standard error, so the pipe ends only when it has gone too.
        _, errors = process.communicate(timeout=240)
    assert b"Traceback" not in errors


def test_ctrl_c_prints_the_count_and_exits_130(tmp_path):
    with stuck_batch(tmp_path, stderr=subprocess.PIPE) as process:
        process.send_signal(signal.SIGINT)
        text, errors = process.communicate(timeout=240)
    assert process.returncode == 130
    assert b"20 proved" in text
    assert b"--resume" in text
    assert b"Traceback" not in errors
    assert b"20/21" not in errors


def test_a_terminal_shows_the_rate_and_the_time_left(tmp_path):
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    shown = bytearray()

    def progress():
        with suppress(BlockingIOError):
            shown.extend(os.read(ours, 65536))
        return b"20/21" in shown

    terminal = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with open(ours), open(theirs), stuck_batch(tmp_path, stderr=theirs, env=terminal):  # noqa: PTH123
        wait_for(progress)
    assert b" left (20 proved" in shown
