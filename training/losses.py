"""The evaluation's networks in PyTorch, and what they are trained towards."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import huber_loss, kl_div

from blokus.solver.engines.estimate.network import GAIN_UNIT, SPREAD_UNIT, Floats

from .descent import Network, tensor
from .samples import CANDIDATES, Samples, fields

# A move that is this many points worse than another should be e times less likely.
_POLICY_POINTS = 1.0
_NEVER = -1e9


class Batch(NamedTuple):
    """Samples with their inputs. Only the first few have `moves`, which cost more."""

    samples: Samples
    colours: Floats
    moves: Floats


class Evaluation(Network):
    """The twin of solver/engines/estimate/network.py, which says what the outputs are."""

    def forward(self, colours: Tensor, moves: Tensor) -> tuple[Tensor, Tensor]:
        """The value network's outputs, and the policy's logits for the positions with moves."""
        shared = self.linear("colour", colours).relu().flatten(1)
        last = self.linear("last", self.linear("joint", shared).relu()).relu()
        # The policy reads the value network, but must not bend it.
        context = self.linear("context", last[: len(moves)].detach())
        hidden = (self.linear("move", moves) + context[:, None]).relu()
        return self.linear("out", last), hidden @ self.layers["choice"][0]


def loss_of(network: Evaluation, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
    """The mean loss, and figures that show how well the networks fit."""
    out, logits = network(tensor(batch.colours), tensor(batch.moves))
    value, figures = _value_loss(out, batch)
    games = fields(batch.samples[: len(logits)])
    absent = tensor(np.arange(CANDIDATES) >= games["candidates"][:, None]) * _NEVER
    wanted = (absent - tensor(games["losses"]) / (64 * _POLICY_POINTS)).softmax(1)
    policy = _divergence(wanted, absent + logits)
    return value + policy, figures | {"policy": policy}


def _value_loss(out: Tensor, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
    games = fields(batch.samples)
    seats = (games["mover"][:, None] + np.arange(4)) % 4

    def seated(values: Floats) -> Tensor:
        return tensor(np.take_along_axis(values, seats, axis=1))

    gains, biases, spreads, log_sharpness = torch.split(out[:, :13], [4, 4, 4, 1], dim=1)
    alive, players = tensor(batch.colours[:, :, 0]), tensor(games["players"])
    owners = _owners(player := seated(games["player"]))
    playing = owners.any(1)
    points = seated(games["points"]) + alive * GAIN_UNIT * gains
    errors = alive * (points - seated(games["best"][:, 4:]))
    of_points, lead_errors = points_loss(errors, player, players)

    # The chances and the spreads take the points as they are.
    points = points.detach()
    wanted = tensor(games["best"][:, :4]).clamp(min=1e-6) * playing
    sharpness = log_sharpness.clamp(-3, 4).exp() / 8
    logits = torch.einsum("nc,ncp->np", sharpness * points + biases, owners)
    win = _divergence(wanted / wanted.sum(1, keepdim=True), logits.where(playing, _NEVER))
    extremes = 0.05 * (log_sharpness - log_sharpness.clamp(-2, 3)).square().sum(1)
    extremes += 0.001 * biases.square().sum(1)

    # A player's result is their lead when there are two, and otherwise their own score.
    misses = points - seated(games["final"])
    margin = (misses * (owners[:, :, 0] - owners[:, :, 1])).sum(1, keepdim=True)
    missed = margin.where(players[:, None] == 2, misses).abs()
    of_spreads = huber_loss(SPREAD_UNIT * spreads, missed, "none", delta=40).sum(1) / SPREAD_UNIT

    # A point matters more where little is left in doubt.
    weight = 0.1 / ((SPREAD_UNIT * spreads.detach()).clamp(min=0.25).mean(1) + 3)
    loss = win + (weight * (of_points + of_spreads) + extremes).mean()
    return loss, {"lead": lead_errors.mean().sqrt(), "win": win}


def points_loss(errors: Tensor, player: Tensor, players: Tensor) -> tuple[Tensor, Tensor]:
    """By position: the loss for these errors in each colour's points, and the mean square of the
    errors in the players' leads. `player` says whose each colour is."""
    owners, players = _owners(player), players[:, None, None]
    # What each colour's points add to each player's lead over the mean of the others.
    leads = (owners - (1 - owners) / (players - 1)) * owners.any(2, keepdim=True)
    leads *= owners.any(1, keepdim=True) / players.sqrt()
    of_leads = torch.einsum("nc,ncp->np", errors, leads).square().sum(1)
    return (0.3 * errors.square().sum(1) + of_leads) / 2, of_leads


def _owners(player: Tensor) -> Tensor:
    return (player[..., None] == tensor(np.arange(4))).float()


def _divergence(wanted: Tensor, logits: Tensor) -> Tensor:
    return kl_div(logits.log_softmax(1), wanted, reduction="batchmean")
