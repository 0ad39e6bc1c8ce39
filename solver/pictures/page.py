"""What the review page and the board page share: a scene as HTML, its style and its script."""

from importlib.resources import files
from typing import Literal

from .board import board
from .hands import hand
from .scene import Scene
from .vector import to_svg


def view(scene: Scene) -> str:
    """The board and the hands, laid out by `board.css`, at the last step of the scene's line."""
    colours = [colour for colour in scene.position.variant.order if colour in scene.hands]
    hands = "".join(to_svg(hand(scene, colour), steps=True) for colour in colours)
    return (
        f'<div class="view" data-steps="{len(scene.line)}">'
        f'<div class="board">{to_svg(board(scene), steps=True)}</div>'
        f'<div class="hands">{hands}</div></div>'
    )


def asset(name: Literal["board.css", "board.js"]) -> str:
    """The text of a file that a page needs beside `view`."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")
