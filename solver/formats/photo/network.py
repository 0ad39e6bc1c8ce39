"""A small convolutional network that gives each square's odds of each colour.

It sees a straightened picture, and says of each square that it is empty, blue, yellow, red, green,
off the board, or hidden by something. It learns from rendered boards alone: see `training/photos`.
"""

import io
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from itertools import product
from math import isqrt
from zipfile import BadZipFile

import cv2
import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.lib.stride_tricks import sliding_window_view

from ..errors import FormatError
from .lattice import Array, shift

PIXELS, SQUARES = 8, 26
OFF_BOARD, HIDDEN, LABELS = 5, 6, 7
WEIGHTS_VERSION = 3
SPACINGS = (1, 2, 4, 1)
"""In each round a square looks at eight others this far off, and then at the whole picture."""

Layers = Mapping[str, Array]
"""Each has a row for each input, and then its biases."""


@cache
def bundled() -> Layers:
    """The weights that ship with the package."""
    return layers_in(files(__package__).joinpath("weights.npz").read_bytes())


def layers_in(content: bytes) -> dict[str, Array]:
    """The layers in a file of weights."""
    with suppress(BadZipFile, KeyError, ValueError), NpzFile(io.BytesIO(content)) as stored:
        if stored["version"] == WEIGHTS_VERSION:
            return {name: stored[name].astype("f4") for name in stored if name != "version"}
    raise FormatError(f"this is not a whole file of photo weights, of version {WEIGHTS_VERSION}")


def straightened(image: Array, lattice: Array, squares: int, pixels: int) -> Array:
    """So many squares round the lattice's origin, from above. What the picture lacks is black."""
    fine = 2 * pixels if pixels > PIXELS else 3 * pixels
    onto = shift(-0.5, -0.5) @ np.diag([fine, fine, 1]) @ shift(squares / 2, squares / 2) @ lattice
    large = cv2.warpPerspective(image, onto, (squares * fine,) * 2)
    return cv2.resize(large, (squares * pixels,) * 2, interpolation=cv2.INTER_AREA)


def patches(straight: Array) -> Array:
    """For each square, the light, hue and fine detail of its pixels and of those next to it."""
    red, green, blue = cv2.split(straight.astype("f4") / 255)
    light = (red + green + blue) / 3
    scale = 1 / (light + 0.15)
    hues = (red - green) * scale, ((red + green) / 2 - blue) * scale
    detail = np.tanh(8 * (light - cv2.blur(light, (5, 5))) * scale)
    planes = cv2.merge([2 * light - 1, *hues, np.sqrt(cv2.magnitude(*hues)) - 0.5, detail])
    padded = np.pad(planes, ((1, 1), (1, 1), (0, 0)))
    windows = sliding_window_view(padded, (PIXELS + 2, PIXELS + 2, 5))[::PIXELS, ::PIXELS]
    return windows.reshape(len(windows) ** 2, -1)


def around(values: Array, spacing: int) -> Array:
    """Each square's values, with those of the eight squares at this spacing from it."""
    size, span = isqrt(len(values)), 2 * spacing + 1
    padded = np.zeros((size + span - 1, size + span - 1, values.shape[1]), values.dtype)
    padded[spacing:-spacing, spacing:-spacing] = values.reshape(size, size, -1)
    windows = sliding_window_view(padded, (span, span, values.shape[1]))
    return windows[..., ::spacing, ::spacing, :].reshape(len(values), -1)


def shares(keys: Array) -> tuple[Array, Array]:
    """How much each square adds to each of a few samples, and how much it is shown of each."""
    adds, shown = np.split(keys.T.copy(), 2)
    # Products of smaller shares would be denormal numbers, which are slow.
    adds, shown = (np.maximum(each, -25) for each in (_normalised(adds), _normalised(shown, 0)))
    return np.exp(adds), np.exp(shown)


def beside_samples(values: Array, keys: Array) -> Array:
    """Each square's values, with those of its kind of square and of the first sample. A tint may
    be a piece in one picture and a hint in another: only the rest of the picture tells."""
    adds, shown = shares(keys)
    samples = adds @ values
    return np.hstack([values, shown.T @ samples, np.broadcast_to(samples[0], values.shape)])


def forward(layers: Layers, straight: Array) -> dict[str, tuple[Array, Array]]:
    """Each layer's input and output, with a row for each square. That of `out` is the logits."""
    passed: dict[str, tuple[Array, Array]] = {}

    def linear(name: str, inputs: Array) -> Array:
        sums: Array = inputs @ layers[name][:-1]
        sums += layers[name][-1]
        passed[name] = inputs, sums
        return sums

    def rectified(name: str, inputs: Array) -> Array:
        sums = linear(name, inputs)
        return np.asarray(np.maximum(sums, 0, out=sums))

    state = linear("own", rectified("patch", patches(straight)))
    for n, spacing in enumerate(SPACINGS):
        state = state + linear(f"near {n}", around(rectified(f"tell {n}", state), spacing))
        both = beside_samples(state, linear(f"keys {n}", state))
        state = state + linear(f"far {n}", rectified(f"compare {n}", both))
    linear("out", rectified("mix", state))
    return passed


def log_odds(layers: Layers, straight: Array) -> Array:
    """The logarithm of each square's chance of each label."""
    size = len(straight) // PIXELS
    return _normalised(forward(layers, straight)["out"][1]).reshape(size, size, LABELS)


def steady_log_odds(layers: Layers, straight: Array) -> Array:
    """The same, as a mean over the picture's eight turns and flips, whose errors differ."""
    looks = [
        np.rot90(log_odds(layers, np.rot90(straight[::flip], turns).copy()), -turns)[::flip]
        for flip, turns in product((1, -1), range(4))
    ]
    return _normalised(np.mean(looks, axis=0))


def _normalised(logits: Array, axis: int = -1) -> Array:
    logits = logits - logits.max(axis, keepdims=True)
    return np.asarray(logits - np.log(np.exp(logits).sum(axis, keepdims=True)))
