"""A drawing as SVG."""

from collections.abc import Iterable, Iterator

from ..words import escaped
from .shapes import Discs, Drawing, Group, Label, Lines, Point, Polygons, Shape

_FONTS = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"


def to_svg(drawing: Drawing, *, steps: bool = False) -> str:
    """One `<svg>` element, with no ids, so that a page can hold any number of them.

    With `steps` it keeps what the last step hides, for `board.js` to step through.
    """
    size = f'width="{drawing.width:g}" height="{drawing.height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {drawing.width:g} {drawing.height:g}" role="img"'
        f' aria-label="{escaped(drawing.alt)}" font-family="{_FONTS}"'
        f' stroke-linejoin="round" stroke-linecap="round"{_data(drawing.data)}>'
        f"{''.join(_elements(drawing.shapes, steps))}</svg>\n"
    )


def _elements(shapes: Iterable[Shape], steps: bool) -> Iterator[str]:
    for shape in shapes:
        match shape:
            case Polygons():
                path = "".join(f"M{' '.join(map(_point, ring))}z" for ring in shape.rings)
                yield _path(path, shape.fill, shape.stroke, shape.weight)
            case Lines():
                path = "".join(f"M{_point(start)} {_point(end)}" for start, end in shape.ends)
                yield _path(path, None, shape.stroke, shape.weight)
            case Discs():
                r = round(shape.radius, 1)
                circle = f"a{r:g},{r:g} 0 1 0 {2 * r:g},0a{r:g},{r:g} 0 1 0 {-2 * r:g},0z"
                path = "".join(f"M{_point((x - r, y))}{circle}" for x, y in shape.centres)
                yield _path(path, shape.fill, shape.stroke, shape.weight)
            case Label():
                weight = ' font-weight="600"' if shape.bold else ""
                yield (
                    f'<text x="{shape.at[0]:.1f}" y="{shape.baseline:.1f}" fill="{shape.fill}"'
                    f' font-size="{shape.size:g}" text-anchor="{shape.anchor}"{weight}>'
                    f"{escaped(shape.text)}</text>"
                )
            case Group() if steps or shape.until is None:
                inner = "".join(_elements(shape.shapes, steps))
                yield f"<g{_group_attributes(shape, steps)}>{inner}</g>"


def _group_attributes(group: Group, steps: bool) -> str:
    text = _data(group.data)
    if group.at != (0, 0):
        text += f' transform="translate({_point(group.at)})"'
    if steps and group.since:
        text += f' data-since="{group.since}"'
    if group.until is not None:
        text += f' data-until="{group.until}" display="none"'
    return text


def _path(path: str, fill: str | None, stroke: str | None, weight: float) -> str:
    edge = f' stroke="{stroke}" stroke-width="{weight:.2g}"' if stroke else ""
    return f'<path d="{path}" fill="{fill or "none"}"{edge}/>'


def _point(point: Point) -> str:
    return f"{round(point[0], 1):g},{round(point[1], 1):g}"


def _data(data: Iterable[tuple[str, str]]) -> str:
    return "".join(f' data-{name}="{escaped(value)}"' for name, value in data)
