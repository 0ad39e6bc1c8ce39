"""`--picture FILE`, for the commands whose answer can be drawn."""

from pathlib import Path
from typing import Annotated, Any

import typer

from blokus.solver import Scoring, formats
from blokus.solver.presenting import pictures

from . import output


def file_option(name: str, help: str, *suffixes: str) -> Any:
    """An option that names a file to write. A slip shows at once, not after a long search."""

    def checked(path: Path | None) -> Path | None:
        if path is not None:
            if suffixes and path.suffix.lower() not in suffixes:
                raise typer.BadParameter(f"{path} must end in {' or '.join(suffixes)}")
            if not path.parent.is_dir():
                raise typer.BadParameter(f"there is no folder {path.parent}")
        return path

    return typer.Option(name, metavar="FILE", callback=checked, dir_okay=False, help=help)


PictureOption = Annotated[
    Path | None,
    file_option("--picture", "Also draw the answer, in a .svg or .png file.", ".svg", ".png"),
]


def save_picture(
    path: Path | None, subject: pictures.Subject, source: str, scoring: Scoring = Scoring.BASIC
) -> None:
    """Draw a position, a result or verdicts, if a picture was asked for. `source` is kept safe."""
    if path is not None:
        draw = pictures.png if path.suffix.lower() == ".png" else pictures.svg
        formats.write_file(
            path, draw(subject, scoring=scoring, unsure=output.current.unsure), inputs=(source,)
        )
