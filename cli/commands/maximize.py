"""`blokus maximize`: the most that some colours can still place."""

from dataclasses import dataclass
from typing import Annotated, Any

import typer

from blokus import solver
from blokus.solver import (
    BlokusError,
    Colour,
    Demand,
    Engine,
    Move,
    Piece,
    Position,
    Result,
    Scoring,
    Unmet,
)
from blokus.solver.presenting.claims import ENGINES
from blokus.solver.presenting.words import listed, score_words
from blokus.solver.rules import squares

from .. import board, output
from ..options import AsJson, ColourOptions, EngineOption, Source, StatedScoringOption
from ..picture import PictureOption, save_picture
from ..running import BudgetOptions, running
from ..solution import print_statement
from ..source import SourceOptions


def _demand(name: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=help, metavar=metavar, rich_help_panel="Demands")


@dataclass(frozen=True)
class DemandOptions:
    """What the line must do."""

    place: Annotated[
        list[str] | None,
        _demand("--place", "Pieces that must go down: X,I5 or blue:X. Repeatable.", "PIECES"),
    ] = None
    cover: Annotated[
        list[str] | None, _demand("--cover", "Squares that must be covered. Repeatable.", "CELLS")
    ] = None
    clear: Annotated[
        list[str] | None, _demand("--clear", "Squares to keep clear. Repeatable.", "CELLS")
    ] = None
    first: Annotated[
        str | None, _demand("--first", "Start with this move: a1,a2 or blue:a1,a2.", "CELLS")
    ] = None
    bonus: Annotated[
        bool, _demand("--bonus", "Is a bonus still possible? Implies advanced scoring.")
    ] = False

    def read(self, position: Position, colours: list[Colour]) -> list[Demand]:
        """The demands. A piece or a move needs its colour's name only where that is in doubt."""
        demands = []
        for text in self.place or ():
            named, pieces = _after_colour("--place", text)
            if named is None and len(colours) > 1:
                raise BlokusError(f"--place {text}: say whose, as in {colours[0]}:{pieces[0]}")
            demands += [Demand.place(named or colours[0], Piece.parse(each)) for each in pieces]
        for option, make, texts in (
            ("--cover", Demand.cover, self.cover),
            ("--clear", Demand.clear, self.clear),
        ):
            demands += [make(cell) for text in texts or () for cell in _items(option, text)]
        if self.first is not None:
            named, cells = _after_colour("--first", self.first)
            mover = next(colour for colour in position.in_turn if colour in colours)
            demands.append(Demand.first(Move.parse(named or mover, cells)))
        if self.bonus:
            demands += [
                Demand.place(c, piece) for c in colours for piece in position.variant.set_of(c)
            ]
        return demands


def _items(option: str, text: str) -> list[str]:
    if items := squares.split(text):
        return items
    raise BlokusError(f"{option} needs a list, with commas between its items")


def _after_colour(option: str, text: str) -> tuple[Colour | None, list[str]]:
    name, _, rest = text.rpartition(":")
    return Colour.parse(name) if name else None, _items(option, rest)


def maximize(
    source: Source,
    reading: SourceOptions,
    wanted: DemandOptions,
    limits: BudgetOptions,
    named: ColourOptions,
    hindsight: Annotated[
        bool,
        typer.Option("--hindsight", help="Lift all of the colour's pieces first, and start again."),
    ] = False,
    scoring: StatedScoringOption = None,
    engine: EngineOption = Engine.AUTO,
    picture: PictureOption = None,
    as_json: AsJson = False,
) -> int:
    """The most that some colours can still place, if no other colour moves."""
    if not named.colours:
        raise BlokusError("give either --colour COLOUR, once or more, or --all")
    scoring = Scoring.ADVANCED if wanted.bonus else scoring
    with running(limits) as run:
        record = reading.record(source)
        position = record.position
        colours = [each for each in Colour if each in named.among(position.variant)]
        scoring = scoring or record.scoring or Scoring.BASIC
        demands = wanted.read(position, colours)
        answer = solver.maximize(
            position,
            colours,
            scoring=scoring,
            engine=engine,
            budget=run.budget,
            hindsight=hindsight,
            demands=demands,
        )
    if isinstance(answer, Result):
        save_picture(picture, answer, source)
    else:
        save_picture(picture, answer.position, source, scoring)
    if as_json:
        output.emit(({"possible": True} if demands else {}) | answer.to_json())
    elif isinstance(answer, Result):
        _print_claim(answer, position if hindsight else None, bool(demands), wanted.bonus)
        _print_line(answer)
    else:
        _print_unmet(answer, wanted.bonus)
    return run.exit_code(answer.complete)


def _print_claim(result: Result, played: Position | None, demands: bool, bonus: bool) -> None:
    """`played` is the board before hindsight lifted the pieces."""
    colours, scoring = result.colours, result.scoring
    if bonus:
        earned = (f"{colour} {result.final.score(colour, scoring):+d}" for colour in colours)
        output.say(f"Yes, a bonus is possible: {listed(earned)}.")
    elif demands:
        output.say("Within the demands:")
    if played:
        actual = score_words(sum(played.score(colour, scoring) for colour in colours), scoring)
        output.say(f"As played: {actual}. With hindsight, starting again among the others' pieces:")
    print_statement(result)


def _print_line(result: Result) -> None:
    output.say("", board.board(result.position, result.line), "")
    if result.line:
        order = "in strict turn" if result.in_turn else "in a playable order, ignoring the turns"
        moves = (board.move_text(move, number) for number, move in enumerate(result.line, 1))
        output.say(f"Placements, {order}:", *moves)
    else:
        output.say("Nothing more is placed.")
    output.say("", "Left in hand:", board.hands(result.final, result.scoring))


def _print_unmet(unmet: Unmet, bonus: bool) -> None:
    if not unmet.proved:
        output.say("Not proved: no way to meet the demands was found in time, but one may exist.")
        return
    verdict = "No, a bonus is not possible" if bonus else "Impossible"
    output.say(f"{verdict}, even with no opponent in the way. Proved by {ENGINES[unmet.engine]}.")
    if len(unmet.conflict) == 1:
        heading = "This cannot be done, even on its own"
    elif unmet.smallest:
        heading = "These demands conflict, and no smaller set does"
    elif unmet.minimal:
        heading = "These demands conflict, and each is needed (time ran out to look for fewer)"
    else:
        heading = "These demands conflict (time ran out to see which are needed)"
    output.say(f"{heading}:", *(f"  - {demand}" for demand in unmet.conflict))
