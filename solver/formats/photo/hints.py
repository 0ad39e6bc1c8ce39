"""Pale squares, by which programs show where a colour may play.

The network sees each square with its neighbours, and in some pictures such a tint is a piece. What
tells the two apart is how the rest of that colour looks in this one.
"""

import cv2
import numpy as np

from ...rules import Colour
from .lattice import Array

_SURE, _PALE, _FLAT, _COST = 5, 0.6, 0.03, 8


def discounted(odds: Array, straight: Array) -> Array:
    """The log-odds, with less for a colour where a square is flat, and far paler than the rest."""
    count, side = len(odds), len(straight) // len(odds)
    middle = np.s_[:, side // 4 : -(side // 4), :, side // 4 : -(side // 4)]
    pixels = straight.reshape(count, side, count, side, 3)[middle].astype("f4") / 255
    _, saturation, light = cv2.split(cv2.cvtColor(pixels.mean(axis=(1, 3)), cv2.COLOR_RGB2HSV))
    flat = pixels.std(axis=(1, 3)).max(axis=2) < _FLAT
    odds, margin = odds.copy(), np.diff(np.sort(odds, axis=2)[..., -2:], axis=2)[..., 0]
    for label in range(1, len(Colour) + 1):
        sure = (odds.argmax(axis=2) == label) & (margin > _SURE)
        if sure.any():
            pale = saturation < _PALE * np.quantile(saturation[sure], 0.2)
            odds[..., label] -= _COST * (flat & pale & (light > np.median(light[sure])))
    return odds
