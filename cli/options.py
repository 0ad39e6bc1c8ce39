"""Options that several commands share, and the way a command takes a whole group of them."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import typer

from blokus.solver import BlokusError, Colour, Engine, Goal, Scoring, Variant


def parse_colour(text: str) -> Colour:
    """Read the value of a colour option. Typer adds the option's name to the error."""
    try:
        return Colour.parse(text)
    except BlokusError as error:
        raise typer.BadParameter(str(error)) from None


def colour_option(*names: str, help: str, panel: str | None = None) -> Any:
    """An option whose value is a colour's name or initial."""
    return typer.Option(
        *names, parser=parse_colour, metavar="COLOUR", help=help, rich_help_panel=panel
    )


Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="A record, grid, photo or JSON file, a position line, or - for stdin.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
ScoringOption = Annotated[
    Scoring,
    typer.Option(case_sensitive=False, help="basic: squares left. advanced: points with bonuses."),
]
StatedScoringOption = Annotated[
    Scoring | None,
    typer.Option(
        case_sensitive=False,
        help="basic (the default, unless the source says): squares left. advanced: points.",
    ),
]
DetailsOption = Annotated[bool, typer.Option("--details", help="Print all that was found.")]
LastOption = Annotated[
    int,
    typer.Option(
        metavar="N", show_default=False, help="Review only the last N placements, exactly."
    ),
]
FirstOption = Annotated[
    str | None, typer.Option(metavar="CELLS", help="What if this move is played? As a1,b1,b2.")
]
TopOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many moves to advise. Default: 5.")
]
EngineOption = Annotated[Engine, typer.Option(case_sensitive=False, help="Force an engine.")]


@dataclasses.dataclass(frozen=True)
class SolveOptions:
    """What `solve` is asked, alone or in a batch."""

    goal: Annotated[
        Literal["margin", "secure", "win", "selfish", "cooperative"] | None,
        typer.Option(case_sensitive=False, help="Default: margin with two players, else secure."),
    ] = None
    whose: Annotated[
        Literal["blue", "yellow", "red", "green", "all"] | None,
        typer.Option(
            "--for",
            parser=lambda text: "all" if text.lower() == "all" else parse_colour(text),
            metavar="COLOUR",
            help="Whose game it is, or all: who wins? Default: the player to move.",
        ),
    ] = None
    all_moves: Annotated[bool, typer.Option("--all-moves", help="Value every move.")] = False

    @property
    def everyone(self) -> bool:
        """True for `--for all`."""
        return self.whose == "all"

    @property
    def player(self) -> Colour | None:
        """The colour that `--for` names."""
        return Colour(self.whose) if self.whose and not self.everyone else None

    @property
    def aim(self) -> Goal | None:
        """The goal that is given. `--for all` asks who wins."""
        return Goal(self.goal) if self.goal else Goal.WIN if self.everyone else None


@dataclasses.dataclass(frozen=True)
class ColourOptions:
    """The colours that `maximize` and `blocked` are asked about, alone or in a batch."""

    colour: Annotated[
        list[Colour] | None, colour_option("--colour", "--color", help="Repeatable.")
    ] = None
    everyone: Annotated[bool, typer.Option("--all", help="Every colour.")] = False

    @property
    def colours(self) -> tuple[Colour, ...]:
        """Those named, each once."""
        if self.colour and self.everyone:
            raise BlokusError("give --colour or --all, not both")
        return tuple(dict.fromkeys(Colour if self.everyone else self.colour or ()))

    def among(self, variant: Variant) -> tuple[Colour, ...]:
        """The same, where `--all` means those that are in this game."""
        return variant.colours if self.colours and self.everyone else self.colours


def given(context: typer.Context, parameter: str) -> bool:
    """True if the user gave this option, even with its default value."""
    source = context.get_parameter_source(parameter)
    return source is not None and source.name == "COMMANDLINE"


def with_option_groups(command: Callable[..., Any]) -> Callable[..., Any]:
    """Let a command take a dataclass as a parameter: each of its fields becomes an option.

    `Annotated[Group, {"field": default}]` gives a field another default.
    """
    groups: dict[str, Any] = {}
    parameters = []

    def add(name: str, hint: Any, default: Any) -> None:
        by_name = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, by_name, default=default, annotation=hint))

    hints = get_type_hints(command, include_extras=True)
    for name, parameter in inspect.signature(command).parameters.items():
        hint = hints[name]
        kind, defaults = get_args(hint) if get_origin(hint) is Annotated else (hint, {})
        if dataclasses.is_dataclass(kind):
            groups[name] = kind
            field_hints = get_type_hints(kind, include_extras=True)
            for field in dataclasses.fields(kind):
                add(field.name, field_hints[field.name], defaults.get(field.name, field.default))
        else:
            add(name, hints[name], parameter.default)

    @functools.wraps(command)
    def flat(**values: Any) -> Any:
        for name, group in groups.items():
            values[name] = group(**{f.name: values.pop(f.name) for f in dataclasses.fields(group)})
        return command(**values)

    del flat.__wrapped__
    flat.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat
