"""A review of the open record: the game with its chart, and each move that mattered."""

from dataclasses import replace

from blokus.solver import BlokusError, Budget, Review, Status, review, review_blksgf
from blokus.solver.jobs.reviewing import WHOLE_SECONDS
from blokus.solver.presenting.pictures import Scene, scenes, to_svg
from blokus.solver.presenting.review import chart, story

from .board import Board
from .fields import Fields, Reply
from .jobs import usual
from .parts import answer, part


def whole_game(request: Fields, budget: Budget) -> Reply:
    """The review. Its first part also has the `chart` and the `annotated` record."""
    board = Board.read(request.state)
    if not board.moves:
        raise BlokusError("there are no moves to review: open a record, or play some")
    record, budget = board.record, usual(request, budget, WHOLE_SECONDS)
    found = review(record.game, last=None, scoring=board.scoring, budget=budget)
    keys, told = story.key_moves(found), story.told(found)
    (scene,) = scenes(record.game, board.scoring)
    caption = f"{story.result_words(found, record.names)} {story.proof_words(found)}"
    scene = replace(scene, history=True, title=story.headline(found), caption=caption)
    numbers = range(scene.first_number, len(board.moves) + 1)
    steps = [story.explanation(found, told[n])[0].removeprefix(f"Move {n}, ") for n in numbers]
    exact = all(each.proved for each in found.appraisals)
    notes = [*story.summaries(found), story.measure_words(found)]
    game = part(scene, Status.PROVED if exact else Status.ESTIMATED, notes, steps) | {
        "label": "The whole game",
        "chart": to_svg(chart(found)),
        "skipped": scene.first_number - 1,
        "annotated": review_blksgf(found, record) if record.position.variant.classic else None,
        "opens_at": max(0, keys[0].number - scene.first_number + 1) if keys else len(steps),
    }
    return answer([game, *(_moment(found, each) for each in keys)])


def _moment(found: Review, judged: story.Judged) -> Reply:
    cost, *rest = story.explanation(found, judged)
    title = f"{story.line_titles(judged)[0]}, in place of move {judged.number}"
    line, caption = story.better_line(judged), " ".join(rest)
    scene = Scene(judged.position, line, scoring=found.scoring, title=title, caption=caption)
    return part(scene, judged.status) | {
        "label": cost,
        "colour": judged.played.colour,
        "opens_at": min(1, len(line)),
    }
