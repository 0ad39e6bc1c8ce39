"""What the review page and the board page share: a scene as HTML, its style and its script."""

from importlib.resources import files

from .board import draw_board
from .hands import draw_hand
from .scene import Scene
from .vector import to_svg


def view(scene: Scene) -> str:
    """The board and the hands, laid out by `board.css`, at the last step of the scene's line."""
    colours = [colour for colour in scene.position.variant.playing if colour in scene.hands]
    hands = "".join(to_svg(draw_hand(scene, colour), steps=True) for colour in colours)
    return (
        f'<div class="view" data-steps="{len(scene.line)}">'
        f'<div class="board">{to_svg(draw_board(scene), steps=True)}</div>'
        f'<div class="hands">{hands}</div></div>'
    )


def asset(name: str, package: str | None = None) -> str:
    """The text of one of a package's static files. `view` needs `board.css` and `board.js`."""
    return (files(package or __name__.rpartition(".")[0]) / "static" / name).read_text(
        encoding="utf-8"
    )
