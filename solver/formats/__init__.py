"""Reading and writing positions and games: .blksgf records, grids, position lines and JSON."""

from .blksgf_writer import Note, to_blksgf
from .errors import FormatError, GridError, Slip
from .files import read_text, refuse_overwrite, write_file
from .line import holds_lines, is_line, parse_line, position_line, read_rows
from .loading import load, load_game, load_record, parse_record
from .options import LoadOptions
from .record import Record

__all__ = [
    "FormatError",
    "GridError",
    "LoadOptions",
    "Note",
    "Record",
    "Slip",
    "holds_lines",
    "is_line",
    "load",
    "load_game",
    "load_record",
    "parse_line",
    "parse_record",
    "position_line",
    "read_rows",
    "read_text",
    "refuse_overwrite",
    "to_blksgf",
    "write_file",
]
