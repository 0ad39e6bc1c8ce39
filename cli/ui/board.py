"""A board as it is being entered: its pieces, the squares that make no piece yet, its record."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

from blokus.solver import BlokusError, Colour, Position, Scoring
from blokus.solver.formats import (
    Record,
    Slip,
    lay_out,
    likely_mover,
    parse_line,
    parse_record,
    position_line,
)
from blokus.solver.rules import squares

from .fields import Fields, Reply, Squares, squares_text

AUTO = "auto"

# Each step through a record sends it again.
read_record = lru_cache(maxsize=4)(parse_record)


@dataclass(frozen=True, slots=True)
class Board:
    """What the page keeps between requests.

    `loose` squares are in no piece, so a board that has any has slips. `turn` says who moves after
    an edit: a colour, `AUTO` to guess from the hands, or nothing to keep the position's mover.
    If there is a `source`, it is a record's text and `position` is the one after `move` placements.
    """

    position: Position
    loose: Squares = ()
    scoring: Scoring = Scoring.BASIC
    turn: str = AUTO
    source: str = ""
    move: int = 0

    @classmethod
    def read(cls, state: Fields) -> Board:
        """The board that `to_json` wrote. With no position it is the empty board."""
        scoring = state.choice("scoring", Scoring, Scoring.BASIC)
        turn = state.get("turn", str, "" if "position" in state else AUTO)
        turn = turn if turn in ("", AUTO) else state.choice("turn", Colour)
        if source := state.get("source", str, ""):
            return cls(Position(), (), scoring, turn, source).at(state.get("move", int))
        position = parse_line(state.get("position", str)) if "position" in state else Position()
        board = cls(position, (), scoring, turn)
        loose = state.squares("loose")
        return board.painted(*loose) if loose else board

    def to_json(self) -> Reply:
        """The board as plain data. The page's address holds all but `source` and `move`."""
        state = {
            "position": position_line(self.position),
            "loose": squares_text(self.loose),
            "scoring": "" if self.scoring is Scoring.BASIC else self.scoring,
            "turn": self.turn,
        }
        history = {"source": self.source, "move": self.move} if self.source else {}
        return {name: value for name, value in state.items() if value} | history

    @property
    def record(self) -> Record:
        """The whole of `source`."""
        return read_record(self.source)

    def at(self, move: int) -> Board:
        """The board after this many of its record's placements."""
        game = self.record.game
        return replace(self, position=game.at(move), move=game.number(move))

    @property
    def covered(self) -> dict[Colour, int]:
        """Each colour's squares, in a piece or not."""
        loose = dict(self.loose)
        return {c: self.position.squares_of(c) | loose.get(c, 0) for c in Colour}

    @property
    def slips(self) -> tuple[Slip, ...]:
        """What keeps the squares from being a position."""
        return lay_out(self.covered).slips if self.loose else ()

    def whole(self) -> Position:
        """The position, for a use that must not overlook any square."""
        if self.loose:
            raise BlokusError("the board has slips: mend the marked squares first")
        return self.position

    def painted(self, *strokes: tuple[Colour | None, int]) -> Board:
        """The board with each set of squares given to a colour, or with None emptied."""
        old, covered = self.position, self.covered
        for colour, mask in strokes:
            if outside := mask & ~old.variant.board:
                raise BlokusError(f"{squares.names(outside)[0]} is off the board")
            covered = {c: own | mask if c == colour else own & ~mask for c, own in covered.items()}
        if covered == self.covered:
            return self
        placed, loose, _ = lay_out(covered, old.variant.pieces)
        changed = {move.colour for move in old.placed.symmetric_difference(placed)}
        position = Position(old.variant, placed, old.turn, old.single_last - changed)
        return replace(self, loose=loose).set_up(position)

    def set_up(self, position: Position) -> Board:
        """The board with a position that no move of its record leads to."""
        turn = self.turn or self.position.to_move or AUTO
        mover = likely_mover(position) if turn == AUTO else Colour(turn)
        return replace(self, position=position.with_turn(mover), turn=turn, source="", move=0)
