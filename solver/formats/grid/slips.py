"""From 20 typed rows to pieces, or to every slip that stands in the way."""

from collections.abc import Iterator, Mapping

from ...rules import Colour, Move, Piece, squares
from ...rules.pieces import piece_of
from ...rules.squares import COLUMNS, SIZE
from ..errors import GridError, Slip, quoted
from .symbols import EMPTY, LETTERS, Row

_UNKNOWN = "?"
_MARKS = EMPTY + "".join(LETTERS.values())
_MOST_REPAIRS = 4


def pieces(rows: list[Row], alphabet: Mapping[str, str]) -> list[Move]:
    """The pieces that the rows show, row 20 first."""
    board = ["".join(alphabet.get(cell, _UNKNOWN) for cell in row.cells) for row in rows]
    slips = [slip for at, row in enumerate(rows) for slip in _row_slips(SIZE - at, row, alphabet)]
    typed = tuple(row[:SIZE].ljust(SIZE, _UNKNOWN) for row in board)
    faulty = [at for at, row in enumerate(board) if len(row) != SIZE or _UNKNOWN in row]
    # A square left out shifts the rest of its row and breaks good pieces. So each faulty row is
    # first mended in the way that leaves the fewest slips, and only those that remain are named.
    # With many faulty rows, nothing worth saying is known about the pieces.
    if len(faulty) <= _MOST_REPAIRS:
        mended = list(typed)
        for at in faulty:
            trials = ([*mended[:at], row, *mended[at + 1 :]] for row in _repairs(board[at]))
            mended = min(trials, key=lambda trial: sum(1 for _ in _piece_slips(trial)))
        slips.extend(_piece_slips(mended))
    if slips:
        count = "a slip" if len(slips) == 1 else f"{len(slips)} slips"
        listed = "; ".join(slip.message for slip in slips)
        raise GridError(f"the grid has {count}: {listed}", tuple(slips), typed)
    return [Move.covering(colour, group) for colour in Colour for group in _groups(board, colour)]


def _row_slips(number: int, row: Row, alphabet: Mapping[str, str]) -> Iterator[Slip]:
    names = tuple(f"{column}{number}" for column in COLUMNS)
    if len(row.cells) != SIZE:
        kind = "short" if len(row.cells) < SIZE else "long"
        cause = f"is too {kind}: it has {len(row.cells)} squares, not {SIZE}"
        yield Slip(f"{kind}_row", names, f"row {number} (line {row.line}) {cause}")
    odd = {name: cell for name, cell in zip(names, row.cells, strict=False) if cell not in alphabet}
    if odd:
        marks = " and ".join(quoted(cell, 10) for cell in list(dict.fromkeys(odd.values()))[:3])
        use = "X O # @" if "@" in alphabet else "B Y R G"
        message = f"cannot read {marks} on {','.join(odd)}: use {use} or a dot"
        yield Slip("unknown_symbol", tuple(odd), message)


def _repairs(row: str) -> list[str]:
    """The rows that this one may have been meant to be, the likelier first."""
    spare = len(row) - SIZE
    if spare > 0:
        found = [row[:at] + row[at + spare :] for at in range(SIZE, -1, -1)]
    else:
        places = range(len(row), -1, -1)
        found = [row[:at] + mark * -spare + row[at:] for mark in _MARKS for at in places]
    return list(dict.fromkeys(each.replace(_UNKNOWN, mark) for mark in _MARKS for each in found))


def _groups(board: list[str], colour: Colour) -> Iterator[int]:
    letter = LETTERS[colour]
    own = sum(
        squares.bit(column, SIZE - 1 - at)
        for at, row in enumerate(board)
        for column, mark in enumerate(row)
        if mark == letter
    )
    return squares.groups(own)


def _piece_slips(board: list[str]) -> Iterator[Slip]:
    for colour in Colour:
        uses: dict[Piece, list[int]] = {}
        for group in _groups(board, colour):
            if piece := piece_of(group):
                uses.setdefault(piece, []).append(group)
                continue
            cells = squares.names(group)
            shown = ",".join(cells[:12]) + (",..." if len(cells) > 12 else "")
            yield Slip(
                "too_large",
                cells,
                f"{colour} has a group of {len(cells)} squares on {shown}, but no piece has more "
                "than five and pieces of one colour never share a side",
            )
        for piece, groups in uses.items():
            if len(groups) > 1:
                times = "twice" if len(groups) == 2 else f"{len(groups)} times"
                places = " and on ".join(",".join(squares.names(group)) for group in groups[:4])
                message = f"{colour} uses the piece {piece} {times}, on {places}"
                yield Slip("used_twice", squares.names(sum(groups)), message)
