"""`--picture FILE`, for the commands whose answer can be drawn."""

from pathlib import Path
from typing import Annotated

import typer

from blokus.solver import Scoring, formats, pictures


def _checked(path: Path | None) -> Path | None:
    # Checked with the other options, so that a slip does not come to light after a long search.
    if path is not None:
        if path.suffix.lower() not in (".svg", ".png"):
            raise typer.BadParameter(f"{path} must end in .svg or .png")
        if not path.parent.is_dir():
            raise typer.BadParameter(f"there is no folder {path.parent}")
    return path


PictureOption = Annotated[
    Path | None,
    typer.Option(
        "--picture",
        metavar="FILE",
        callback=_checked,
        dir_okay=False,
        help="Also draw the answer, in a .svg or .png file.",
    ),
]


def save_picture(
    path: Path | None, subject: pictures.Subject, source: str, scoring: Scoring = Scoring.BASIC
) -> None:
    """Draw a position, a result or verdicts, if a picture was asked for. `source` is kept safe."""
    if path is not None:
        draw = pictures.png if path.suffix.lower() == ".png" else pictures.svg
        formats.write_file(path, draw(subject, scoring=scoring), inputs=(source,))
