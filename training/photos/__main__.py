"""Train the photo reader on rendered boards. The folder keeps the pictures for another run."""

import argparse
import io
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from blokus.solver import formats
from blokus.solver.budget import available_cores
from blokus.solver.formats.photo.lattice import Array
from blokus.solver.formats.photo.network import WEIGHTS_VERSION, layers_in

from ..command import carry_out
from .examples import example
from .learning import descend, random_layers

_TO_A_FILE = 250


def examples_in(folder: Path, count: int) -> Iterator[tuple[Array, Array]]:
    """So many pictures with their labels. Those that the folder lacks are rendered into it."""
    with ThreadPoolExecutor(available_cores()) as pool:
        for first in range(0, count, _TO_A_FILE):
            seeds = range(first, min(first + _TO_A_FILE, count))
            file = folder / f"pictures-{seeds.start}-{seeds.stop}.npz"
            if not file.exists():
                images, labels = zip(*pool.map(example, seeds), strict=True)
                np.savez(content := io.BytesIO(), images=images, labels=labels)
                formats.write_file(file, content.getvalue())
                print(f"rendered {seeds.stop:,} pictures", flush=True)
            with np.load(file) as stored:
                yield from zip(stored["images"], stored["labels"], strict=True)


def run(options: argparse.Namespace) -> None:
    """Learn from the pictures, and write the weights."""
    options.folder.mkdir(parents=True, exist_ok=True)
    layers = layers_in(options.start.read_bytes()) if options.start else random_layers()
    losses = descend(layers, list(examples_in(options.folder, options.pictures)), options.steps)
    for first in range(0, options.steps, 500):
        loss = mean(islice(losses, 500))
        small = {name: layer.astype("f2") for name, layer in layers.items()}
        np.savez_compressed(
            options.folder / "weights.npz", version=WEIGHTS_VERSION, allow_pickle=False, **small
        )
        print(f"step {min(first + 500, options.steps):,}: loss {loss:.4f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.photos", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the pictures and the weights")
    parser.add_argument("--pictures", type=int, default=24_000)
    parser.add_argument("--steps", type=int, default=32_000)
    parser.add_argument("--start", type=Path, metavar="WEIGHTS", help="go on from these")
    carry_out(parser, run)


if __name__ == "__main__":
    main()
