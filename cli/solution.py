"""A result of `solve`, in a player's words."""

from rich.text import Text

from blokus.solver import Engine, Goal, Move, Result
from blokus.solver.endgame import kernel_available
from blokus.solver.pictures.words import listed, score_words
from blokus.solver.rules import with_passes

from . import output
from .board import board, hands, move_text

_OUTCOMES = {1: "a sole win", 0: "a shared win", -1: "no win"}


def warn_if_no_kernel() -> None:
    """Say so if the search runs in Python."""
    if not kernel_available():
        output.warn(
            "there is no compiled kernel, so the search runs in Python and is far slower; "
            "install a C++ compiler and reinstall to get it"
        )


def print_solution(result: Result) -> None:
    """The board after the line, the line, the scores, and last of all the verdict."""
    if result.moves:
        output.say("Every move, best first:", _each_move(result), "")
    output.say(board(result.position, result.line), "")
    if result.line:
        output.say("Best play:" if result.proved else "The best move found:", _line(result), "")
    if result.final.finished:
        output.say(f"Final scores ({result.scoring}):", hands(result.final, result.scoring), "")
    status = "Proved" if result.proved else "Not proved"
    engine = "CP-SAT" if result.engine is Engine.CPSAT else "search"
    verdict = Text(f"{status}: {_verdict(result)}", "bold")
    output.say(verdict, *_caveats(result))
    output.say(Text(f"({result.scoring} scoring, {engine}, {result.seconds:.2f} s)", "dim"))


def _line(result: Result) -> Text:
    rows: list[Text] = []
    number, position = 0, result.position
    for step in with_passes(position, result.line):
        if isinstance(step, Move):
            number += 1
            rows.append(move_text(step, number))
            if position.variant.is_shared(step.colour):
                rows[-1].append(f"  (moved by {position.mover_of(step.colour)[0]})")
            position = position.play(step)
        else:
            rows.append(Text(f"     {step}", "dim"))
    return Text("\n").join(rows)


def _each_move(result: Result) -> Text:
    rows = []
    for each in result.moves or ():
        worth = _value(result, each.value)
        if not each.proved:
            worth = f"not proved: from {_value(result, each.lower)} to {_value(result, each.upper)}"
        row = move_text(each.move)
        rows.append(Text.assemble("  ", row, " " * (32 - len(row)), worth))
    return Text("\n").join(rows)


def _value(result: Result, value: int) -> str:
    if result.goal is Goal.WIN:
        return _OUTCOMES[value]
    if result.goal is not Goal.MARGIN:
        return score_words(value, result.scoring)
    if value == 0:
        return "a tie"
    return f"{listed(result.position.variant.seats[value < 0])} win by {abs(value)}"


def _verdict(result: Result) -> str:
    who, value = listed(result.colours), _value(result, result.value)
    if not result.proved:
        lower, upper = _value(result, result.lower), _value(result, result.upper)
        subject = {Goal.MARGIN: "the result", Goal.COOPERATIVE: "the best total"}.get(
            result.goal, f"the result for {who}"
        )
        return f"{subject} lies between '{lower}' and '{upper}'."
    if result.goal is Goal.MARGIN:
        return f"with best play, {value if result.value else 'the game is a tie'}."
    if result.goal is Goal.WIN:
        return {
            1: f"{who} can force a sole win.",
            0: f"{who} can force a shared win, but not a sole one.",
            -1: f"{who} cannot force a win, or a share of one.",
        }[result.value]
    if result.goal is Goal.SECURE:
        return f"{who} can make sure of {value}, and no better if all others work against that."
    if result.goal is Goal.SELFISH:
        return f"if each player plays for their own score, {who} will end with {value}."
    return f"if all four colours work together in turn, their best total is {value}."


def _caveats(result: Result) -> list[str]:
    notes = []
    if result.goal is Goal.SELFISH:
        notes.append(
            "This is a prediction, not a guarantee. Between moves that are equal for them, a "
            "player leaves the other players the worst total, then the worst score for each of "
            "them in turn order."
        )
    if result.goal is Goal.COOPERATIVE:
        notes.append("This is a co-operative figure: it does not hold against opponents.")
    if not result.complete:
        which = "The search" if not result.proved else "Valuing every move"
        notes.append(f"{which} stopped early. More --time, or a later --move, may settle it.")
    return notes
