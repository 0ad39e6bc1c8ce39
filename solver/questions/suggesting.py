"""A move's forecast, corrected by whatever is proved about it, in the terms of the answer."""

import math

from ..engines.estimate.search import Forecast
from ..engines.estimate.weights import bundled
from ..engines.exact.ranking import Proof
from ..goals import Question
from ..results import Suggestion
from ..rules import Player, Position, Scoring

_USUALLY_LEFT = 8
_LATE = 12
"""Until each colour has about so many pieces down, no proof can say what the others would do by
combining, so no range for that could be checked."""
_COMPETING = 1.55, 1.55
"""A spread is the mean miss where each plays to win. So many each way hold four in five."""


def worth_of(position: Position, forecast: Forecast) -> float:
    """A forecast in the terms of a `Proof`: the mover's lead, or with more players their points."""
    player = position.mover_of(position.in_turn[0])
    return forecast.lead(player) if position.variant.players == 2 else forecast.score(player)


def worth_sign(position: Position, scoring: Scoring) -> int:
    """What turns such a worth into a suggestion's value, and back."""
    if position.variant.players > 2:
        return scoring.sign
    return -1 if position.variant.seat_of(position.in_turn[0]) else 1


def chances(position: Position, forecast: Forecast) -> dict[Player, float]:
    """Each player's chance of winning, as it is shown.

    The network expects equal players. In a classic game, a leader who is heading for few squares
    left plays well, and the lead is safer than that. With many left it is less safe.
    """
    left = -max(forecast.score(seat) / len(seat) for seat in forecast.wins)
    weak = left - _USUALLY_LEFT if position.variant.classic and not position.variant.without else 0
    doubt = min(max(1 + weak / 6, 0.75), 2)
    odds = {seat: win ** (1 / doubt) for seat, win in forecast.wins.items()}
    return {seat: each / sum(odds.values()) for seat, each in odds.items()}


def suggestion(
    position: Position,
    scoring: Scoring,
    forecast: Forecast,
    proof: Proof | None = None,
    best: Proof | None = None,
) -> Suggestion:
    """`proof` is about this move, and `best` about the position's best one."""
    players, sign = position.variant.players, worth_sign(position, scoring)
    player = position.mover_of(position.in_turn[0])
    # An estimate is in whole percent, as it is shown and ranked, and is never certain.
    win = min(max(round(chances(position, forecast)[player], 2), 0.01), 0.99)
    outcome = proof.outcome if proof else None
    if best and players == 2 and best.outcome < 0:
        outcome = -1  # No move does better than the best.
    if outcome is not None and (players == 2 or outcome == 1):
        win = (outcome + 1) / 2
    elif outcome == 0:
        win = max(win, 1 / players)
    elif best and players == 2:
        win = min(win, (best.outcome + 1) / 2)
    if proof and proof.value is not None:
        exact = sign * proof.value
        return Suggestion(
            line=proof.line,
            value=exact,
            low=exact,
            high=exact,
            win=round(win, 3),
            outcome=outcome,
            proved=True,
            others="combine" if players > 2 else None,
        )

    question = Question.of(position, None, None, scoring)
    limits = question.bounds(*question.objective.limits(position.play(forecast.line[0])))
    least, most = sorted((sign * limits.lower, sign * limits.upper))
    if players == 2:
        least = max(least, outcome) if outcome in (0, 1) else least
        for each in filter(None, (proof, best)):
            most = min(most, each.outcome) if each.outcome < 1 else most
            most = most if each.value is None else min(most, each.value)
    worth, spread = worth_of(position, forecast), forecast.spread[player]
    compete = players > 2 and len(position.placed) < _LATE * len(position.variant.playing)
    below, above = _COMPETING if compete else bundled().facts["ranges"][str(players)]
    ends = worth - below * spread, worth, worth + above * spread
    low, value, high = sorted(sign * min(max(each, least), most) for each in ends)
    return Suggestion(
        line=forecast.line,
        value=round(value, 1) + 0.0,
        low=min(round(low), math.floor(round(value, 1))),
        high=max(round(high), math.ceil(round(value, 1))),
        win=round(win, 3),
        outcome=outcome,
        others=None if players == 2 else "compete" if compete else "combine",
    )
