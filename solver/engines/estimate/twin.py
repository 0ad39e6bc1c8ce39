"""The learned evaluation in Python. It has the kernel's networks, but looks only one move ahead."""

import numpy as np

from ...budget import Clock
from ...kernel.weights import Weights
from ...reach import survey
from ...rules import Move, Position, Scoring
from . import board, network
from .features import colour_features, move_features
from .search import POINT_WORTH, READ_AFTER, Forecast, Weighed
from .weights import board_for, bundled

_MOVES_TO_TRY = 24


class Twin:
    """A `LearnedSearch` that needs no compiler."""

    spent = True

    def __init__(self, weights: Weights | None = None) -> None:
        self._layers = network.layers_of(weights or bundled())
        self._board = network.layers_of(board_for(weights or bundled()))

    def think(
        self, position: Position, scoring: Scoring, top: int, clock: Clock, simulations: int
    ) -> list[Forecast]:
        logits, top = self.logits(position, scoring), max(top, 1)
        spread = self.evaluate(position, scoring).spread
        corrected = position.variant.players > 2 and simulations >= READ_AFTER
        tried: list[Forecast] = []
        for move in sorted(logits, key=lambda move: -logits[move]):
            if len(tried) >= top and (
                clock.expired or len(tried) >= min(simulations, _MOVES_TO_TRY)
            ):
                break
            after = self.evaluate(position.play(move), scoring, corrected)
            tried.append(after._replace(line=(move,), spread=spread))
        player = position.mover_of(position.in_turn[0])
        self._weighed = [Weighed(each.line[0], 1, each.wins[player]) for each in tried]
        return sorted(tried, key=lambda f: -f.wins[player] - POINT_WORTH * f.lead(player))[:top]

    def weighed(self) -> list[Weighed]:
        return self._weighed

    def evaluate(self, position: Position, scoring: Scoring, corrected: bool = False) -> Forecast:
        """The value network's forecast, with no line. The board network may have `corrected` it."""
        if position.finished:
            return Forecast.at_end(position, scoring)
        colours, seats, found = position.in_turn, position.variant.seats, survey(position)
        features = colour_features(position, scoring, found)[None]
        ahead = network.forward(self._layers, features)
        now = np.array([[scoring.sign * position.score(c, scoring) for c in colours]], np.float32)
        alive = features[0, :, 0]
        gains = alive * ahead.gains[0]
        if corrected and self._board:
            marks = board.marks(position, found)
            gains += alive * board.correction(self._board, features[0], marks, gains)
        points = now + gains
        owners = np.array([[[c in seat for seat in seats] for c in colours]], np.float32)
        return Forecast(
            (),
            dict(zip(seats, ahead.chances(points, owners)[0].tolist(), strict=True)),
            dict(zip(colours, points[0].tolist(), strict=True)),
            {seat: float(ahead.spreads[0, colours.index(seat[0])]) for seat in seats},
        )

    def logits(self, position: Position, scoring: Scoring) -> dict[Move, float]:
        found, moves = survey(position), position.legal_moves()
        last = network.forward(self._layers, colour_features(position, scoring, found)[None]).last
        logits = network.policy(self._layers, last, move_features(position, found, moves)[None])
        return dict(zip(moves, logits[0].tolist(), strict=True))
