"""The standard streams, made safe to write to whatever has become of them.

A reader that has gone, or a closed standard error, must not change the answer or its exit code.
"""

import errno
import io
import os
import sys
from typing import Any, TextIO

# Windows reports a pipe with no reader as an invalid argument.
_NO_READER = (errno.EPIPE, errno.ECONNRESET, *[errno.EINVAL] * (sys.platform == "win32"))


class _Forgiving(io.FileIO):
    """Drops what cannot be written, and keeps the cause."""

    failure: OSError | None = None

    def write(self, data: Any, /) -> int:
        if not self.failure:
            try:
                return super().write(data)
            except OSError as error:
                self.failure = error
        return memoryview(data).nbytes


def guard() -> None:
    """Take over the streams that are not terminals."""
    for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            # Or the next file to be opened would take its number. It is read-only, so writes fail.
            os.dup2(opened := os.open(os.devnull, os.O_RDONLY), number)
            os.set_inheritable(number, True)
            if opened != number:
                os.close(opened)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = _guarded(sys.stdout, 1), _guarded(sys.stderr, 2)


def finish() -> str | None:
    """Flush them, and give the cause if some of the answer is lost to a reader who wanted it."""
    sys.stdout.flush()
    sys.stderr.flush()
    raw = getattr(sys.stdout.buffer, "raw", None)
    if isinstance(raw, _Forgiving) and raw.failure and raw.failure.errno not in _NO_READER:
        return "it is closed" if raw.failure.errno == errno.EBADF else raw.failure.strerror
    return None


def _guarded(stream: TextIO | None, number: int) -> TextIO:
    if stream and stream.isatty():
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(_Forgiving(number, "w", closefd=False)),
        stream.encoding if stream else "utf-8",
        stream.errors if stream else "replace",
        line_buffering=number == 2 or bool(getattr(stream, "write_through", False)),
    )
