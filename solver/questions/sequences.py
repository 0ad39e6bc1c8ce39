"""Positions with no opponent left, which the packing engines answer in place of the search."""

from ..budget import Clock
from ..engines.exact.search import Bracket
from ..goals import Question, points
from ..result import Engine, Goal
from ..rules import BlokusError, Colour, Move, Position

# With more legal moves than this, a lone player is quicker to pack than to search.
_MOST_MOVES_TO_SEARCH = 150


def _lone_player(position: Position) -> tuple[Colour, ...] | None:
    """The only player whose moves still matter, if there is just one."""
    variant = position.variant
    moving = [colour for colour in Colour if position.can_move(colour)]
    if len(moving) == 1 and variant.is_shared(moving[0]):
        return (moving[0],)
    return next((player for player in variant.seats if set(moving) <= set(player)), None)


def wants_sequences(position: Position, question: Question, engine: Engine) -> bool:
    """True if this question goes to the packing engines. Refuses what CP-SAT cannot express."""
    if engine is Engine.SEARCH:
        return False
    if question.goal is Goal.COOPERATIVE:
        return True
    player = _lone_player(position)
    if engine is Engine.CPSAT and player is None:
        raise BlokusError(
            "CP-SAT cannot express an opponent, and more than one player can still move: "
            "use `engine=search`, or `goal=cooperative`"
        )
    return player is not None and (
        engine is Engine.CPSAT or sum(map(position.count_moves, player)) > _MOST_MOVES_TO_SEARCH
    )


class Sequences:
    """Answers a question in which everyone who can still move wants the same sum to be high."""

    def __init__(self, position: Position, question: Question, engine: Engine) -> None:
        together = question.goal is Goal.COOPERATIVE
        self._colours = question.colours if together else _lone_player(position) or ()
        self._objective = question.objective
        self._engine = engine

    def solve(self, position: Position, clock: Clock) -> tuple[Bracket, list[Move], Engine]:
        """Bounds on the objective, the line, and the engine that found them."""
        from ..engines.packing.sequence import best_sequence

        scoring = self._objective.scoring
        found = best_sequence(
            position, self._colours, scoring=scoring, engine=self._engine, budget=clock.rest()
        )
        # Every objective weighs these colours alike, so one of them can stand for their sum.
        final = points(position, scoring)
        for colour in self._colours:
            final[colour.number] = 0
        values = []
        for total in (found.lower, found.upper):
            final[self._colours[0].number] = scoring.sign * total
            values.append(self._objective.extremes(final, final)[0])
        line = list(found.line)
        if values[0] == values[1]:
            # The value does not depend on the rest, so any way to finish reaches it.
            end = found.final
            while not end.finished:
                line.append(end.legal_moves()[-1])
                end = end.play(line[-1])
        return Bracket(min(values), max(values), line[0] if line else None), line, found.engine
