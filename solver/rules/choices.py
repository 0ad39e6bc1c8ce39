"""The base of every enumeration that a caller may give as a word."""

from enum import StrEnum
from typing import NoReturn

from .errors import BlokusError


class Choice(StrEnum):
    """A wrong word is bad input, and the error names the argument that it is given as."""

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise BlokusError(f"`{cls.__name__.lower()}` is one of {', '.join(cls)}, not {value!r}")
