"""Why a move lost something: the reply that it allowed, and the pieces that it shut out."""

from collections.abc import Iterator

from ...jobs.reviewing import Judgement
from ...reach import Outlook
from ...result import Goal
from ...rules import Colour, Move, Piece, Position
from ..words import listed, move_words


def reasons(judged: Judgement) -> Iterator[str]:
    """Sentences that set best play after the move against best play without it."""
    if not judged.line:
        return
    reached = judged.position.place(judged.played)
    better, worse = judged.position.replay(judged.line), reached.replay(judged.replies)
    # The placements of the better line whose pieces end in hand after the move played.
    missed = [
        m for m in judged.line if m.colour in judged.player and m.piece in worse.hand(m.colour)
    ]
    for colour in judged.player:
        if shut := _out_of_reach(reached, colour, {m.piece for m in missed if m.colour == colour}):
            yield f"The move played shut out {colour}'s {_pieces_words(shut)} for good."
    yield from _reply(judged, reached, missed if worse.finished else [])
    if better.finished and worse.finished:
        colours = judged.player if judged.goal is Goal.SECURE else tuple(Colour)
        changes = [change for colour in colours for change in _changes(colour, better, worse)]
        if changes:
            yield f"The difference at the end: {'; '.join(changes)}."


def _out_of_reach(position: Position, colour: Colour, pieces: set[Piece]) -> list[Piece]:
    """Those of the pieces that can never be placed, however anyone plays."""
    if not pieces:
        return []
    reach = Outlook.of(position, colour).in_reach()
    return sorted(pieces - {piece for piece, _ in reach}, key=lambda piece: piece.number)


def _reply(judged: Judgement, reached: Position, missed: list[Move]) -> Iterator[str]:
    position, opposing = reached, []
    for move in judged.replies:
        if position.mover_of(move.colour) != judged.player:
            opposing.append(move)
        position = position.play(move)
    for move in opposing:
        reply = "the reply" if move == opposing[0] else "a later reply"
        allowed = f"The move played allowed {reply}, {move_words(move)}"
        if move.mask & judged.best.mask:
            yield f"{allowed}, which the better move prevents."
            return
        if lost := next((m for m in missed if m.mask & move.mask), None):
            yield f"{allowed}, which takes the room for {lost.colour}'s {lost.piece.words}."
            return
    if opposing:
        yield f"The best reply to it is {move_words(opposing[0])}."


def _changes(colour: Colour, better: Position, worse: Position) -> Iterator[str]:
    kept = [piece for piece in worse.hand(colour) if piece not in better.hand(colour)]
    placed = [piece for piece in better.hand(colour) if piece not in worse.hand(colour)]
    if kept:
        instead = f" instead of the {_pieces_words(placed)}" if placed else ""
        yield f"{colour} is left with the {_pieces_words(kept)}{instead}"
    elif placed:
        yield f"{colour} gets to place the {_pieces_words(placed)}"
    elif (colour in better.single_last) != (colour in worse.single_last):
        yield f"{colour}'s single square {'goes' if colour in worse.single_last else 'is not'} last"


def _pieces_words(pieces: list[Piece]) -> str:
    return listed(piece.words for piece in pieces)
