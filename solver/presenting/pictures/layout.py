"""Putting a whole picture together: the title, the board, and the hands beside it."""

import textwrap
from collections.abc import Sequence

from . import palette
from .board import MARGIN, draw_board
from .hands import draw_hand
from .scene import Scene
from .shapes import Drawing, Label, Polygons, Shape, box

_PAD = 14
# The viewer chooses the SVG's font, so lines are broken by a generous guess at a letter's width.
_LETTER = 0.56


def picture(scenes: Sequence[Scene]) -> Drawing:
    """The scenes on white paper, two to a row."""
    panels = [_panel(scene) for scene in scenes]
    across, down = max(p.width for p in panels), max(p.height for p in panels)
    width, height = across * min(len(panels), 2), down * ((len(panels) + 1) // 2)
    placed = (p.placed(across * (i % 2), down * (i // 2)) for i, p in enumerate(panels))
    paper = Polygons((box(0, 0, width, height),), palette.PAPER)
    return Drawing(width, height, (paper, *placed), " ".join(p.alt for p in panels))


def _panel(scene: Scene) -> Drawing:
    squares = draw_board(scene)
    hands = [draw_hand(scene, c) for c in scene.position.variant.playing if c in scene.hands]
    width = squares.width + 2 * _PAD + (hands[0].width + 2 * _PAD if hands else 0)

    shapes: list[Shape] = []
    top: float = _PAD
    left = _PAD + MARGIN
    for text, size, fill in ((scene.title, 23, palette.TEXT), (scene.caption, 14, palette.QUIET)):
        letters = max(8, int((width - left - _PAD) / (size * _LETTER)))
        for line in textwrap.wrap(text, letters, max_lines=6, placeholder="..."):
            shapes.append(Label((left, top + size * 0.8), line, size, fill, bold=size > 20))
            top += size * 1.55

    shapes.append(squares.placed(_PAD, top))
    spare = squares.height - 2 * MARGIN - sum(each.height for each in hands)
    gap = min(max(spare / 3, 6), 40)
    y = bottom = top + MARGIN
    for each in hands:
        shapes.append(each.placed(2 * _PAD + squares.width, y))
        bottom = y + each.height
        y = bottom + gap
    height = round(max(top + squares.height, bottom) + _PAD)
    alt = ". ".join(filter(None, (scene.title, scene.caption))) or squares.alt
    return Drawing(width, height, tuple(shapes), alt)
