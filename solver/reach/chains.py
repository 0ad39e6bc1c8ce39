"""What a colour can really still place, if no other colour gets in its way.

A placement can be made some day exactly when a chain leads to it: pieces of the hand, each used
once and none in another's way, of which the first covers a present corner and each opens the next.

Being in reach is necessary but not enough, as its links may use a piece
twice or cross each other. Here it only prunes and orders the search for a chain.
"""

from collections import defaultdict
from collections.abc import Iterable

from ..budget import Clock, OutOfTimeError
from ..rules import Colour, Piece, Position, squares
from ..rules.placements import fitting
from .outlook import Hand, Outlook, other_than, rings

_Left = dict[int, dict[int, tuple[int, int]]]

# Most searches go straight to a chain. Looking forward pays only after this many dead ends.
_PATIENCE = 50


class _PutOffError(Exception):
    """One placement has used up its allowance of dead ends."""


def dead_pieces(position: Position, colour: Colour, clock: Clock) -> tuple[Hand, Hand]:
    """The pieces proved never to fit again, and those that the budget left undecided."""
    chains = _Chains(position, colour, clock)
    dead, undecided = [], []
    for piece in position.hand(colour):
        try:
            if not chains.lead_to(piece):
                dead.append(piece)
        except OutOfTimeError:
            undecided.append(piece)
    return tuple(dead), tuple(undecided)


class _Chains:
    """The search for chains of one colour.

    It runs backwards, since a far placement has few ways in and a colour has many ways out.
    """

    def __init__(self, position: Position, colour: Colour, clock: Clock) -> None:
        # Large links first: they cross the most ground, and spare the small ones for narrow ways.
        self._hand = position.hand(colour)[::-1]
        self._outlook = Outlook.of(position, colour)
        self._room, self._corners = self._outlook.room, self._outlook.corners
        self._clock = clock
        self._dead_ends = self._give_up_at = 0
        self._patience = _PATIENCE
        self._told_apart = 0
        self._left: _Left | None = None

    def lead_to(self, piece: Piece) -> bool:
        """Whether any chain ends in this piece."""
        masks: Iterable[int] = self._outlook.in_reach_of(piece)
        # One placement can be far harder to settle than the next, so each gets a growing allowance.
        allowance = _PATIENCE + 1
        while masks:
            put_off = []
            for mask in masks:
                self._give_up_at = self._dead_ends + allowance
                try:
                    if self._leads_back(piece, mask, self._hand, self._room, 0, 0):
                        return True
                except _PutOffError:
                    put_off.append(mask)
            masks, allowance = put_off, allowance * 8
        return False

    def _leads_back(
        self, piece: Piece, mask: int, hand: Hand, room: int, later: int, later_pieces: int
    ) -> bool:
        """Whether a chain from `hand`, inside `room`, links this placement to a present corner.

        `later` and `later_pieces` are the squares and pieces of the links that follow it.
        """
        if mask & self._corners:
            return True
        self._clock.check()
        later |= mask
        later_pieces |= 1 << piece.number
        if not self._might_leave(mask, later, later_pieces):
            return False
        hand = other_than(hand, piece)
        room &= ~(mask | squares.sides(mask))
        tips = squares.tips(mask) & room
        openers = list(fitting(hand, room, tips))
        # In a shortest chain only the last link opens this placement: if an earlier one did, the
        # links between could be left out. So the earlier links may keep off these tips.
        earlier = room & ~tips
        for ring in rings(hand, room, self._corners):
            for link, at in openers:
                if at & ring and self._leads_back(link, at, hand, earlier, later, later_pieces):
                    return True
            openers = [(link, at) for link, at in openers if not at & ring]
            if not openers:
                break
        self._dead_ends += 1
        if self._dead_ends > self._give_up_at:
            raise _PutOffError
        return False

    def _might_leave(self, mask: int, needed: int, pieces: int) -> bool:
        """False if no chain that opens a square of `mask` leaves these squares and pieces free."""
        if self._dead_ends >= self._patience:
            # Each look is sharper and dearer than the last: two more of the small pieces count.
            self._told_apart = self._told_apart << 2 | 0b11
            self._patience = self._dead_ends * 4 + 1
            self._left = self._look_forward()
        if self._left is None:
            return True
        left = (each for index in squares.indices(mask) for each in self._left[index].values())
        return any(not needed & ~room and not pieces & ~hand for room, hand in left)

    def _look_forward(self) -> _Left:
        """For each square, the most room and pieces that the chains which open it can leave.

        It shows at once what a narrow way out costs, which the backward search would find again
        at the end of every path across the open ground beyond. Chains that leave the same of the
        `_told_apart` pieces pool what they leave, so it errs only on the generous side.
        """
        whole = sum(1 << piece.number for piece in self._hand)
        left: _Left = defaultdict(dict)
        waiting: dict[tuple[int, int], None] = {}

        def arrive(index: int, room: int, pieces: int) -> None:
            if all(room & ~known or pieces & ~held for known, held in left[index].values()):
                key = pieces & self._told_apart
                known, held = left[index].get(key, (0, 0))
                left[index][key] = known | room, held | pieces
                waiting[index, key] = None

        for index in squares.indices(self._corners):
            arrive(index, self._room, whole)
        while waiting:
            self._clock.check()
            index, key = next(iter(waiting))
            del waiting[index, key]
            room, pieces = left[index][key]
            hand = [piece for piece in self._hand if pieces >> piece.number & 1]
            opened: dict[tuple[int, int], tuple[int, int]] = {}
            for piece, mask in fitting(hand, room, 1 << index):
                # A placement that covers a present corner needs no links before it.
                after = room & ~(mask | squares.sides(mask) | self._corners)
                rest = pieces & ~(1 << piece.number)
                for tip in squares.indices(squares.diagonals(mask) & after):
                    known, held = opened.get((tip, rest & self._told_apart), (0, 0))
                    opened[tip, rest & self._told_apart] = known | after, held | rest
            for (tip, _), pooled in opened.items():
                arrive(tip, *pooled)
        return left
