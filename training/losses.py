"""What the networks are trained towards, and the gradients of that."""

from typing import NamedTuple

import numpy as np

from blokus.solver.engines.estimate import network
from blokus.solver.engines.estimate.network import GAIN_UNIT, SPREAD_UNIT, Floats, Layers

from .samples import CANDIDATES, Samples, fields

# A move that is this many points worse than another should be e times less likely.
_POLICY_POINTS = 1.0


class Batch(NamedTuple):
    """Samples with their inputs. Only the first few have `moves`, which cost more."""

    samples: Samples
    colours: Floats
    moves: Floats


def gradients(layers: Layers, batch: Batch) -> tuple[Layers, dict[str, float]]:
    """The gradient of the mean loss for each layer, and figures that show how well it fits."""
    ahead = network.forward(layers, batch.colours)
    slope, figures = _value_slope(ahead, batch)
    found = {}
    for name, inputs in (("out", ahead.last), ("last", ahead.joint), ("joint", ahead.colour)):
        found[name] = _gradient(inputs, slope)
        slope = (slope @ layers[name][:-1].T) * (inputs > 0)
    found["colour"] = _gradient(batch.colours, slope.reshape(4 * len(slope), -1))

    count = len(batch.moves)
    games = fields(batch.samples[:count])
    hidden, logits = network.policy(layers, ahead.last[:count], batch.moves)
    absent = np.where(np.arange(CANDIDATES) < games["candidates"][:, None], 0, -1e9).astype("f4")
    wanted = network.softmax(absent - games["losses"] / np.float32(64 * _POLICY_POINTS))
    chances = network.softmax(absent + logits)
    slope = (chances - wanted) / count
    found["choice"] = slope.reshape(1, -1) @ hidden.reshape(-1, hidden.shape[-1])
    slope = slope[..., None] * layers["choice"][0] * (hidden > 0)
    found["move"] = _gradient(batch.moves, slope.reshape(-1, slope.shape[-1]))
    found["context"] = _gradient(ahead.last[:count], slope.sum(axis=1))
    figures["policy"] = _divergence(wanted, chances)
    return found, figures


def _value_slope(ahead: network.Forward, batch: Batch) -> tuple[Floats, dict[str, float]]:
    """The loss's derivative by each output."""
    games = fields(batch.samples)
    seats = (games["mover"][:, None] + np.arange(4)) % 4

    def seated(values: Floats) -> Floats:
        return np.take_along_axis(values, seats, axis=1)

    alive = batch.colours[:, :, 0]
    owners = (seated(games["player"])[..., None] == np.arange(4)).astype("f4")
    players = games["players"][:, None, None].astype("f4")
    points = seated(games["points"]) + alive * ahead.gains
    # What each colour's points add to each player's lead over the mean of the others.
    leads = (owners - (1 - owners) / (players - 1)) * owners.any(axis=2, keepdims=True)
    leads *= owners.any(axis=1, keepdims=True) / np.sqrt(players)
    errors = alive * (points - seated(games["best"][:, 4:]))
    lead_errors = np.einsum("nc,ncp->np", errors, leads)
    # A point matters more where little is left in doubt.
    weight = 0.1 / (ahead.spreads.mean(axis=1, keepdims=True) + 3)
    slope = np.zeros_like(ahead.out)
    by_points = 0.3 * errors + np.einsum("np,ncp->nc", lead_errors, leads)
    slope[:, :4] = GAIN_UNIT * weight * alive * by_points

    wanted = np.maximum(games["best"][:, :4], 1e-6) * owners.any(axis=1)
    wanted /= wanted.sum(axis=1, keepdims=True)
    chances = ahead.chances(points, owners)
    slope[:, 4:8] = np.einsum("np,ncp->nc", chances - wanted, owners)
    slope[:, 12] = np.clip((slope[:, 4:8] * ahead.sharpness * points).sum(axis=1), -3, 3)
    slope[:, 12] += 0.1 * (ahead.out[:, 12] - np.clip(ahead.out[:, 12], -2, 3))
    slope[:, 4:8] += 0.002 * ahead.out[:, 4:8]

    # A player's result is their lead when there are two, and otherwise their own score.
    misses = points - seated(games["final"])
    margin = np.einsum("nc,nc->n", misses, owners[:, :, 0] - owners[:, :, 1])[:, None]
    missed = np.abs(np.where(players[:, 0] == 2, margin, misses))
    slope[:, 8:12] = weight * np.clip(SPREAD_UNIT * ahead.out[:, 8:12] - missed, -40, 40)
    figures = {
        "lead": float(np.sqrt((lead_errors**2).sum(axis=1).mean())),
        "win": _divergence(wanted, chances),
    }
    slope /= len(slope)
    return slope, figures


def _gradient(inputs: Floats, slope: Floats) -> Floats:
    return np.vstack([inputs.reshape(len(slope), -1).T @ slope, slope.sum(axis=0)])


def _divergence(wanted: Floats, chances: Floats) -> float:
    return float((wanted * np.log((wanted + 1e-9) / (chances + 1e-9))).sum(axis=1).mean())
