"""The networks while they learn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from blokus.solver.engines.estimate.compiled import Tuning, learned
from blokus.solver.engines.estimate.network import COLOUR_FEATURES, MOVE_FEATURES, Layers
from blokus.solver.engines.estimate.weights import LAYERS, Weights

from .losses import Batch, gradients
from .optimiser import Soap
from .samples import CANDIDATES, Samples

BATCH, _WITH_MOVES = 1024, 192
_AVERAGED_STEPS = 200


class Learner:
    """Descends on `layers`. `average`, their running mean, is what plays."""

    def __init__(self, widths: tuple[int, int, int], seed: int) -> None:
        colour, joint, last = widths
        inputs = COLOUR_FEATURES, 4 * colour, joint, last, MOVE_FEATURES, last, 0
        self._luck = np.random.default_rng(seed)
        self.layers: Layers = {}
        for name, rows, width in zip(LAYERS, inputs, (*widths, 32, 32, 32, 32), strict=True):
            scale = 0.01 if name in ("out", "choice") else rows**-0.5
            self.layers[name] = self._luck.normal(0, scale, (rows + 1, width)).astype("f4")
        self.average = {name: layer.copy() for name, layer in self.layers.items()}
        self._optimisers = {name: Soap(layer.shape) for name, layer in self.layers.items()}

    def weights(self, **facts: Any) -> Weights:
        """The averaged layers, ready to play with or to save."""
        layers = (self.average[name] for name in LAYERS)
        return Weights(tuple((x.astype("<f4").tobytes(), x.shape[1]) for x in layers), facts)

    def fit(self, samples: Sequence[Samples], steps: int, rate: float) -> None:
        """Learn from batches that are drawn at random."""
        for batch in self._batches(samples, steps):
            for name, gradient in gradients(self.layers, batch)[0].items():
                self._optimisers[name].step(self.layers[name], gradient, rate)
                self.average[name] += (self.layers[name] - self.average[name]) / _AVERAGED_STEPS

    def measure(self, samples: Sequence[Samples], batches: int = 30) -> dict[str, float]:
        """How well the averaged layers fit these samples."""
        totals: Counter[str] = Counter()
        for batch in self._batches(samples, batches):
            totals.update(gradients(self.average, batch)[1])
        return {name: total / batches for name, total in totals.items()}

    def _batches(self, samples: Sequence[Samples], count: int) -> Iterator[Batch]:
        """Each is described on a second thread, while the one before it is used."""
        search = learned(self.weights(), Tuning())
        sizes = np.array([len(part) for part in samples])

        def draw() -> Batch:
            counts = self._luck.multinomial(BATCH, sizes / sizes.sum())
            parts = zip(samples, counts, strict=True)
            drawn = [part[self._luck.integers(len(part), size=count)] for part, count in parts]
            batch = Batch(
                self._luck.permutation(np.concatenate(drawn)),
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
