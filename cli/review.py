"""A review, in the terminal."""

from collections.abc import Mapping

from rich.text import Text

from blokus.solver import Colour, Review
from blokus.solver.presenting.review import story

from . import output
from .board import board, ink, move_text

_CHART_ROWS = 9


def print_review(review: Review, names: Mapping[Colour, str], table: bool) -> None:
    """The moves that mattered, the first one's better line, and then the game as a whole."""
    keys = story.key_moves(review)
    output.prose(story.headline(review), style="bold")
    output.prose(story.result_words(review, names))
    for judged in keys:
        output.say("")
        output.prose(" ".join(story.explanation(review, judged)))
    if keys and (line := story.better_line(keys[0])):
        title = f"{story.line_titles(keys[0])[0]}, in place of move {keys[0].number}:"
        output.say("", title, board(keys[0].position, line))
        output.say(*(move_text(move, number, named=True) for number, move in enumerate(line, 1)))
    if review.appraisals:
        output.say("", "The chance of winning (capitals where the losses are proved):")
        output.say(_chart(review), "")
        output.prose(*story.summaries(review))
    if table:
        output.say("", _table(review), "", *map(story.stop_words, review.stops))
    output.say("")
    output.prose(story.measure_words(review), story.proof_words(review))
    if not table:
        output.say(Text("--details lists every move.", "dim"))


def _chart(review: Review) -> Text:
    """A column for each move, and each player's initial at the height of their chance."""
    moves, top = review.appraisals, _CHART_ROWS - 1
    rows = []
    for height in range(top, -1, -1):
        row = Text(f"{100 * height // top:>3}% " if height % 4 == 0 else " " * 5)
        for each in moves:
            seats = each.position.variant.seats
            here = [seat[0] for seat in seats if round(top * each.chance_of(seat)) == height]
            letter = "*" if here[1:] else here[0][0] if here else " "
            row.append(letter.upper() if each.proved else letter, ink(here[0]) if here else "")
        row.rstrip()
        rows.append(row)
    ticks = "".join(f"{number:>10}" for number in range(10, len(moves) + 1, 10))
    return Text("\n").join([*rows, Text(f"move {ticks}", "dim")])


def _table(review: Review) -> Text:
    rows = [list(map(Text, ("move played", story.figure_name(review), "loss", "better")))]
    for number, judged in story.told(review).items():
        played = move_text(judged.played, number)
        if judged.played.colour not in judged.player:
            played.append(f" (by {judged.player[0]})")
        better = f"{judged.best.piece} {','.join(judged.best.cells)}" * story.is_notable(judged)
        turned = " <- turning point" * (number == story.turning_number(review))
        rows.append(
            [played, *map(Text, (*story.row_words(review, number), (better + turned).strip()))]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        row[0].pad_right(widths[0] - len(row[0]))
        for column in (1, 2):
            row[column].pad_left(widths[column] - len(row[column]))
    return Text("\n").join(Text("  ").join(filter(None, row)) for row in rows)
