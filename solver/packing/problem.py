"""A packing problem as every engine sees it, and how the work on it stands.

Engines maximize *gain*: the squares placed from here on, plus the bonuses under advanced scoring.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..budget import Clock
from ..result import Bounds, Engine, Goal, Result
from ..rules import BlokusError, Colour, Move, Piece, Position, Scoring, squares
from ..rules.scoring import ALL_PLACED_BONUS, SINGLE_LAST_BONUS

Line = tuple[Move, ...]

NO_WAY = -1
"""The gain while no line meets the demands, and the ceiling once it is proved that none can."""


class OutOfTime(Exception):
    """Unwinds an engine when the clock expires. What it has found is in the `Standing`."""


def keep_time(clock: Clock) -> None:
    """Stop the work if the budget is spent or cancelled."""
    if clock.expired:
        raise OutOfTime


def unreported(clock: Clock, share: float = 1.0) -> Clock:
    """A clock for a side question, whose bounds must not show as the answer's own."""
    return Clock(replace(clock.rest(share), on_progress=None))


def named_colours(colours: Colour | Iterable[Colour]) -> tuple[Colour, ...]:
    """One colour or several as a caller may give them, each once, in the default order."""
    named = {Colour.parse(c) for c in ([colours] if isinstance(colours, str) else colours)}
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

    def room(self, colour: Colour) -> int:
        """The squares on which this colour may still place."""
        return self.position.room(colour) & ~self.clear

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


class Standing:
    """The best line so far and the ceiling that no line exceeds, with the engine responsible."""

    def __init__(self, problem: Problem, clock: Clock) -> None:
        self.problem = problem
        self.clock = clock
        self.line: Line = ()
        self.gain = 0 if problem.met_by(()) else NO_WAY
        self.ceiling = sum(problem.most(c, problem.position.hand(c)) for c in problem.colours)
        self.engine = Engine.SEARCH
        self.nodes = 0
        self._stage, self._shown = "searching", NO_WAY

    @property
    def settled(self) -> bool:
        """True once the line is proved best, or it is proved that there is none."""
        return self.gain >= self.ceiling

    def offer(self, line: Line, engine: Engine = Engine.SEARCH) -> None:
        """Keep a playable line if it meets the demands and is the best yet."""
        gain = self.problem.gain(line)
        if gain > self.gain and self.problem.met_by(line):
            self.line, self.gain, self.engine = line, gain, engine
            self.report()

    def cap(self, ceiling: int, engine: Engine = Engine.SEARCH) -> None:
        """Note a proof that no line better than the best so far gains more than `ceiling`."""
        ceiling = max(ceiling, self.gain)
        if ceiling < self.ceiling:
            self.ceiling, self.engine = ceiling, engine
            self.report()

    def report(self, stage: str | None = None, found: int = NO_WAY) -> None:
        """Tell the listener the stage and the bounds. `found` is a gain whose line is to come."""
        self._stage = stage or self._stage
        self._shown = max(self._shown, self.gain, found)
        if self._shown == NO_WAY or not self.problem.counted:
            self.clock.report(self._stage)
        else:
            bounds = self.problem.bounds(self._shown, self.ceiling)
            self.clock.report(self._stage, bounds.lower, bounds.upper)

    def result(self, goal: Goal) -> Result:
        """The answer as it stands. There must be a line that meets the demands."""
        problem = self.problem
        bounds = problem.bounds(self.gain, self.ceiling)
        return Result(
            bounds.value,
            bounds.lower,
            bounds.upper,
            position=problem.position,
            scoring=problem.scoring,
            goal=goal,
            colours=problem.counted,
            engine=self.engine,
            line=self.line,
            seconds=self.clock.elapsed,
            nodes=self.nodes,
        )
