"""The 21 pieces, their names and their 91 orientations."""

from __future__ import annotations

from collections.abc import Iterable

from . import squares
from .choices import Choice
from .errors import BlokusError


class Piece(Choice):
    """A piece, under Pentobi's name for it. Iteration runs from small to large."""

    ONE = "1"
    TWO = "2"
    I3 = "I3"
    V3 = "V3"
    I4 = "I4"
    L4 = "L4"
    T4 = "T4"
    Z4 = "Z4"
    O = "O"  # noqa: E741
    F = "F"
    I5 = "I5"
    L5 = "L5"
    N = "N"
    P = "P"
    T5 = "T5"
    U = "U"
    V5 = "V5"
    W = "W"
    X = "X"
    Y = "Y"
    Z5 = "Z5"

    @property
    def number(self) -> int:
        """0 to 20, in the order of iteration."""
        return _NUMBERS[self]

    @property
    def size(self) -> int:
        """How many squares it covers."""
        return _SIZES[self]

    @property
    def words(self) -> str:
        """Its name in a sentence, by which a child can find it: `cross (X)`."""
        if self not in _LOOKS:
            return f"{self} shape"
        return f"{_LOOKS[self]} ({self})" if self.size > 2 else _LOOKS[self]

    @classmethod
    def parse(cls, text: str) -> Piece:
        """Read a piece's name or a common alias, in any letter case."""
        name = str(text).strip().upper()
        if name in _AMBIGUOUS:
            raise BlokusError(f"piece {name!r} is ambiguous: use {_AMBIGUOUS[name]}")
        if name not in _NAMES:
            raise BlokusError(f"{text!r} is not a piece: use one of {' '.join(cls)}")
        return _NAMES[name]


_LOOKS = {
    Piece.ONE: "single square",
    Piece.TWO: "domino",
    Piece.I3: "line of three",
    Piece.V3: "small corner",
    Piece.I4: "line of four",
    Piece.L4: "short L",
    Piece.T4: "short T",
    Piece.Z4: "short Z",
    Piece.O: "square of four",
    Piece.I5: "line of five",
    Piece.L5: "long L",
    Piece.T5: "big T",
    Piece.V5: "big corner",
    Piece.W: "staircase",
    Piece.X: "cross",
    Piece.Z5: "big Z",
}
_DRAWINGS = {
    Piece.ONE: "#",
    Piece.TWO: "##",
    Piece.I3: "###",
    Piece.V3: "#./##",
    Piece.I4: "####",
    Piece.L4: "#../###",
    Piece.T4: ".#./###",
    Piece.Z4: "##./.##",
    Piece.O: "##/##",
    Piece.F: ".##/##./.#.",
    Piece.I5: "#####",
    Piece.L5: "#.../####",
    Piece.N: "##../.###",
    Piece.P: "##./###",
    Piece.T5: "###/.#./.#.",
    Piece.U: "#.#/###",
    Piece.V5: "#../#../###",
    Piece.W: "#../##./.##",
    Piece.X: ".#./###/.#.",
    Piece.Y: ".#../####",
    Piece.Z5: "##./.#./.##",
}
_NUMBERS = {piece: number for number, piece in enumerate(Piece)}
_SIZES = {piece: drawing.count("#") for piece, drawing in _DRAWINGS.items()}
_NAMES = (
    {piece.value: piece for piece in Piece}
    | {f"{piece[0]}5": piece for piece in Piece if _SIZES[piece] == 5}
    | {"I1": Piece.ONE, "O1": Piece.ONE, "I2": Piece.TWO, "L3": Piece.V3}
    | {"O4": Piece.O, "S4": Piece.Z4, "S5": Piece.Z5}
)
_AMBIGUOUS = {
    "I": "I1, I2, I3, I4 or I5",
    "L": "L3, L4 or L5",
    "T": "T4 or T5",
    "V": "V3 or V5",
    "Z": "Z4 or Z5",
    "S": "S4 (Z4) or Z5",
}


def _at_origin(cells: Iterable[tuple[int, int]]) -> int:
    """The shape moved as far left and down as it goes."""
    listed = list(cells)
    left, bottom = min(x for x, _ in listed), min(y for _, y in listed)
    return sum(squares.bit(x - left, y - bottom) for x, y in listed)


def _turns_and_flips(drawing: str) -> tuple[int, ...]:
    rows = drawing.split("/")
    cells = [(x, -y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    shapes = []
    for _ in range(2):
        for _ in range(4):
            shapes.append(_at_origin(cells))
            cells = [(y, -x) for x, y in cells]
        cells = [(-x, y) for x, y in cells]
    return tuple(dict.fromkeys(shapes))


ORIENTATIONS = {piece: _turns_and_flips(drawing) for piece, drawing in _DRAWINGS.items()}
"""Each piece's distinct shapes, as sets of squares that touch column a and row 1."""

_BY_SHAPE = {shape: piece for piece, shapes in ORIENTATIONS.items() for shape in shapes}


def piece_of(mask: int) -> Piece | None:
    """The piece that covers exactly these squares, if any does."""
    return _BY_SHAPE.get(_at_origin(squares.coordinates(mask))) if mask else None
