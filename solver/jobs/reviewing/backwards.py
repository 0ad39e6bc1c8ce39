"""`review`: goes through a game from its end, where proofs are cheap and serve the earlier ones."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...budget import STEPS_A_SECOND, Budget, Clock
from ...questions.choosing import learned_search, seconds_to_prove
from ...questions.standings import standing
from ...results import Goal
from ...rules import BlokusError, Colour, Game, Player, Position, Scoring
from .appraisal import Appraisal
from .dropouts import drop_outs
from .estimating import Estimator
from .findings import Judgement, Review, Stop
from .judge import Judge, outcome, sign_for
from .swings import deciding, swings

DEFAULT_LAST, WHOLE_SECONDS = 12, 20.0

# A whole review plans its work from the time that it is given, and never from the time that passes,
# so it repeats. The plan takes under half of that time, and the clock only cuts a slow run short.
_PLANNED, _MOST_SECONDS = 0.45, 3600
_FOR_PROOFS, _FOR_ONE_STANDING, _FOR_ONE_SEARCH = 0.2, 0.12, 1 / 9500
"""Shares of the plan: proofs before the last 12, one standing, and one estimate, in simulations."""
_GLANCE = 50
"""Simulations for a first appraisal of every move, so that a stop at any time has an answer."""
_SECOND_LOOKS, _LOOKS_AT_SWINGS = 6, 3


def review(
    game: Game,
    *,
    last: int | None = DEFAULT_LAST,
    player: Colour | None = None,
    standings: bool = False,
    scoring: Scoring = Scoring.BASIC,
    budget: Budget | None = None,
) -> Review:
    """What each of the `last` placements cost its player, or all of them in a shorter game.

    The goal is `margin` with two players, and otherwise `secure` for whoever made the move. With
    `last=None` it judges the last 12 so, and appraises the whole game too, in 20 s by default.
    With a `player`, it looks for where that one lost. Finding when each dropped out takes far
    longer than the last 12 losses, so only a whole review does that without `standings`.
    """
    if last is not None and last < 1:
        raise BlokusError(f"the number of placements to review must be at least 1, not {last}")
    if not game.moves:
        raise BlokusError("there are no moves to review: this is a position with no history")
    game.at().refuse_doubt("a review")
    clock = Clock(budget or (Budget(WHOLE_SECONDS) if last is None else None))
    variant = game.at().variant
    goal = Goal.of_points(variant.players)
    seat = variant.player_of(Colour.parse(player)) if player else None
    first, scoring = max(1, len(game.moves) - (last or DEFAULT_LAST) + 1), Scoring(scoring)
    plan = _planned(clock.budget)
    # The last 12 of a finished game need next to nothing, but those of an early one take it all.
    hopeless = last is None and _is_hopeless(game.at(), scoring, clock, plan)
    proving = clock if last else Clock(clock.rest(0.6)).turn(0 if hopeless else plan)
    judge = Judge(game, scoring, first, proving)
    judged, turning, settled = [], None, True
    for number in range(len(game.moves), first - 1, -1):
        judged.append(judge.judge(number, goal))
        # Behind a move that is in doubt, no other can be known to be the last that turned the game.
        if settled and turning is None and seat in (None, judged[-1].player):
            turning, settled = judge.turning(judged[-1])
    found = Review(
        game=game,
        scoring=scoring,
        goal=goal,
        moves=tuple(reversed(judged)),
        turning=turning,
        settled=settled,
        seat=seat,
        stops=tuple(sorted(_stops(game), key=lambda stop: stop.number)),
        advised=tuple(reversed([judge.outcome_first(each) for each in judged])),
    )
    side = clock.quiet(0.3 if last is None else 1)
    if standings or last is None:
        work = _FOR_ONE_STANDING * plan * (not hopeless)
        end = standing(game.at(), scoring=scoring, budget=side.turn(work).budget)
        dropped = sorted(
            drop_outs(game, end, first if last else 1, side, work), key=lambda e: e.number
        )
        found = replace(found, standing=end, drop_outs=tuple(dropped))
    late = not side.remaining
    found = found if last else _whole(found, judge, clock)
    cut_short = late or judge.timed_out or clock.expired or bool(last and not found.complete)
    return replace(found, seconds=clock.elapsed, cut_short=cut_short)


def _planned(budget: Budget) -> float:
    """The steps of work that a review sets out to do."""
    seconds = round(min(budget.seconds + budget.spent, _MOST_SECONDS), 2)
    return min(budget.work, _PLANNED * STEPS_A_SECOND * seconds)


def _is_hopeless(position: Position, scoring: Scoring, clock: Clock, work: float) -> bool:
    """True if a proof is expected to need ten times this work."""
    if position.finished:
        return False
    (guess,) = learned_search().think(position, scoring, 1, clock, _GLANCE)
    return STEPS_A_SECOND * seconds_to_prove(position, scoring, guess) > 10 * work


def _whole(found: Review, judge: Judge, clock: Clock) -> Review:
    """Prove further back while that is cheap, and estimate the rest."""
    game, estimator = found.game, Estimator(found.game, found.scoring)
    numbers = range(1, len(game.moves) + 1)
    work = _planned(clock.budget)
    estimator.look_at(numbers, clock, _GLANCE)
    proved = {
        each.number: each
        for each, own in zip(found.advised, found.moves, strict=True)
        if each.proved and own.proved
    }
    turning, settled = found.turning, found.settled
    judge.clock = Clock(clock.rest(0.6)).turn(_FOR_PROOFS * work)
    for number in range(judge.first - 1, 0, -1) if found.complete else ():
        judge.first = number
        judged = judge.judge(number, found.goal)
        if not (judged.proved and (advised := judge.outcome_first(judged)).proved):
            break
        proved[number] = advised
        if settled and turning is None and found.seat in (None, judged.player):
            turning, settled = judge.turning(judged)

    # With more than two players a proof seldom says who wins, so the chances stay estimates.
    rest = [n for n in numbers if n not in proved or found.goal is not Goal.MARGIN]
    speed = math.sqrt(clock.threads) if math.isinf(clock.budget.work) else 1
    simulations = round(_FOR_ONE_SEARCH * work * speed)
    for each in (simulations // 8, simulations):
        estimator.look_at(rest if each > _GLANCE else (), clock, each)
    own = [n for n in rest if n not in proved and found.seat in (None, estimator.found[n].player)]
    waiting = set(sorted(own, key=lambda n: -estimator.found[n].weight)[:_SECOND_LOOKS])
    seen: set[int] = set()
    # A swing may be only the search's mistake, so the positions on both sides of it get more.
    for _ in range(1 + _LOOKS_AT_SWINGS):
        estimator.look_at(waiting, clock, max(_GLANCE, 4 * simulations))
        guesses = (estimator.found[number] for number in numbers)
        moves = [
            _with_proof(e, proved[e.number], found) if e.number in proved else e for e in guesses
        ]
        lasting = list(swings(moves, _losers(found, moves[-1])))
        swing = deciding(lasting)
        seen |= waiting
        sides = {n for e in filter(None, (*lasting[:1], swing)) for n in (e.number - 1, e.number)}
        waiting = sides.intersection(rest) - seen
    if swing and turning and (swing.number <= turning.number or not swing.line):
        swing = None
    named = swing if swing and swing.line else turning
    return replace(
        found,
        advised=tuple(proved[number] for number in sorted(proved)),
        appraisals=tuple(moves),
        swing=swing,
        likely_turning_point=named.number if named else None,
    )


def _losers(found: Review, last: Appraisal) -> list[Player]:
    """Those of the players in question who lost, or who are behind in an unfinished game."""
    seats = [found.seat] if found.seat else last.position.variant.seats
    return [seat for seat in seats if last.chance_of(seat) < max(last.chances)]


def _with_proof(guess: Appraisal, judged: Judgement, found: Review) -> Appraisal:
    """An appraisal with all that is proved in place of what was estimated."""
    seats, player = guess.position.variant.seats, guess.player
    sign, loss = sign_for(judged.position.variant, player, judged.goal, found.scoring), judged.loss
    before, chances = guess.win_before if judged.line else guess.win_after, guess.chances
    if judged.goal is Goal.MARGIN:
        before, after = ((1 + outcome(sign * v.value)) / 2 for v in (judged.before, judged.after))
        chances = tuple(after if seat == player else 1 - after for seat in seats)
        guess = replace(guess, other=(), other_chances=())  # Any swing here is a proved one.
    elif judged.goal is Goal.WIN:
        before, loss = 1.0 if judged.before.value == 1 else before, judged.score_loss
    assert loss is not None
    return replace(
        guess,
        loss=loss,
        win_before=before,
        chances=chances,
        line=judged.line,
        replies=judged.replies,
        proved=True,
    )


def _stops(game: Game) -> Iterator[Stop]:
    end = game.at()
    for colour in end.variant.playing:
        if end.can_move(colour):
            continue
        number = len(game.moves)
        while number and not game.positions[number - 1].can_move(colour):
            number -= 1
        by = game.moves[number - 1] if number else None
        if by and number in game.set_ups and game.at(number - 1).place(by).can_move(colour):
            by = None
        yield Stop(colour, number, by, all_placed=not end.hand(colour))
