"""A picture of a board: on some table, from some angle, in some light, by some camera."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from blokus.solver.formats.photo.lattice import Array, mapped, shift

from .surface import MARGIN, PIXELS, clouds, surface, tint


class Shot(NamedTuple):
    """An RGB picture. `view` takes the board, from (0, 0) at its top left, to pixels. The
    `hidden` squares are under something."""

    image: Array
    view: Array
    hidden: Array


def shoot(
    labels: Array, luck: Generator, size: int = 900, whole: bool = True, littered: float = 0.35
) -> Shot:
    """Unless it is to be `whole`, a side of the board is out of the picture."""
    screen = luck.random() < 0.3
    tilt = luck.uniform(0, 0.35 if screen else 0.95) * (luck.random() < (0.25 if screen else 0.6))
    tilt += 0 if screen else luck.uniform(0, 0.1)
    turn = 0 if screen else luck.uniform(-0.7, 0.7) if luck.random() < 0.4 else luck.normal(0, 0.04)
    shape = (size, round(size * luck.uniform(0.75, 1)))[:: luck.choice([-1, 1])]
    view = _view(len(labels), tilt, turn, shape, luck, whole)
    lean = -np.tan(tilt) * np.array([np.sin(turn), np.cos(turn)])
    to_board = shift(-MARGIN, -MARGIN) @ np.diag([1 / PIXELS, 1 / PIXELS, 1]) @ shift(0.5, 0.5)
    flat, hidden = surface(labels, luck, lean, screen, littered)
    layer = cv2.warpPerspective(flat, view @ to_board, shape[::-1])
    image = layer[..., :3] + table(luck, shape) * (1 - layer[..., 3:])
    return Shot(developed(image, luck, screen), view, hidden)


def table(luck: Generator, shape: tuple[int, ...]) -> Array:
    """Wood, cloth, stripes, tiles or nothing much, with things lying on it."""
    kind = luck.choice(["wood", "wood", "plain", "white", "cloth", "stripes", "tiles"])
    ranges = {"wood": ((18, 42), (0.2, 0.7), (0.3, 0.95)), "white": ((0, 360), (0, 0.08), (0.7, 1))}
    colour = tint(luck, *ranges.get(kind, ((0, 360), (0, 0.8), (0.05, 0.9))))
    grain: Array = clouds(luck, shape, 4) * luck.uniform(0, 0.08)
    if kind == "wood":
        grain += clouds(luck, shape, *luck.permutation([6, 200]).tolist()) * luck.uniform(0, 0.12)
    elif kind == "cloth":
        grain += clouds(luck, shape, int(luck.integers(30, 250))) * luck.uniform(0, 0.4)
    elif kind in ("stripes", "tiles"):
        angle, spacing = luck.uniform(0, np.pi), luck.uniform(0.01, 0.1) * max(shape)
        y, x = (np.arange(n, dtype="f4") / spacing for n in shape)
        for each in [angle, angle + np.pi / 2][: 1 + (kind == "tiles")]:
            phase = x * float(np.cos(each)) + y[:, None] * float(np.sin(each))
            grain += (phase % 1 < (0.5 if kind == "stripes" else 0.1)) * luck.uniform(-0.4, 0.1)
    image: Array = ((1 + grain)[..., None] * colour).astype("f4")
    for _ in range(luck.integers(5)):
        corners = luck.uniform(0, shape[::-1]) + luck.normal(
            0, luck.uniform(0.02, 0.3) * shape[0], (4, 2)
        )
        thing = tint(luck, (0, 360), (0, 1), (0, 1))
        cv2.fillConvexPoly(image, cv2.convexHull(corners.astype("i4")), thing.tolist())
    return image


def developed(image: Array, luck: Generator, screen: bool) -> Array:
    """Light, shadows, white balance, blur, noise and JPEG. A screen gets only a little."""
    shape = image.shape
    if not screen:
        small = (shape[0] // 8, shape[1] // 8)
        light = 1 + clouds(luck, small, 3) * luck.uniform(0, 0.14)
        if luck.random() < 0.4:
            shade = np.clip((clouds(luck, small, 4) - 0.3) * luck.uniform(2, 12), 0, 1)
            light *= 1 - luck.uniform(0.15, 0.55) * shade
        warmth, cast = luck.normal(0.03, 0.07), luck.normal(0, 0.02)
        balance = np.array([1 + warmth, 1 + cast, 1 - warmth]) * luck.uniform(0.65, 1.15)
        image = image * cv2.resize((light[..., None] * balance).astype("f4"), shape[1::-1])
        image += luck.uniform(-0.05, 0.08)
    blurred: Array = cv2.GaussianBlur(
        image, (0, 0), 0.3 + luck.random() ** 2 * max(shape) / (1200 if screen else 550)
    )
    if not screen:
        blurred += luck.standard_normal((*shape[:2], 1), "f4") * luck.uniform(0, 0.025)
    pixels = (np.clip(blurred, 0, 1) * 255).astype("u1")
    packed = cv2.imencode(
        ".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, int(luck.integers(55, 98))]
    )[1]
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))


def _view(
    size: int, tilt: float, turn: float, shape: tuple[int, ...], luck: Generator, whole: bool
) -> Array:
    distance = size * luck.uniform(1.2, 3)
    turned = np.array(
        [[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]]
    )
    tilted = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    view = tilted @ turned @ shift(-size / 2, -size / 2)
    corners = mapped(view, np.array([(0, 0), (size, 0), (size, size), (0, size)], float))
    low, span, room = corners.min(axis=0), np.ptp(corners, axis=0), np.array(shape[::-1])
    scale = (room / span).min() * min(luck.uniform(0.5, 1.05), 1)
    place = luck.uniform(0, np.maximum(room - span * scale, 0))
    if not whole:
        axis, lost = luck.integers(2), luck.uniform(0.12, 0.4)
        place[axis] = (
            luck.choice([-lost, room[axis] / span[axis] / scale - 1 + lost]) * span[axis] * scale
        )
    return np.asarray(shift(*(place - 0.5)) @ np.diag([scale, scale, 1]) @ shift(*-low) @ view)
