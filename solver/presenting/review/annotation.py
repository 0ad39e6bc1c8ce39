"""A review written into the game's own record."""

from collections.abc import Iterator

from ...formats import Note, Record, to_blksgf
from ...jobs.reviewing import Review
from ...rules import BlokusError
from . import story


def record_of(review: Review, record: Record | None) -> Record:
    """The record that the review is of, or one with nothing but its game."""
    if record is not None and record.game != review.game:
        raise BlokusError("the record does not hold the game that was reviewed")
    return record or Record("json", review.game)


def review_blksgf(review: Review, record: Record | None = None) -> str:
    """A .blksgf file with a comment on each move judged, and the better lines as variations.

    The names, comments and variations of `record`, the game's source, are kept.
    """
    return to_blksgf(record_of(review, record), _notes(review))


def _notes(review: Review) -> Iterator[Note]:
    summary = story.headline(review)[0], story.proof_words(review), story.measure_words(review)
    yield Note(0, "Review: " + " ".join(summary))
    for judged in review.moves:
        turned = "The turning point. " if judged.number == review.turning_point else ""
        yield Note(judged.number, f"{turned}Value: {story.value_words(review, judged.after)}.")
        for each in story.judgements_of(review, judged.number):
            comment = " ".join(story.explanation(review, each))
            about = f"{story.line_titles(each)[0]}, in place of move {each.number}."
            yield Note(each.number, comment, each.line, about, mistake=bool(each.line))
    for stop in review.stops:
        yield Note(stop.number, story.stop_words(stop))
