"""A sheet of puzzles to print in black and white, with the answers on pages of their own."""

from collections.abc import Iterable
from dataclasses import replace
from string import Template

from blokus.solver import BlokusError, Budget, Move
from blokus.solver.budget import Clock
from blokus.solver.presenting.pictures import Scene, asset, draw_board, draw_hand, to_svg
from blokus.solver.presenting.words import escaped
from blokus.solver.questions.blocking import dead_corners
from blokus.solver.rules import squares

from . import words
from .proving import settled
from .puzzle import Kind, Puzzle


def sheet(
    puzzles: Iterable[Puzzle], *, title: str = "Blokus puzzles", budget: Budget | None = None
) -> str:
    """One self-contained HTML page. Every answer on it is proved, and a false one is refused."""
    clock = Clock(budget)
    proved = [settled(puzzle, clock.rest()) for puzzle in puzzles]
    if not proved:
        raise BlokusError("a sheet needs at least one puzzle")
    return Template(asset("sheet.html", __package__)).substitute(
        title=escaped(title),
        puzzles="".join(_question(number, each) for number, each in enumerate(proved, 1)),
        answers="".join(_answer(number, each) for number, each in enumerate(proved, 1)),
    )


def scene(puzzle: Puzzle, line: tuple[Move, ...] = (), *, mono: bool = False) -> Scene:
    """A puzzle's board, with the hands that matter."""
    colours = puzzle.position.variant.order if puzzle.kind is Kind.ENDGAME else (puzzle.colour,)
    return Scene(puzzle.position, line, scoring=puzzle.scoring, hands=colours, mono=mono)


def _question(number: int, puzzle: Puzzle) -> str:
    drawn = scene(puzzle, mono=True)
    hands = "".join(to_svg(draw_hand(drawn, colour, 280)) for colour in drawn.hands)
    board = to_svg(draw_board(drawn))
    return (
        f'<section class="puzzle {puzzle.kind}">{_heading(number, puzzle)}'
        f'<p>{escaped(words.task(puzzle))}</p><div class="view">'
        f'<div class="board">{board}</div><div class="hands">{hands}</div></div>'
        f'<p class="credit">{escaped(words.details(puzzle))}</p></section>\n'
    )


def _answer(number: int, puzzle: Puzzle) -> str:
    drawn = scene(puzzle, puzzle.solution, mono=True)
    if not puzzle.solution:
        corners = dead_corners(puzzle.position, puzzle.colour)
        crossed = squares.parse_all(corner.cell for corner in corners if corner.room)
        drawn = replace(drawn, blocked=puzzle.colour, crossed=crossed)
    moves = "".join(f"<li>{escaped(str(move))}</li>" for move in puzzle.solution)
    note = " Nothing in its hand fits at any free corner (crossed)." if drawn.crossed else ""
    return (
        f'<section class="answer {puzzle.kind}">{_heading(number, puzzle)}'
        f'<div class="view"><div class="board">{to_svg(draw_board(drawn))}</div>'
        f"<div><p>{escaped(words.answer(puzzle))}{note}</p><ol>{moves}</ol></div></div></section>\n"
    )


def _heading(number: int, puzzle: Puzzle) -> str:
    return f"<h2>{number}. {escaped(words.title(puzzle))}</h2>"
