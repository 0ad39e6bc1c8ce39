"""Changes to the board. Each takes a request that holds the board, and shows the board after."""

from dataclasses import replace

from blokus.solver import BlokusError, Colour, Move, Position, Scoring
from blokus.solver.formats import LoadOptions, parse_colours, parse_record, with_rules
from blokus.solver.rules import squares

from .board import AUTO, Board
from .fields import Fields, Reply
from .records import played, source_of
from .screen import shown

# A board is copied from the table in any order, so a piece may go down before the one it hangs on.
_MAY_WAIT = ("no_corner_contact", "start_corner")


def paint(request: Fields) -> Reply:
    """Give `cells` to `colour`, or with no colour empty them."""
    board = Board.read(request.state)
    colour = request.choice("colour", Colour) if "colour" in request else None
    return _changed(board, board.painted((colour, request.cells("cells"))))


def place(request: Fields) -> Reply:
    """Put a piece of `colour` on `cells`. A legal move in turn goes into the record."""
    board = Board.read(request.state)
    move = Move.covering(request.choice("colour", Colour), request.cells("cells"))
    reasons = board.position.check(move.cells, move.colour)
    if faults := [reason for reason in reasons if reason.rule not in _MAY_WAIT]:
        cells = (cell for fault in faults for cell in fault.cells)
        return shown(board, [f"not placed: {'; '.join(f.message for f in faults)}"], cells)
    if reasons or board.loose or move.colour != board.position.to_move:
        return _changed(board, board.painted((move.colour, move.mask)))
    return _changed(board, played(board, move))


def lift(request: Fields) -> Reply:
    """Take the piece on `cells` back into its hand. Squares that make no piece go together too."""
    board, cells = Board.read(request.state), request.cells("cells")
    groups = (group for own in board.covered.values() for group in squares.groups(own))
    return _changed(board, board.painted((None, sum(group for group in groups if group & cells))))


def clear(request: Fields) -> Reply:
    """Start again on an empty board, with the same rules."""
    board = Board.read(request.state)
    variant = board.position.variant
    return shown(Board(Position(variant if variant.classic else None), scoring=board.scoring))


def step(request: Fields) -> Reply:
    """Go to `move` of the record."""
    board = Board.read(request.state)
    if not board.source:
        raise BlokusError("there is no record to step through")
    return shown(board.at(request.get("move", int)))


def settle(request: Fields) -> Reply:
    """Change the scoring, the rules, who moves, or who placed the single square last."""
    before = board = Board.read(request.state)
    board = replace(board, scoring=request.choice("scoring", Scoring, board.scoring))
    rules = LoadOptions(
        players=request.get("players", int) if "players" in request else None,
        order=request.get("order", str, "") or None,
        shared=request.get("shared", str, "") or None,
        corners=request.get("corners", str, "") or None,
    )
    old = board.position
    if (variant := with_rules(old.variant, rules)) != old.variant:
        if board.source:
            source = source_of(parse_record(board.source, **rules))
            board = replace(board, source=source).at(board.move)
        else:
            board = board.set_up(Position(variant, old.placed, old.turn, old.single_last))
    if "single_last" in request:
        old, last = board.position, parse_colours(request.get("single_last", str))
        board = board.set_up(Position(old.variant, old.placed, old.turn, last))
    if "turn" in request:
        turn = AUTO if request.get("turn", str) == AUTO else request.choice("turn", Colour)
        board = replace(board, turn=turn).set_up(board.position)
    return _changed(before, board)


def _changed(before: Board, after: Board) -> Reply:
    """Show the board after an edit, and say so if it left its record's main line."""
    had = before.record.game.moves if before.source else ()
    has = after.record.game.moves if after.source else ()
    # The first piece of a board that is being copied is often a move in turn. That is no loss.
    if len(had) > 1 and has[: len(had)] != had:
        lost = "the record now goes on with this move" if has else "the record is left behind"
        return shown(after, [f"{lost}: Undo goes back to it as it was"])
    return shown(after)
