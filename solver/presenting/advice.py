"""Advice in a player's words."""

from collections.abc import Iterator, Sequence

from ..reach import survey
from ..results import Goal, Suggestion
from ..rules import Move, Position, Scoring, squares
from .claims import Statement, forced_words, value_words
from .ownership import effects
from .words import capital, counted, listed, move_words, share_words

WEAKER = "With no compiled kernel it looks only one move ahead, so this advice is much weaker."
_FEW_PLACES = 3
_SUPPOSING = {
    None: "Four times in five, best play",
    "combine": "If the others combine, four times in five best play",
    "compete": "If each plays well for themselves, four times in five the game",
}


def advice_statement(position: Position, scoring: Scoring, best: Suggestion) -> Statement:
    """What is claimed for a suggested move, and how sure that is."""
    player, two = position.mover_of(best.move.colour), position.variant.players == 2
    who, value = listed(player), suggestion_value(position, scoring, best)
    forced = "" if best.outcome is None else f"{who} {forced_words(best.outcome)}"
    chance = f"{who} {'have' if player[1:] else 'has'} {chance_words(best)} chance of winning"
    after = f"after {move_words(best.move)},"
    caveats: tuple[str, ...]
    if best.proved and two:
        ending = value if best.value else "the game is a tie"
        return Statement("Proved", f"{after} {ending} with best play")
    if best.proved:
        caveats = () if best.outcome == 1 else (f"If they do not combine, {chance}: an estimate.",)
        claim = f"{after} {forced} against all the others, and can make sure of {value}"
        return Statement("Proved", claim, caveats)
    caveats = (
        f"It is certain that {forced}." if forced else f"{capital(chance)}.",
        f"{_SUPPOSING[best.others]} ends {range_words(position, scoring, best)}.",
        "The figures are estimates from a learned evaluation, and can be wrong.",
    )
    return Statement("Estimate", f"{after} {value if two else f'{who} ends with {value}'}", caveats)


def is_guarantee(position: Position, each: Suggestion) -> bool:
    """True if a list ranks this move by what it makes sure of, and not by its chance."""
    return each.proved or (position.variant.players > 2 and each.outcome in (0, 1))


def summary(position: Position, scoring: Scoring, each: Suggestion) -> str:
    """A move in a list: whether it is proved, and the figures that rank it, in their order."""
    value = suggestion_value(position, scoring, each)
    if not is_guarantee(position, each):
        return f"{percent(each)} to win, {value} (estimate)"
    if position.variant.players == 2:
        return f"{value} (proved)"
    forces = {1: "forces a win", 0: "forces a tie", -1: ""}[each.outcome or 0]
    if not each.proved:
        return f"{forces} (proved), {value} (estimate)"
    return f"{forces}{', ' * bool(forces)}sure of {value} (proved)"


def badges(moves: Sequence[Move]) -> list[str]:
    """For each move, a square to put its number on: its own alone, where that can be."""
    found: dict[Move, int] = {}
    for move in sorted(moves, key=lambda move: move.piece.size):
        free = move.mask & ~squares.union(found.values())
        others = squares.union(other.mask for other in moves if other != move)
        found[move] = squares.middle(free & ~others or free or move.mask)
    return [squares.names(found[move])[0] for move in moves]


def suggestion_value(position: Position, scoring: Scoring, each: Suggestion) -> str:
    """A suggestion's value, with "about" if it is estimated."""
    words = _value(position, scoring, round(each.value))
    if each.proved:
        return words
    if position.variant.players > 2:
        return f"about {words}"
    return words.replace(" by ", " by about ") if round(each.value) else "the game is about level"


def range_words(position: Position, scoring: Scoring, each: Suggestion) -> str:
    """Where the value probably lies."""
    low, high = (_value(position, scoring, end) for end in (each.low, each.high))
    return f"at '{low}'" if low == high else f"between '{low}' and '{high}'"


def chance_words(each: Suggestion) -> str:
    """`a 63%`. An estimate is never shown as certain."""
    share = percent(each)
    return f"{'an' if share.startswith('8') or share in ('11%', '18%') else 'a'} {share}"


def percent(each: Suggestion) -> str:
    """The chance of winning. Only a proof makes it 0% or 100%."""
    return share_words(each.win, sure=each.outcome is not None and each.win in (0, 1))


def _value(position: Position, scoring: Scoring, value: int) -> str:
    goal = Goal.of_points(position.variant.players)
    return value_words(goal, value, scoring, position.variant)


def reasons(position: Position, move: Move) -> Iterator[str]:
    """What a move does for its player, as sentences."""
    colour, later = move.colour, position.play(move)
    before, after = survey(position), survey(later)
    player = position.mover_of(colour)
    yield from (f"It {each}." for each in effects(position, move)[:2])
    for other in position.in_turn[1:]:
        had = before[other].corners
        if other in player or position.variant.is_shared(other) or not had:
            continue
        does = [f"takes {other}'s {corners_words(had & move.mask)}"] if had & move.mask else []
        does += [] if after[other].corners else [f"leaves {other} blocked for good"]
        if does:
            yield f"It {' and '.join(does)}."
    if colour not in player:
        return
    was, now = before[colour], after[colour]
    if opened := now.corners & ~was.corners:
        safe = opened & ~now.foes[0]
        beyond = f", and no opponent can take {_cells(safe, 'or')} at once" if safe else ""
        yield f"It gives {colour} the new {corners_words(opened)}{beyond}."
    if contested := (was.foes[0] & move.mask).bit_count():
        yield f"It covers {counted(contested, 'square')} that an opponent could have taken next."
    places = sum(each.piece is move.piece for each in position.legal_moves())
    piece = f"It places the {move.piece.words}"
    if not later.hand(colour):
        yield f"{piece}, {colour}'s last piece."
    elif places <= _FEW_PLACES:
        yield f"{piece}, which now fits in only {counted(places, 'place')}."
    else:
        yield f"{piece}, which is worth {counted(move.piece.size, 'square')}."


def corners_words(mask: int) -> str:
    """`corners a3 and c5`."""
    return f"corner{'s' * (mask.bit_count() > 1)} {_cells(mask)}"


def _cells(mask: int, joiner: str = "and") -> str:
    return listed(squares.names(mask)).replace(" and ", f" {joiner} ")
