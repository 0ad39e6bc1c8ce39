"""A packing problem as every engine sees it.

Engines maximize *gain*: the squares placed from here on, plus the bonuses under advanced scoring.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...budget import Clock
from ...reach import Graph, Outlook, tightened
from ...result import Bounds
from ...rules import BlokusError, Colour, Move, Piece, Position, Scoring, squares
from ...rules.scoring import ALL_PLACED_BONUS, SINGLE_LAST_BONUS

Line = tuple[Move, ...]


def named_colours(position: Position, colours: Colour | Iterable[Colour]) -> tuple[Colour, ...]:
    """One colour or several as a caller may give them, each once, in the default order."""
    named = set(map(position.variant.in_game, [colours] if isinstance(colours, str) else colours))
    if not named:
        raise BlokusError("name at least one colour")
    return tuple(colour for colour in Colour if colour in named)


@dataclass(frozen=True, slots=True)
class Problem:
    """`colours` place pieces, in any order, and the others stand still.

    Only `counted` colours gain, so with none counted any line that meets the demands is best.
    The demands are the `required` pieces, and the squares to `cover` and to keep `clear`.
    """

    position: Position
    colours: tuple[Colour, ...]
    counted: tuple[Colour, ...]
    scoring: Scoring
    required: frozenset[tuple[Colour, Piece]] = frozenset()
    cover: int = 0
    clear: int = 0

    @property
    def seats(self) -> list[Colour]:
        """The colours in turn order, from the one whose turn comes next."""
        position = self.position
        return [c for c in position.variant.round_from(position.turn) if c in self.colours]

    def outlook(self, colour: Colour) -> Outlook:
        """What a colour may still place."""
        return Outlook.of(self.position, colour).without(self.clear)

    def graph(self, clock: Clock) -> Graph:
        """Every placement that might ever be made, and few that cannot."""
        whole = Graph([self.outlook(colour) for colour in self.colours], clock)
        return tightened(whole, clock, single_last=any(self.bonuses(c)[1] for c in self.colours))

    def needs(self, graph: Graph) -> list[int]:
        """For each demand, the placements of which one must be chosen."""
        pieces = [graph.of_piece[colour].get(piece, 0) for colour, piece in sorted(self.required)]
        return pieces + [graph.on_square.get(s, 0) for s in squares.indices(self.cover)]

    def starts(self, colour: Colour) -> list[int]:
        """The sets of corners from which a colour may grow. It must choose one of them.

        A colour that has not moved has a set for each start square, since it cannot start twice.
        """
        corners = self.position.corners(colour) & ~self.clear
        if self.position.squares_of(colour) or not corners:
            return [corners]
        return [1 << square for square in squares.indices(corners)]

    def worth(self, colour: Colour, piece: Piece) -> int:
        """The gain from placing one piece."""
        return piece.size if colour in self.counted else 0

    def bonuses(self, colour: Colour) -> tuple[int, int]:
        """The gain from emptying a colour's hand, and the further gain if the single goes last."""
        hand = self.position.hand(colour)
        if self.scoring is Scoring.BASIC or colour not in self.counted or not hand:
            return 0, 0
        return ALL_PLACED_BONUS, SINGLE_LAST_BONUS if Piece.ONE in hand else 0

    def most(self, colour: Colour, pieces: Sequence[Piece]) -> int:
        """The most that a colour can gain by placing these pieces."""
        whole = len(pieces) == len(self.position.hand(colour))
        return sum(self.worth(colour, p) for p in pieces) + whole * sum(self.bonuses(colour))

    def gain(self, line: Sequence[Move]) -> int:
        """What a playable line gains."""
        total = 0
        for colour in self.counted:
            pieces = [move.piece for move in line if move.colour == colour]
            total += self.most(colour, pieces)
            if len(pieces) == len(self.position.hand(colour)) and pieces[-1:] != [Piece.ONE]:
                total -= self.bonuses(colour)[1]
        return total

    def met_by(self, line: Sequence[Move]) -> bool:
        """True if a line meets every demand."""
        covered = sum(move.mask for move in line)
        placed = {(move.colour, move.piece) for move in line}
        return self.required <= placed and not (self.cover & ~covered or self.clear & covered)

    def linked(self, colour: Colour, moves: Iterable[Move]) -> list[Move]:
        """As many of a colour's placements as can be played, the single last if it can be."""
        own = sorted((m for m in moves if m.colour == colour), key=lambda m: -m.piece.number)
        orders = [_grown(corners, own) for corners in self.starts(colour)]
        return max(orders, key=lambda o: (len(o), bool(o) and o[-1].piece is Piece.ONE))

    def ordered(self, moves: Sequence[Move]) -> Line:
        """Placements that do not clash as a playable line, in which the colours take turns."""
        turns = [turn for colour in self.seats for turn in enumerate(self.linked(colour, moves))]
        return tuple(move for _, move in sorted(turns, key=lambda turn: turn[0]))

    def bounds(self, gain: int, ceiling: int) -> Bounds:
        """A gain, and the most that it could be, as the counted colours' final score."""
        now = sum(self.position.score(colour, self.scoring) for colour in self.counted)
        value, limit = now + self.scoring.sign * gain, now + self.scoring.sign * ceiling
        return Bounds(value, min(value, limit), max(value, limit))


def _grown(corners: int, moves: list[Move]) -> list[Move]:
    """Play the earliest of the moves that covers a corner, for as long as one does."""
    waiting, played = list(moves), []
    while move := next((each for each in waiting if each.mask & corners), None):
        waiting.remove(move)
        played.append(move)
        corners |= squares.diagonals(move.mask)
    return played
