"""A review as one HTML page, with nothing to load from anywhere."""

import base64
import hashlib
from collections.abc import Iterator
from itertools import pairwise
from string import Template

from ...formats import Record
from ...jobs.reviewing import Review
from ...rules import Move
from ..pictures.page import asset, view
from ..pictures.scene import Scene
from ..pictures.vector import to_svg
from ..words import capital, escaped, move_words
from . import story
from .annotation import record_of
from .chart import chart


def review_html(review: Review, record: Record | None = None) -> str:
    """A page with a chart of the value, and a board that steps through the game and better lines.

    It shows the names and comments of `record`, the game's source.
    """
    record = record_of(review, record)
    keys, told = story.key_moves(review), story.told(review)
    script = asset("board.js") + asset("review.js", __package__)
    better = (_lines(review, judged) for judged in told.values())
    return Template(asset("review.html", __package__)).substitute(
        style=asset("board.css") + asset("review.css", __package__),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        headline=escaped(story.headline(review)),
        result=escaped(story.result_words(review, record.names)),
        keys="".join(
            _link(e.number, story.explanation(review, e)[0]) for e in keys if review.appraisals
        ),
        summaries="".join(f"<p>{escaped(each)}</p>" for each in story.summaries(review)),
        figure=capital(story.figure_name(review)),
        start=keys[0].number if keys else len(review.game.moves),
        last=len(review.game.moves),
        views="".join((*_game(review), *better)),
        notes="".join(_notes(review, record)),
        chart=to_svg(chart(review)),
        rows="".join(_row(review, judged) for judged in told.values()),
        stops="".join(_link(stop.number, story.stop_words(stop)) for stop in review.stops),
        proof=escaped(f"{story.proof_words(review)} {story.measure_words(review)}"),
    )


def _link(number: int, words: str) -> str:
    return f'<li><button data-go="{number}">{escaped(words)}</button></li>'


def _game(review: Review) -> Iterator[str]:
    """The game, in one view for each stretch between set-ups."""
    game, count = review.game, len(review.game.moves)
    for first, last in pairwise([0, *game.set_ups, count]):
        moves = game.moves[first:last]
        scene = Scene(game.at(first), moves, first + 1, history=True, scoring=review.scoring)
        yield f'<div class="line" data-line="game" data-first="{first}" hidden>{view(scene)}</div>'


def _alternatives(judged: story.Judged) -> Iterator[tuple[str, str, tuple[Move, ...]]]:
    """The name, the title and the moves of each line that the page can show for a move."""
    better, played = story.line_titles(judged)
    if line := story.better_line(judged):
        yield f"better-{judged.number}", better, line
    if line := story.line_played(judged):
        yield f"played-{judged.number}", played, line


def _lines(review: Review, judged: story.Judged) -> str:
    first = judged.number - 1
    return "".join(
        f'<div class="line" data-line="{name}" data-first="{first}" data-title="{title}"'
        f' data-moves="{escaped("|".join(map(move_words, line)))}" hidden>'
        f"{view(Scene(judged.position, line, judged.number, scoring=review.scoring))}</div>"
        for name, title, line in _alternatives(judged)
    )


def _notes(review: Review, record: Record) -> Iterator[str]:
    """What to read beside the board after each number of placements."""
    comments, told = record.comments, story.told(review)
    for number in range(len(review.game.moves) + 1):
        if number in told:
            parts = [_judged(review, told[number])]
        elif number:
            parts = [f"<p>Move {number}, {escaped(move_words(review.game.moves[number - 1]))}.</p>"]
        else:
            parts = ["<p>The start of the record.</p>"]
        parts += (
            f"<p>{escaped(story.stop_words(s))}</p>" for s in review.stops if s.number == number
        )
        if number in comments:
            parts.append(f"<blockquote>{escaped(comments[number])}</blockquote>")
        yield f'<div data-note="{number}" hidden>{"".join(parts)}</div>'


def _judged(review: Review, judged: story.Judged) -> str:
    first, *rest = map(escaped, story.explanation(review, judged))
    buttons = "".join(
        f'<button data-open="{name}">{title}</button>' for name, title, _ in _alternatives(judged)
    )
    return f'<p><strong>{first}</strong> {" ".join(rest)}</p><div class="choices">{buttons}</div>'


def _row(review: Review, judged: story.Judged) -> str:
    number, played = judged.number, judged.played
    turning = number == story.turning_number(review)
    mover = "" if played.colour in judged.player else f" (by {judged.player[0]})"
    cells = (
        f'<button aria-label="Move {number}">{number}</button>',
        f"{played.colour} {played.piece.words}{mover}" + " <mark>turning point</mark>" * turning,
        *story.row_words(review, number),
    )
    kind = ' class="lost"' if story.is_notable(judged) or turning else ""
    return f'<tr data-go="{number}"{kind}>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
