"""A review in a player's words. The terminal, the page and the annotated record all use them."""

from collections.abc import Mapping

from ...jobs.reviewing import Judgement, Review, Stop, outcome, sign_for
from ...result import Bounds, Goal
from ...rules import Colour, Scoring
from ..claims import OUTCOMES, forced_words, winners_words
from ..words import capital, counted, listed, move_words, score_words
from .reasons import reasons


def result_words(review: Review, names: Mapping[Colour, str]) -> str:
    """How the game ended, or stands, for each player."""
    end, scoring = review.game.at(), review.scoring
    parts = []
    for player in end.variant.seats:
        name = next((f" ({names[colour]})" for colour in player if colour in names), "")
        score = sum(end.score(colour, scoring) for colour in player)
        parts.append(f"{listed(player)}{name} {score_words(score, scoring)}")
    winners = [listed(player) for player in end.winners(scoring)]
    state = capital(winners_words(winners)) if winners else "Unfinished"
    return f"{state}: {'; '.join(parts)}."


def measure_words(review: Review) -> str:
    """What the values mean."""
    if review.goal is Goal.MARGIN:
        meaning = "blue and red's final lead with best play by both sides"
    else:
        meaning = "the final score that the mover can make sure of against all the others"
    return f"The value is {meaning} ({review.scoring} scoring)."


def proof_words(review: Review) -> str:
    """How far back the review is exact."""
    first, last = review.moves[0].number, review.moves[-1].number
    if review.proved_from == first:
        return f"Every loss is proved, back to move {first}."
    if review.proved_from is None:
        return f"The search stopped before it proved even move {last}, so the losses have bounds."
    return (
        f"Proved back to move {review.proved_from}, where the search stopped. The rest have bounds."
    )


def value_words(review: Review, bounds: Bounds) -> str:
    """A value of the review's goal, or its range, for a table."""
    form = "+d" if review.goal is Goal.MARGIN or review.scoring is Scoring.ADVANCED else "d"
    ends = dict.fromkeys(format(end, form) if end else "0" for end in (bounds.lower, bounds.upper))
    return " to ".join(ends)


def loss_words(judged: Judgement) -> str:
    """A loss, or its range, for a table."""
    return " to ".join(dict.fromkeys(map(str, judged.loss_bounds)))


def headline(review: Review) -> tuple[str, Judgement | None]:
    """What the review comes to, and the move that deserves a closer look."""
    if turning := review.turning:
        return f"The turning point was move {turning.number}.", turning
    first = review.moves[0].number
    end = review.game.at()
    if not review.settled:
        text = "The search stopped before it found a turning point or ruled one out."
    elif len(end.winners(review.scoring)) == len(end.variant.seats):
        text = "Nobody lost, so there is no turning point."
    else:
        text = (
            f"There is no turning point from move {first} on: no loser threw away a win or a tie."
        )
    if costliest := review.costliest:
        known = "" if review.proved_from == first else " known"
        return f"{text} The costliest move{known} was move {costliest.number}.", costliest
    if review.proved_from == first:
        text += " Every move was a best move."
    return text, None


def explanation(review: Review, judged: Judgement) -> list[str]:
    """The move, what it cost, what was better and why, as sentences."""
    move = f"Move {judged.number}, {move_words(judged.played)},"
    if judged.played.colour not in judged.player:
        move += f" placed by {listed(judged.player)},"
    lower, upper = judged.loss_bounds
    unit = "square" if review.scoring is Scoring.BASIC else "point"
    if not upper:
        return [f"{move} was a best move{_for_score(review, judged)}."]
    if not lower:
        return [f"{move} is not proved: it cost at most {counted(upper, unit)}."]
    if judged.goal is Goal.WIN:
        cost = f"gave up {OUTCOMES[judged.before.value]}"
    else:
        cost = f"cost {'' if judged.proved else f'from {lower} to '}{counted(upper, unit)}"
    return [
        f"{move} {cost}.",
        _change(review, judged),
        f"Better was {move_words(judged.best)}.",
        *reasons(judged),
    ]


def judgements_of(review: Review, number: int) -> list[Judgement]:
    """A move's judgement. With three or four players the turning point has two, `win` first."""
    found = (review.turning, *review.moves)
    return list(dict.fromkeys(each for each in found if each and each.number == number))


def line_titles(judged: Judgement) -> tuple[str, str]:
    """What to call a judgement's better line, and its line after the move played."""
    aim = " for the win" if judged.goal is Goal.WIN else ""
    return f"The better line{aim}", f"Best play{aim} after the move"


def _for_score(review: Review, judged: Judgement) -> str:
    return " for its player's own score" if review.turning_point == judged.number else ""


def _change(review: Review, judged: Judgement) -> str:
    """Each side of the move, by the bound that is proved to show the loss."""
    sign = sign_for(judged.player, judged.goal, review.scoring)
    before = judged.before.value
    after = judged.after.upper if sign > 0 else judged.after.lower
    who = listed(judged.player)
    at_least = "" if judged.before.proved else " or better"
    at_most = "" if judged.after.proved else " or worse"
    if judged.goal is Goal.WIN:
        was, now = (forced_words(value, "could", "could not") for value in (before, after))
        return f"Before it, {who} {was}{at_least} against all the others; after it, {now}{at_most}."
    if judged.goal is Goal.SECURE:
        was, now = (score_words(value, review.scoring) for value in (before, after))
        return (
            f"Before it, {who} was sure to end with {was}{at_least}. "
            f"After it, the others could hold it to {now}{at_most}."
        )
    was, now = (
        OUTCOMES[outcome(sign * lead)] + (f" by {abs(lead)}" if lead else "")
        for lead in (before, after)
    )
    return f"For {who} it turned {was}{at_least} into {now}{at_most}."


def stop_words(stop: Stop) -> str:
    """When a colour became blocked, and by which move."""
    colour = stop.colour.capitalize()
    if stop.by is None:
        state = "has no piece left" if stop.all_placed else "is blocked"
        return f"{colour} {state} in the set-up" + (
            f" after move {stop.number}." if stop.number else "."
        )
    if stop.all_placed:
        return f"{colour} placed its last piece at move {stop.number}."
    if stop.by.colour == stop.colour:
        return f"{colour} was blocked after its own move {stop.number}, {move_words(stop.by)}."
    return f"{colour} was blocked by move {stop.number}, {move_words(stop.by)}."
