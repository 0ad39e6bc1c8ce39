"""The evaluation's weights.

Their facts are the `games` that they learnt from, and the `ranges` and `proof_costs` that training
measured.
"""

from ...kernel.weights import Weights, shipped


def bundled() -> Weights:
    """The weights that come with the package."""
    return shipped(__file__, "weights.bin")
