"""When the command began, since `--time` is for the whole of it."""

import time

_started = time.monotonic()


def start() -> None:
    """Note that a command begins now."""
    global _started
    _started = time.monotonic()


def elapsed() -> float:
    """Seconds since the command began."""
    return time.monotonic() - _started
