"""The gradients of the photo network, and its descent."""

from collections.abc import Iterator, Sequence

import numpy as np

from blokus.solver.engines.estimate.network import softmax
from blokus.solver.formats.photo import network
from blokus.solver.formats.photo.lattice import Array
from blokus.solver.formats.photo.network import HIDDEN, LABELS, OFF_BOARD, PIXELS, SPACINGS, Layers

from ..optimiser import Soap
from .examples import varied

_BATCH, _RATE = 4, 3e-3
_ALLOWED = np.vstack([np.eye(LABELS), np.arange(LABELS) < OFF_BOARD]).astype("f4")
"""For each label, the answers that are right."""
_HIDDEN_WORTH = 4
"""Hidden squares are few, and one that is missed is a wrong square with no mark."""


def random_layers(patch: int = 64, width: int = 40) -> dict[str, Array]:
    """A network that knows nothing."""
    shapes = {"patch": (5 * (PIXELS + 2) ** 2 + 5, patch), "own": (patch, width)}
    shapes |= dict.fromkeys(SPACINGS, (9 * width, width)) | {
        "mix": (3 * width, patch),
        "out": (patch, LABELS),
    }
    luck = np.random.default_rng(0)
    return {
        name: luck.normal(0, rows**-0.5, (rows + 1, columns)).astype("f4")
        for name, (rows, columns) in shapes.items()
    }


def gradients(layers: Layers, image: Array, labels: Array) -> tuple[dict[str, Array], float]:
    """The gradient of the weighted cross-entropy for each layer, and that loss."""
    passed, found = network.forward(layers, image), {}

    def back(name: str, slope: Array) -> Array:
        inputs, outputs = passed[name]
        flat = (slope if name == "out" else slope * (outputs > 0)).reshape(labels.size, -1)
        found[name] = np.vstack([inputs.reshape(labels.size, -1).T @ flat, flat.sum(axis=0)])
        return slope if name == "patch" else (flat @ layers[name][:-1].T).reshape(inputs.shape)

    chances = softmax(passed["out"][1])
    right = (chances + 1e-20) * _ALLOWED[labels]
    worth = np.where(labels == HIDDEN, _HIDDEN_WORTH, 1).astype("f4") / labels.size
    slope = (chances - right / right.sum(axis=2, keepdims=True)) * worth[..., None]
    own, state, whole = np.split(back("mix", back("out", slope)), 3, axis=2)
    middle = slice(len(state) // 2 - 7, len(state) // 2 + 7)
    state[middle, middle] += whole.sum(axis=(0, 1)) / 14**2
    for name, spacing in reversed(SPACINGS.items()):
        state = state + _gathered(back(name, state), spacing)
    back("patch", back("own", own + state))
    return found, float(-(worth * np.log(right.sum(axis=2))).sum())


def descend(
    layers: dict[str, Array], examples: Sequence[tuple[Array, Array]], steps: int
) -> Iterator[float]:
    """Improve the layers in place, and give each step's loss. The rate falls to nought."""
    luck = np.random.default_rng(0)
    optimisers = {name: Soap(layer.shape) for name, layer in layers.items()}
    for step in range(steps):
        chosen = (examples[int(n)] for n in luck.integers(len(examples), size=_BATCH))
        drawn = (varied(image, labels, luck) for image, labels in chosen)
        slopes, losses = zip(*(gradients(layers, *each) for each in drawn), strict=True)
        for name, layer in layers.items():
            slope = np.mean([each[name] for each in slopes], axis=0)
            optimisers[name].step(layer, slope, _RATE * min(1.5 * (1 - step / steps), 1))
        yield float(np.mean(losses))


def _gathered(slope: Array, spacing: int) -> Array:
    """The transpose of `network.around`."""
    size, starts = len(slope), (0, spacing, 2 * spacing)
    total = np.zeros((size + 2 * spacing, size + 2 * spacing, slope.shape[2] // 9), slope.dtype)
    places = [(y, x) for y in starts for x in starts]
    for (y, x), part in zip(places, np.split(slope, 9, axis=2), strict=True):
        total[y : y + size, x : x + size] += part
    return total[spacing:-spacing, spacing:-spacing]
