"""Reviewing a game: what each of its last placements cost, exactly."""

from .backwards import DEFAULT_LAST as DEFAULT_LAST, follows as follows, review as review
from .findings import Judgement as Judgement, Review as Review, Stop as Stop
from .judge import outcome as outcome, sign_for as sign_for
