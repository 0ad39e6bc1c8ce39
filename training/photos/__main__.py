"""Train the photo reader on rendered boards. The folder keeps the pictures for another run."""

import argparse
import os
from itertools import islice
from pathlib import Path
from statistics import mean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from blokus.solver.formats.photo.network import WEIGHTS_VERSION, layers_in

from .examples import example
from .learning import descend, random_layers

_TO_A_FILE = 250


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.photos", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the pictures and the weights")
    parser.add_argument("--pictures", type=int, default=4000)
    parser.add_argument("--steps", type=int, default=14_000)
    parser.add_argument("--start", type=Path, metavar="WEIGHTS", help="go on from these")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    layers = layers_in(options.start.read_bytes()) if options.start else random_layers()
    examples = []
    for first in range(0, options.pictures, _TO_A_FILE):
        seeds = range(first, min(first + _TO_A_FILE, options.pictures))
        file = options.folder / f"pictures-{seeds.start}-{seeds.stop}.npz"
        if not file.exists():
            images, labels = zip(*map(example, seeds), strict=True)
            np.savez(options.folder / "draft.npz", images=images, labels=labels)
            (options.folder / "draft.npz").replace(file)
            print(f"rendered {seeds.stop:,} pictures", flush=True)
        with np.load(file) as stored:
            examples += list(zip(stored["images"], stored["labels"], strict=True))
    losses = descend(layers, examples, options.steps)
    for first in range(0, options.steps, 500):
        loss = mean(islice(losses, 500))
        small = {name: layer.astype("f2") for name, layer in layers.items()}
        np.savez_compressed(
            options.folder / "weights.npz", version=WEIGHTS_VERSION, allow_pickle=False, **small
        )
        print(f"step {min(first + 500, options.steps):,}: loss {loss:.4f}", flush=True)


if __name__ == "__main__":
    main()
