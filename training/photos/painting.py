"""Colours, noise and layers, for a canvas that lies in the plane of the board.

A canvas has four planes from 0 to 1: red, green and blue, each multiplied by the fourth, alpha.
"""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from blokus.solver.formats.photo.lattice import Array

PIXELS, MARGIN = 16, 6
"""Pixels to a square, and squares of table on each side."""

_DOWN, _ACROSS = (np.indices((PIXELS, PIXELS), "f4") + 0.5) / PIXELS - 0.5
RING = np.maximum(np.abs(_DOWN), np.abs(_ACROSS))
"""Within one square: how far each pixel is from its middle."""


def tint(luck: Generator, *ranges: tuple[float, float]) -> Array:
    """A colour with its hue, saturation and value in these ranges."""
    hue, saturation, value = (luck.uniform(*each) for each in ranges)
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value), "f4")


def clouds(luck: Generator, shape: tuple[int, ...], across: int, down: int = 0) -> Array:
    """Smooth noise, with this many bumps across and down."""
    coarse = luck.standard_normal((down or across, across), "f4")
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def band(radius: float, width: float, distance: Array = RING) -> Array:
    """Within one square: a ring at this distance from its middle."""
    return np.asarray(np.clip((width - np.abs(distance - radius)) * PIXELS + 0.5, 0, 1), "f4")


def bevel(luck: Generator, inner: float) -> Array:
    """Within one square: the light on four slopes round a flat middle."""
    down, across = luck.normal(0, 1, 2)
    sides = np.where(np.abs(_DOWN) == RING, down * np.sign(_DOWN), across * np.sign(_ACROSS))
    return np.asarray(sides * (inner < RING), "f4")


def ramp(luck: Generator) -> Array:
    """Within one square: a slope in some direction."""
    return np.asarray(2 * (luck.normal() * _DOWN + luck.normal() * _ACROSS))


def spot(luck: Generator, radius: float) -> Array:
    """Within one square: a smaller square, or a disc."""
    return band(0, radius, RING if luck.random() < 0.6 else np.hypot(_DOWN, _ACROSS))


def tiled(pattern: Array, canvas: Array) -> Array:
    """One square's pattern on every square."""
    return np.tile(pattern.astype("f4"), (canvas.shape[-1] // PIXELS,) * 2)


def spread(by_square: Array) -> Array:
    """Each square's value on all its pixels."""
    return by_square.astype("f4").repeat(PIXELS, -1).repeat(PIXELS, -2)


def moved(layer: Array, squares: Array) -> Array:
    """A layer, so many squares across and down."""
    return np.roll(layer, tuple(np.rint(squares[::-1] * PIXELS).astype(int)), (-2, -1))


def paint(canvas: Array, cover: Array, colour: Array | float) -> None:
    """Lay a grey, a colour or three planes of colour over the canvas."""
    inks = [colour] * 3 if isinstance(colour, float | int) else list(colour)
    for plane, ink in zip(canvas, [*inks, 1], strict=True):
        change = ink - plane
        change *= cover
        plane += change


def scattered(luck: Generator, count: int, pieces: int) -> Array:
    """The labels of so many squares across and down, with pieces of any shape anywhere."""
    labels = np.zeros((count, count), "u1")
    for _ in range(pieces):
        at, colour = luck.integers(count, size=2), luck.integers(1, 5)
        for axis, step in luck.integers(2, size=(luck.integers(1, 7), 2)):
            labels[tuple(at.clip(0, count - 1))] = colour
            at[axis] += 2 * step - 1
    return labels
