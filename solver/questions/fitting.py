"""Whether one colour's whole hand fits, and every way in which it does."""

from contextlib import suppress
from dataclasses import replace

from ..budget import Clock, OutOfTimeError
from ..engines.packing.listing import packings
from ..engines.packing.problem import Line, Problem
from ..engines.packing.stages import pack
from ..result import Engine
from ..rules import ORIENTATIONS, Colour, Position, Scoring, squares

__all__ = ["one_fit", "packings"]

# Listing settles a small board at once. A large or crowded one needs the packing engines.
_LISTING_SECONDS = 2.0


def one_fit(position: Position, colour: Colour, clock: Clock) -> Line | None:
    """A way to place the whole hand: empty if there is none, and None if that is not known."""
    # Pieces of one colour share no side, so no unit edge of the grid serves two of them.
    wanted = sum(_edges(ORIENTATIONS[piece][0]) for piece in position.hand(colour))
    if wanted > _edges(position.room(colour)):
        return ()
    with suppress(OutOfTimeError):
        brief = replace(clock.budget, seconds=min(clock.remaining / 2, _LISTING_SECONDS))
        return next(packings(position, colour, position.squares_left(colour), Clock(brief)), ())
    # No colour is counted, so the first line that places every piece ends the work.
    required = frozenset((colour, piece) for piece in position.hand(colour))
    incumbent = pack(Problem(position, (colour,), (), Scoring.BASIC, required), Engine.AUTO, clock)
    return incumbent.line if incumbent.settled else None


def _edges(mask: int) -> int:
    """How many unit edges the squares have between them."""
    shared = (mask & mask >> 1).bit_count() + (mask & mask >> squares.STRIDE).bit_count()
    return 4 * mask.bit_count() - shared
