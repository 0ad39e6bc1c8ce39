"""Words that pictures, pages and the terminal share."""

import unicodedata
from collections.abc import Iterable

from ..rules import Scoring


def counted(number: int, thing: str) -> str:
    """`1 square`, `3 squares`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def listed(names: Iterable[str]) -> str:
    """`blue`, `blue and red`, `blue, yellow and red`."""
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else str(last)


def score_words(score: int, scoring: Scoring) -> str:
    """A score with its unit: `8 squares left`, or `-8 points`."""
    if scoring is Scoring.ADVANCED:
        return f"{score:+d} point{'' if abs(score) == 1 else 's'}"
    return f"{counted(score, 'square')} left"


def plain(text: str) -> str:
    """The text without the characters that XML forbids. Line breaks stay."""
    return "".join(
        "?" if c in "\ufffe\uffff" or (unicodedata.category(c) in ("Cc", "Cs") and c != "\n") else c
        for c in text.replace("\t", " ").replace("\r", "")
    )
