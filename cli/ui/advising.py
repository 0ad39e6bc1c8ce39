"""What to play, what if I play this, and the computer's own moves."""

from dataclasses import replace

from blokus.solver import Advice, Adviser, Budget, Move, Suggestion
from blokus.solver.budget import Clock
from blokus.solver.presenting.advice import WEAKER, percent, reasons, suggestion_value
from blokus.solver.presenting.pictures import scenes
from blokus.solver.presenting.words import capital, move_words
from blokus.solver.questions.advising import ADVICE_SECONDS
from blokus.solver.questions.playing import Computer
from blokus.solver.rules import squares

from .board import Board
from .fields import Fields, Reply
from .history import played
from .jobs import Interim, usual
from .parts import answer, in_turn, part
from .screen import shown

_FIRST_SECONDS, _COMPUTER_SECONDS, _EXPECTED_MOVES = 0.2, 1.5, 6


def advise(request: Fields, budget: Budget) -> Reply:
    """The best moves. It thinks for ever longer, and reports each answer on the way."""
    board, adviser = Board.read(request.state), Adviser()
    clock, seconds = Clock(usual(request, budget, ADVICE_SECONDS)), _FIRST_SECONDS
    while True:
        turn = replace(clock.rest(), seconds=min(seconds, clock.remaining), on_progress=None)
        advice = adviser.advise(board.whole(), scoring=board.scoring, budget=turn)
        if not advice.moves:
            return answer([part(scenes(advice)[0])])
        found = answer([_part(advice, each) for each in advice.moves])
        if clock.remaining < _FIRST_SECONDS or all(each.proved for each in advice.moves):
            return found
        if budget.on_progress:
            budget.on_progress(Interim("thinking", reply=found))
        seconds *= 1.6


def what_if(request: Fields, budget: Budget) -> Reply:
    """The value of the move on `cells` and its refutation, and then the best move beside it."""
    board, adviser = Board.read(request.state), Adviser()
    position, clock = board.whole(), Clock(usual(request, budget, ADVICE_SECONDS))
    move = Move.covering(position.in_turn[0], request.cells("cells"))
    if faults := position.check(move.cells, move.colour):
        said = f"not legal: {'; '.join(fault.message for fault in faults)}"
        return shown(board, [said], (cell for each in faults for cell in each.cells), refused=True)
    tried = adviser.advise(position, first=move, scoring=board.scoring, budget=clock.rest(0.5))
    best = adviser.advise(position, top=1, scoring=board.scoring, budget=clock.rest())
    parts = [_part(tried, tried.moves[0], "your move, ", whole_line=True)]
    if best.moves[0].move != move:
        parts.append(_part(best, best.moves[0], "the advice, "))
    return answer(parts)


def computer_move(request: Fields, budget: Budget) -> Reply:
    """The board after the computer has made the next move, at `level`."""
    board = Board.read(request.state)
    position = board.whole()
    if position.finished:
        return shown(board)
    brief = replace(budget, seconds=min(budget.seconds, _COMPUTER_SECONDS), on_progress=None)
    move = Computer(brief, scoring=board.scoring, level=request.get("level", int)).choose(position)
    return shown(played(board, move), [f"the computer played {move_words(move)}"])


def _part(advice: Advice, each: Suggestion, label: str = "", whole_line: bool = False) -> Reply:
    position, move = advice.position, each.move
    (scene,) = scenes(replace(advice, moves=(each,)))
    scene = replace(scene, line=each.line[: None if each.proved else _EXPECTED_MOVES])
    notes = [*reasons(position, move), *[WEAKER] * advice.weaker]
    value = suggestion_value(position, advice.scoring, each)
    return part(scene, each.status, notes, in_turn(position, scene.line)) | {
        "label": capital(f"{label}{move.piece.words}: {percent(each)} to win, {value}"),
        "colour": move.colour,
        "move": {
            "piece": move.piece,
            "cells": move.cells,
            "middle": squares.names(squares.middle(move.mask))[0],
        },
        "opens_at": len(scene.line) if whole_line else 1,
    }
