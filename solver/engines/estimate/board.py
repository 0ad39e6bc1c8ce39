"""The network that sees the board: the plain twin of kernel/src/learned/board.hpp.

In each `near` layer a square hears from itself, its four sides and its four diagonals. Then it says
who will cover it. Each colour's total is a second opinion of its points to come, and `trust` says
how far the value network should give way to that.
"""

import numpy as np
from numpy.typing import NDArray

from ...reach import Outlook, survey
from ...rules import Position, Scoring, squares
from .features import Survey, colour_features, grids
from .network import Floats, Layers, apply, layers_of, softmax
from .weights import board_weights

SQUARES, MARKS = squares.SIZE * squares.STRIDE, 16
GAIN_UNIT, WORTH_UNIT, NEVER = 32, 1 / 64, -1e9


def marks(position: Position, found: Survey) -> Floats:
    """By square, colour in turn and set: 1 where it is in the set, if any colour may get there.

    A colour's first set is its room.
    """
    live, sets = squares.union(own.level[-1] for own in found.values()), []
    for own in map(found.__getitem__, position.in_turn):
        some = own.room, own.corners, own.big, own.big_now, own.open, own.territory, own.safe
        sets += [*some, *own.level, 0, 0, 0]
    return grids([each & live for each in sets]).reshape(4, MARKS, SQUARES).transpose(2, 0, 1)


def neighbours(live: NDArray[np.bool_]) -> NDArray[np.intp]:
    """The rows beside, and then diagonal to, each live square of some boards.

    Live squares have rows from 1, in order, and row 0 stands for any other.
    """
    far = squares.STRIDE + 1
    rows = np.pad(live.cumsum().reshape(live.shape) * live, ((0, 0), (far, far)))
    board, square = live.nonzero()
    steps = np.array([[1, -1, far - 1, 1 - far], [far, -far, far - 2, 2 - far]])
    found: NDArray[np.intp] = rows[board[:, None, None], far + square[:, None, None] + steps]
    return found


def read(layers: Layers, colours: Floats, marked: Floats) -> tuple[Floats, Floats]:
    """By square and colour: the chance that it covers the square. And each colour's total."""
    live = marked.sum(axis=(1, 2)) > 0
    whole, near = apply(layers["whole"], _hands(layers, colours).ravel()), neighbours(live[None])
    state = (apply(layers["square"], marked[live].reshape(-1, 4 * MARKS)) + whole).clip(0)
    for layer in (layers[name] for name in layers if name.startswith("near")):
        heard = np.pad(state, ((1, 0), (0, 0)))[near].mean(axis=2)
        state = (state + apply(layer, np.hstack([state, heard[:, 0], heard[:, 1]]))).clip(0)
    logits, worth = apply(layers["owner"], state).reshape(len(state), 4, -1).T[:2]
    chances = np.zeros((SQUARES, 4), np.float32)
    # The fifth is that the square stays empty.
    logits = np.pad(logits.T + NEVER * (1 - marked[live, :, 0]), ((0, 0), (0, 1)))
    chances[live] = softmax(logits)[:, :4]
    return chances, chances.sum(axis=0) + WORTH_UNIT * worth.sum(axis=1)


def correction(layers: Layers, colours: Floats, marked: Floats, gains: Floats) -> Floats:
    """What to add to the value network's `gains`, for the colours that can move."""
    given = np.column_stack([_hands(layers, colours), gains / GAIN_UNIT]).ravel()
    head = apply(layers["head"], given).clip(0)
    offset, trust = apply(layers["trust"], head).reshape(4, -1).T[:2]
    found: Floats = (read(layers, colours, marked)[1] + offset - gains) / (1 + np.exp(-trust))
    return found


def owners(position: Position) -> Floats:
    """By column, row and colour in turn: the chance that it covers the square by the end."""
    if position.finished:
        return np.zeros((squares.SIZE, squares.STRIDE, 4), np.float32)
    reached = grids([Outlook.of(position, colour).coverable() for colour in position.in_turn])
    found = survey(position)
    colours = colour_features(position, Scoring.BASIC, found)
    chances = read(layers_of(board_weights()), colours, marks(position, found))[0]
    return reached.transpose(1, 2, 0) * chances.reshape(squares.SIZE, squares.STRIDE, 4)


def _hands(layers: Layers, colours: Floats) -> Floats:
    return apply(layers["hand"], colours).clip(0)
