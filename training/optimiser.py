"""Adam in the eigenbasis of each layer's gradients (SOAP, by Vyas and others, 2024).

The inputs are counts of overlapping sets of squares, so they are far from independent. Turning
the gradient to its own axes undoes that.
"""

import numpy as np

from blokus.solver.engines.estimate.network import Floats

_MOMENTUM, _MEMORY, _STEPS_TO_A_TURN, _DECAY = 0.95, 0.99, 25, 0.02


class Soap:
    """The state of one layer's descent."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._mean, self._squares = np.zeros(shape, "f4"), np.zeros(shape, "f4")
        self._products = [np.zeros((side, side), "f4") for side in shape]
        self._axes = [np.eye(side, dtype="f4") for side in shape]
        self._steps = 0

    def step(self, layer: Floats, gradient: Floats, rate: float) -> None:
        """Move the layer down the gradient, in place."""
        if self._steps % 5 == 0:
            for product, side in zip(self._products, (gradient, gradient.T), strict=True):
                product += 0.05 * (side @ side.T - product)
        if self._steps % _STEPS_TO_A_TURN == 0:
            self._turn()
        self._steps += 1
        rows, columns = self._axes
        turned = rows.T @ gradient @ columns
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._squares += (1 - _MEMORY) * (turned**2 - self._squares)
        size = np.sqrt(self._squares / (1 - _MEMORY**self._steps)) + 1e-7
        rate *= min(1, self._steps / 100)
        layer -= rate * (rows @ np.clip(self._mean / size, -2, 2) @ columns.T + _DECAY * layer)

    def _turn(self) -> None:
        """One step of power iteration brings the axes up to date."""
        mean = self._axes[0] @ self._mean @ self._axes[1].T
        for side, (product, axes) in enumerate(zip(self._products, self._axes, strict=True)):
            moved = product @ axes
            order = np.argsort(-(axes * moved).sum(axis=0))
            self._squares = self._squares.take(order, side)
            self._axes[side] = np.linalg.qr(moved[:, order] + 1e-12 * axes[:, order])[0]
        self._mean = self._axes[0].T @ mean @ self._axes[1]
