"""Who may ask, and for how much. Any site that the user has open can send requests to loopback."""

import json
import re
from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blokus.solver.formats import MAX_BYTES

from .fields import Fields, Reply

MAX_BODY = 2 * MAX_BYTES
"""Room for the largest source, in base 64 or with JSON's escapes."""

# Any port, so that the page also works through a forwarded one.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def as_json(data: Reply, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """A JSON response. It is ASCII, since a user's text may be of a kind that UTF-8 refuses."""
    return Response(json.dumps(data), status, headers, "application/json")


class Guard:
    """Refuses a foreign Host or Origin, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(Headers(scope=scope))
        app = as_json({"error": refusal}, 403) if refusal else self._app
        await app(scope, receive, with_headers)


def _refusal(headers: Headers) -> str | None:
    # A foreign name that resolves to loopback would let its site read the answers.
    host = headers.get("host", "").lower()
    if not _OWN_HOST.fullmatch(host):
        return "foreign Host refused: open this page as 127.0.0.1 or localhost"
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return "foreign Origin refused: only the board page itself may ask"
    return None


async def read_fields(request: Request) -> Fields:
    """The request's JSON object. It is counted as it comes, as a chunked body states no size."""
    too_large = HTTPException(413, f"the request is too large: the limit is {MAX_BODY:,} bytes")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    # A browser sends this type to another site only with a permission that is never given.
    if request.headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "the request's Content-Type must be application/json")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the request is cut short") from None
    return Fields.parse(bytes(body))
