"""Suggested moves, in the terminal."""

from rich.text import Text

from blokus.solver import Position, Scoring, Suggestion
from blokus.solver.presenting import advice
from blokus.solver.presenting.claims import lead_words

from . import output
from .board import board, move_text

_LONGEST_LINE = 6


def print_suggestion(position: Position, scoring: Scoring, best: Suggestion) -> None:
    """The claim for a move, the move on the board, why it is good, and what should follow."""
    said = advice.advice_statement(position, scoring, best)
    output.prose(str(said), style="bold")
    output.prose(*said.caveats)
    output.say("", board(position, [best.move]), "", "Why:")
    output.prose(*advice.reasons(position, best.move), bullet="  - ")
    if line := (best.line if best.proved else best.line[:_LONGEST_LINE])[1:]:
        moves = (move_text(move, number, named=True) for number, move in enumerate(line, 2))
        output.say("", f"{'Best' if best.proved else 'Expected'} play after it:", *moves)


def print_ranking(position: Position, scoring: Scoring, moves: tuple[Suggestion, ...]) -> None:
    """A row for each move."""
    two = position.variant.players == 2
    unit = "squares left" if scoring is Scoring.BASIC else "points"
    form = "+g" if two or scoring is Scoring.ADVANCED else "g"
    heading = lead_words(position.variant) if two else unit
    output.say("", f"{'The best moves':<36}{'wins':>5}{heading:>21}  likely range")
    for number, each in enumerate(moves, 1):
        move = move_text(each.move, number)
        status = "proved" if each.proved else f"{each.low:{form}} to {each.high:{form}}, estimated"
        figures = f"{advice.percent(each):>5}{each.value:>{form[:-1]}21g}  {status}"
        output.say(Text.assemble(move, " " * (36 - len(move)), figures))
