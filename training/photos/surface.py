"""A board from straight above: its rim, lines and pieces, with glare or a program's marks."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from blokus.solver.formats.photo.hints import corners_of
from blokus.solver.formats.photo.lattice import Array

PIXELS, MARGIN = 16, 6
"""Pixels to a square, and squares of table on each side."""

# The ranges of hue, saturation and value: blue, yellow, red and green.
_PLASTIC = [
    ((200, 252), (0.5, 1), (0.3, 0.95)),
    ((36, 60), (0.55, 1), (0.6, 1)),
    ((-14, 12), (0.6, 1), (0.45, 1)),
    ((100, 178), (0.55, 1), (0.25, 0.9)),
]
_FROM_MIDDLE = np.abs((np.arange(PIXELS) + 0.5) / PIXELS - 0.5)
_RING = np.maximum(_FROM_MIDDLE, _FROM_MIDDLE[:, None])


def tint(luck: Generator, *ranges: tuple[float, float]) -> Array:
    """A colour with its hue, saturation and value in these ranges."""
    hue, saturation, value = (luck.uniform(*each) for each in ranges)
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value), "f4")


def clouds(luck: Generator, shape: tuple[int, ...], across: int, down: int = 0) -> Array:
    """Smooth noise, with this many bumps across and down."""
    coarse = luck.standard_normal((down or across, across), "f4")
    return cv2.resize(coarse, shape[1::-1], interpolation=cv2.INTER_CUBIC)


def surface(
    labels: Array, luck: Generator, lean: Array, screen: bool, littered: float
) -> tuple[Array, Array]:
    """RGBA from 0 to 1, and which squares are hidden. `lean` is how far a thing one square high is
    seen to one side, and `littered` is the chance of scraps on a real board."""
    count = len(labels) + 2 * MARGIN
    shape = (count * PIXELS,) * 2
    inks = np.array([(0, 0, 0), *(tint(luck, *each) for each in _PLASTIC)], "f4")
    if len(labels) != 20 and luck.random() < 0.7:
        inks[1:] = [tint(luck, (0, 360), (0, 1), (0.1, 1)) for _ in range(2)] * 2
    ground = _ground(luck, screen)
    cells = np.pad(labels, MARGIN)
    on_board = np.pad(np.ones_like(labels), MARGIN)
    image = np.zeros((*shape, 4), "f4")

    width = luck.uniform(0, 1.2) * (luck.random() < 0.7) if screen else luck.uniform(0.1, 0.9)
    size = 2 * round(width * PIXELS) + 1
    rim = cv2.dilate(_spread(on_board), np.ones((size, size), "u1"))
    if not screen:
        _paint(image, cv2.blur(_moved(rim, luck.normal(0, 0.5, 2)), (11, 11)) * 0.5, 0)
        for depth in 0.5, 1:
            _paint(image, _moved(rim, -depth * lean), ground * luck.uniform(0.6, 1))
    odd_rim = luck.random() < (0.5 if screen else 0.1)
    _paint(
        image,
        rim,
        tint(luck, (0, 360), (0, 0.8), (0, 1)) if odd_rim else ground * luck.uniform(0.85, 1.1),
    )
    lines = 1 + _band(0.5, luck.uniform(0.03, 0.12)) * luck.choice(
        [-1, -1, -1, 0.6]
    ) * luck.uniform(0.15, 0.7) ** 2 / max(ground.mean(), 0.25)
    lines = lines + _band(luck.uniform(0.35, 0.45), 0.04) * luck.normal(0, 0.04)
    floor = np.tile(np.roll(lines, luck.integers(-1, 1), 0), (count, count))
    floor *= 1 + clouds(luck, shape, 150) * luck.uniform(0, 0.3) ** 2
    if screen and luck.random() < 0.15:
        floor *= 1 + 0.07 * _spread(np.indices(cells.shape).sum(axis=0) % 2)
    _paint(image, _spread(on_board), floor[..., None] * ground)
    if screen:
        _hints(image, cells, on_board, inks, luck)

    cells = cells + _loose_pieces(labels, luck) * (1 - cv2.dilate(on_board, np.ones((3, 3), "u1")))
    covered = _spread(cells > 0)
    flat = screen and luck.random() < 0.7
    if not flat:
        shadow = cv2.blur(_moved(covered, luck.normal(0, 0.08, 2)), (3, 3))
        _paint(image, shadow * luck.uniform(0, 0.5), 0)
    body = _spread(inks[cells] * luck.normal(1, 0 if screen else 0.04, (*cells.shape, 1)))
    height = 0 if flat else luck.uniform(0.1, 0.35)
    _paint(image, covered, body * luck.uniform(0.5, 1))
    inner = luck.uniform(0.18, 0.36)
    relief = _band(0.5, luck.uniform(0.03, 0.12)) * luck.uniform(-0.5, 0.15)
    if luck.random() < (0.4 if screen else 0.9):
        relief += _band(inner, 0.05) * luck.normal(0, 0.18) + (inner > _RING) * luck.uniform(
            -0.15, 0.25
        )
    top = np.tile(relief, (count, count))[..., None]
    top = body * (1 + top) + np.maximum(top, 0) * luck.uniform(0, 0.7)
    if not screen and luck.random() < 0.7:
        glare = _glare(luck, shape)
        sparkle = _sparkle(luck, count, inner) * np.clip(
            glare + _spread(luck.normal(0, 0.15, cells.shape)) * (glare > 0.1), 0, 1
        )
        top += np.clip(sparkle + luck.uniform(0, 0.4) * glare, 0, 1)[..., None] * (
            tint(luck, (190, 260), (0, 0.2), (0.85, 1)) - top
        )
        image[..., :3] += (luck.uniform(0, 0.2) * glare * image[..., 3])[..., None]
    _paint(image, _moved(covered, height * lean), _moved(top, height * lean))
    if screen:
        _marks(image, cells, on_board, luck)
    elif luck.random() < littered:
        return image, _scraps(image, labels, luck)
    return image, np.zeros(labels.shape, bool)


def _ground(luck: Generator, screen: bool) -> Array:
    kind = luck.random()
    if kind < (0.4 if screen else 0.8):
        return tint(luck, (0, 360), (0, 0.07), (0.6, 1))
    if kind < (0.6 if screen else 0.93):
        return tint(luck, (0, 42), (0.1, 0.42), (0.5, 0.95))
    return tint(luck, (0, 360), (0, 0.2), (0.08, 0.7))


def _band(radius: float, width: float) -> Array:
    """Within one square: a ring at this distance from its middle."""
    return np.asarray(np.clip((width - np.abs(_RING - radius)) * PIXELS + 0.5, 0, 1), "f4")


def _spread(by_square: Array) -> Array:
    return cv2.resize(
        by_square.astype("f4"), None, fx=PIXELS, fy=PIXELS, interpolation=cv2.INTER_NEAREST
    )


def _moved(layer: Array, squares: Array) -> Array:
    return np.roll(layer, tuple(np.rint(squares[::-1] * PIXELS).astype(int)), (0, 1))


def _paint(image: Array, cover: Array, colour: Array | float) -> None:
    """Lay a colour over the image, whose own colours are multiplied by its alpha."""
    layer = np.ones_like(image)
    layer[..., :3] = colour
    cover = cover.astype("f4")
    cv2.blendLinear(layer, image, cover, 1 - cover, image)


def _loose_pieces(labels: Array, luck: Generator) -> Array:
    """Pieces beside the board, in line with it, which is the hardest case."""
    count = len(labels) + 2 * MARGIN
    loose = np.zeros((count, count), "u1")
    for _ in range(luck.choice([0, 5, 60])):
        at, colour = luck.integers(1, count - 1, 2), luck.integers(1, 5)
        for _ in range(luck.integers(1, 7)):
            loose[tuple(at.clip(1, count - 2))] = colour
            at[luck.integers(2)] += luck.choice([-1, 1])
    return loose


def _glare(luck: Generator, shape: tuple[int, ...]) -> Array:
    """From 0 to 1: how much of a lamp or a window each place reflects."""
    field = clouds(luck, shape, int(luck.integers(3, 8)), int(luck.integers(3, 8)))
    return np.clip((field - luck.uniform(0, 1.3)) * luck.uniform(0.6, 2.5), 0, 1)


def _sparkle(luck: Generator, count: int, inner: float) -> Array:
    """The parts of each square that shine: its middle, its rim or both, and never all of it."""
    middle, rim = inner > _RING, (inner + 0.04 < _RING) & (luck.uniform(0.38, 0.48) > _RING)
    ramp = np.linspace(-1, 1, PIXELS)
    side = np.clip(
        luck.uniform(0.3, 1.5) + luck.normal() * ramp + luck.normal() * ramp[:, None], 0, 1
    )
    pattern = (
        middle * luck.uniform(0, 2) + rim * luck.uniform(0, 2) + _band(inner, 0.04) * luck.random()
    ) * side
    shine = np.tile(np.minimum(pattern, 1.1), (count, count)).astype("f4")
    return np.asarray(shine * (1 + 0.25 * clouds(luck, shine.shape, 4 * count)))


def _hints(image: Array, cells: Array, on_board: Array, inks: Array, luck: Generator) -> None:
    """Pale squares or dots, by which programs show the corners where a colour may play."""
    if luck.random() < 0.85:
        colour = luck.integers(1, 5)
        corners = corners_of(cells == colour)
        chosen = (
            (corners if luck.random() < 0.8 else luck.random(cells.shape) < 0.03)
            * (cells == 0)
            * on_board
        )
        pale, ink = luck.random() < 0.75, inks[colour]
        size = luck.uniform(0.33, 0.6) if pale else luck.uniform(0.1, 0.22)
        cover = _spread(chosen) * np.tile(size > _RING, cells.shape) * luck.uniform(0.75, 1)
        hue, depth, _ = colorsys.rgb_to_hsv(*ink)
        depths = 0.15, float(np.clip(0.55 * depth, 0.2, 0.45))
        wash = tint(luck, (360 * hue - 30, 360 * hue + 30), depths, (0.7, 1))
        _paint(image, cover, wash if pale else ink)


def _marks(image: Array, cells: Array, on_board: Array, luck: Generator) -> None:
    """Move numbers on pieces, and coordinates round the board."""
    writing = np.zeros(image.shape[:2], "u1")
    edge = cv2.dilate(on_board, np.ones((3, 3), "u1")) - on_board
    chosen = (cells > 0) * (luck.random(cells.shape) < luck.choice([0, 0.02, 0.25]))
    for row, column in np.argwhere(chosen + edge * (luck.random() < 0.4)) * PIXELS:
        cv2.putText(
            writing, str(luck.integers(60)), (int(column) + 2, int(row) + 11), 0, 0.3, (255,)
        )
    _paint(image, writing / np.float32(255), float(luck.integers(2)))


def _scraps(image: Array, labels: Array, luck: Generator) -> Array:
    """Something dull over a few squares, and which it hides. Most stand for a piece."""
    cover = np.zeros(image.shape[:2], "f4")
    for _ in range(luck.integers(1, 6)):
        places = luck.integers(0, len(labels), (3, 2))
        place = max(places, key=lambda at: labels[at[1], at[0]] > 0)
        corner = (MARGIN + place + luck.normal(0, 0.08, 2)) * PIXELS
        (x, y), (across, down) = corner.astype(int), luck.integers(1, 3, 2) * PIXELS
        cover[y : y + down, x : x + across] = 1
    paper = 1 + 0.08 * clouds(luck, cover.shape, 120)
    _paint(image, cover, paper[..., None] * tint(luck, (0, 360), (0.08, 0.3), (0.4, 0.75)))
    count = len(cover) // PIXELS
    shares = cv2.resize(cover, (count, count), interpolation=cv2.INTER_AREA)
    return np.asarray(shares[MARGIN:-MARGIN, MARGIN:-MARGIN] > 0.5)
