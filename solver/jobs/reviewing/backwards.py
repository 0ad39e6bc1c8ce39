"""`review`: goes through a game from its end, where proofs are cheap and serve the earlier ones."""

from collections.abc import Iterator

from ...budget import Budget, Clock
from ...result import Goal
from ...rules import BlokusError, Game, Scoring
from .findings import Review, Stop
from .judge import Judge

DEFAULT_LAST = 12


def review(
    game: Game,
    *,
    last: int = DEFAULT_LAST,
    scoring: Scoring = Scoring.BASIC,
    budget: Budget | None = None,
) -> Review:
    """What each of the `last` placements cost its player, or all of them in a shorter game.

    The goal is `margin` with two players, and otherwise `secure` for whoever made the move.
    """
    if last < 1:
        raise BlokusError(f"the number of placements to review must be at least 1, not {last}")
    if not game.moves:
        raise BlokusError("there are no moves to review: this is a position with no history")
    clock, scoring = Clock(budget), Scoring(scoring)
    goal = Goal.MARGIN if game.at().variant.players == 2 else Goal.SECURE
    first = max(1, len(game.moves) - last + 1)
    judge = Judge(game, scoring, first, clock)
    judged, turning, settled = [], None, True
    for number in range(len(game.moves), first - 1, -1):
        judged.append(judge.judge(number, goal))
        # Behind a move that is in doubt, no other can be known to be the last that turned the game.
        if settled and turning is None:
            turning, settled = judge.turning(judged[-1])
    return Review(
        game=game,
        scoring=scoring,
        goal=goal,
        moves=tuple(reversed(judged)),
        turning=turning,
        settled=settled,
        stops=tuple(sorted(_stops(game), key=lambda stop: stop.number)),
        seconds=clock.elapsed,
    )


def _stops(game: Game) -> Iterator[Stop]:
    end = game.at()
    for colour in end.variant.order:
        if end.can_move(colour):
            continue
        number = len(game.moves)
        while number and not game.positions[number - 1].can_move(colour):
            number -= 1
        by = game.moves[number - 1] if number else None
        if by and not follows(game, number) and game.at(number - 1).place(by).can_move(colour):
            by = None
        yield Stop(colour, number, by, all_placed=not end.hand(colour))


def follows(game: Game, number: int) -> bool:
    """True unless a set-up in the record changed the board straight after this placement."""
    return game.at(number).placed == game.at(number - 1).placed | {game.moves[number - 1]}
