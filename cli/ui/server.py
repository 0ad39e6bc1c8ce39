"""Listening on loopback, and stopping."""

import errno
import socket
from contextlib import suppress

import uvicorn

from blokus.solver import BlokusError, Budget

from .app import make_app
from .fields import Reply
from .jobs import Jobs

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8421
_GRACE_SECONDS = 3


def listen(port: int | None = None) -> socket.socket:
    """A socket on this port. With none, the usual one, so that addresses last, or any free one."""
    if port is None:
        with suppress(BlokusError):
            return listen(USUAL_PORT)
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise BlokusError(f"port {port} {cause}: give another --port, or leave it out") from None
    # asyncio does not set this on a socket made this way, and each small reply would wait for the
    # browser's delayed acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    """Where the page is."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


class Server(uvicorn.Server):
    """`run([listener])` serves the page until Ctrl-C. `budget` is that of each question."""

    def __init__(self, start: Reply, budget: Budget) -> None:
        self._jobs = Jobs(budget)
        config = uvicorn.Config(
            make_app(start, self._jobs),
            http="h11",
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_level="error",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for each open request, and a solve's request is open until it ends.
        self._jobs.close()
        await super().shutdown(sockets)
