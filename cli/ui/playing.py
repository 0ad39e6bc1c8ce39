"""The bundled puzzles. The page keeps a puzzle's name and the moves so far."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

from blokus import puzzles
from blokus.puzzles import Attempt, Kind, Puzzle, printing, words
from blokus.puzzles.referee import Referee
from blokus.solver import BlokusError, Budget, Move, Position, position_line
from blokus.solver.budget import Clock
from blokus.solver.formats import quoted
from blokus.solver.presenting.pictures import Scene

from .fields import Fields, Reply, squares_text
from .questions import part
from .screen import drawn, reply

# A bundled puzzle is small, so checking a line in it does not count among the solves.
_TO_CHECK = Budget(seconds=20, threads=1, memory=16)


def collection(_: Fields) -> Reply:
    """Every bundled puzzle, with nothing that gives an answer away."""
    rows = [
        {"name": name, "title": puzzles.title(p), "kind": p.kind, "difficulty": p.difficulty}
        for name, p in _by_name().items()
    ]
    return {"puzzles": rows}


def show(request: Fields) -> Reply:
    """The puzzle as far as it has been played."""
    return _shown(_read(request.state))


def play(request: Fields, budget: Budget) -> Reply:
    """Judge the move on `cells`, or with none the claim that there is no move."""
    attempt = _read(request.state)
    move = Move.covering(attempt.colour, request.cells("cells")) if "cells" in request else None
    ruling = attempt.play(move, budget=budget)
    if ruling.correct:
        replies = ruling.line[1:]
        notices = [ruling.message, *(f"then {each}" for each in replies)]
        return _shown(ruling.attempt, notices, (cell for each in replies for cell in each.cells))
    if not ruling.line:
        return _shown(attempt, [ruling.message])
    scene = _scene(attempt.puzzle, ruling.position, ruling.line, "Not the answer", ruling.message)
    return _shown(attempt) | {"answer": {"parts": [part(scene)], "first": 0}}


def hints(request: Fields, budget: Budget) -> Reply:
    """The first `count` hints for the next move, or all that there are."""
    attempt = _read(request.state)
    given = attempt.hints(budget=budget)[: max(1, request.get("count", int))]
    return _shown(attempt, (hint.message for hint in given), given[-1].cells if given else ())


def give_up(request: Fields, budget: Budget) -> Reply:
    """Best play from here."""
    attempt = _read(request.state)
    puzzle, line = attempt.puzzle, attempt.rest(budget=budget)
    scene = _scene(puzzle, attempt.position, line, "The answer", words.answer(puzzle))
    if not line and puzzle.kind is Kind.BLOCKED:
        corners = attempt.position.corners(puzzle.colour)
        scene = replace(scene, crossed=corners, blocked=puzzle.colour)
    return _shown(attempt) | {"answer": {"parts": [part(scene)], "first": 0}}


@cache
def _by_name() -> dict[str, Puzzle]:
    return {puzzle.name: puzzle for puzzle in puzzles.bundled()}


def _read(state: Fields) -> Attempt:
    name = state.get("puzzle", str)
    if name not in _by_name():
        raise BlokusError(f"there is no bundled puzzle called {quoted(name)}")
    puzzle = _by_name()[name]
    line = tuple(Move.covering(colour, mask) for colour, mask in state.squares("line"))
    if line and not _could_be_played(puzzle, line):
        raise BlokusError(f"those moves are not on the way to solving {name}")
    stuck = puzzle.kind is Kind.BLOCKED and not puzzle.solution
    return Attempt(puzzle, line, claimed="claimed" in state and stuck)


@lru_cache(maxsize=256)
def _could_be_played(puzzle: Puzzle, line: tuple[Move, ...]) -> bool:
    """An `Attempt` trusts its line, and this one may have been typed into the address."""
    position = puzzle.after(line)
    if not (position.finished or puzzle.is_own_turn(position)):
        return False
    if line == puzzle.solution[: len(line)]:
        return True
    return Referee(puzzle, Clock(_TO_CHECK)).value(position, puzzle.target) == puzzle.target


def _scene(
    puzzle: Puzzle, position: Position, line: tuple[Move, ...], title: str, caption: str
) -> Scene:
    return replace(
        printing.scene(puzzle), position=position, line=line, title=title, caption=caption
    )


def _shown(attempt: Attempt, notices: Iterable[str] = (), marks: Iterable[str] = ()) -> Reply:
    puzzle = attempt.puzzle
    state = {
        "puzzle": puzzle.name,
        "line": squares_text((move.colour, move.mask) for move in attempt.line),
        "claimed": "yes" * attempt.claimed,
    }
    scene = _scene(
        puzzle, puzzle.position, attempt.line, puzzles.title(puzzle), words.details(puzzle)
    )
    screen = drawn(replace(scene, history=True)) | {
        "colour": attempt.colour,
        "puzzle": {
            "task": puzzles.task(puzzle),
            "solved": attempt.solved,
            "may_claim": puzzle.kind is Kind.BLOCKED,
            "board": {"position": position_line(attempt.position), "scoring": puzzle.scoring},
        },
    }
    return reply({name: value for name, value in state.items() if value}, screen, notices, marks)
