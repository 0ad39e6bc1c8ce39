"""Judging one placement after another, with one search and everything that it has proved."""

from contextlib import suppress
from dataclasses import replace

from ...budget import Clock, OutOfTimeError
from ...engines.exact.ranking import Ranking
from ...engines.exact.search import Bracket
from ...engines.exact.two_sided import best_line
from ...goals import Objective, Question
from ...questions.choosing import exact_search
from ...results import Bounds, Goal
from ...rules import Game, Move, Player, Position, Scoring, Variant
from .findings import Judgement
from .turns import turn_of

# A search leaves this much of the time for lines, and for bounds on the moves before it.
_KEPT_BACK = 0.1

Range = tuple[int, int]
"""Bounds on a value, signed so that more is better for the player whose move is judged."""

_Key = tuple[Position, Objective]


def sign_for(variant: Variant, player: Player, goal: Goal, scoring: Scoring) -> int:
    """Multiply a value of this goal by it, and more is better for this player."""
    if goal is Goal.MARGIN:
        return 1 if player == variant.seats[0] else -1
    return scoring.sign if goal is Goal.SECURE else 1


def outcome(worth: int) -> int:
    """1, 0 or -1 for a win, a tie or a loss, from a player's own lead or value of `win`."""
    return max(-1, min(1, worth))


class Judge:
    """Judges placements from the latest back to number `first`.

    It has `timed_out` once the time or a cancel, and not a limit on work, has stopped a search.
    """

    def __init__(self, game: Game, scoring: Scoring, first: int, clock: Clock) -> None:
        self.first, self.clock = first, clock
        self._game, self._scoring, self._search = game, scoring, exact_search()
        self._known: dict[_Key, Bracket] = {}
        self._lines: dict[_Key, tuple[Move, ...]] = {}
        self._guesses: dict[Objective, int] = {}
        self._number = len(game.moves)
        self._out_of_reach = self.timed_out = False

    def judge(self, number: int, goal: Goal) -> Judgement:
        """Compare a placement with the best one."""
        self._number = number
        position, played, player = turn_of(self._game, number)
        reached = position.place(played)
        (low, high), best = self._worth(position, goal, player)
        if best == played and low == high:
            after_low, after_high = low, high
        else:
            (after_low, after_high), _ = self._worth(reached, goal, player)
        # The move played is one of the choices, and the move found holds the lower bound.
        if best == played:
            after_low = max(after_low, low)
        low, after_high = max(low, after_low), min(after_high, high)
        loss = max(0, low - after_high), high - after_low
        if loss[0] < loss[1] and position.count_moves(played.colour) == 1:
            low, high, loss = after_low, after_high, (0, 0)

        line: tuple[Move, ...] = ()
        replies: tuple[Move, ...] = ()
        here, there = self._key(position, goal, player), self._key(reached, goal, player)
        if loss[0] and best:
            line, replies = self._line(here) or (best,), self._line(there)
        elif not loss[1]:
            # Moves that lost nothing are best play, so the game itself supplies most replies.
            rest = () if reached.finished else self._lines.get(there)
            if rest is not None:
                self._lines[here] = played, *rest
        sign = sign_for(position.variant, player, goal, self._scoring)
        return Judgement(
            number=number,
            position=position,
            played=played,
            player=player,
            goal=goal,
            before=Bounds(sign * low, *sorted((sign * low, sign * high))),
            after=Bounds(sign * after_low, *sorted((sign * after_low, sign * after_high))),
            loss_bounds=loss,
            line=line,
            replies=replies,
        )

    def outcome_first(self, judged: Judgement) -> Judgement:
        """The judgement as it is told: its better move never gives up a win or a tie.

        With three or four players, the best move for the score may. If the time runs out before
        that is known, no better move is named.
        """
        position, player = judged.position, judged.player
        if judged.goal is Goal.MARGIN:
            return judged
        (least, most), _ = self._worth(position, Goal.WIN, player)
        if most < 0:
            return judged
        for_win = self.judge(judged.number, Goal.WIN)
        if for_win.loss_bounds[0]:
            return replace(for_win, score_loss=judged.loss)
        if (
            for_win.proved
            and self._worth(position.place(judged.best), Goal.WIN, player)[0][0] == most
        ):
            return judged
        with suppress(OutOfTimeError):
            if for_win.proved and least == most and judged.proved:
                return self._keeping_outcome(judged)
        return replace(judged, loss_bounds=(0, max(1, judged.loss_bounds[1])), line=(), replies=())

    def _keeping_outcome(self, judged: Judgement) -> Judgement:
        """A move that keeps the best outcome, against the best score that also does."""
        ranking, sign = Ranking(self._search, judged.position, self._scoring), self._scoring.sign
        clock, guess = self._share(), sign * judged.after.value
        ranking.prove_outcome(judged.played, clock)
        ranking.prove_best(guess, clock)
        ranking.prove_move(judged.played, guess, clock)
        assert ranking.best
        best, own = ranking.proofs[ranking.best], ranking.proofs[judged.played]
        assert best.value is not None and own.value is not None
        loss = best.value - own.value
        return replace(
            judged,
            before=Bounds(*[sign * best.value] * 3),
            after=Bounds(*[sign * own.value] * 3),
            loss_bounds=(loss, loss),
            line=best.line if loss else (),
            replies=own.line[1:] if loss else (),
        )

    def turning(self, judged: Judgement) -> tuple[Judgement | None, bool]:
        """The proof that this move worsened a loser's outcome, if any, and whether that is sure."""
        goal = Goal.MARGIN if judged.goal is Goal.MARGIN else Goal.WIN
        (end_low, end_high), _ = self._worth(self._game.at(), goal, judged.player)
        if end_low >= 0 or self._worth(judged.position, goal, judged.player)[0][1] < 0:
            return None, True
        if goal is not judged.goal:
            judged = self.judge(judged.number, goal)
        sign = sign_for(judged.position.variant, judged.player, goal, self._scoring)
        before, after = (
            sorted((outcome(sign * value.lower), outcome(sign * value.upper)))
            for value in (judged.before, judged.after)
        )
        if end_high < 0 and after[1] < before[0]:
            return judged, True
        return None, judged.loss == 0 or after[0] >= before[1]

    def _key(self, position: Position, goal: Goal, player: Player) -> _Key:
        # One margin serves both players, so the value after a move is the value before the next.
        return position, Question.of(position, goal, player[0], self._scoring).objective

    def _worth(self, position: Position, goal: Goal, player: Player) -> tuple[Range, Move | None]:
        """What a position is worth to a player, and the move that holds its mover's bound."""
        _, objective = key = self._key(position, goal, player)
        if key not in self._known:
            self._known[key] = self._bracket(*key)
        found = self._known[key]
        if player[0] in objective.side:
            return (found.lower, found.upper), found.move
        return (-found.upper, -found.lower), found.move

    def _bracket(self, position: Position, objective: Objective) -> Bracket:
        # Even setting up a search takes time early in a game, and many moves may be waiting.
        if position.finished or self.clock.expired:
            self.timed_out |= not (position.finished or self.clock.remaining)
            return Bracket(*objective.limits(position), None)
        self.clock.report(f"judging move {self._number}, back to {self.first}")
        guess, share = self._guesses.get(objective), self._share()
        found = self._search.narrow(position, objective, share, guess)
        if found.lower == found.upper:
            self._guesses[objective] = found.lower
        else:
            self._out_of_reach, self.timed_out = True, self.timed_out or not share.remaining
        return found

    def _line(self, key: _Key) -> tuple[Move, ...]:
        """Best play to the end of the game, or nothing if that cannot be had."""
        found = self._known.get(key)
        if key not in self._lines and found and found.move and found.lower == found.upper:
            line, whole = best_line(self._search, *key, found, self.clock)
            if whole:
                self._lines[key] = tuple(line)
        return self._lines.get(key, ())

    def _share(self) -> Clock:
        # Once one position is out of reach the earlier ones are too, so they share the rest.
        waiting = self._number - self.first + 1
        return self.clock.quiet(1 / (waiting + 1) if self._out_of_reach else 1 - _KEPT_BACK)
