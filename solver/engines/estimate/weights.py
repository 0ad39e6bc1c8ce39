"""The evaluation's weights.

Their facts are the `games` that they learnt from, and the `ranges` and `proof_costs` that training
measured. The board network's say which of them it `corrects`.
"""

import zlib

from ...kernel.weights import Weights, shipped


def bundled() -> Weights:
    """The value and policy networks that come with the package."""
    return shipped(__file__, "weights.bin")


def board_weights() -> Weights:
    """The board network that comes with the package."""
    return shipped(__file__, "board.bin")


def checksum(weights: Weights) -> int:
    """A name for these layers."""
    return zlib.crc32(b"".join(data for data, _ in weights.layers.values()))


def board_for(weights: Weights) -> Weights:
    """The board network, or no layers if it learnt to correct other weights than these."""
    found = board_weights()
    return found if found.facts["corrects"] == checksum(weights) else Weights({}, {})
