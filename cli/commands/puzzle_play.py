"""`blokus puzzle play`: a puzzle against the best defence, in the terminal."""

import sys
from contextlib import suppress
from dataclasses import replace

import typer

from blokus.puzzles import Attempt, Kind, task
from blokus.solver import BlokusError

from .. import output, timer
from ..running import BudgetOptions, running
from ..solution import warn_if_no_kernel
from .puzzle_common import PuzzleSource, load, numbered, print_board, print_line, print_question
from .puzzle_solve import print_solution

_HELP = "Type a move's squares, such as a1,b1,b2{none}. Or: hint, undo, board, answer, quit."


def play(source: PuzzleSource, limits: BudgetOptions) -> int:
    """Play a puzzle against the best defence, with hints and undo. --time is for each move."""
    if source == "-":
        raise BlokusError("play reads moves from standard input, so name the puzzle's file")
    with running(limits) as run:
        puzzle = load(source)
        if puzzle.kind is Kind.ENDGAME:
            warn_if_no_kernel()
        attempt = Attempt.start(puzzle, budget=run.budget)
    return _Session(attempt, limits).run()


class _Session:
    def __init__(self, attempt: Attempt, limits: BudgetOptions) -> None:
        self.attempt, self.puzzle, self.limits = attempt, attempt.puzzle, limits
        self.hints_given = 0

    def run(self) -> int:
        """Exits 0 if the puzzle is solved, and 1 if it is left unsolved."""
        if sys.stdin and sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` editing and history)
        print_question(self.puzzle)
        self._help()
        commands = {"hint": self._hint, "undo": self._undo, "board": self._board}
        commands |= {"help": self._help, "?": self._help, "h": self._hint, "u": self._undo}
        while not self.attempt.solved:
            typed = self._ask()
            timer.start()
            try:
                if typed in ("quit", "q", "exit"):
                    return output.WRONG
                if typed in ("answer", "solution"):
                    self._give_up()
                    return output.WRONG
                if typed in commands:
                    commands[typed]()
                elif typed:
                    self._move(typed)
            except BlokusError as error:
                output.say(f"Not played: {error}. Type help for the commands.")
            except typer.Exit:
                pass  # The time ran out, which has been said.
        return output.ANSWERED

    def _ask(self) -> str:
        try:
            typed = input(f"{self.attempt.colour}> ")
        except UnicodeDecodeError:
            return "?"
        except (EOFError, RuntimeError):
            output.say()
            return "quit"
        if not sys.stdin.isatty():
            output.say(typed)
        return typed.strip().lower()

    def _move(self, typed: str) -> None:
        with running(self.limits) as run:
            ruling = self.attempt.play(typed, budget=run.budget)
        if ruling.correct:
            self.attempt, self.hints_given = ruling.attempt, 0
            if not ruling.line:
                print_solution(self.puzzle)
            else:
                print_board(self.puzzle, ruling.position, ruling.line)
                output.say(*numbered(ruling.line), "")
            output.prose(ruling.message)
        elif ruling.line:
            print_line(ruling.position, ruling.line)
            output.prose(ruling.message, "That is taken back. Try again, or type board.")
        else:
            output.prose(ruling.message)

    def _hint(self) -> None:
        with running(self.limits) as run:
            hints = self.attempt.hints(budget=run.budget)
        output.say(f"Hint: {hints[min(self.hints_given, len(hints) - 1)].message}")
        self.hints_given += 1

    def _undo(self) -> None:
        if not self.attempt.line:
            output.say("There is no move to undo.")
            return
        self.attempt, self.hints_given = self.attempt.undo(), 0
        self._board()

    def _board(self) -> None:
        print_board(self.puzzle, self.attempt.position)
        output.prose(task(self.puzzle))

    def _help(self) -> None:
        output.say(_HELP.format(none=", or none" if self.puzzle.kind is Kind.BLOCKED else ""))

    def _give_up(self) -> None:
        with running(self.limits) as run:
            line = self.attempt.rest(budget=run.budget)
        print_solution(replace(self.puzzle, solution=self.attempt.line + line))
