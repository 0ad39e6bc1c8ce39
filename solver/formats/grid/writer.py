"""Writing a position as a grid."""

from collections.abc import Iterable

from ...rules import BlokusError, Colour, Position, Scoring, squares
from ..options import unusual_rules
from .symbols import EMPTY, LETTERS, UNKNOWN


def to_grid(
    position: Position,
    loose: Iterable[tuple[Colour, int]] = (),
    *,
    unread: int = 0,
    scoring: Scoring | None = None,
) -> str:
    """The board with its labels, then a line for each thing that the squares do not tell.

    `loose` squares are written too, although they make no piece. An empty `unread` one is a `?`.
    """
    variant = position.variant
    if not variant.classic:
        raise BlokusError("a miniature game has no grid form: write it as a line or as JSON")
    covered = [*((colour, position.squares_of(colour)) for colour in Colour), *loose]
    marks = dict.fromkeys(squares.coordinates(unread), UNKNOWN)
    marks |= {at: LETTERS[colour] for colour, own in covered for at in squares.coordinates(own)}
    lines = ["   " + " ".join(squares.COLUMNS)]
    for row in reversed(range(squares.SIZE)):
        cells = (marks.get((column, row), EMPTY) for column in range(squares.SIZE))
        lines.append(f"{row + 1:>2} {' '.join(cells)}")
    settings = {
        "to move": position.to_move if position.placed or position != Position(variant) else None,
        "players": variant.players if variant.players != 4 else None,
        "scoring": scoring,
        **unusual_rules(variant),
        "single last": ",".join(colour for colour in Colour if colour in position.single_last),
    }
    lines.extend(f"{name}: {value}" for name, value in settings.items() if value)
    return "\n".join(lines) + "\n"


def template() -> str:
    """An empty grid to fill in."""
    return to_grid(Position())
