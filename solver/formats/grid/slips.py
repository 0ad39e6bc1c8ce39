"""From typed rows to pieces, or to every slip that stands in the way."""

from collections.abc import Iterator, Mapping, Sequence

from ...rules import Colour, Move, squares
from ...rules.squares import COLUMNS
from ..errors import GridError, Slip, quoted
from ..layout import lay_out
from .symbols import EMPTY, HOLE, LETTERS, UNKNOWN, Row

_MARKS = EMPTY + "".join(LETTERS.values())
_MOST_REPAIRS = 4


def pieces(rows: list[Row], alphabet: Mapping[str, str], width: int) -> list[Move]:
    """The pieces that the rows show, the top one first."""
    board = ["".join(alphabet.get(cell, UNKNOWN) for cell in row.cells) for row in rows]
    numbered = zip(range(len(rows), 0, -1), rows, strict=True)
    slips = [slip for number, row in numbered for slip in _row_slips(number, row, alphabet, width)]
    typed = tuple(row[:width].ljust(width, UNKNOWN) for row in board)
    faulty = [at for at, row in enumerate(board) if len(row) != width or UNKNOWN in row]
    # A square left out shifts the rest of its row and breaks good pieces. So each faulty row is
    # first mended in the way that leaves the fewest slips, and only those that remain are named.
    # With many faulty rows, nothing worth saying is known about the pieces.
    mended = list(typed)
    if len(faulty) <= _MOST_REPAIRS:
        for at in faulty:
            trials = ([*mended[:at], row, *mended[at + 1 :]] for row in _repairs(board[at], width))
            mended = min(trials, key=lambda trial: len(lay_out(covered_in(trial)).slips))
        slips.extend(lay_out(covered_in(mended)).slips)
    if slips:
        count = "a slip" if len(slips) == 1 else f"{len(slips)} slips"
        listed = "; ".join(slip.message for slip in slips)
        raise GridError(f"the grid has {count}: {listed}", tuple(slips), typed)
    return list(lay_out(covered_in(mended)).pieces)


def _row_slips(number: int, row: Row, alphabet: Mapping[str, str], width: int) -> Iterator[Slip]:
    names = tuple(f"{column}{number}" for column in COLUMNS[:width])
    if len(row.cells) != width:
        kind = "short" if len(row.cells) < width else "long"
        cause = f"is too {kind}: it has {len(row.cells)} squares, not {width}"
        yield Slip(f"{kind}_row", names, f"row {number} (line {row.line}) {cause}")
    odd = {name: cell for name, cell in zip(names, row.cells, strict=False) if cell not in alphabet}
    if odd:
        marks = " and ".join(quoted(cell, 10) for cell in list(dict.fromkeys(odd.values()))[:3])
        use = "X O # @" if "@" in alphabet else "B Y R G"
        message = f"cannot read {marks} on {','.join(odd)}: use {use} or a dot"
        message += ", and for holes state the `board`" * (HOLE in odd.values())
        yield Slip("unknown_symbol", tuple(odd), message)


def _repairs(row: str, width: int) -> list[str]:
    """The rows that this one may have been meant to be, the likelier first."""
    spare = len(row) - width
    if spare > 0:
        found = [row[:at] + row[at + spare :] for at in range(width, -1, -1)]
    else:
        places = range(len(row), -1, -1)
        found = [row[:at] + mark * -spare + row[at:] for mark in _MARKS for at in places]
    return list(dict.fromkeys(each.replace(UNKNOWN, mark) for mark in _MARKS for each in found))


def covered_in(board: Sequence[str]) -> dict[Colour, int]:
    """Each colour's squares, in rows of letters such as a `GridError` has."""
    return {colour: marked(board, LETTERS[colour]) for colour in Colour}


def marked(board: Sequence[Sequence[str]], mark: str) -> int:
    """The squares that have this mark, in rows that start with the top one."""
    rows = enumerate(reversed(board))
    return sum(squares.bit(x, y) for y, row in rows for x, each in enumerate(row) if each == mark)
