"""The C++ code in src/. `_kernel_avx2` and `_kernel_avx512` are the same code."""

from collections.abc import Callable, Sequence

_Colour = tuple[bytes, bytes, int, bool, bool]
"""Room, corners, pieces in hand, whether bonuses count, and whether it has yet to start."""
_Limits = tuple[float, int, int]
"""Seconds, threads and megabytes."""
_Spot = tuple[int, int]
"""A placement: the number of its shape (-1 for none), and how far that is shifted."""

class Exact:
    """Not for two threads at once. Colours come in turn order, the mover first."""

    def __init__(self, shapes: Sequence[tuple[int, Sequence[int]]]) -> None: ...
    def narrow(
        self,
        colours: Sequence[_Colour],
        roles: Sequence[int],
        banked: int,
        offsets: Sequence[tuple[int, int]],
        floor: int,
        ceiling: int,
        guess: int | None,
        limits: _Limits,
        poll: Callable[[int, int], bool],
    ) -> tuple[int, int, _Spot] | None:
        """Bounds and a move, or None if the position is too early. `poll` is true to cancel."""

    def predict(
        self,
        colours: Sequence[_Colour],
        roles: Sequence[int],
        limits: _Limits,
        poll: Callable[[], bool],
    ) -> tuple[list[int], _Spot] | None:
        """Each player's gain under selfish play, and the move. None if there is no answer."""

    def alone(
        self, colour: _Colour, effort: int, limits: _Limits, poll: Callable[[], bool]
    ) -> tuple[int, int, list[int]] | None:
        """Bounds on what one colour gains alone, and the squares of a way to the lower one."""

    def counts(self) -> dict[str, int]:
        """How many nodes, cuts of each kind and so on there have been in all."""

def faster_builds() -> list[str]:
    """The vector builds that this CPU can run, fastest first."""
