"""Layers in PyTorch, on a GPU if there is one, and their descent."""

from collections.abc import Mapping
from math import inf
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from blokus.solver.engines.estimate.network import Layers

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_WARMING_STEPS = 100
_STRIDE = 3
"""Muon moves a weight by about a fifth of its rate. Our rates are for steps this much longer."""


def tensor(array: NDArray[Any]) -> Tensor:
    """A copy as floats, on the device."""
    return torch.from_numpy(np.array(array, "f4")).to(DEVICE)


class Network(nn.Module):
    """Layers as the files of weights have them: a row for each input, and then the biases."""

    def __init__(self, layers: Mapping[str, NDArray[Any]]) -> None:
        super().__init__()
        self.layers = nn.ParameterDict([(name, tensor(x)) for name, x in layers.items()])

    def whole(self, name: str) -> Tensor:
        """A layer as it is used and saved."""
        layer: Tensor = self.layers[name]
        return layer

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        """One layer, along the last axis."""
        layer = self.whole(name)
        return nn.functional.linear(inputs, layer[:-1].T, layer[-1])

    def arrays(self) -> Layers:
        """A copy of the layers."""
        return {name: self.whole(name).numpy(force=True).copy() for name in self.layers}


class Descent:
    """Muon, which keeps each weight within `largest`.

    The inputs are counts of overlapping sets of squares, or neighbouring pixels, so they are far
    from independent. An orthogonal step undoes that, where Adam's does not.
    """

    def __init__(self, network: Network, largest: float = inf, decay: float = 0.007) -> None:
        self._layers, self._largest, self.steps = list(network.parameters()), largest, 0
        self._optimiser: torch.optim.Optimizer = torch.optim.Muon(
            self._layers, weight_decay=decay, adjust_lr_fn="match_rms_adamw"
        )

    def step(self, loss: Tensor, rate: float) -> None:
        """Move the layers down the gradient of this loss."""
        self.steps += 1
        self._optimiser.param_groups[0]["lr"] = _STRIDE * rate * min(1, self.steps / _WARMING_STEPS)
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.step()
        for layer in self._layers:
            layer.detach().clamp_(-self._largest, self._largest)
