"""Every way for one colour to place enough squares, each set of placements exactly once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from blokus.solver import Colour, Move, Piece, Position, Scoring
from blokus.solver.budget import Clock
from blokus.solver.packing.graph import Graph, in_reach, members
from blokus.solver.packing.problem import OutOfTime, Problem, keep_time

from .puzzle import OutOfTimeError, biggest_first

Way: TypeAlias = tuple[Move, ...]

_REMEMBERED = 4096


def ways(
    position: Position, colour: Colour, needed: int, clock: Clock, *, single_last: bool = False
) -> Iterator[Way]:
    """Each set of placements that first reaches `needed` squares, in a playable order.

    With `single_last` the single square ends every way, and where it goes makes no other way.
    """
    problem = Problem(position, (colour,), (colour,), Scoring.BASIC)
    try:
        graph = Graph(problem, biggest_first(in_reach(problem, clock)), clock)
        yield from _search(graph, colour, needed, single_last, clock)
    except OutOfTime:
        raise OutOfTimeError("the search stopped before every way was tried") from None


def _search(
    graph: Graph, colour: Colour, needed: int, single_last: bool, clock: Clock
) -> Iterator[Way]:
    position = graph.problem.position
    singles = graph.of_piece[colour].get(Piece.ONE, 0) if single_last else 0
    sizes = [(each, piece.size) for piece, each in graph.of_piece[colour].items()]
    started = bool(position.squares_of(colour))

    @lru_cache(_REMEMBERED)
    def neighbours(number: int) -> tuple[int, int]:
        return graph.beside(number) & ~(1 << number), graph.touching(number)

    def extend(way: Way, alive: int, linked: int, short: int) -> Iterator[Way]:
        if short <= single_last:
            if not single_last:
                yield way
            elif last := alive & linked & singles:
                yield (*way, graph.moves[next(members(last))])
            return
        keep_time(clock)
        for number in members(alive & linked & ~singles):
            move = graph.moves[number]
            beside, touching = neighbours(number)
            rest, still = alive & beside, short - move.piece.size
            if sum(size for each, size in sizes if each & rest) >= still:
                # Once a first piece is down, the other start squares no longer count as corners.
                reach = touching | linked if started or way else touching
                yield from extend((*way, move), rest, reach, still)
            # Every set that holds this placement has now been seen, whatever its order.
            alive ^= 1 << number

    return extend((), graph.everything, graph.through(colour, position.corners(colour)), needed)
