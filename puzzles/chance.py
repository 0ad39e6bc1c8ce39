"""Seeded games and boards, the same on every machine.

Of a generator's methods, Python promises only that `random` repeats in later versions.
"""

from random import Random
from typing import TypeVar

from blokus.solver import Colour, Game, Move, Piece, Position, Variant
from blokus.solver.rules import squares

from .fitting import symmetries
from .puzzle import biggest_first

Item = TypeVar("Item")

_OPENING_PIECES = 16
_FIT_BOARDS = [(5, 5), (6, 5), (6, 5), (6, 6), (6, 6), (7, 5), (7, 5), (8, 5)]


def dice(*key: object) -> Random:
    """A generator that depends on nothing but the text of its key."""
    return Random(" ".join(map(str, key)))


def even_coin(seed: int, toss: int) -> int:
    """0 or 1, three of each in every six tosses, so that neither answer is the one to guess."""
    rng = dice(seed, "coin", toss // 6)
    return sorted([0, 1] * 3, key=lambda _: rng.random())[toss % 6]


def _pick(rng: Random, items: list[Item]) -> Item:
    return items[int(rng.random() * len(items))]


def self_play(players: int, rng: Random) -> Game:
    """A game between players who like big pieces, new corners, and the others' corners."""
    position = Position(Variant(players=players))
    positions, moves = [position], []
    while position.to_move:
        moves.append(_choose(position, position.to_move, rng))
        position = position.play(moves[-1])
        positions.append(position)
    return Game(tuple(positions), tuple(moves))


def _choose(position: Position, colour: Colour, rng: Random) -> Move:
    room, corners = position.room(colour), position.corners(colour)
    friends = (colour, *position.mover_of(colour))
    theirs = [position.corners(other) for other in Colour if other not in friends]
    opening = len(position.placed) < _OPENING_PIECES

    def liking(move: Move) -> float:
        left = room & ~move.mask & ~squares.sides(move.mask)
        kept = ((corners | squares.diagonals(move.mask)) & left).bit_count()
        taken = sum((move.mask & each).bit_count() for each in theirs)
        far = sum(abs(2 * n - 19) for n in squares.coordinates(move.mask)[0]) if opening else 0
        return 2 * move.piece.size + kept + 2 * taken - far // 2 + 3 * rng.random()

    return max(biggest_first(position.legal_moves()), key=liking)


def small_board(rng: Random) -> Position:
    """An empty small board, with pieces that cover a little over half of it."""
    width, height = _pick(rng, _FIT_BOARDS)
    square = _pick(rng, list(squares.indices(squares.rectangle(width, height))))
    # One square stands for its images, so that no puzzle is another one turned.
    (start,) = squares.names(min(image(1 << square) for image in symmetries(width, height)))
    pieces: list[Piece] = []
    while sum(piece.size for piece in pieces) < width * height * 0.54:
        pieces.append(_pick(rng, [each for each in Piece if each.size > 2 and each not in pieces]))
    return Position(Variant(width=width, height=height, pieces=tuple(pieces), start=start))
