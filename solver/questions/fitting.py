"""Whether one colour's whole hand fits, and every way in which it does."""

from contextlib import suppress

from ..budget import Clock, OutOfTimeError
from ..engines.packing.incumbent import NO_WAY, Incumbent
from ..engines.packing.listing import paced_packings, packings
from ..engines.packing.problem import Line, Problem
from ..engines.packing.stages import pack
from ..result import Engine
from ..rules import ORIENTATIONS, Colour, Position, Scoring, squares

__all__ = ["one_fit", "packings"]

# Listing settles a small board, and a large or crowded one needs the packing engines. The listing
# starts, and then has a step beside each of theirs.
_NODES_TO_A_STEP, _FIRST_STEPS = 4000, 10


def one_fit(position: Position, colour: Colour, clock: Clock) -> Line | None:
    """A way to place the whole hand: empty if there is none, and None if that is not known."""
    # Pieces of one colour share no side, so no unit edge of the grid serves two of them.
    wanted = sum(_edges(ORIENTATIONS[piece][0]) for piece in position.hand(colour))
    if wanted > _edges(position.room(colour)):
        return ()
    listing = paced_packings(position, colour, position.squares_left(colour), clock)

    def step(incumbent: Incumbent) -> None:
        for _ in range(_NODES_TO_A_STEP):
            try:
                line = next(listing)
            except StopIteration:
                clock.check()  # It also ends once it has run out of time.
                return incumbent.cap(NO_WAY)
            if line is not None:
                return incumbent.offer(line)
        return None

    # No colour is counted, so the first line that places every piece ends the work.
    required = frozenset((colour, piece) for piece in position.hand(colour))
    problem = Problem(position, (colour,), (), Scoring.BASIC, required)
    incumbent = Incumbent(problem, clock)
    with suppress(OutOfTimeError):
        for _ in range(_FIRST_STEPS):
            if not incumbent.settled:
                step(incumbent)
    if not incumbent.settled:
        incumbent = pack(problem, Engine.AUTO, clock, rival=step)
    return incumbent.line if incumbent.settled else None


def _edges(mask: int) -> int:
    """How many unit edges the squares have between them."""
    shared = (mask & mask >> 1).bit_count() + (mask & mask >> squares.STRIDE).bit_count()
    return 4 * mask.bit_count() - shared
