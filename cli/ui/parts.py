"""An answer as the page holds it: parts to choose from, each a scene to step through."""

from collections.abc import Iterable, Iterator, Sequence

from blokus.solver import Colour, Move, Position, Scoring, Status
from blokus.solver.formats import parse_line, position_line
from blokus.solver.presenting.pictures import Scene, view
from blokus.solver.presenting.words import listed, move_words, plain, sentence
from blokus.solver.rules import squares, with_passes

from .fields import Fields, Reply, squares_text


def answer(parts: Sequence[Reply], first: int = 0) -> Reply:
    """The reply that shows these parts, and opens at this one."""
    return {"answer": {"parts": parts, "first": first}}


def part(
    scene: Scene,
    status: Status = Status.PROVED,
    notes: Iterable[str] = (),
    steps: Iterable[str] | None = None,
) -> Reply:
    """`steps` has the words for each move of the scene's line."""
    return {
        "view": view(scene),
        "title": scene.title,
        "caption": scene.caption,
        "status": status,
        "notes": [sentence(note) for note in notes],
        "steps": list(map(move_words, scene.line) if steps is None else steps),
        "scene": {
            "position": position_line(scene.position),
            "line": moves_text(scene.line),
            "scoring": scene.scoring,
            "first_number": scene.first_number,
            "title": scene.title,
            "caption": scene.caption,
            "blockers": moves_text(scene.blockers),
            "blocked": scene.blocked,
            "crossed": ",".join(squares.names(scene.crossed)),
        },
    }


def in_turn(position: Position, line: Iterable[Move]) -> Iterator[str]:
    """Each move in words, after the passes that come before it."""
    passing = []
    for step in with_passes(position, line):
        if not isinstance(step, Move):
            passing.append(step.colour)
            continue
        passes = f" (after {listed(passing)} pass{'es' * (len(passing) == 1)})" if passing else ""
        shared = position.variant.is_shared(step.colour)
        mover = f", moved by {position.mover_of(step.colour)[0]}" if shared else ""
        yield f"{move_words(step)}{mover}{passes}"
        position, passing = position.play(step), []


def scene_of(data: Fields) -> Scene:
    """The scene that `part` wrote, so that it can be drawn again as a picture."""
    return Scene(
        parse_line(data.get("position", str)),
        moves_in(data, "line"),
        data.get("first_number", int) % 1000,
        scoring=data.choice("scoring", Scoring),
        title=plain(data.get("title", str)[:1000]),
        caption=plain(data.get("caption", str)[:1000]),
        blockers=moves_in(data, "blockers"),
        blocked=data.choice("blocked", Colour) if "blocked" in data else None,
        crossed=squares.parse_all(data.get("crossed", str)),
    )


def moves_text(moves: Iterable[Move]) -> str:
    """Moves as one field."""
    return squares_text((move.colour, move.mask) for move in moves)


def moves_in(data: Fields, name: str) -> tuple[Move, ...]:
    """A field that `moves_text` wrote. It may be missing."""
    return tuple(Move.covering(colour, mask) for colour, mask in data.squares(name))
