"""The scene for each kind of answer, with a title that claims no more than is proved."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from ..result import Goal, Result
from ..rules import BlokusError, Colour, Position, Scoring, squares
from .scene import Scene
from .words import counted, listed, score_words

if TYPE_CHECKING:
    from ..proofs import Verdict

Subject: TypeAlias = "Position | Result | Verdict | Sequence[Verdict]"

_ASSUMING = {
    Goal.MARGIN: "Best play by both sides.",
    Goal.SECURE: "All the other players work against this one.",
    Goal.WIN: "Against the best defence.",
    Goal.SELFISH: "Each plays for their own score: a prediction, not a guarantee.",
    Goal.COOPERATIVE: "All play together, in turn: this does not hold against opponents.",
    Goal.MAXIMIZE: "Nobody gets in the way: this does not hold against opponents.",
}


def scenes(subject: Subject, scoring: Scoring = Scoring.BASIC) -> list[Scene]:
    """One scene for each thing to draw. A result brings its own scoring."""
    if isinstance(subject, Position):
        return [_of_position(subject, scoring)]
    if isinstance(subject, Result):
        return [_of_result(subject)]
    verdicts = subject if isinstance(subject, Sequence) else [subject]
    if not verdicts:
        raise BlokusError("there is nothing to draw")
    return [_of_verdict(verdict, scoring) for verdict in verdicts]


def _of_position(position: Position, scoring: Scoring) -> Scene:
    if position.to_move:
        title = f"{position.to_move} to move".capitalize()
    else:
        winners = position.winners(scoring)
        names = [colour for player in winners for colour in player]
        title = f"Game over: {listed(names)} " + (
            "tie" if len(winners) > 1 else "win" if len(names) > 1 else "wins"
        )
    facts = f"{position.variant.players} players, {scoring} scoring"
    caption = f"{facts}, {counted(len(position.placed), 'piece')} on the board."
    return Scene(position, scoring=scoring, title=title, caption=caption)


def _of_result(result: Result) -> Scene:
    if not result.proved:
        status = f"Not proved: the value is from {result.lower} to {result.upper}."
    else:
        status = "" if result.prediction else "Proved."
    caption = f"{status} {_ASSUMING[result.goal]} {result.scoring.capitalize()} scoring."
    title = _claim(result)
    return Scene(
        result.position,
        result.line,
        scoring=result.scoring,
        title=title[0].upper() + title[1:],
        caption=caption.strip(),
    )


def lead_words(margin: int) -> str:
    """The end of a two-player game, from blue and red's lead."""
    if not margin:
        return "a tie"
    return f"{'blue and red' if margin > 0 else 'yellow and green'} win by {abs(margin)}"


def _claim(result: Result) -> str:
    if result.goal is Goal.MARGIN:
        return lead_words(result.value) if result.proved else "the best line found so far"
    who = "all four colours" if len(result.colours) == len(Colour) else listed(result.colours)
    if result.goal is Goal.WIN:
        if not result.proved:
            return "the best line found so far"
        outcomes = {
            1: "can force a win",
            0: "can force only a shared win",
            -1: "cannot force a win",
        }
        return f"{who} {outcomes[result.value]}"
    verb = {Goal.SECURE: "can make sure of", Goal.SELFISH: "should end with"}
    return (
        f"{who} {verb.get(result.goal, 'can end with')} {score_words(result.value, result.scoring)}"
    )


def _of_verdict(verdict: Verdict, scoring: Scoring) -> Scene:
    position, colour = verdict.position, verdict.colour
    name = colour.capitalize()
    if verdict.witness is not None:
        caption = f"The {verdict.witness.piece} fits on {','.join(verdict.witness.cells)}."
        return Scene(
            position, (verdict.witness,), scoring=scoring, title=f"{name} can move", caption=caption
        )
    if not position.hand(colour):
        return Scene(position, scoring=scoring, title=f"{name} has placed every piece")
    dead = squares.parse_all(corner.cell for corner in verdict.dead_corners)
    caption = (
        "No piece in hand fits at any of its corners (crossed)." if dead else "It has no corner."
    )
    if verdict.blockers:
        caption += " The pieces ringed in black do the blocking."
    return Scene(
        position,
        scoring=scoring,
        title=f"{name} is blocked",
        caption=caption,
        blockers=tuple(verdict.blockers),
        blocked=colour,
        crossed=dead,
    )
