"""`blokus puzzle`: the group of commands. Each is a function in a `puzzle_*` module."""

import typer

from ..options import with_option_groups
from .puzzle_make import fit, generate, sheet
from .puzzle_play import play
from .puzzle_solve import check, list_puzzles, show, solve

puzzle = typer.Typer(help="Puzzles with proved answers: play, check, generate and print them.")


@puzzle.callback(invoke_without_command=True)
def _alone(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


for command in (list_puzzles, show, solve, check, play, generate, fit, sheet):
    puzzle.command(command.__name__.removesuffix("_puzzles"))(with_option_groups(command))
