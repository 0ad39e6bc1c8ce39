"""The questions with proofs. An answer has a part for each colour, to draw and step through."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from blokus import solver
from blokus.solver import (
    Budget,
    Colour,
    Goal,
    Position,
    Progress,
    Result,
    Scoring,
    State,
    Status,
    Variant,
    Verdict,
)
from blokus.solver.budget import Clock
from blokus.solver.kernel import kernel_available
from blokus.solver.presenting.advice import reasons
from blokus.solver.presenting.claims import (
    NO_KERNEL,
    giving_up_words,
    leading_estimate,
    span_words,
    standing_statement,
    statement,
    totals_words,
    verdict_caveats,
)
from blokus.solver.presenting.pictures import Scene, scenes
from blokus.solver.presenting.words import (
    capital,
    listed,
    move_words,
    pieces_words,
    score_words,
    sentence,
)
from blokus.solver.questions.winning import afterthought, kept_outcome

from .board import Board
from .fields import Fields, Reply
from .parts import answer, in_turn, part

# Whether a colour can move is known at once. The time goes on the pieces that it can never place.
_SECONDS_TO_EXPLAIN = 3.0
_MOST_MOVES_NAMED = 8


class Button(StrEnum):
    """What the buttons ask."""

    BLOCKED = "blocked"
    SHUTOUT = "shutout"
    FINISH = "finish"
    FEWEST = "fewest"


def ask(request: Fields, budget: Budget) -> Reply:
    """Answer `question` for `colour`. With no colour, for each, or for the player to move."""
    board, question = Board.read(request.state), request.choice("question", Button)
    colour = request.choice("colour", Colour) if "colour" in request else None
    position, scoring = board.whole(), board.scoring
    if question is Button.FINISH:
        return answer([_finish(position, colour, scoring, budget)])
    colours, clock = (colour,) if colour else position.variant.playing, Clock(budget)
    one = {Button.BLOCKED: _blocked, Button.SHUTOUT: _shutout, Button.FEWEST: _fewest}[question]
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


def _shutout(position: Position, colour: Colour, scoring: Scoring, budget: Budget) -> Reply:
    found = solver.shutout(position, colour, budget=budget)
    kept = found.safe or found.conflict
    notes = [*map(move_words, kept[:_MOST_MOVES_NAMED])]
    notes += [f"and {len(kept) - len(notes)} more"] * (len(kept) > len(notes))
    return part(scenes(found, scoring)[0], found.status, notes)


def _finish(position: Position, colour: Colour | None, scoring: Scoring, budget: Budget) -> Reply:
    if position.finished:
        return part(scenes(position, scoring)[0], notes=_final_scores(position, scoring))
    goal = Goal.MARGIN if position.variant.players == 2 else Goal.SECURE
    notes, clock = [], Clock(budget)
    if colour and position.variant.is_shared(colour):
        (colour,) = position.mover_of(shared := colour)
        notes.append(
            f"{shared} is shared and scores for nobody, so this is for {colour}, who moves it next"
        )
    result = solver.solve(
        position,
        player=colour,
        scoring=scoring,
        budget=_in_words(budget, "", goal, scoring, position.variant),
    )
    if not kernel_available():
        notes.append(NO_KERNEL)
    if estimate := leading_estimate(result):
        (scene,) = scenes(result)
        return part(scene, estimate.status, [*notes, *reasons(position, estimate.move)])
    if goal is Goal.MARGIN:
        return _to_the_end(scenes(result)[0], result.status, notes)
    return _who_wins(result, notes, afterthought(result, clock.rest()))


def _who_wins(result: Result, notes: list[str], budget: Budget) -> Reply:
    """With more than two players the winner comes first, and a win comes before the score."""
    (scene,), clock, position = scenes(result), Clock(budget), result.position
    claim = f"{statement(result)} {' '.join(statement(result).caveats)}"
    if kept := kept_outcome(result, clock.rest(0.5)):
        claim = giving_up_words(result, kept.outcome, kept.line[0])
        scene = replace(scene, line=kept.line)
    standing = solver.standing(position, scoring=result.scoring, budget=clock.rest())
    said = standing_statement(standing)
    scene = replace(scene, title=capital(said.claim), caption=" ".join(map(sentence, said.caveats)))
    status = Status.PROVED if standing.complete else Status.BOUNDED
    return _to_the_end(scene, status, [*notes, claim])


def _to_the_end(scene: Scene, status: Status, notes: list[str]) -> Reply:
    end = scene.steps[-1]
    scores = _final_scores(end, scene.scoring) if end.finished else []
    return part(scene, status, [*notes, *scores], in_turn(scene.position, scene.line))


def _fewest(position: Position, colour: Colour, scoring: Scoring, budget: Budget) -> Reply:
    budget = _in_words(budget, f"{colour}: ", Goal.MAXIMIZE, scoring, position.variant)
    result = solver.maximize(position, colour, scoring=scoring, budget=budget)
    hand = result.final.hand(colour)
    left = f"the {pieces_words(hand)}" if hand else "nothing"
    return part(scenes(result)[0], result.status, [f"left in hand: {left}"])


def _final_scores(position: Position, scoring: Scoring) -> list[str]:
    scores = (f"{c} {score_words(score, scoring)}" for c, score in position.scores(scoring).items())
    return [f"at the end: {listed(scores)}", *filter(None, [totals_words(position, scoring)])]


def _in_words(budget: Budget, who: str, goal: Goal, scoring: Scoring, variant: Variant) -> Budget:
    """The same budget, with each report's bounds spelled out in its stage."""
    clock = Clock(budget)

    def report(now: Progress) -> None:
        stage = who + now.stage
        if now.lower is not None and now.upper is not None:
            stage += f". So far it is {span_words(goal, now.lower, now.upper, scoring, variant)}"
        clock.report(stage, now.lower, now.upper)

    return replace(budget, on_progress=report)
