"""What a grid or a JSON object states beside its board, however a person words it.

A setting that passes for a title changes the question unseen. So what is clear is read, and
whatever only looks like a setting is named in a warning.
"""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from ..rules import BlokusError, Colour, Piece
from .errors import quoted
from .miniature import parse_hand
from .options import LoadOptions, parse_colour, parse_colours

_NAMED = "(?:blue|yellow|red|green)"
_COLOUR = f"(?:{_NAMED}|[byrg])"
_NUMBERS = {"two": "2", "three": "3", "four": "4"}
_PLAYERS = "(?:[234]|two|three|four)"
_PIECE = "(?:[12]|[filnoptuvwxyzs][1-5]?)"
_CELL = "[a-t](?:20|1[0-9]|[1-9])"
_GAP = r"(?:[\s,;|/&+>\"'\[\]→-]|\b(?:and|then)\b)"


def _several(item: str, least: int = 1, most: int = 400) -> str:
    return rf"{item}\b(?:{_GAP}++{item}\b){{{least - 1},{most - 1}}}"


class _Kind(NamedTuple):
    """Patterns for a setting's names and for one item of its value, and the value in words."""

    names: str
    item: str
    wanted: str
    value: str = ""


_KINDS = {
    "order": _Kind(
        "(?:(?:turn|play|playing|move|colou?r) )?order(?: of (?:play|turns|moves))?",
        _COLOUR,
        "the colours, such as blue, green, red, yellow",
        rf"{_several(_COLOUR, 2, 4)}|[byrg]{{2,4}}",
    ),
    "to_move": _Kind(
        "(?:next |colou?r |player |side )?to ?(?:move|play)|mover|(?:whose )?(?:turn|move)"
        "|(?:next|current)(?: (?:player|move|turn|colou?r))?",
        _COLOUR,
        "a colour",
    ),
    "players": _Kind(
        r"(?:(?:number|no\.?|num|n) (?:of )?)?players|player(?: count)?",
        _PLAYERS,
        "2, 3 or 4",
        rf"{_PLAYERS}(?:[.,]0+)?",
    ),
    "shared": _Kind("(?:shared|neutral)(?: colou?r)?", _COLOUR, "a colour"),
    "corners": _Kind("(?:start |starting )?corners?(?: rule)?", "any|fixed", "any or fixed"),
    "scoring": _Kind("scoring(?: mode| rules?)?", "basic|advanced", "basic or advanced"),
    "single_last": _Kind(
        "(?:single|monomino)(?: square)? last", _COLOUR, "colours", _several(_COLOUR)
    ),
    "without": _Kind("without|left out|absent", _COLOUR, "colours", _several(_COLOUR)),
    "board": _Kind("board(?: size)?|size", "[0-9]{1,2} ?[x×] ?[0-9]{1,2}", "a size such as 19x19"),
    "holes": _Kind("holes?", _CELL, "squares", _several(_CELL)),
    "start": _Kind("start(?: square)?", f"{_CELL}|any", "a square, or any"),
    "hand": _Kind(
        rf"{_NAMED}(?:['’]s)? (?:hand|pieces)|(?:hand|pieces)(?:(?:: ?| )(?:of )?{_NAMED})?",
        _PIECE,
        "pieces such as T4,V3, or none",
        rf"none|all|{_several(_PIECE)}",
    ),
}
_NAMES = "|".join(f"(?P<{n}>{kind.names.replace(' ', '[ _-]')})" for n, kind in _KINDS.items())
_NAME = re.compile(_NAMES)
_STATED = re.compile(
    rf"\b(?:{_NAMES})(?:[ \"'*]*+(?P<sure>[:=,;|\t])|[ ](?:is |are |- )?)[\s:=,;|\"'*\[]*+"
)
_PHRASE = re.compile(
    rf"\b(?:(?P<to_move>{_NAMED})(?: \(shared\)| is)?(?: to (?:move|play)|['’]s (?:turn|move))"
    rf"|(?P<players>{_PLAYERS})[ -]players?(?: game)?|(?P<scoring>basic|advanced) scoring"
    r"|(?P<corners>any|fixed) corners?)\b(?! *:)"
)
_CLAUSE_START = re.compile(r"(?:^|[^\w\s'’]|\s\s|\t|\b(?:and|a|for|with|blokus) ) ?$")
_ANY_KEY = re.compile(r"\b([a-z][a-z _'-]{1,24}+) ?([:=,;\t])[\s,;\"']*+([^:=]{0,60})")
_TELLING = re.compile(rf"(?:{_several(_NAMED)}|any|fixed|basic|advanced)\W*")
_LONGEST_LINE = 2000


class Settings:
    """`said` has the values, spelt as for the options. A hand's key is `hand` and its colour."""

    def __init__(self, said: Mapping[str, str] | None = None) -> None:
        self.said = dict(said or {})
        self.warnings: list[str] = []

    @classmethod
    def take(cls, lines: list[str]) -> "Settings":
        """The settings in a text. They are taken out of its lines."""
        settings = cls()
        for at, line in enumerate(lines):
            text = line[:_LONGEST_LINE].lower()
            found = list(settings._in_line(text, f"line {at + 1}"))
            if found:
                before = line[: found[0]]
                lines[at] = _without_note(line, found[0]) if re.search(r"\w|\. ?\.", before) else ""
        return settings

    @classmethod
    def of_keys(cls, data: Mapping[str, object]) -> "Settings":
        """The settings among the keys of a JSON object. Most other keys are the user's own."""
        settings = cls()
        for key, value in data.items():
            name, place = key[:40].lower(), quoted(key)
            if name in ("hands", "pieces") and isinstance(value, dict):
                for colour, pieces in value.items():
                    settings._key(f"hand {colour[:9].lower()}", pieces, place, sure=True)
            elif value is not None and _NAME.fullmatch(name):
                settings._key(name, value, place, sure=name in (*_KINDS, "pieces"))
            elif (meant := _meant(name, 0.85)) and _value(meant, _text(value)):
                settings.warnings.append(f'{place} is ignored: did you mean "{meant}"?')
        return settings

    @property
    def rules(self) -> LoadOptions:
        """The settings that make the variant."""
        said = self.said.get
        return LoadOptions(
            players=int(self.said["players"]) if said("players") else None,
            order=said("order"),
            shared=said("shared"),
            corners=said("corners"),
            without=said("without"),
            board=said("board"),
            holes=said("holes"),
        )

    def check_order(self, options: LoadOptions) -> None:
        """Drop an order that lacks a colour of the game."""
        order = parse_colours(self.said.get("order"))
        absent = {*parse_colours(self.said.get("without")), *parse_colours(options.get("without"))}
        if order and (len(set(order)) < len(order) or {*order, *absent} != set(Colour)):
            shown = quoted(self.said.pop("order"))
            self.warnings.append(f"order takes each colour once, so {shown} is ignored")

    @property
    def hands(self) -> dict[Colour | None, tuple[Piece, ...]]:
        """The hands that are stated. One with no colour is the mover's."""
        return {
            parse_colour(key[5:]) if key[5:] else None: parse_hand(value)
            for key, value in self.said.items()
            if key.startswith("hand")
        }

    def _key(self, name: str, value: object, place: str, *, sure: bool) -> None:
        named, text = _NAME.fullmatch(name), _text(value)
        if not named or not named.lastgroup:
            self.warnings.append(f"{place} is ignored: {quoted(name[5:])} is not a colour")
        elif found := _value(named.lastgroup, text or "none"):
            self._note(named.lastgroup, name, found[0], place)
        elif sure and text:
            self._not_understood(named.lastgroup, text, place)

    def _in_line(self, text: str, place: str) -> Iterator[int]:
        """Read a line's settings, and give the place at which each starts."""
        at = 0
        while at < len(text):
            candidates = filter(None, (_PHRASE.search(text, at), _STATED.search(text, at)))
            first = min(candidates, key=re.Match.start, default=None)
            self._name_lookalikes(text[at : first.start() if first else None], place)
            if not first:
                return
            name = next(k for k, each in first.groupdict().items() if each and k != "sure")
            phrase = first.re is _PHRASE
            value = (first[name], 0) if phrase else _value(name, text[first.end() :])
            clear = _CLAUSE_START.search(text[max(at, first.start() - 9) : first.start()])
            sure = not phrase and bool(first["sure"])
            if value and clear:
                self._note(name, first[name], _NUMBERS.get(value[0], value[0]), place)
            elif value and (sure or phrase):
                shown = quoted(text[at : first.end() + value[1]].strip()[-40:], 40)
                self.warnings.append(
                    f"{place}: {shown} is not read as a setting: put one on a line of its own"
                )
            elif sure and clear and (first["sure"] in ":=" or not text[: first.start()].strip()):
                self._not_understood(name, text[first.end() :].strip(" ,;\t|"), place)
            if clear and (value or sure):
                yield first.start()
            at = first.end() + (value[1] if value else 0)

    def _name_lookalikes(self, text: str, place: str) -> None:
        for key, mark, value in _ANY_KEY.findall(text):
            meant = _meant(key.strip(), 0.75)
            if (meant and _value(meant, value)) or (mark in ":=" and _TELLING.fullmatch(value)):
                hint = f": did you mean '{_words(meant)}'?" if meant else ""
                self.warnings.append(
                    f"{place}: {quoted(key.strip())} is no setting, and is ignored{hint}"
                )

    def _note(self, name: str, wording: str, value: str, place: str) -> None:
        whose = re.search(_NAMED, wording) if name == "hand" else None
        key = f"hand {whose[0]}" if whose else name
        if name in ("without", "holes", "single_last") and key in self.said:
            value = f"{self.said[key]},{value}"
        elif self.said.get(key, value) != value:
            self.warnings.append(
                f"{place}: {_words(key)} is given again: taking {value}, not {self.said[key]}"
            )
        self.said[key] = value

    def _not_understood(self, name: str, text: str, place: str) -> None:
        self.warnings.append(
            f"{place}: {_words(name)} takes {_KINDS[name].wanted}, so {quoted(text)} is ignored"
        )


def _without_note(line: str, start: int) -> str:
    """The line up to there. A spreadsheet's row keeps its number of cells."""
    marks = re.findall(r'"[^"]*"|([,;\t|])', line[start:])
    return line[:start].rstrip('"') + "".join(marks)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _text(value: object) -> str:
    parts = value if isinstance(value, list) else [value]
    return ",".join(str(part) for part in parts[:400]).lower()[:_LONGEST_LINE]


def _meant(key: str, likeness: float) -> str | None:
    """The setting whose name this nearly is."""
    spellings = {_words(name): name for name in _KINDS}
    spellings |= {"turn order": "order", "pieces": "hand"}
    close = get_close_matches(_words(key), spellings, 1, likeness)
    return spellings[close[0]] if close else None


def _value(name: str, text: str) -> tuple[str, int] | None:
    """The value with which a text starts, and its length. A note may follow, but no rival value."""
    kind = _KINDS[name]
    found = re.match(rf"(?:{kind.value or kind.item})(?![\w]|\.[0-9])", text)
    rival = rf"(?:(?:{_GAP}|\b(?:or|to)\b)++(?:{kind.item})\b)++[\s,;.?]*$"
    if not found or re.match(rival, text[found.end() :]):
        return None
    words = re.findall(r"[^\W_]+", re.sub(r"\b(and|then|none)\b|[.,]0+$", "", found[0]))
    if name == "board":
        return "".join(found[0].split()), found.end()
    if kind.item == _COLOUR:
        initials = len(words) == 1 and not re.fullmatch(_NAMED, words[0])
        words = [Colour.parse(word) for word in (words[0] if initials else words)]
    # A list that goes on with a word that is none of its items.
    cut_short = re.match(r"[\s,]++\w++(?!(?: \w++)? ?[:=])", text[found.end() :])
    if name == "order" and len(words) < len(Colour) and cut_short:
        return None
    if name == "hand" and (cut_short or not _is_hand(words)):
        return None
    return ",".join(_NUMBERS.get(word, word) for word in words), found.end()


def _is_hand(names: list[str]) -> bool:
    try:
        parse_hand(names)
    except BlokusError:
        return False
    return True
