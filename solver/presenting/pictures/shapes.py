"""The description of a drawing: a few kinds of shape, which SVG and PNG both render.

Units are pixels at normal size, from the top left.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Ring = tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Polygons:
    """Closed outlines in one style."""

    rings: tuple[Ring, ...]
    fill: str | None = None
    stroke: str | None = None
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Lines:
    """Straight lines in one style."""

    ends: tuple[tuple[Point, Point], ...]
    stroke: str
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Discs:
    """Circles in one style."""

    centres: tuple[Point, ...]
    radius: float
    fill: str
    stroke: str | None = None
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Label:
    """One line of text. `at` is halfway up its capitals."""

    at: Point
    text: str
    size: float
    fill: str
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False

    @property
    def baseline(self) -> float:
        """Where the letters stand. Renderers agree on this better than on a line's middle."""
        return self.at[1] + 0.35 * self.size


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes that move together.

    A drawing of a line has one step for each move, and a still picture shows the last step.
    The group is there from step `since`, and is gone at step `until`. `data` is for scripts.
    """

    shapes: tuple[Shape, ...]
    at: Point = (0, 0)
    since: int = 0
    until: int | None = None
    data: tuple[tuple[str, str], ...] = ()


Shape = Polygons | Lines | Discs | Label | Group


@dataclass(frozen=True, slots=True)
class Drawing:
    """Shapes with a size. `alt` says what they show, for those who cannot see them."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    alt: str = ""
    data: tuple[tuple[str, str], ...] = ()

    def placed(self, x: float, y: float) -> Group:
        """This drawing as a part of a larger one."""
        return Group(self.shapes, (x, y), data=self.data)


def box(x: float, y: float, width: float, height: float) -> Ring:
    """A rectangle's outline."""
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)
