"""The rows of a batch, streamed from records, folders and files of position lines."""

import base64
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ... import formats
from ...formats.files import PathLike, unreadable
from ...formats.loading import means_a_line
from ...rules import BlokusError


class Item(NamedTuple):
    """One row's input. It carries its text, so a worker needs none of our files.

    `kind` is `line` for a position line, `picture` for one in base 64, `record` for any other
    source, and `error` where `text` says why the source could not be read.
    """

    number: int
    id: str
    kind: str
    text: str


class Inputs:
    """The items of some sources, in order, as often as they are wanted and never all in memory."""

    def __init__(self, sources: Iterable[tuple[str, Path | None]], out: Path) -> None:
        self._sources = list(sources)
        self._out = os.path.realpath(out)
        digest = hashlib.sha256()
        self.count = sum(1 for _ in self._items(digest))
        self.fingerprint = digest.hexdigest()
        if not self.count:
            raise BlokusError("the inputs hold no files or positions")

    def __iter__(self) -> Iterator[Item]:
        digest = hashlib.sha256()
        yield from self._items(digest)
        if digest.hexdigest() != self.fingerprint:
            raise BlokusError("the inputs changed during the run, so its rows may not match them")

    def _items(self, digest: "hashlib._Hash") -> Iterator[Item]:
        rows = ((path, row) for name, path in self._files() for row in _rows_of(name, path))
        for number, (path, (name, kind, text)) in enumerate(rows):
            # A picture counts as the unreadable text that the first release took it for, so that
            # the batches of that release still resume.
            digest.update(ascii((name, kind, text)).encode())
            if kind != "line" and (picture := _picture_in(path)):
                kind, text = "picture", picture
            yield Item(number, name, kind, text)

    def _files(self) -> Iterator[tuple[str, Path | str]]:
        """Each input's name, with its file or its position line."""
        for place, (name, path) in enumerate(self._sources, 1):
            if path is None:
                yield f"argument:{place}", name
            elif path.is_dir():
                for file in _files_under(path):
                    if os.path.realpath(file) != self._out:
                        yield file.as_posix(), file
            else:
                yield name, path


@contextmanager
def opened(sources: Iterable[PathLike], out: Path) -> Iterator[Inputs]:
    """The inputs that these arguments name. What can be read only once is copied first."""
    with ExitStack() as stack:
        yield Inputs([_source(os.fspath(source), stack) for source in sources], out)


def _source(name: str, stack: ExitStack) -> tuple[str, Path | None]:
    if means_a_line(name):
        return name, None
    try:
        if name != "-" and (Path(name).is_file() or (name and Path(name).is_dir())):
            return Path(name).as_posix(), Path(name)
        stream = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))  # noqa: PTH123, SIM115
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="blokus-")), "input")
        with copy.open("wb") as file:
            shutil.copyfileobj(stream, file)
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    return name, copy


def _files_under(folder: Path) -> Iterator[Path]:
    for name in sorted(os.listdir(folder)):  # noqa: PTH208 (names are far smaller than paths)
        path = folder / name
        if name.startswith("."):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from _files_under(path)


def _rows_of(name: str, path: Path | str) -> Iterator[tuple[str, str, str]]:
    try:
        if isinstance(path, str):
            yield name, "line", path
        elif formats.holds_lines(path):
            for number, row in formats.read_rows(path):
                yield f"{name}:{number}", "line", row
        else:
            yield name, "record", formats.read_text(path)
    except BlokusError as error:
        yield name, "error", str(error).removeprefix(f"{path}: ")


def _picture_in(path: Path | str) -> str | None:
    with suppress(BlokusError):
        if formats.picture_kind(content := formats.read_bytes(path)):
            return base64.b64encode(content).decode()
    return None
