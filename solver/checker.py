"""Checks a certificate with the rules core alone.

The checker never asks whether a colour can move in the position. It lays out only the pieces that
the evidence cites, and tries the placement rules on that board, one placement at a time.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .formats import parse_line, position_line, read_text
from .formats.errors import newer_version, quoted
from .formats.files import source_name
from .rules import BlokusError, Colour, Move, Position, squares
from .rules.legality import broken_rules
from .rules.pieces import ORIENTATIONS

VERSION = 1


@dataclass(frozen=True, slots=True)
class Verification:
    """What a valid certificate proves, a sentence for each colour, or why it is refused."""

    valid: bool
    claims: tuple[str, ...] = ()
    position: Position | None = None
    reason: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The outcome as `--json` prints it."""
        if self.position is None:
            return {"valid": self.valid, "reason": self.reason}
        line = position_line(self.position)
        return {"valid": self.valid, "position": line, "claims": list(self.claims)}


def fingerprint(line: str) -> str:
    """Ties a claim to its position, so that it is refused even for another where it holds."""
    return hashlib.sha256(line.encode()).hexdigest()


def verify(certificate: Mapping[str, Any] | str | Path) -> Verification:
    """Check a certificate, or the file that holds one.

    Raises `BlokusError` only for what is no certificate at all, or is of a newer version.
    """
    data = certificate if isinstance(certificate, Mapping) else _read(certificate)
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise newer_version("this certificate", version, VERSION)
    if type(version) is not int or version < 1 or not {"position", "claim"} <= data.keys():
        raise BlokusError("this is not a certificate: one has a version, a position and a claim")
    try:
        position = parse_line(_field(data, "position", str))
        claims = tuple(_check(position, _field(data, "claim", dict), data))
    except BlokusError as error:
        return Verification(False, reason=str(error))
    return Verification(True, claims, position)


def _read(path: str | Path) -> Mapping[str, Any]:
    text = read_text(path)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        fault = f"its JSON is broken at {place}" if text.strip() else "it is empty"
    except (RecursionError, ValueError):
        fault = "its JSON is nested too deeply, or has too long a number"
    else:
        if isinstance(data, dict):
            return data
        fault = "it is not a JSON object"
    raise BlokusError(f"{source_name(path)} is not a certificate: {fault}")


def _check(position: Position, claim: dict[str, Any], data: Mapping[str, Any]) -> Iterator[str]:
    claimed = {
        position.variant.in_game(name): each
        for name, each in _field(claim, "colours", dict).items()
    }
    _require(len(claimed) == len(claim["colours"]) > 0, "the claim must name colours, each once")
    evidence: dict[Colour, list[Any]] = {colour: [] for colour in claimed}
    for item in _field(data, "evidence", list):
        colour = Colour.parse(_field(item, "colour", str))
        _require(colour in claimed, f"there is evidence about {colour}, but no claim")
        evidence[colour].append(item)
    for colour, each in claimed.items():
        yield _check_colour(position, colour, each, evidence[colour])
    same = claim.get("fingerprint") == fingerprint(position_line(position))
    _require(same, "the claim was made about another position")


def _check_colour(position: Position, colour: Colour, claim: Any, evidence: list[Any]) -> str:
    kinds: dict[str, list[Any]] = {"pieces": [], "witness": [], "corner": []}
    for item in evidence:
        kind = _field(item, "kind", str)
        _require(kind in kinds, f"{quoted(kind)} is no kind of evidence")
        kinds[kind].append(item)

    _require(len(kinds["pieces"]) == 1, f"the evidence must list {colour}'s pieces, once")
    own = _cited(position, kinds["pieces"][0], "moves")
    _require(own == set(position.pieces_of(colour)), f"those are not {colour}'s pieces")
    alone = Position(position.variant, own)
    hand = [piece.value for piece in alone.hand(colour)]
    listed = " ".join(hand) or "empty"
    _require(_field(claim, "hand", list) == hand, f"{colour}'s hand is {listed}, not as claimed")

    state = _field(claim, "state", str)
    _require(state == "can_move" or not kinds["witness"], f"{colour} has a witness to no claim")
    _require(state == "blocked" or not kinds["corner"], f"{colour} has shut corners to no claim")
    if state == "can_move":
        _require(len(kinds["witness"]) == 1, f"the evidence must show one move for {colour}")
        move = _move(_field(kinds["witness"][0], "move", dict))
        _require(move.colour is colour, f"{move} is not a move for {colour}")
        position.place(move)
        return f"{colour} can move: {move.piece} fits on {','.join(move.cells)}"
    if state == "blocked" and hand:
        _check_corners(position, alone, colour, kinds["corner"])
        return f"{colour} is blocked, with {listed} in hand"
    _require(state == "all_placed" and not hand, f"{colour}'s state is not {quoted(state)}")
    return f"{colour} has placed all its pieces"


def _check_corners(position: Position, alone: Position, colour: Colour, items: list[Any]) -> None:
    """Every placement covers a corner, so a colour is blocked if each of its corners is shut."""
    unexplained = alone.corners(colour)
    for item in items:
        corner = squares.parse(_field(item, "cell", str))
        (cell,) = squares.names(corner)
        _require(bool(corner & unexplained), f"{cell} is no corner of {colour}, or is listed twice")
        unexplained ^= corner
        board = Position(position.variant, alone.placed | _cited(position, item, "blockers"))
        for move in _placements_over(alone, colour, corner):
            stopped = any(broken_rules(board, colour, move.mask))
            _require(stopped, f"nothing in the evidence stops {move}")
    missing = ",".join(squares.names(unexplained))
    _require(not unexplained, f"there is no evidence for {colour}'s corner at {missing}")


def _placements_over(position: Position, colour: Colour, square: int) -> Iterator[Move]:
    """Every way to lay a piece in hand over the square, legal or not, within a1 to t20."""
    ((column, row),) = squares.coordinates(square)
    for piece in position.hand(colour):
        for shape in map(squares.coordinates, ORIENTATIONS[piece]):
            for left, up in shape:
                cells = [(column + x - left, row + y - up) for x, y in shape]
                if all(0 <= x < squares.SIZE and 0 <= y < squares.SIZE for x, y in cells):
                    yield Move(colour, piece, sum(squares.bit(x, y) for x, y in cells))


def _cited(position: Position, item: Any, key: str) -> set[Move]:
    moves = [_move(each) for each in _field(item, key, list)]
    for move in moves:
        _require(move in position.placed, f"the evidence cites {move}, which is not on the board")
    return set(moves)


def _move(data: Any) -> Move:
    cells = _field(data, "cells", list)
    _require(all(isinstance(cell, str) for cell in cells), "a move's cells must be names")
    move = Move.parse(_field(data, "colour", str), cells)
    _require(data.get("piece") == move.piece, f"{move} is given under another piece's name")
    return move


def _field(data: Any, key: str, kind: type) -> Any:
    found = isinstance(data, Mapping) and isinstance(data.get(key), kind)
    _require(found, f"{key!r} is missing or malformed")
    return data[key]


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise BlokusError(fault)
