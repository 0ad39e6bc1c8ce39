"""The board network in PyTorch, and what it is trained towards."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag, one_hot, pad

from blokus.solver import Colour, kernel
from blokus.solver.engines.estimate.board import (
    GAIN_UNIT,
    MARKS,
    NEVER,
    SQUARES,
    WORTH_UNIT,
    neighbours,
)
from blokus.solver.engines.estimate.network import COLOUR_FEATURES, Floats, Layers
from blokus.solver.rules import squares

from .descent import DEVICE, Network, tensor
from .losses import points_loss
from .samples import Samples, fields

_HAND, _WIDTH, _HEAD, _OUT, _DEPTH = 32, 24, 32, 8, 8
"""The widths are for one colour."""
_TRACE, _USUALLY_LIVE = 0.6, 220
_POINTS_WEIGHT = 0.002
"""A game's points are one noisy lesson, and its squares are hundreds. More weight learns worse."""


class Lesson(NamedTuple):
    """Positions of one game in order, with the value network's `gains`, and each square's last
    owner by its place in the samples, or 4 for none."""

    samples: Samples
    colours: Floats
    marks: NDArray[np.uint16]
    gains: Floats
    owners: NDArray[np.intp]

    @property
    def live(self) -> NDArray[np.bool_]:
        """By position and square: whether any colour may get there."""
        return np.asarray(self.marks.any(axis=2))


def owners_of(game: Samples) -> NDArray[np.intp]:
    """Who covers each square in this game, as a `Lesson` has it."""
    owners = np.full(SQUARES, 4)
    for colour, move in fields(game)[["mover", "move"]].tolist():
        owners[[*squares.indices(kernel.decode(Colour.BLUE, move).mask)]] = colour
    return owners


def random_layers() -> Layers:
    """A `Board` that knows nothing."""
    shapes = {
        "hand": (COLOUR_FEATURES, _HAND, 1.0),
        "whole": (4 * _HAND, _WIDTH, 0.5),
        "square": (4 * MARKS, _WIDTH, 1),
        "owner": (4 * _WIDTH, _OUT, 0.3),
        "head": (4 * (_HAND + 1), _HEAD, 1),
        "trust": (4 * _HEAD, _OUT, 0.02),
    } | {f"near {n}": (3 * 4 * _WIDTH, _WIDTH, 0.3) for n in range(_DEPTH)}
    luck = np.random.default_rng(0)
    return {
        name: luck.normal(0, scale * rows**-0.5, (rows + 1, width)).astype("f4")
        for name, (rows, width, scale) in shapes.items()
    }


class Board(Network):
    """The twin of solver/engines/estimate/board.py. It holds one colour's columns of each layer,
    and every colour uses them on the inputs as seen from its own seat."""

    def whole(self, name: str) -> Tensor:
        """A layer with every colour's columns."""
        layer = super().whole(name)
        if name == "hand":
            return layer
        rows = layer[:-1].view(3 if name.startswith("near") else 1, 4, -1, layer.shape[1])
        columns = [torch.cat([rows.roll(c, 1).flatten(0, 2), layer[-1:]]) for c in range(4)]
        return torch.cat(columns, 1)

    def forward(self, lesson: Lesson) -> tuple[Tensor, Tensor, Tensor]:
        """By position: the logarithms of each square's chances, with the fifth for staying empty.
        Then how far each colour's second opinion is from its gain, and the trust in that."""
        live, gains = lesson.live, tensor(lesson.gains)
        marks = tensor(lesson.marks[live][..., None] >> np.arange(MARKS) & 1)
        near, board, square = (_indexes(x) for x in (neighbours(live), *live.nonzero()))
        hands = self.linear("hand", tensor(lesson.colours)).relu()
        whole = self.linear("whole", hands.flatten(1))
        state = (self.linear("square", marks.flatten(1)) + whole[board]).relu()
        for n in range(_DEPTH):
            heard = embedding_bag(near.flatten(0, 1), pad(state, (0, 0, 1, 0)), mode="mean")
            told = torch.cat([state, heard.view(len(state), -1)], 1)
            state = (state + self.linear(f"near {n}", told)).relu()
        out = self.linear("owner", state).view(-1, 4, _OUT)
        logs = pad(out[..., 0] + NEVER * (1 - marks[..., 0]), (0, 1)).log_softmax(1)
        totals = (0 * gains).index_add(0, board, logs[:, :4].exp() + WORTH_UNIT * out[..., 1])
        head = self.linear("head", torch.cat([hands, gains[..., None] / GAIN_UNIT], 2).flatten(1))
        out = self.linear("trust", head.relu()).view(-1, 4, _OUT)
        return (
            logs.new_zeros(len(live), SQUARES, 5).index_put((board, square), logs),
            (totals + out[..., 0] - gains) * tensor(lesson.colours[..., 0]),
            out[..., 1].sigmoid(),
        )


def loss_of(network: Board, lesson: Lesson) -> tuple[Tensor, Tensor]:
    """The sums of the losses for squares and for points. Both have TD(λ) targets."""
    game, count = fields(lesson.samples), len(lesson.samples)
    # From each colour's place after the mover to its place in the samples.
    places = _indexes((np.arange(4) - game["mover"][:, None].astype(int)) % 4)
    logs, differences, trust = network(lesson)
    logs = logs.take_along_dim(pad(places, (0, 1), value=4)[:, None], 2)
    differences, trust, gains, alive = (
        each.gather(1, places)
        for each in (differences, trust, tensor(lesson.gains), tensor(lesson.colours[..., 0]))
    )
    ahead = np.arange(count) - np.arange(count)[:, None]
    trace = tensor((ahead > 0) * (1 - _TRACE) * _TRACE ** (abs(ahead) - 1.0))

    def target(final: Tensor, guesses: Tensor) -> Tensor:
        return final + torch.einsum("ab,b...->a...", trace, guesses.detach() - final)

    last, live = one_hot(_indexes(lesson.owners), 5).float(), tensor(lesson.live) > 0
    wanted = target(last, logs.exp().where(live[..., None], last))
    of_squares = -(wanted * logs.where(logs > NEVER / 2, 0)).sum()

    # The second opinion learns as if it were half trusted, or low trust would stop its learning.
    first = tensor(game["points"]) + gains
    corrected = first + trust * differences.detach()
    wanted, weight = target(tensor(game["final"]), corrected), 1 / (1 + gains.sum(1) / 100)
    of_points = sum(
        points_loss(alive * (each - wanted), tensor(game["player"]), tensor(game["players"]))[0]
        for each in (corrected, first + differences / 2)
    )
    return of_squares / _USUALLY_LIVE, 2 * _POINTS_WEIGHT * (weight * of_points).sum()


def _indexes(array: NDArray[np.intp]) -> Tensor:
    return torch.from_numpy(array).to(DEVICE)
