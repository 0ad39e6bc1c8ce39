"""Reading text however it was saved, and writing a file whole or not at all."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..rules import BlokusError
from .errors import FormatError
from .limits import MAX_BYTES, MAX_PICTURE_BYTES

PathLike = str | os.PathLike[str]

# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = {
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "a gzip archive: unpack it first",
    b"PK\x03\x04": "a zip archive or a workbook: unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document: save it as CSV or plain text",
    b"{\\rtf": "rich text: save it as plain text",
}
_PICTURES = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)|(?P<WebP>RIFF.{4}WEBP)"
    rb"|(?P<HEIC>.{4}ftyp(?:hei[cmsx]|hev[cx]|m[is]f1))",
    re.DOTALL,
)
# Old versions of Pentobi read records in whatever character set they named.
_NAMED_CHARSET = re.compile(
    rb"CA\[(ISO-8859-[2-9]|ISO-8859-1\d|windows-125\d|KOI8-[RU]|Shift_JIS|EUC-\w\w|GB\w+|Big5)\]",
    re.IGNORECASE,
)


def unicode_encoding(head: bytes) -> str:
    """The form of Unicode that a file's first bytes point to."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = head[0:4096:2].count(0), head[1:4096:2].count(0)
    if max(even, odd) > max(min(len(head), 4096) // 100, 4 * min(even, odd), 3):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def picture_kind(content: str | bytes) -> str | None:
    """The format of a picture that we can read."""
    found = _PICTURES.match(content) if isinstance(content, bytes) else None
    return found.lastgroup if found else None


def decode(content: str | bytes, *, limit: int = MAX_BYTES) -> str:
    """The content as text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Latin-1."""
    if len(content) > limit:
        raise FormatError(f"it is too large: the limit is {limit:,} bytes")
    text = content if isinstance(content, str) else _decode_bytes(content)
    # A doubled CR comes from writing CRLF text in text mode on Windows, and Ctrl-Z ends DOS files.
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _decode_bytes(data: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise FormatError(f"it is a binary file, not text: it looks like {kind}")
    encoding = unicode_encoding(data)
    if encoding != "utf-8":
        return data.decode(encoding, errors="replace")
    named = _NAMED_CHARSET.search(data)
    for guess in ("utf-8", *([named[1].decode()] if named else []), "cp1252"):
        with suppress(UnicodeDecodeError, LookupError):
            return data.decode(guess)
    return data.decode("latin-1")


def source_name(path: PathLike) -> str:
    """What a message calls a file."""
    name = os.fspath(path)
    if name == "-":
        return "standard input"
    return name if name.isprintable() and 0 < len(name) <= 300 else repr(name[:60])


def unreadable(path: PathLike, error: Exception) -> FormatError:
    """The error for a file that could not be opened or decoded."""
    cause = error.strerror if isinstance(error, OSError) else None
    if Path(path).name and os.path.isdir(path):  # noqa: PTH112 (Path raises on a long name)
        cause = "it is a folder, not a file"
    return FormatError(f"{source_name(path)}: {cause or error}")


def read_bytes(path: PathLike, *, limit: int = MAX_BYTES) -> bytes:
    """A file, or standard input for `-`, up to one byte past the limit, or past a picture's."""

    def read(file: BinaryIO) -> bytes:
        data = file.read(limit + 1)
        return data + file.read(MAX_PICTURE_BYTES - limit) if picture_kind(data) else data

    try:
        if os.fspath(path) == "-":
            return read(sys.stdin.buffer) if sys.stdin else b""
        with Path(path).open("rb") as file:
            return read(file)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None


def read_text(path: PathLike, *, limit: int = MAX_BYTES) -> str:
    """The text of a file, or of standard input for `-`."""
    data = read_bytes(path, limit=limit)
    try:
        return decode(data, limit=limit)
    except ValueError as error:
        raise unreadable(path, error) from None


def refuse_overwrite(path: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise if `path` is one of the inputs, under any name or link, or as redirected stdin."""
    for source in inputs:
        try:
            read = os.fstat(0) if os.fspath(source) == "-" else Path(source).stat()
            same = Path(path).is_file() and os.path.samestat(read, Path(path).stat())
        except (OSError, ValueError):
            continue  # A position line, or a file that is not there.
        if same:
            raise BlokusError(
                f"{source_name(path)} is the input and would be overwritten: choose another name"
            )


def write_file(path: PathLike, content: str | bytes, *, inputs: Iterable[PathLike] = ()) -> None:
    """Write a whole file or leave the old one as it was. Text is written as UTF-8."""
    refuse_overwrite(path, inputs)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not replaced. A folder fails here.
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BlokusError(f"cannot write {source_name(path)}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".blokus-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
