"""The C++ code in src/. `_kernel_avx2` and `_kernel_avx512` are the same code."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_Colour = tuple[bytes, bytes, int, bool, bool]
"""Room, corners, pieces in hand, whether bonuses count, and whether it has yet to start."""
_Limits = tuple[float, int, int, int, Callable[[], bool], Callable[[int], None]]
"""Seconds, threads, megabytes, work, a call that is true to cancel, and one to count work done."""
_Layers = Sequence[tuple[bytes, int]]
_State = tuple[Sequence[tuple[bytes, list[int], int, int, int]], int, int, bool, bytes]
"""Each colour's squares, start squares, pieces, points and player (4 if it has none). Then the
number of players, who moves the shared colour next, whether bonuses count, and the board."""
_Line = list[tuple[int, int]]
"""Each placement's colour and number."""

class Exact:
    """Not for two threads at once. Colours come in turn order, the mover first."""

    def __init__(self, order: _Layers) -> None: ...
    def narrow(
        self,
        colours: Sequence[_Colour],
        roles: Sequence[int],
        banked: int,
        offsets: Sequence[tuple[int, int]],
        conditions: Sequence[tuple[int, int]],
        floor: int,
        ceiling: int,
        guess: int | None,
        limits: _Limits,
        report: Callable[[int, int], None],
    ) -> tuple[int, int, int | None] | None:
        """Bounds and a move, or None if the position is too early."""

    def predict(
        self, colours: Sequence[_Colour], roles: Sequence[int], limits: _Limits
    ) -> tuple[list[int], int] | None:
        """Each player's gain under selfish play, and the move. None if there is no answer."""

    def alone(self, colour: _Colour, effort: int, limits: _Limits) -> tuple[int, list[int]] | None:
        """A ceiling on what one colour gains alone, and the best placements that were found."""

    def lessons(
        self,
        colours: Sequence[_Colour],
        roles: Sequence[int],
        target: int,
        favourite: int,
        limits: _Limits,
    ) -> bytes:
        """What the move order can learn from one test. `favourite` is the side likely to win it."""

    def save(self, most_bytes: int) -> bytes:
        """The table's costliest entries. Another thread may call this during a search."""

    def load(self, saved: bytes) -> None:
        """Add these to the table."""

    def counts(self) -> dict[str, int]:
        """How many nodes, cuts of each kind and so on there have been in all."""

class Learned:
    """Not for two threads at once. A value is four players' chances, then four colours' points."""

    def __init__(self, layers: _Layers, tuning: Sequence[float]) -> None: ...
    def think(
        self, state: _State, top: int, simulations: int, limits: _Limits
    ) -> tuple[list[tuple[list[float], _Line]], list[float], bool]:
        """The best moves' values and lines, each colour's spread, and whether it is spent."""

    def weighed(self) -> list[tuple[int, int, float]]:
        """After `think`: each move that was tried, its visits, and its mover's chance."""

    def evaluate(
        self, state: _State, corrected: bool = False
    ) -> tuple[list[float], list[float], list[tuple[int, float]]]:
        """With no search: the value, each colour's spread, and each legal move's logit."""

    def self_play(
        self, state: _State, simulations: int, seed: int, most_moves: int
    ) -> tuple[bytes, _Line]:
        """The samples of one game, and its moves."""

    def describe(
        self,
        samples: NDArray[np.uint8],
        colours: NDArray[np.float32],
        moves: NDArray[np.float32],
        marks: NDArray[np.uint16],
    ) -> None:
        """Fill in the samples' features: `moves` and `marks` for as many as they have room."""

class PackingTree:
    """Not for two threads at once. A set of placements is the bytes of its integer."""

    def __init__(
        self,
        sides: Sequence[tuple[int, int, int, int]],
        pieces: Sequence[tuple[int, int, bool, bytes]],
        compatible: Sequence[bytes],
        touching: Sequence[bytes],
        needs: Sequence[bytes],
        single_last: bytes,
        limit: int,
    ) -> None:
        """A side is its ceiling, the size of its hand and its two bonuses. A piece is its side, its
        worth, whether it is the single square, and its placements. A `limit` of -1 is none."""

    def start(self, roots: bytes, kept: bytes) -> bytes:
        """A stack of one node."""

    def next(self, stack: bytes, target: int, nodes: int) -> tuple[bytes, list[int] | None, int]:
        """What is left of the stack, the next packing if it came to one, and the nodes used."""

def beam(
    sides: Sequence[_Colour],
    shadows: Sequence[Sequence[int]],
    images: int,
    width: int,
    seed: int,
    limits: _Limits,
) -> _Line:
    """A dense packing. `shadows` has each square's copies."""

def faster_builds() -> list[str]:
    """The vector builds that this CPU can run, fastest first."""
