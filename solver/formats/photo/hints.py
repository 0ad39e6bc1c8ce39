"""What programs draw: pale squares that show where a colour may play, and an even ground.

The network sees each square with its neighbours, and in some pictures such a tint is a piece. What
tells the two apart is how the rest of that colour looks in this one.
"""

import cv2
import numpy as np

from ...rules import Colour
from .lattice import Array
from .network import HIDDEN

_SURE, _PALE, _FLAT, _COST = 5, 0.6, 0.03, 8
_PLAINLY_EMPTY, _MOST_SCRAPS, _SAME = 0.95, 3, 0.02


def discounted(odds: Array, straight: Array) -> Array:
    """The log-odds, with less for a colour where a square is flat, and far paler than the rest.
    Neither such hints nor squares that are exactly like the empty ones hide anything."""
    count, side = len(odds), len(straight) // len(odds)
    middle = np.s_[:, side // 4 : -(side // 4), :, side // 4 : -(side // 4)]
    pixels = straight.reshape(count, side, count, side, 3)[middle].astype("f4") / 255
    means = pixels.mean(axis=(1, 3))
    _, saturation, light = cv2.split(cv2.cvtColor(means, cv2.COLOR_RGB2HSV))
    flat = pixels.std(axis=(1, 3)).max(axis=2) < _FLAT
    odd = odds[..., 0] < np.log(_PLAINLY_EMPTY)
    odds, margin = odds.copy(), np.diff(np.sort(odds, axis=2)[..., -2:], axis=2)[..., 0]
    if not odd.all():
        ground = np.median(means[~odd], axis=0)
        odds[..., HIDDEN] -= _COST * (np.abs(pixels - ground).max(axis=(1, 3, 4)) < _SAME)
    for label in range(1, len(Colour) + 1):
        sure = (odds.argmax(axis=2) == label) & (margin > _SURE)
        if sure.any():
            pale = saturation < _PALE * np.quantile(saturation[sure], 0.2)
            tinted = flat & pale & (light > np.median(light[sure]))
            odds[..., label] -= _COST * tinted
            # Paper looks the same, but does not lie on one colour's corners again and again.
            if (hinted := tinted & odd & corners_of(sure)).sum() > _MOST_SCRAPS:
                odds[..., HIDDEN] -= _COST * hinted
    return odds


def corners_of(own: Array) -> Array:
    """The squares that touch these at a corner alone."""
    near, beside = (
        cv2.dilate(own.astype("u1"), cv2.getStructuringElement(shape, (3, 3)))
        for shape in (cv2.MORPH_RECT, cv2.MORPH_CROSS)
    )
    return np.asarray(near > beside)
