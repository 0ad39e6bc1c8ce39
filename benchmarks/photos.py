"""How well pictures are read: rendered ones that training never saw, or real ones with their grids.

A real picture's grid is the .txt file beside it, and may be turned.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from blokus.solver import FormatError
from blokus.solver.formats.photo.decoding import as_jpeg, decoded
from blokus.solver.formats.photo.finding import find
from blokus.solver.formats.photo.proofreading import by_colour_alone, proofread
from blokus.solver.formats.photo.reader import check_clear
from training.photos.boards import labels_of, random_position
from training.photos.camera import shoot

FIRST_SEED, GAMES = 1_000_000, range(1000, 1040)
MARKS = {"B": 1, "2": 1, "Y": 2, "R": 3, "1": 3, "G": 4}


def rendered(seed: int, size: int = 1000, side: int = 20, whole: bool = True):
    """A picture file's content, and its labels."""
    luck = np.random.default_rng(FIRST_SEED + seed)
    labels = labels_of(random_position(luck, GAMES))[:side, :side]
    return as_jpeg(shoot(labels, luck, size, whole).image), labels


def grid_beside(picture: Path) -> np.ndarray:
    rows = picture.with_suffix(".txt").read_text().upper().replace(" ", "").split()
    return np.array([[MARKS.get(mark, 0) for mark in row] for row in rows])


def turned_like(labels: np.ndarray, read: np.ndarray) -> np.ndarray:
    return min((np.rot90(labels, n) for n in range(4)), key=lambda each: (each != read).sum())


def cases(options: argparse.Namespace) -> Iterator[tuple[str, bytes, np.ndarray]]:
    for path in options.pictures:
        if path.with_suffix(".txt").exists():
            yield path.name, path.read_bytes(), grid_beside(path)
    for seed in range(0 if options.pictures else options.count):
        yield f"seed {seed}", *rendered(seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, nargs="*", help="default: rendered ones")
    parser.add_argument("--count", type=int, default=200, help="of those")
    options = parser.parse_args()
    tallies = {by_colour_alone: Counter(), proofread: Counter()}
    seconds, refused = [], 0
    for name, data, labels in cases(options):
        started = time.perf_counter()
        try:
            odds = find(decoded(data)).colours
            readings = {method: method(odds) for method in tallies}
            check_clear(readings[proofread].unsure)
        except FormatError as error:
            refused += 1
            print(f"{name}: {error}", flush=True)
            continue
        for method, tally in tallies.items():
            read, unsure = readings[method]
            wrong = turned_like(labels, read) != read
            tally["exact pictures"] += not wrong.any()
            tally["wrong squares"] += wrong.sum()
            tally["of them unmarked"] += (wrong & ~unsure).sum()
            tally["pictures with one unmarked"] += (wrong & ~unsure).any()
            tally["pictures with at most five unsure"] += unsure.sum() <= 5
        seconds.append(time.perf_counter() - started)
        if wrong.any():
            print(f"{name}: {wrong.sum()} wrong, {(wrong & ~unsure).sum()} unmarked", flush=True)
    print(f"{len(seconds)} read and {refused} refused; ", end="")
    print(f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    for method, tally in tallies.items():
        print(f"{method.__name__}: " + ", ".join(f"{name} {n}" for name, n in tally.items()))


if __name__ == "__main__":
    main()
