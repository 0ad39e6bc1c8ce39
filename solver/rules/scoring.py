"""The two scoring modes."""

from collections.abc import Iterable, Mapping

from .choices import Choice
from .colours import Colour, Player
from .pieces import Piece

ALL_PLACED_BONUS = 15
SINGLE_LAST_BONUS = 5


class Scoring(Choice):
    """Basic counts squares left (lowest wins). Advanced counts points (highest wins)."""

    BASIC = "basic"
    ADVANCED = "advanced"

    @property
    def sign(self) -> int:
        """Multiply a score by this, and higher is better under either mode."""
        return -1 if self is Scoring.BASIC else 1


def score_hand(hand: Iterable[Piece], scoring: Scoring, *, single_last: bool = False) -> int:
    """The score of a colour that ends with these pieces in hand."""
    left = sum(piece.size for piece in hand)
    if scoring == Scoring.BASIC:
        return left
    return -left if left else ALL_PLACED_BONUS + SINGLE_LAST_BONUS * single_last


def best_players(
    scores: Mapping[Colour, int], players: Iterable[Player], scoring: Scoring
) -> tuple[Player, ...]:
    """The players with the best total. A tie is a shared win."""
    totals = {p: Scoring(scoring).sign * sum(scores[colour] for colour in p) for p in players}
    best = max(totals.values())
    return tuple(player for player, total in totals.items() if total == best)
