"""The networks while they learn."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import Any

import numpy as np

from blokus.solver.engines.estimate.compiled import Tuning, learned
from blokus.solver.engines.estimate.network import COLOUR_FEATURES, MOVE_FEATURES, Layers
from blokus.solver.kernel.weights import Weights

from .descent import Descent
from .losses import Batch, Evaluation, loss_of
from .samples import CANDIDATES, Samples, fields
from .weights import LARGEST_WEIGHT, weights_of

LAYERS = "colour", "joint", "last", "out", "move", "context", "choice"
BATCH, _WITH_MOVES = 1024, 160
_AVERAGED_STEPS = 400


def random_layers(colour: int = 160, joint: int = 256, last: int = 64) -> Layers:
    """Networks of these widths that know nothing."""
    inputs = COLOUR_FEATURES, 4 * colour, joint, last, MOVE_FEATURES, last, 0
    luck, layers = np.random.default_rng(0), {}
    for name, rows, width in zip(LAYERS, inputs, (colour, joint, last, *[32] * 4), strict=True):
        scale = 0.01 if name in ("out", "choice") else rows**-0.5
        layers[name] = luck.normal(0, scale, (rows + 1, width)).astype("f4")
    return layers


class Learner:
    """Descends on `network`. `average`, its running mean, is what plays."""

    def __init__(self, layers: Layers) -> None:
        self.network, self.average = Evaluation(layers), Evaluation(layers).requires_grad_(False)
        self._descent = Descent(self.network, LARGEST_WEIGHT)
        self._luck = np.random.default_rng(0)

    def weights(self, **facts: Any) -> Weights:
        """The averaged layers, ready to play with or to save."""
        return weights_of(self.average.arrays(), **facts)

    def fit(self, samples: Sequence[Samples], steps: int, rate: float) -> None:
        """Learn from batches that are drawn at random."""
        for batch in self._batches(samples, steps):
            self._descent.step(loss_of(self.network, batch)[0], rate)
            share = 1 / min(_AVERAGED_STEPS, 1 + self._descent.steps / 10)
            for name, mean in self.average.layers.items():
                mean.lerp_(self.network.layers[name].detach(), share)

    def measure(self, samples: Sequence[Samples], batches: int = 30) -> dict[str, float]:
        """How well the averaged layers fit these samples."""
        figures = [loss_of(self.average, batch)[1] for batch in self._batches(samples, batches)]
        return {name: fmean(each[name].item() for each in figures) for name in figures[0]}

    def _batches(self, samples: Sequence[Samples], count: int) -> Iterator[Batch]:
        """Each is described on a second thread, while the one before it is used. The samples with
        a wide choice of moves come first, for the policy."""
        search = learned(self.weights(), Tuning())
        sizes = np.array([len(part) for part in samples])

        def draw() -> Batch:
            counts = self._luck.multinomial(BATCH, sizes / sizes.sum())
            parts = zip(samples, counts, strict=True)
            drawn = [part[self._luck.integers(len(part), size=count)] for part, count in parts]
            mixed = self._luck.permutation(np.concatenate(drawn))
            batch = Batch(
                mixed[np.argsort(fields(mixed)["wide"] == 0, kind="stable")],
                np.empty((BATCH, 4, COLOUR_FEATURES), "f4"),
                np.empty((_WITH_MOVES, CANDIDATES, MOVE_FEATURES), "f4"),
            )
            search.describe(*batch, np.empty(0, "u2"))
            return batch

        with ThreadPoolExecutor(1) as pool:
            coming = pool.submit(draw)
            for _ in range(count):
                batch, coming = coming.result(), pool.submit(draw)
                yield batch
