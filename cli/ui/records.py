"""Sources coming in and files going out. A request holds a source's content, never its name."""

import base64
from dataclasses import replace

from blokus.solver import BlokusError, Game, Move, Position, Scoring, formats
from blokus.solver.formats import Form, GridError, Record, as_record, with_rules
from blokus.solver.rules import Variant

from ..output import with_flags
from .board import AUTO, Board, read_record
from .fields import Fields, Reply
from .screen import shown

_MOST_WARNINGS = 6
_GUESSED = "no colour to move is given"
_FLOATS = "not link back"
_FILE_NAMES = {Form.GRID: "board.txt", Form.LINE: "position.txt"}


def open_source(request: Fields) -> Reply:
    """Show a source: pasted `text`, or a `file` in base 64, whose encoding the library finds."""
    scoring = request.state.choice("scoring", Scoring, Scoring.BASIC)
    try:
        content = base64.b64decode(request.get("file", str, ""), validate=True)
    except ValueError:
        raise BlokusError('"file" must be text in base 64') from None
    try:
        record = formats.parse_record(content if "file" in request else request.get("text", str))
    except GridError as error:
        return opened_with_slips(error, scoring, {})
    stated = record.extras.get("scoring")
    return opened(record, Scoring(stated) if stated in list(Scoring) else scoring)


def opened(record: Record, scoring: Scoring, move: int | None = None) -> Reply:
    """Show a record at this move."""
    guessed = any(warning.startswith(_GUESSED) for warning in record.warnings)
    guessed |= record.position == Position(record.position.variant)
    board = Board(record.position, (), scoring, AUTO if guessed else "")
    move = record.game.number(move)
    if record.game.moves or record.comments or record.names:
        board = replace(board, source=source_of(record)).at(move)
    # The page has its own way to show a guessed turn and floating pieces.
    warnings = [each for each in record.warnings if _GUESSED not in each and _FLOATS not in each]
    if rest := warnings[_MOST_WARNINGS:]:
        warnings[_MOST_WARNINGS:] = [f"and {len(rest)} more warnings"]
    return shown(board, map(with_flags, warnings))


def opened_with_slips(error: GridError, scoring: Scoring, options: formats.LoadOptions) -> Reply:
    """Show a mistyped grid as it was typed, so that it can be mended on the board."""
    strokes = formats.covered_in(error.rows).items()
    board = Board(Position(with_rules(Variant(), options)), scoring=scoring).painted(*strokes)
    # A short row or a stray letter leaves no trace in the squares, so it is told now.
    untold = [slip for slip in error.slips if slip not in board.slips]
    notices = [slip.message for slip in untold] + ["check the players and who is to move"]
    return shown(board, notices, (cell for slip in untold for cell in slip.cells))


def source_of(subject: Record | Game) -> str:
    """A game as the text that the page keeps."""
    record = as_record(subject)
    classic = record.position.variant.classic
    return formats.to_blksgf(record) if classic else formats.to_json(record)


def played(board: Board, move: Move) -> Board:
    """The board after a move in turn. Its record's main line now goes that way."""
    so_far = read_record(board.source, move=board.move) if board.source else None
    if so_far and so_far.tree:
        source = formats.branched(so_far, move)
    else:
        game = so_far.game if so_far else Game((board.position,))
        source = source_of(Game((*game.positions, game.at().play(move)), (*game.moves, move)))
    turn = AUTO if board.turn == AUTO else ""
    return replace(board, source=source, turn=turn).at(board.move + 1)


def save(request: Fields) -> Reply:
    """A file's name and its content in base 64. A form with a history gets all the moves."""
    board, form = Board.read(request.state), request.choice("form", Form)
    if board.loose and form is Form.GRID:
        content = formats.to_grid(board.position, board.loose).encode()
    else:
        history = board.source and form in (Form.BLKSGF, Form.JSON)
        subject = board.record if history else board.whole()
        content = formats.convert(subject, form, scoring=board.scoring)
    name = _FILE_NAMES.get(form, f"game.{form}")
    return {"name": name, "file": base64.b64encode(content).decode()}
