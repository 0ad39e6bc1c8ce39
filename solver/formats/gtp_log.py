"""A log of GTP commands, with or without the engine's responses, as the text of a record."""

import re

from .blksgf import GAME_NAMES, MOVES
from .errors import FormatError, quoted

# twogtp starts each line with the engine's letter and the direction.
_PREFIX = r"[ \t]*+(?:\w{0,9} ?(?:>>|<<)|[>$])?[ \t]*+"
_MOVE = re.compile(
    rf"^{_PREFIX}(?:[0-9]++ ++)?(?:play|genmove) ++\w++(?: ++[a-t][0-9]| *+$)", re.I | re.M
)
_BOARD = re.compile(r"(?:[.+BYRGXO#@] ?){16}")
_LINE = re.compile(rf"{_PREFIX}(?:([=?])[0-9]*+|(?:[0-9]++\s++)?(\w++))\s*+([^#]*+)")
_COLOURS = {name: digit for digit, colour in MOVES.items() for name in (digit, colour.value)}
_COLOURS |= {"b": "B", "black": "B", "w": "W", "white": "W"}  # For the record's reader to refuse.


def is_log(text: str) -> bool:
    """True if the text plays moves. With a board in it as well, that is the surer guide."""
    return bool(_MOVE.search(text)) and not _BOARD.search(text)


def as_record(text: str) -> str:
    """Each game that the commands play."""
    name, games = GAME_NAMES[4], list[tuple[str, list[str]]]()
    moves: list[str] = []
    lines = enumerate(map(_LINE.match, text.splitlines()), 1)
    found = [
        (number, line[1] or line[2].lower(), line[3].strip()) for number, line in lines if line
    ]
    for (number, command, rest), (_, then, answer) in zip(
        found, [*found[1:], (0, "", "")], strict=True
    ):
        if then == "?":
            continue
        if command in ("set_game", "clear_board"):
            games += [(name, moves)] if moves else []
            name, moves = rest if command == "set_game" else name, []
        elif command == "undo":
            del moves[-1:]
        elif command in ("loadsgf", "p", "g"):
            raise FormatError(f"line {number}: the log does not show what {command} did")
        elif command in ("play", "genmove"):
            if command == "genmove" and then != "=":
                raise FormatError(f"line {number}: the log does not show the move of this genmove")
            node = _node(number, f"{rest} {answer}" if command == "genmove" else rest)
            # A match's log has each move twice: one engine makes it, and the other is told.
            moves += [node] if node and [node] != moves[-1:] else []
    games += [(name, moves)] if moves or not games else []
    return "".join(f"(;GM[{_bare(name)}]{''.join(moves)})\n" for name, moves in games)


def _node(number: int, move: str) -> str:
    colour, *cells = move.lower().replace(",", " ").split() or [""]
    if colour not in _COLOURS:
        raise FormatError(f"line {number}: {quoted(colour)} is not a colour: use 1 to 4, or a name")
    if not cells:
        raise FormatError(f"line {number}: the move has no squares")
    return "" if cells == ["resign"] else f";{_COLOURS[colour]}[{_bare(','.join(sorted(cells)))}]"


def _bare(text: str) -> str:
    return re.sub(r"[\\\[\]]", "?", text)
