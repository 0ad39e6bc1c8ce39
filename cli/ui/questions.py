"""The three questions. An answer has a part for each colour, which the page draws and steps in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from blokus import solver
from blokus.solver import Budget, Colour, Goal, Move, Position, Progress, Scoring, State, Verdict
from blokus.solver.budget import Clock
from blokus.solver.kernel import kernel_available
from blokus.solver.presenting.advice import reasons
from blokus.solver.presenting.claims import (
    NO_KERNEL,
    leading_estimate,
    span_words,
    totals_words,
    verdict_caveats,
)
from blokus.solver.presenting.pictures import scenes
from blokus.solver.presenting.words import listed, score_words
from blokus.solver.rules import with_passes

from .board import Board
from .fields import Fields, Reply
from .parts import answer, part

# Whether a colour can move is known at once. The time goes on the pieces that it can never place.
_SECONDS_TO_EXPLAIN = 3.0


class Button(StrEnum):
    """What the three buttons ask."""

    BLOCKED = "blocked"
    FINISH = "finish"
    FEWEST = "fewest"


def ask(request: Fields, budget: Budget) -> Reply:
    """Answer `question` for `colour`. With no colour, for each, or for the player to move."""
    board, question = Board.read(request.state), request.choice("question", Button)
    colour = request.choice("colour", Colour) if "colour" in request else None
    position, scoring = board.whole(), board.scoring
    if question is Button.FINISH:
        return answer([_finish(position, colour, scoring, budget)])
    colours, clock = (colour,) if colour else position.variant.order, Clock(budget)
    one = _blocked if question is Button.BLOCKED else _fewest
    parts = [
        one(position, each, scoring, clock.rest(1 / (len(colours) - done))) | {"colour": each}
        for done, each in enumerate(colours)
    ]
    # The part to open first is one with something to see.
    stuck = [bool(position.hand(each)) and not position.can_move(each) for each in colours]
    telling = stuck if question is Button.BLOCKED else [bool(each["steps"]) for each in parts]
    return answer(parts, telling.index(max(telling)))


def _blocked(position: Position, colour: Colour, scoring: Scoring, budget: Budget) -> Reply:
    if position.can_move(colour):
        budget = replace(budget, seconds=min(budget.seconds, _SECONDS_TO_EXPLAIN))
    verdict = solver.blocked(position, colour, budget=budget)
    return part(scenes(verdict, scoring)[0], notes=_reasons(verdict))


def _reasons(verdict: Verdict) -> Iterator[str]:
    yield from verdict_caveats(verdict)
    if verdict.state is not State.BLOCKED:
        return
    yield verdict.summary
    cells = defaultdict(list)
    for corner in verdict.dead_corners:
        cells[corner.message if corner.room else corner.reason].append(corner.cell)
    shut = {"covered": "covered by other colours", "side_contact": "beside its own pieces"}
    for why in sorted(cells, key=lambda why: why in shut):
        yield f"{', '.join(cells[why])}: {shut.get(why, why)}"


def _finish(position: Position, colour: Colour | None, scoring: Scoring, budget: Budget) -> Reply:
    if position.finished:
        return part(scenes(position, scoring)[0], notes=_final_scores(position, scoring))
    goal = Goal.MARGIN if position.variant.players == 2 else Goal.SECURE
    notes = []
    if colour and position.variant.is_shared(colour):
        (colour,) = position.mover_of(shared := colour)
        notes.append(
            f"{shared} is shared and scores for nobody, so this is for {colour}, who moves it next"
        )
    result = solver.solve(
        position, player=colour, scoring=scoring, budget=_in_words(budget, "", goal, scoring)
    )
    if estimate := leading_estimate(result):
        notes += reasons(position, estimate.move)
    notes += _final_scores(result.final, scoring) if result.proved else []
    if not kernel_available():
        notes.append(NO_KERNEL)
    (scene,) = scenes(result)
    return part(scene, (estimate or result).status, notes, _in_turn(position, scene.line))


def _fewest(position: Position, colour: Colour, scoring: Scoring, budget: Budget) -> Reply:
    budget = _in_words(budget, f"{colour}: ", Goal.MAXIMIZE, scoring)
    result = solver.maximize(position, colour, scoring=scoring, budget=budget)
    left = " ".join(result.final.hand(colour)) or "nothing"
    return part(scenes(result)[0], result.status, [f"left in hand: {left}"])


def _final_scores(position: Position, scoring: Scoring) -> list[str]:
    scores = (f"{c} {score_words(score, scoring)}" for c, score in position.scores(scoring).items())
    return [f"at the end: {listed(scores)}", *filter(None, [totals_words(position, scoring)])]


def _in_turn(position: Position, line: Iterable[Move]) -> Iterator[str]:
    """Each move in words, after the passes that come before it."""
    passing = []
    for step in with_passes(position, line):
        if not isinstance(step, Move):
            passing.append(step.colour)
            continue
        passes = f" (after {listed(passing)} pass{'es' * (len(passing) == 1)})" if passing else ""
        shared = position.variant.is_shared(step.colour)
        mover = f", moved by {position.mover_of(step.colour)[0]}" if shared else ""
        yield f"{step}{mover}{passes}"
        position, passing = position.play(step), []


def _in_words(budget: Budget, who: str, goal: Goal, scoring: Scoring) -> Budget:
    """The same budget, with each report's bounds spelled out in its stage."""
    clock = Clock(budget)

    def report(now: Progress) -> None:
        stage = who + now.stage
        if now.lower is not None and now.upper is not None:
            stage += f". So far it is {span_words(goal, now.lower, now.upper, scoring)}"
        clock.report(stage, now.lower, now.upper)

    return replace(budget, on_progress=report)
