"""An answer as the page holds it: parts to choose from, each a scene to step through."""

from collections.abc import Iterable, Sequence

from blokus.solver import Colour, Move, Scoring, Status
from blokus.solver.formats import parse_line, position_line
from blokus.solver.presenting.pictures import Scene, view
from blokus.solver.presenting.words import plain, sentence
from blokus.solver.rules import squares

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
        "steps": list(map(str, scene.line) if steps is None else steps),
        "scene": {
            "position": position_line(scene.position),
            "line": moves_text(scene.line),
            "scoring": scene.scoring,
            "title": scene.title,
            "caption": scene.caption,
            "blockers": moves_text(scene.blockers),
            "blocked": scene.blocked,
            "crossed": ",".join(squares.names(scene.crossed)),
        },
    }


def scene_of(data: Fields) -> Scene:
    """The scene that `part` wrote, so that it can be drawn again as a picture."""
    return Scene(
        parse_line(data.get("position", str)),
        moves_in(data, "line"),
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
