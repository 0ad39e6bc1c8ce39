"""Reading a grid: its rows, what is written beside them, and the boards of other games."""

import re
from collections import Counter
from collections.abc import Iterator

from ...rules import Colour, Variant
from ...rules.squares import COLUMNS, SIZE
from ..errors import FormatError, GridError, other_game
from ..limits import MAX_GRID_CHARACTERS
from ..options import LoadOptions, parse_colour, parse_colours, with_rules
from ..record import Reading, stating
from ..replay import Replay
from . import sheet, slips, typed
from .symbols import SHOWBOARD, TYPED, Row, column_letters, plain

_COLOUR = r"(?:BLUE|YELLOW|RED|GREEN|[BYRG])"
# A line is a setting only if its value fits, so a title such as "Players: Ann, Bo" stays a title.
_SETTINGS = {
    "TO MOVE": _COLOUR,
    "PLAYERS": "[234]",
    "ORDER": f"{_COLOUR}(?: ?{_COLOUR}){{3}}",
    "SHARED": _COLOUR,
    "CORNERS": "ANY|FIXED",
    "SCORING": "BASIC|ADVANCED",
    "SINGLE LAST": f"{_COLOUR}(?: {_COLOUR}){{0,3}}",
}
_SCORE = re.compile(r"(\*|\([0-9]{1,3}\) )?(BLUE|YELLOW|RED|GREEN)\([XO#@]\): ?([0-9]{1,3})")
_PENTOBI_POINTS = {"104": False, "109": True}
"""The scores of an empty hand, by whether the single square went last."""
_OTHER_SHOWBOARDS = {
    "PURPLE(X)": "Blokus Duo",
    "GREEN(X)": "Blokus Junior",
    "/ \\ / \\": "Blokus Trigon",
    "/  \\  /  \\": "GembloQ",
    "+ - + - +": "Nexos",
    ". , ,": "Callisto",
}
_RELATIVES = re.compile(r"\b(DUO|TRAVEL|JUNIOR|TRIGON|NEXOS|CALLISTO|GEMBLO)")


def read(text: str, options: LoadOptions) -> Reading:
    """The position that a grid shows."""
    # Measured after `plain` too, which can turn one character into many.
    if len(text) > MAX_GRID_CHARACTERS or len(text := plain(text)) > MAX_GRID_CHARACTERS:
        raise FormatError(
            "it is no record, JSON or position line, and too large for a grid: "
            f"the limit is {MAX_GRID_CHARACTERS:,} characters"
        )
    _refuse_other_showboards(text)
    lines = text.splitlines()
    settings = _take_settings(lines)
    scores = _SCORE.findall(text)
    if mark := sheet.delimiter(lines):
        rows = sheet.rows(lines, mark)
    else:
        rows = typed.rows(lines, showboard=bool(scores))
    _check_size(rows, text)
    marks = Counter(cell for row in rows for cell in row.cells)
    pentobi = sum(marks[m] for m in SHOWBOARD) > sum(marks[m] for m in TYPED)
    # With X alone, nothing says that it is Pentobi's blue and not someone's empty square.
    pentobi = pentobi and (bool(scores) or marks["."] > 0)
    if mover := settings.get("TO MOVE") or next((c for star, c, _ in scores if star), None):
        settings["TO MOVE"] = mover
    try:
        pieces = slips.pieces(rows, SHOWBOARD if pentobi else TYPED)
    except GridError as error:
        error.settings = {k.lower().replace(" ", "_"): v.lower() for k, v in settings.items()}
        raise

    stated = LoadOptions(
        players=int(settings["PLAYERS"]) if "PLAYERS" in settings else None,
        order=settings.get("ORDER"),
        shared=settings.get("SHARED"),
        corners=settings.get("CORNERS"),
    )
    replay = Replay(with_rules(Variant(), stated, options))
    done = {Colour.parse(c): _PENTOBI_POINTS[p] for _, c, p in scores if p in _PENTOBI_POINTS}
    last = [colour for colour, single in done.items() if single]
    replay.set_up(pieces, [*last, *parse_colours(settings.get("SINGLE LAST"))])
    replay.last_known.update(done)
    if mover:
        replay.give_turn(parse_colour(mover))
    replay.warnings.extend(_odd_labels(rows, lines))
    return Reading(replay, extras=stating(settings.get("SCORING")))


def _odd_labels(rows: list[Row], lines: list[str]) -> Iterator[str]:
    """Labels never move a square, so say when they would have."""
    if any(row.label not in (None, SIZE - at) for at, row in enumerate(rows)):
        yield "the row labels do not run from 20 down to 1: the top row is read as row 20"
    headings = {column_letters(re.findall(r"\w+", line)) for line in lines}
    if headings - {"", COLUMNS.upper()}:
        yield "the column labels do not run from a to t: the first column is read as column a"


def _take_settings(lines: list[str]) -> dict[str, str]:
    """Blank each line such as `to move: red`, and return what those lines say."""
    settings = {}
    for at, line in enumerate(lines):
        name, _, value = (" ".join(re.findall(r"[^\W_]+", part)) for part in line.partition(":"))
        if name in _SETTINGS and re.fullmatch(_SETTINGS[name], value):
            settings[name] = value
            lines[at] = ""
    return settings


def _refuse_other_showboards(text: str) -> None:
    if not re.search(r"[A-Z]\(X\): ?[0-9]", text):
        return
    for sign, name in _OTHER_SHOWBOARDS.items():
        if sign in text:
            raise other_game(name)


def _check_size(rows: list[Row], text: str) -> None:
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    if len(rows) == SIZE and (width == SIZE or widths[width] < SIZE):
        return
    if len(rows) < 4 or width < 4:
        raise FormatError(
            "it is not a .blksgf record, a grid of 20 rows, a position line or JSON "
            "(blokus template prints a grid to fill in)"
        )
    if width != SIZE and (named := _RELATIVES.search(text)):
        raise other_game(named[1].capitalize())
    if (len(rows), width) == (14, 14):
        raise other_game("a 14x14 board (Blokus Duo or Junior)")
    if width != SIZE:
        raise FormatError(
            f"the grid has {len(rows)} rows of {width} squares, not 20 rows of 20 "
            "(from a spreadsheet, put a dot in each empty square)"
        )
    labels = Counter(row.label for row in rows)
    odd = [number for number in range(SIZE, 0, -1) if labels[number] != 1]
    faults = [f"row {n} is {'repeated' if labels[n] else 'missing'}" for n in odd]
    guess = "it is cut short, or a row is missing" if len(rows) < SIZE else "rows may be repeated"
    cause = ", ".join(faults) if 0 < len(faults) < 6 and not labels[None] else guess
    raise FormatError(
        f"the grid on lines {rows[0].line} to {rows[-1].line} has {len(rows)} rows, not 20: {cause}"
    )
