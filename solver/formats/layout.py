"""The way in from squares: which pieces they make, and what keeps them from being a position."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..rules import BlokusError, Colour, Move, Piece, Position, squares
from ..rules.pieces import piece_of
from .errors import Slip

Covered = Mapping[Colour, int]
"""Each colour's squares, as bits."""


class Layout(NamedTuple):
    """`loose` squares are in no piece, and `slips` say why. Of a shape used twice, one counts."""

    pieces: tuple[Move, ...]
    loose: tuple[tuple[Colour, int], ...]
    slips: tuple[Slip, ...]


def lay_out(covered: Covered, hand: tuple[Piece, ...] = tuple(Piece)) -> Layout:
    """The pieces that these squares make, in a game where each colour starts with `hand`."""
    pieces, loose, slips = [], [], []
    for colour, own in covered.items():
        uses: dict[Piece, list[int]] = {}
        for group in squares.groups(own):
            if piece := piece_of(group):
                uses.setdefault(piece, []).append(group)
            else:
                slips.append(_too_large(colour, group))
        for piece, groups in uses.items():
            if piece not in hand:
                raise BlokusError(f"this game has no piece {piece}")
            pieces.append(Move(colour, piece, groups[0]))
            own ^= groups[0]
            if groups[1:]:
                slips.append(_used_twice(colour, piece, groups))
        if own:
            loose.append((colour, own))
    return Layout(tuple(pieces), tuple(loose), tuple(slips))


def _too_large(colour: Colour, group: int) -> Slip:
    cells = squares.names(group)
    shown = ",".join(cells[:12]) + (",..." if len(cells) > 12 else "")
    return Slip(
        "too_large",
        cells,
        f"{colour} has a group of {len(cells)} squares on {shown}, but no piece has more "
        "than five and pieces of one colour never share a side",
    )


def _used_twice(colour: Colour, piece: Piece, groups: list[int]) -> Slip:
    times = "twice" if len(groups) == 2 else f"{len(groups)} times"
    places = " and on ".join(",".join(squares.names(group)) for group in groups[:4])
    message = f"{colour} has the {piece.words} {times}, on {places}"
    return Slip("used_twice", squares.names(sum(groups)), message)


def likely_mover(position: Position) -> Colour:
    """Of the colours that can move, the one with the fewest pieces down, ties in turn order."""
    movers = (colour for colour in position.variant.order if position.can_move(colour))
    return min(movers, key=lambda c: len(position.pieces_of(c)), default=position.variant.order[0])


def floating(position: Position, colours: tuple[Colour, ...] = tuple(Colour)) -> Iterator[str]:
    """A warning for each colour with pieces that no chain of corners joins to its first."""
    for colour in colours:
        own, linked = position.squares_of(colour), 0
        # A colour starts once, so of two chains from two corners only the larger counts.
        for start in squares.indices(own & position.variant.start_squares(colour)):
            chain = 1 << start
            while more := (squares.sides(chain) | squares.diagonals(chain)) & own & ~chain:
                chain |= more
            linked = max(linked, chain, key=int.bit_count)
        if loose := [move for move in position.pieces_of(colour) if not move.mask & linked]:
            others = f"and {len(loose) - 1} more do" if loose[1:] else "does"
            yield (
                f"{colour}'s {loose[0].piece.words} on {loose[0].cells[0]} {others} not link back "
                "to a start corner, so this position cannot come from a game"
            )


def missing_colours(position: Position) -> Iterator[str]:
    """A warning if the game seems to be played without some colours."""
    counts = {colour: len(position.pieces_of(colour)) for colour in position.variant.colours}
    missing = [colour for colour, count in counts.items() if not count and position.hand(colour)]
    if missing and sum(count > 1 for count in counts.values()) > 1:
        options = " ".join(f"`without={colour}`" for colour in missing)
        yield (
            f"no piece of {' or '.join(missing)} is on the board, but each colour has its turn "
            f"and its score: for a game of fewer colours, give {options}"
        )
