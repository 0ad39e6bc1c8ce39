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
from zipfile import BadZipFile

import cv2
import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.lib.stride_tricks import sliding_window_view

from ..errors import FormatError
from .lattice import Array, shift

PIXELS, SQUARES = 8, 26
OFF_BOARD, HIDDEN, LABELS = 5, 6, 7
WEIGHTS_VERSION = 2
SPACINGS = {"near": 1, "middle": 2, "far": 4}
"""The layers that look at eight other squares, and how far off those are."""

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
    planes = np.stack([2 * light - 1, *hues, np.sqrt(np.hypot(*hues)) - 0.5, detail], axis=-1)
    padded = np.pad(planes, ((1, 1), (1, 1), (0, 0)))
    windows = sliding_window_view(padded, (PIXELS + 2, PIXELS + 2, 5))[::PIXELS, ::PIXELS]
    size = len(windows)
    middles = planes[..., :3].reshape(size, PIXELS, size, PIXELS, 3)[:, 1:-1, :, 1:-1]
    return np.concatenate([windows.reshape(size, size, -1), _odd(middles.mean(axis=(1, 3)))], 2)


def _odd(squares: Array) -> Array:
    """How each square differs from the vivid ones of its hue, and from the pale ones near it."""
    light, hue = (squares[..., :1] + 1.3) / 2, squares[..., 1:]
    strength = np.linalg.norm(hue, axis=2, keepdims=True) + 0.01
    inner = np.s_[4:-4, 4:-4]
    way, own = hue / strength, np.concatenate([strength, light], 2)
    alike = np.exp(12 * (way @ way[inner].reshape(-1, 2).T - 1)) * strength[inner].ravel() ** 3
    vivid = alike @ own[inner].reshape(-1, 2) / (alike.sum(axis=2, keepdims=True) + 1e-9)
    pale, both = np.exp(-8 * strength) * light**4, np.concatenate([light, hue], 2)
    near = cv2.GaussianBlur(np.concatenate([pale, pale * both], 2), (0, 0), 2)
    usual = near[..., 1:] / (near[..., :1] + 1e-12)
    differences = [
        own / (vivid + 0.01) - 1,
        light / (usual[..., :1] + 0.01) - 1,
        3 * (hue - usual[..., 1:]),
    ]
    return np.asarray(6 * np.tanh(np.concatenate(differences, 2)))


def around(values: Array, spacing: int) -> Array:
    """Each square's values, with those of the eight squares at this spacing from it."""
    size, padded = len(values), np.pad(values, ((spacing,) * 2, (spacing,) * 2, (0, 0)))
    starts = (0, spacing, 2 * spacing)
    return np.concatenate([padded[y : y + size, x : x + size] for y in starts for x in starts], 2)


def forward(layers: Layers, straight: Array) -> dict[str, tuple[Array, Array]]:
    """Each layer's input and output. That of `out` is the logits."""
    passed: dict[str, tuple[Array, Array]] = {}

    def through(name: str, inputs: Array) -> Array:
        sums = inputs.reshape(-1, inputs.shape[-1]) @ layers[name][:-1] + layers[name][-1]
        sums = sums.reshape(*inputs.shape[:-1], -1)
        passed[name] = inputs, sums if name == "out" else np.maximum(sums, 0)
        return passed[name][1]

    own = state = through("own", through("patch", patches(straight)))
    for name, spacing in SPACINGS.items():
        state = state + through(name, around(state, spacing))
    # What the middle of the picture is like says what an empty square looks like here.
    middle = slice(len(state) // 2 - 7, len(state) // 2 + 7)
    whole = np.broadcast_to(state[middle, middle].mean(axis=(0, 1)), state.shape)
    through("out", through("mix", np.concatenate([own, state, whole], 2)))
    return passed


def log_odds(layers: Layers, straight: Array) -> Array:
    """The logarithm of each square's chance of each label."""
    return _normalised(forward(layers, straight)["out"][1])


def steady_log_odds(layers: Layers, straight: Array) -> Array:
    """The same, as a mean over the picture's eight turns and flips, whose errors differ."""
    looks = [
        np.rot90(log_odds(layers, np.rot90(straight[::flip], turns).copy()), -turns)[::flip]
        for flip, turns in product((1, -1), range(4))
    ]
    return _normalised(np.mean(looks, axis=0))


def _normalised(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=2, keepdims=True))
