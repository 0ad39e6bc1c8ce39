"""`blokus puzzle`: the group of commands. Each is a function in a `puzzle_*` module."""

import typer

from ..options import with_option_groups
from .puzzle_make import fit, generate, sheet
from .puzzle_play import play
from .puzzle_solve import check, list_puzzles, show, solve

puzzle = typer.Typer(help="Puzzles with proved answers: play, check, generate and print them.")

for _name, _command in {
    "list": list_puzzles,
    "show": show,
    "solve": solve,
    "check": check,
    "play": play,
    "generate": generate,
    "fit": fit,
    "sheet": sheet,
}.items():
    puzzle.command(_name)(with_option_groups(_command))
