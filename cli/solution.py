"""A result of `solve`, in the terminal."""

from rich.text import Text

from blokus.solver import Move, Result, Standing
from blokus.solver.kernel import kernel_available
from blokus.solver.presenting.claims import (
    ENGINES,
    NO_KERNEL,
    leading_estimate,
    span_words,
    standing_statement,
    statement,
    value_words,
)
from blokus.solver.presenting.words import move_words
from blokus.solver.rules import with_passes

from . import output
from .advice import print_suggestion
from .board import board, hands, move_text


def warn_if_no_kernel() -> None:
    """Say so if the search runs in Python."""
    if not kernel_available():
        output.warn(NO_KERNEL)


def print_solution(result: Result, standing: Standing | None, warning: str | None) -> None:
    """Who wins and the verdict, then the board after the line, the line and the scores.

    A bounded result has its estimate before its bounds.
    """
    if standing:
        said = standing_statement(standing)
        after = f" (after {move_words(result.first)})" if result.first else ""
        output.say(
            Text(f"Who wins{after}? {said}", "bold"), *(f"  {row}" for row in said.caveats), ""
        )
    if estimate := leading_estimate(result):
        print_suggestion(result.position, result.scoring, estimate)
        output.say("")
    print_statement(result)
    if warning:
        output.prose(warning, style="bold")
    if not estimate:
        output.say("", board(result.position, result.line))
    if result.line and not estimate:
        output.say("", "Best play:" if result.proved else "The best move found:", _line(result))
    elif result.line and estimate and result.line[0] != estimate.move:
        output.say(f"The move that holds the bound is {move_words(result.line[0])}.")
    if result.final.finished:
        output.say("", f"Final scores ({result.scoring}):", hands(result.final, result.scoring))
    if result.moves:
        output.say("", "Every move, best first:", _each_move(result))


def print_statement(result: Result) -> None:
    """The status and the claim, the caveats, and what answered."""
    said, engine = statement(result), ENGINES[result.engine]
    output.say(Text(str(said), "bold"), *said.caveats)
    output.say(Text(f"({result.scoring} scoring, {engine}, {result.seconds:.2f} s)", "dim"))


def _line(result: Result) -> Text:
    rows: list[Text] = []
    number, position = 0, result.position
    for step in with_passes(position, result.line):
        if isinstance(step, Move):
            number += 1
            rows.append(move_text(step, number, named=True))
            if position.variant.is_shared(step.colour):
                rows[-1].append(f"  (moved by {position.mover_of(step.colour)[0]})")
            position = position.play(step)
        else:
            rows.append(Text(f"     {step}", "dim"))
    return Text("\n").join(rows)


def _each_move(result: Result) -> Text:
    rows, terms = [], (result.scoring, result.position.variant)
    for each in result.moves or ():
        worth = value_words(result.goal, each.value, *terms)
        if not each.proved:
            worth = f"not proved: {span_words(result.goal, each.lower, each.upper, *terms)}"
        row = move_text(each.move)
        rows.append(Text.assemble("  ", row, " " * (32 - len(row)), worth))
    return Text("\n").join(rows)
