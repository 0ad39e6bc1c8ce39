"""The photo network in PyTorch, and its descent."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import conv2d

from blokus.solver.formats.photo.lattice import Array
from blokus.solver.formats.photo.network import (
    HIDDEN,
    LABELS,
    LEAST_LOG_SHARE,
    OFF_BOARD,
    PIXELS,
    SPACINGS,
    patches,
)

from ..descent import Descent, Network, tensor
from .examples import varied

_BATCH, _RATE, _SAMPLES = 8, 7e-4, 8
_WRONG = np.where(np.vstack([np.eye(LABELS), np.arange(LABELS) < OFF_BOARD]), 0, -np.inf)
"""For each label, the logarithm of 1 for an answer that is right and of 0 for any other."""
_HIDDEN_WORTH = 4
"""Hidden squares are few, and one that is missed is a wrong square with no mark."""


class Reader(Network):
    """The twin of solver/formats/photo/network.py."""

    def near(self, name: str, values: Tensor, spacing: int) -> Tensor:
        """One layer, over each square of some pictures and the eight that are this far off."""
        layer = self.layers[name]
        kernel = layer[:-1].unflatten(0, (3, 3, -1)).permute(3, 2, 0, 1)
        sums = conv2d(values.movedim(3, 1), kernel, layer[-1], padding=spacing, dilation=spacing)
        return sums.movedim(1, 3)

    def forward(self, inputs: Tensor) -> Tensor:
        """The log-odds of each label, from `inputs[picture, row, column, feature]`."""
        state = self.linear("own", self.linear("patch", inputs).relu())
        for n, spacing in enumerate(SPACINGS):
            state = state + self.near(f"near {n}", self.linear(f"tell {n}", state).relu(), spacing)
            values = state.flatten(1, 2)
            adds, shown = self.linear(f"keys {n}", values).chunk(2, dim=2)
            adds, shown = (
                each.clamp(min=LEAST_LOG_SHARE).exp()
                for each in (adds.log_softmax(1), shown.log_softmax(2))
            )
            samples = adds.mT @ values
            both = torch.cat([values, shown @ samples, samples[:, :1].expand_as(values)], 2)
            far = self.linear(f"far {n}", self.linear(f"compare {n}", both).relu())
            state = state + far.view_as(state)
        return self.linear("out", self.linear("mix", state).relu()).log_softmax(3)


def random_layers(width: int = 96) -> dict[str, Array]:
    """A network that knows nothing."""
    third, luck = width // 3, np.random.default_rng(0)
    shapes = {"patch": (5 * (PIXELS + 2) ** 2, 4 * third), "own": (4 * third, width)}
    for n in range(len(SPACINGS)):
        shapes |= {f"tell {n}": (width, third), f"near {n}": (9 * third, width)}
        shapes |= {f"keys {n}": (width, 2 * _SAMPLES), f"compare {n}": (3 * width, 2 * third)}
        shapes |= {f"far {n}": (2 * third, width)}
    shapes |= {"mix": (width, width), "out": (width, LABELS)}
    return {
        name: luck.normal(0, (2 * rows) ** -0.5, (rows + 1, columns)).astype("f4")
        for name, (rows, columns) in shapes.items()
    }


def loss_of(reader: Reader, examples: Sequence[tuple[Array, Array]]) -> Tensor:
    """The weighted cross-entropy on these pictures with their labels."""
    labels = np.array([each for _, each in examples])
    inputs = np.array([patches(image) for image, _ in examples]).reshape(*labels.shape, -1)
    right: Tensor = (reader(tensor(inputs)) + tensor(_WRONG[labels])).logsumexp(3)
    return -(right * tensor(np.where(labels == HIDDEN, _HIDDEN_WORTH, 1))).mean()


def descend(reader: Reader, examples: Sequence[tuple[Array, Array]], steps: int) -> Iterator[float]:
    """Improve the reader, and give each step's loss. The rate falls to nought."""
    luck, descent = np.random.default_rng(0), Descent(reader)
    for step in range(steps):
        drawn = luck.integers(len(examples), size=_BATCH).tolist()
        loss = loss_of(reader, [varied(*examples[int(each)], luck) for each in drawn])
        descent.step(loss, _RATE * (1 - step / steps))
        yield loss.item()
