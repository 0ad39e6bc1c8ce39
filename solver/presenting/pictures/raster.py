"""A drawing as PNG, by Pillow with the font that it bundles."""

import io
import unicodedata
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from ..words import plain
from .palette import PAPER
from .shapes import Discs, Drawing, Group, Label, Lines, Point, Polygons, Shape

_WIDEST_TO_DOUBLE = 1200
# Pillow does not smooth edges, so we draw this many times too large and then shrink.
_OVERSAMPLE = 2
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_png(drawing: Drawing) -> bytes:
    """The drawing's last step: at twice its size for sharp screens, unless it is already wide."""
    zoom = _OVERSAMPLE * (2 if drawing.width <= _WIDEST_TO_DOUBLE else 1)
    image = Image.new("RGB", (round(drawing.width * zoom), round(drawing.height * zoom)), PAPER)
    _Pen(image, zoom).draw(drawing.shapes, (0, 0))
    file = io.BytesIO()
    image.reduce(_OVERSAMPLE).save(file, "PNG")
    return file.getvalue()


class _Pen:
    def __init__(self, image: Image.Image, zoom: int) -> None:
        self._zoom = zoom
        self._pen = ImageDraw.Draw(image)
        self._fonts: dict[float, ImageFont.FreeTypeFont | ImageFont.ImageFont] = {}

    def draw(self, shapes: Iterable[Shape], origin: Point) -> None:
        def zoomed(points: Iterable[Point]) -> list[Point]:
            return [((origin[0] + x) * self._zoom, (origin[1] + y) * self._zoom) for x, y in points]

        for shape in shapes:
            match shape:
                case Polygons():
                    for ring in map(zoomed, shape.rings):
                        if shape.fill:
                            self._pen.polygon(ring, shape.fill)
                        if shape.stroke:
                            self._stroke([*ring, ring[0]], shape.stroke, shape.weight)
                case Lines():
                    for ends in shape.ends:
                        self._stroke(zoomed(ends), shape.stroke, shape.weight)
                case Discs():
                    edge = shape.weight / 2 if shape.stroke else 0
                    for centre in zoomed(shape.centres):
                        if shape.stroke:
                            self._disc(centre, shape.radius + edge, shape.stroke)
                        self._disc(centre, shape.radius - edge, shape.fill)
                case Label():
                    self._write(shape, *zoomed([(shape.at[0], shape.baseline)]))
                case Group(until=None):
                    self.draw(shape.shapes, (origin[0] + shape.at[0], origin[1] + shape.at[1]))

    def _stroke(self, points: list[Point], stroke: str, weight: float) -> None:
        self._pen.line(points, stroke, round(weight * self._zoom))
        for point in points:
            self._disc(point, weight / 2, stroke)

    def _disc(self, centre: Point, radius: float, fill: str) -> None:
        (x, y), r = centre, radius * self._zoom - 0.5
        self._pen.ellipse((x - r, y - r, x + r, y + r), fill)

    def _write(self, label: Label, at: Point) -> None:
        if label.size not in self._fonts:
            self._fonts[label.size] = ImageFont.load_default(label.size * self._zoom)
        self._pen.text(
            at,
            _in_ascii(plain(label.text)),
            label.fill,
            self._fonts[label.size],
            _ANCHORS[label.anchor],
            # The font has no bold face.
            stroke_width=round(label.size * self._zoom / 50) if label.bold else 0,
        )


def _in_ascii(text: str) -> str:
    """The font has little else, so accents are dropped and other letters become `?`."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode()
