"""The four colours, and the players who hold them."""

from __future__ import annotations

from .choices import Choice
from .errors import BlokusError


class Colour(Choice):
    """A colour. Iteration gives the default turn order."""

    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    GREEN = "green"

    @property
    def number(self) -> int:
        """0 to 3, in the default turn order."""
        return _NUMBERS[self]

    @classmethod
    def parse(cls, text: str) -> Colour:
        """Read a colour's name or initial, in any letter case."""
        name = str(text).strip().lower()
        for colour in cls:
            if name in (colour.value, colour.value[0]):
                return colour
        raise BlokusError(f"{text!r} is not a colour: use blue, yellow, red or green")


_NUMBERS = {colour: number for number, colour in enumerate(Colour)}

Player = tuple[Colour, ...]
"""A player, named by the colours whose scores count for them."""
