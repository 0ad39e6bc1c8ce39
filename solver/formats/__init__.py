"""Reading and writing positions and games: .blksgf records, grids, position lines and JSON."""

from .blksgf_writer import Note, to_blksgf
from .converting import Form, convert, drops_history
from .errors import FormatError, GridError, Slip
from .files import read_text, refuse_overwrite, write_file
from .grid import template, to_grid
from .json_form import to_json
from .line import holds_lines, is_line, parse_line, position_line, read_rows
from .loading import load, load_game, load_record, parse_record
from .miniature import parse_miniature
from .options import LoadOptions
from .record import Record
from .scoresheet import GameScore, ScoreSheet, score_game, score_hands

__all__ = [
    "Form",
    "FormatError",
    "GameScore",
    "GridError",
    "LoadOptions",
    "Note",
    "Record",
    "ScoreSheet",
    "Slip",
    "convert",
    "drops_history",
    "holds_lines",
    "is_line",
    "load",
    "load_game",
    "load_record",
    "parse_line",
    "parse_miniature",
    "parse_record",
    "position_line",
    "read_rows",
    "read_text",
    "refuse_overwrite",
    "score_game",
    "score_hands",
    "template",
    "to_blksgf",
    "to_grid",
    "to_json",
    "write_file",
]
