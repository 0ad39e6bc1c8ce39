"""Typer's commands, with help that has no Python types in it, and a word on repeated options."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from . import output
from .options import with_option_groups


def new_group(**settings: Any) -> typer.Typer:
    """A group of commands."""
    return typer.Typer(cls=_Group, **settings)


def add_command(group: typer.Typer, name: str, command: Callable[..., Any]) -> None:
    """Make a function one of a group's commands."""
    group.command(name, cls=_Command)(with_option_groups(command))


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, each_use = self.make_parser(ctx).parse_args(args=list(args))
        for option, count in Counter(each_use).items():
            if count > 1 and not option.multiple and not getattr(option, "is_flag", False):
                last = str(values[option.name or ""])[:40]
                output.warn(
                    f"{option.opts[0]} is given {count} times: only the last counts, {last}"
                )
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [
            each.replace("{", "").replace("}", "") for each in super().collect_usage_pieces(ctx)
        ]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)


def _hide_types(command: Any, ctx: Any) -> None:
    """An option shows what it takes, in a person's words. A flag or an argument shows nothing."""
    for each in command.get_params(ctx):
        shown = each.display_type_rich(ctx=ctx) or ""
        takes = each.param_type_name == "option" and not each.is_flag
        words = shown.replace("<str>", "TEXT").strip("<>") if takes else None
        each.display_type_rich = lambda ctx, words=words: words
