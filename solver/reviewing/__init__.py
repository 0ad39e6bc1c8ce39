"""Reviewing a game: what each of its last placements cost, exactly."""

from .annotation import review_blksgf
from .backwards import review
from .findings import Judgement, Review, Stop
from .page import review_html

__all__ = ["Judgement", "Review", "Stop", "review", "review_blksgf", "review_html"]
