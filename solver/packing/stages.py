"""The order of work: a quick line, cheap bounds, search, and CP-SAT for whatever is left."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from ..budget import Clock
from ..result import Engine
from ..rules import Colour
from . import beam, reach, runner
from .graph import Graph, in_reach
from .model import PackingModel, clauses_of, workers_that_fit
from .problem import NO_WAY, Line, OutOfTime, Problem, Standing, keep_time, unreported
from .search import Search

# Effort is counted in steps, not seconds, so that a proof on one thread repeats exactly.
_SEARCH_NODES, _REPACK_NODES, _MOST_REPACKS = 60, 20, 6
_STEPS_BEFORE_MODEL = 32
_SMALL = 25_000
"""A model of more clauses is much slower, so search goes on for longer before it."""
_STOPPING_SHARE = 0.4
_STEPS_ALONE = 12
_NARROW_BEAM, _WIDEST_BEAM, _WIDEST_PINWHEEL = 8, 64, 256


def pack(problem: Problem, engine: Engine, clock: Clock, hint: Line = ()) -> Standing:
    """The best line that the budget allows, with its ceiling. `hint` is a playable line."""
    standing = Standing(problem, clock)
    standing.offer(hint)
    standing.offer(beam.beam(problem, 1, clock))
    with suppress(OutOfTime):
        if engine is Engine.CPSAT:
            solve_model(standing, PackingModel, placements_of(standing), hinted=False)
        else:
            _search(standing, engine)
    return standing


def placements_of(standing: Standing) -> Graph:
    """The graph of the placements in reach. Pieces out of reach lower the ceiling."""
    problem, clock = standing.problem, standing.clock
    standing.report("listing placements")
    graph = reach.tightened(Graph(problem, in_reach(problem, clock), clock), clock)
    standing.cap(sum(graph.most(colour, graph.everything) for colour in problem.colours))
    return graph


def _search(standing: Standing, engine: Engine) -> None:
    problem = standing.problem
    if beam.is_symmetric(problem):
        _widen(standing, beam.pinwheel, _WIDEST_PINWHEEL)
    elif len(problem.colours) == 1:
        _widen(standing, beam.beam, _NARROW_BEAM)
    if standing.settled:
        return
    graph = placements_of(standing)
    if graph.company is None:
        _widen(standing, beam.beam, _WIDEST_BEAM)
    if standing.settled:
        return
    ceilings = _ceilings(graph, standing)
    standing.cap(sum(ceilings.values()))
    search = Search(graph, standing, ceilings)
    standing.report("searching")
    if engine is Engine.AUTO:
        size = clauses_of(graph) / _SMALL
        patience = _STEPS_BEFORE_MODEL * max(1, size) ** 3 / len(problem.colours)
        _step(search, standing, patience)
        if not standing.settled:
            solve_model(standing, PackingModel, graph, hinted=True, ceilings=ceilings)
    _step(search, standing, math.inf)


def _widen(standing: Standing, find: Callable[[Problem, int, Clock], Line], widest: int) -> None:
    width = 4
    while width <= widest and not standing.settled:
        keep_time(standing.clock)
        standing.offer(find(standing.problem, width, standing.clock))
        width *= 2


def _step(search: Search, standing: Standing, patience: float) -> None:
    """Take turns at the exact search and at repacking, until this many steps bring no gain."""
    idle = steps = 0
    while idle < patience and not standing.settled:
        before = standing.gain
        search.exhaust(_SEARCH_NODES)
        # The longer the exact search has run, the less likely it is to end, so repack more.
        for _ in range(min(1 + steps // _STEPS_BEFORE_MODEL, _MOST_REPACKS)):
            if not standing.settled and standing.gain != NO_WAY:
                search.repack(_REPACK_NODES)
        steps += 1
        idle += standing.gain == before


def _ceilings(graph: Graph, standing: Standing) -> dict[Colour, int]:
    """The most that each colour could gain alone, where a short search can prove it."""
    problem = graph.problem
    ceilings = {colour: graph.most(colour, graph.everything) for colour in problem.colours}
    if len(problem.colours) == 1 or graph.company is None:
        return ceilings
    quiet = unreported(standing.clock)
    for colour in filter(ceilings.get, problem.colours):
        alone = Problem(
            problem.position, (colour,), (colour,), problem.scoring, clear=problem.clear
        )
        moves = graph.pick(graph.everything & graph.of_colour[colour])
        own = Standing(alone, quiet)
        own.offer(alone.ordered(standing.line))
        own.cap(ceilings[colour])
        if not own.settled:
            search = Search(reach.tightened(Graph(alone, moves, quiet), quiet), own, ceilings)
            _step(search, own, _STEPS_ALONE)
        ceilings[colour] = own.ceiling
        standing.nodes += own.nodes
    return ceilings


def solve_model(
    standing: Standing,
    kind: type[PackingModel],
    graph: Graph,
    *,
    hinted: bool,
    ceilings: Mapping[Colour, int] | None = None,
) -> None:
    """Give CP-SAT the rest of the budget, unless the model would not fit in memory.

    If `hinted`, it is told the standing and each colour's ceiling. If not, it works alone.
    """
    problem, clock = standing.problem, standing.clock
    workers = min(clock.threads, workers_that_fit(clauses_of(graph), clock.budget.memory))
    if not workers:
        return
    standing.report("building the model")
    started = clock.elapsed
    model = kind(graph, clock)
    if hinted:
        # Further workers look for good lines. For a small model, search has done that already.
        workers = workers if clauses_of(graph) > _SMALL else 1
        model.limit(max(standing.gain, 0), standing.ceiling, ceilings or {})
        if standing.gain != NO_WAY:
            model.hint(standing.line)
    standing.report("CP-SAT")
    # The larger the model, the longer CP-SAT takes to stop. The time to build it is a measure.
    seconds = max(0.0, clock.remaining - _STOPPING_SHARE * (clock.elapsed - started))
    answer = runner.run(
        model.model,
        Clock(replace(clock.budget, seconds=seconds)),
        parameters=model.parameters(workers),
        on_solution=lambda gain: standing.report(found=round(gain)),
        on_bound=lambda bound: standing.cap(math.floor(bound + 1e-6), Engine.CPSAT),
    )
    standing.nodes += answer.branches
    line = model.line(answer) if answer.solved else None
    if line is not None:
        standing.offer(line, Engine.CPSAT)
    if answer.outcome in (runner.Outcome.OPTIMAL, runner.Outcome.INFEASIBLE):
        optimum = NO_WAY if line is None else problem.gain(line)
        if optimum != standing.gain:
            raise AssertionError(f"the model's optimum is {optimum}, but {standing.gain} is known")
        standing.line, standing.ceiling, standing.engine = line or (), optimum, Engine.CPSAT
