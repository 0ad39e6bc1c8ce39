"""The networks while they learn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from blokus.solver.engines.estimate.compiled import Tuning, learned
from blokus.solver.engines.estimate.network import (
    COLOUR_FEATURES,
    LARGEST_WEIGHT,
    LAYERS,
    MOVE_FEATURES,
    Layers,
    weights_of,
)
from blokus.solver.kernel.weights import Weights

from .losses import Batch, gradients
from .optimiser import Soap
from .samples import CANDIDATES, Samples, fields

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
    """Descends on `layers`. `average`, their running mean, is what plays."""

    def __init__(self, layers: Layers) -> None:
        self.layers, self._luck = layers, np.random.default_rng(0)
        self.average = {name: layer.copy() for name, layer in self.layers.items()}
        self._steps = 0
        self._optimisers = {name: Soap(layer.shape) for name, layer in self.layers.items()}

    def weights(self, **facts: Any) -> Weights:
        """The averaged layers, ready to play with or to save."""
        return weights_of(self.average, **facts)

    def fit(self, samples: Sequence[Samples], steps: int, rate: float) -> None:
        """Learn from batches that are drawn at random."""
        for batch in self._batches(samples, steps):
            self._steps += 1
            share = 1 / min(_AVERAGED_STEPS, 1 + self._steps / 10)
            for name, gradient in gradients(self.layers, batch)[0].items():
                layer = self.layers[name]
                self._optimisers[name].step(layer, gradient, rate)
                layer.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT, out=layer)
                self.average[name] += share * (layer - self.average[name])

    def measure(self, samples: Sequence[Samples], batches: int = 30) -> dict[str, float]:
        """How well the averaged layers fit these samples."""
        totals: Counter[str] = Counter()
        for batch in self._batches(samples, batches):
            totals.update(gradients(self.average, batch)[1])
        return {name: total / batches for name, total in totals.items()}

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
            search.describe(*batch)
            return batch

        with ThreadPoolExecutor(1) as pool:
            coming = pool.submit(draw)
            for _ in range(count):
                batch, coming = coming.result(), pool.submit(draw)
                yield batch
