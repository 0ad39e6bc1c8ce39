"""The gradients of the photo network, and its descent."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import isqrt

import numpy as np

from blokus.solver.budget import available_cores
from blokus.solver.engines.estimate.network import softmax
from blokus.solver.formats.photo import network
from blokus.solver.formats.photo.lattice import Array
from blokus.solver.formats.photo.network import HIDDEN, LABELS, OFF_BOARD, PIXELS, SPACINGS, Layers

from ..optimiser import Soap
from .examples import varied

_BATCH, _RATE, _SAMPLES = 8, 7e-4, 8
_ALLOWED = np.vstack([np.eye(LABELS), np.arange(LABELS) < OFF_BOARD]).astype("f4")
"""For each label, the answers that are right."""
_HIDDEN_WORTH = 4
"""Hidden squares are few, and one that is missed is a wrong square with no mark."""


def random_layers(width: int = 96) -> dict[str, Array]:
    """A network that knows nothing."""
    third, luck = width // 3, np.random.default_rng(0)
    shapes = {"patch": (5 * (PIXELS + 2) ** 2, 4 * third), "own": (4 * third, width)}
    for n in range(len(SPACINGS)):
        shapes |= {f"tell {n}": (width, third), f"near {n}": (9 * third, width)}
        shapes |= {f"keys {n}": (width, 2 * _SAMPLES), f"compare {n}": (3 * width, 2 * third)}
        shapes |= {f"far {n}": (2 * third, width)}
    shapes |= {"mix": (width, width), "out": (width, LABELS)}
    return {
        name: luck.normal(0, (2 * rows) ** -0.5, (rows + 1, columns)).astype("f4")
        for name, (rows, columns) in shapes.items()
    }


def gradients(layers: Layers, image: Array, labels: Array) -> tuple[dict[str, Array], float]:
    """The gradient of the weighted cross-entropy for each layer, and that loss."""
    passed, found, labels = network.forward(layers, image), {}, labels.ravel()

    def linear(name: str, slope: Array) -> Array:
        found[name] = np.vstack([passed[name][0].T @ slope, slope.sum(axis=0)])
        return slope if name == "patch" else slope @ layers[name][:-1].T

    def rectified(name: str, slope: Array) -> Array:
        return linear(name, slope * (passed[name][1] > 0))

    chances = softmax(passed["out"][1]) + 1e-12
    right = chances * _ALLOWED[labels]
    worth = np.where(labels == HIDDEN, _HIDDEN_WORTH, 1).astype("f4") / labels.size
    slope = (chances - right / right.sum(axis=1, keepdims=True)) * worth[:, None]
    slope = rectified("mix", linear("out", slope))
    for n, spacing in reversed(list(enumerate(SPACINGS))):
        both = rectified(f"compare {n}", linear(f"far {n}", slope))
        of_values, of_keys = _through_samples(both, *passed[f"keys {n}"])
        slope += of_values + linear(f"keys {n}", of_keys)
        slope += rectified(f"tell {n}", _through_around(linear(f"near {n}", slope), spacing))
    rectified("patch", linear("own", slope))
    return found, float(-(worth * np.log(right.sum(axis=1))).sum())


def descend(
    layers: dict[str, Array], examples: Sequence[tuple[Array, Array]], steps: int
) -> Iterator[float]:
    """Improve the layers in place, and give each step's loss. The rate falls to nought."""
    luck = np.random.default_rng(0)
    optimisers = {name: Soap(layer.shape) for name, layer in layers.items()}

    def lesson(own: np.random.Generator) -> tuple[dict[str, Array], float]:
        return gradients(layers, *varied(*examples[int(own.integers(len(examples)))], own))

    def move(name: str) -> None:
        optimisers[name].step(layers[name], np.mean([each[name] for each in slopes], axis=0), rate)

    with ThreadPoolExecutor(available_cores()) as pool:
        for step in range(steps):
            slopes, losses = zip(*pool.map(lesson, luck.spawn(_BATCH)), strict=True)
            rate = _RATE * (1 - step / steps)
            list(pool.map(move, layers))
            yield float(np.mean(losses))


def _through_around(slope: Array, spacing: int) -> Array:
    """The slope of what went into `network.around`."""
    size, starts = isqrt(len(slope)), (0, spacing, 2 * spacing)
    parts = np.split(slope.reshape(size, size, -1), 9, axis=2)
    total = np.zeros((size + 2 * spacing, size + 2 * spacing, parts[0].shape[2]), slope.dtype)
    for (y, x), part in zip([(y, x) for y in starts for x in starts], parts, strict=True):
        total[y : y + size, x : x + size] += part
    return total[spacing:-spacing, spacing:-spacing].reshape(len(slope), -1)


def _through_samples(slope: Array, values: Array, keys: Array) -> tuple[Array, Array]:
    """The slopes of the values and the keys that went into `network.beside_samples`."""
    own, alike, first = np.split(slope, 3, axis=1)
    adds, shown = network.shares(keys)
    of_samples = shown @ alike
    of_samples[0] += first.sum(axis=0)
    of_adds, of_shown = adds * (of_samples @ values.T), shown * (adds @ values @ alike.T)
    of_adds -= adds * of_adds.sum(axis=1, keepdims=True)
    of_shown -= shown * of_shown.sum(axis=0)
    return own + adds.T @ of_samples, np.vstack([of_adds, of_shown]).T
