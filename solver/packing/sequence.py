"""The best finish when the colours play together in strict turn."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from ..budget import Budget, Clock
from ..result import Engine, Goal, Result
from ..rules import BlokusError, Colour, Position, Scoring
from . import beam
from .playout import playouts
from .problem import NO_WAY, OutOfTime, Problem, Standing, named_colours, unreported
from .stages import pack, placements_of, solve_model
from .turns import TurnModel

_PACKING_SHARE = 0.6


def best_sequence(
    position: Position,
    colours: Colour | Iterable[Colour],
    *,
    scoring: Scoring = Scoring.BASIC,
    engine: Engine = Engine.AUTO,
    budget: Budget | None = None,
) -> Result:
    """The best sum of these colours' scores if every colour helps, in strict turn to the end.

    A colour that can move must, even where that spoils another's room. The value holds against
    opponents only if none of them can move any more.
    """
    clock, engine, counted = Clock(budget), Engine(engine), named_colours(colours)
    if engine is Engine.SEARCH:
        raise BlokusError("best_sequence has no search engine: use auto or cpsat, or call solve")
    movers = tuple(colour for colour in Colour if position.can_move(colour))
    problem = Problem(position, movers, counted, Scoring(scoring))
    standing = Standing(problem, clock)
    # Doing nothing is a packing, but no game.
    standing.gain = NO_WAY
    standing.offer(next(playouts(position, beam.beam(problem, 1, clock), clock)))
    if engine is Engine.AUTO and not clock.expired:
        _from_packing(standing)
    with suppress(OutOfTime):
        if engine is Engine.CPSAT or not standing.settled:
            solve_model(standing, TurnModel, placements_of(standing), hinted=engine is Engine.AUTO)
    return standing.result(Goal.COOPERATIVE)


def _from_packing(standing: Standing) -> None:
    """The best packing in any order is a ceiling, and can nearly always be played in turn."""
    problem, clock = standing.problem, standing.clock
    share = _PACKING_SHARE if len(problem.colours) > 1 else 1.0
    standing.report("packing in any order")
    packed = pack(problem, Engine.AUTO, unreported(clock, share), standing.line)
    standing.nodes += packed.nodes
    standing.cap(packed.ceiling)
    for line in playouts(problem.position, packed.line, clock):
        standing.offer(line)
        if standing.settled:
            break
    standing.engine = packed.engine
