"""What the batch tests share."""

import json
import time

from blokus.solver import position_line
from support import game


def lines_file(folder, count):
    """A file of this many easy positions."""
    path = folder / "positions.txt"
    positions = (game(f"classic_2-00{1 + n // 3 % 9}").at(-1 - n % 3) for n in range(count))
    path.write_text("".join(f"{position_line(position)}\n" for position in positions))
    return path


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def answers(path):
    """The rows without the one key that may differ from run to run."""
    return [{key: value for key, value in row.items() if key != "seconds"} for row in rows(path)]


def wait_for(condition):
    """The limit only keeps a broken run from hanging the suite."""
    deadline = time.monotonic() + 240
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found
