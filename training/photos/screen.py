"""What programs draw on a board besides its pieces."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from blokus.solver.formats.photo.lattice import Array

from .painting import MARGIN, PIXELS, paint, spot, spread, tiled, tint


def hints(canvas: Array, cells: Array, on_board: Array, inks: Array, luck: Generator) -> None:
    """Pale squares or dots, which show where a colour may play or where each starts."""
    free = (cells == 0) * on_board
    if luck.random() < 0.3:
        ends, dot = (MARGIN, -MARGIN - 1), spot(luck, luck.uniform(0.1, 0.25))
        starts = np.zeros_like(cells)
        starts[np.ix_(ends, ends)] = luck.permutation(4).reshape(2, 2) + 1
        paint(canvas, spread(starts * free > 0) * tiled(dot, canvas), spread(inks[:, starts]))
    if luck.random() < 0.7:
        colour = luck.integers(1, 5)
        chosen = _corners(cells == colour) * (luck.random(cells.shape) < luck.uniform(0.5, 2))
        pale, ink = luck.random() < 0.75, inks[:, colour]
        size = luck.uniform(0.33, 0.7) if pale else luck.uniform(0.1, 0.22)
        cover = spread(chosen * free) * tiled(spot(luck, size), canvas)
        hue, depth, _ = colorsys.rgb_to_hsv(*ink)
        depths = 0.2 * depth, 0.5 * depth
        wash = tint(luck, (360 * hue - 30, 360 * hue + 30), depths, (0.7, 1))
        if pale and luck.random() < 0.3:
            paint(canvas, cover * luck.uniform(0.15, 0.4), ink)
        else:
            paint(canvas, cover * luck.uniform(0.75, 1), wash if pale else ink)


def marks(canvas: Array, cells: Array, on_board: Array, luck: Generator) -> None:
    """Move numbers and dots on pieces, coordinates round the board, and a pointer."""
    writing = np.zeros(canvas.shape[1:], "u1")
    edge = cv2.dilate(on_board, np.ones((3, 3), "u1")) - on_board
    chosen = (cells > 0) * (luck.random(cells.shape) < luck.choice([0, 0.02, 0.02, 0.25, 1]))
    if luck.random() < 0.4:
        writing[spread(chosen) * tiled(spot(luck, luck.uniform(0.08, 0.22)), canvas) > 0.5] = 255
        chosen[:] = False
    for row, column in np.argwhere(chosen + edge * (luck.random() < 0.4)) * PIXELS:
        cv2.putText(
            writing, str(luck.integers(60)), (int(column) + 2, int(row) + 11), 0, 0.3, (255,)
        )
    if luck.random() < 0.4:
        arrow = np.array([(0, 0), (0, 0.7), (0.45, 0.5)]) * luck.uniform(0.6, 1.2)
        tip = luck.uniform(MARGIN, len(cells) - MARGIN, 2)
        cv2.fillConvexPoly(writing, ((tip + arrow) * PIXELS).astype("i4"), (255,))
    paint(canvas, writing / np.float32(255), float(luck.integers(2)))


def _corners(own: Array) -> Array:
    """The squares that touch these at a corner alone."""
    near, beside = (
        cv2.dilate(own.astype("u1"), cv2.getStructuringElement(shape, (3, 3)))
        for shape in (cv2.MORPH_RECT, cv2.MORPH_CROSS)
    )
    return np.asarray(near > beside)
