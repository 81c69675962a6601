"""The checks that every request and socket must pass, and the headers that every reply gets."""

import asyncio
import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gamenight.common.files import MEGABYTE
from gamenight.common.text import quoted
from gamenight.server import limits
from gamenight.server.errors import (
    Forbidden,
    MissingLength,
    RequestRefused,
    TooLarge,
    TooMany,
    Unavailable,
    WrongHost,
)
from gamenight.server.network import ServerNetwork, household_of, plain_address
from gamenight.server.rate_limit import RateLimit
from gamenight.server.routes.error_replies import reply_for

HEALTH_CHECK = "/healthz"
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_TAKE_UPLOADS = ("/records", "/api/tables")
_TAKE_UPLOADS_UNDER = ("/new/", "/packs/", "/score/")
_TAKES_A_ZIP = re.compile(r"/packs/import|/new/[^/]+(/settings)?")
_TAKES_A_PICTURE = re.compile(r"/packs/[^/]+/photos(/.*)?")


def client_of(connection: HTTPConnection) -> str:
    """The address that a request has come from, as the limits count it."""
    return household_of(connection.client.host) if connection.client else ""


def is_a_health_check(connection: HTTPConnection) -> bool:
    return (connection.get("method"), connection["path"]) == ("GET", HEALTH_CHECK)


def _host_of(scope: Scope) -> str:
    return Headers(scope=scope).get("host", "").lower().removesuffix(":443")


class Guards:
    """The outermost middleware. It checks a request's rate, host, origin and size."""

    def __init__(self, app: ASGIApp, network: ServerNetwork) -> None:
        self._app = app
        self._network = network
        self._requests = RateLimit("requests", limits.REQUESTS_AT_ONCE, limits.REQUESTS_A_SECOND)
        self._bytes_arriving = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        has_answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        scope = self._normalised(scope)
        connection = HTTPConnection(scope)
        try:
            self._requests.spend(client_of(connection))
            if not is_a_health_check(connection):  # a monitor may call the server anything
                self._check_host(connection)
                self._check_origin(connection)
            _check_size(scope["path"], connection.headers)
            size = self._room_for(connection)
        except RequestRefused as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await reply_for(refusal).as_json()(scope, receive, send_with_headers)
            return
        self._bytes_arriving += size
        try:
            await self._app(scope, receive, send_with_headers)
        except asyncio.CancelledError:
            if scope["type"] == "http" and not has_answered:
                stopping = Unavailable("The server is stopping.")
                await reply_for(stopping).as_json()(scope, receive, send_with_headers)
        finally:
            self._bytes_arriving -= size

    def _room_for(self, connection: HTTPConnection) -> int:
        """The size of a large upload, if there is room for it now. A small one counts as 0."""
        size = int(connection.headers.get("content-length", 0))
        if size <= limits.UPLOAD_BYTES:
            return 0
        if self._bytes_arriving + size > limits.UPLOAD_MEGABYTES_AT_ONCE * MEGABYTE:
            raise TooMany("The server is busy with other uploads. Try again in a moment.", 2)
        return size

    def _normalised(self, scope: Scope) -> Scope:
        if scope.get("method") == "HEAD":  # uvicorn still knows, and sends no body
            scope = {**scope, "method": "GET"}
        if scope["type"] == "http" and self._network.public == f"https://{_host_of(scope)}":
            scope = {**scope, "scheme": "https"}  # which a redirect then keeps
        return scope

    def _check_host(self, connection: HTTPConnection) -> None:
        """Refuse an unknown name, since another site can point one of its own at this computer."""
        host = connection.headers.get("host", "")
        try:
            parts = urlsplit(f"//{host}")
            is_plain = parts.netloc == host and parts.username is None and parts.port != 0
        except ValueError:
            is_plain = False
        arrived_at = plain_address(connection["server"][0])
        if not is_plain or parts.hostname not in {*self._network.names, arrived_at}:
            raise WrongHost(
                f"This server does not answer to {quoted(host)}. To use that name, start it with "
                "--public-url.",
            )

    def _check_origin(self, connection: HTTPConnection) -> None:
        """Refuse what another site's page sends, unless somebody is only following a link."""
        headers = connection.headers
        own = (f"http://{headers['host']}", self._network.public)
        follows_a_link = headers.get("sec-fetch-dest") == "document" and (
            connection.get("method") == "GET"
        )
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", own[0]) not in own or (is_foreign and not follows_a_link):
            raise Forbidden("Requests from another site are refused.")


def _check_size(path: str, headers: Headers) -> None:
    if "transfer-encoding" in headers:
        raise MissingLength("Send the body with a Content-Length.")
    megabytes = _megabytes_for(path, headers)
    if int(headers.get("content-length", 0)) > (megabytes * MEGABYTE or limits.BODY_BYTES):
        most = f"{megabytes} MB" if megabytes else f"{limits.BODY_BYTES:,} bytes"
        raise TooLarge(f"That is over the limit of {most}.")


def _megabytes_for(path: str, headers: Headers) -> int:
    """How large an upload an address takes, or 0 if it takes none."""
    # Only the files of such a form go to the disk as they come. Any other body is held in memory.
    if headers.get("content-type", "").startswith("multipart/form-data"):
        if _TAKES_A_ZIP.fullmatch(path):
            return limits.ZIP_UPLOAD_MEGABYTES
        if _TAKES_A_PICTURE.fullmatch(path):
            return limits.PICTURE_UPLOAD_MEGABYTES
    takes_uploads = path.startswith(_TAKE_UPLOADS_UNDER) or path in _TAKE_UPLOADS
    return limits.UPLOAD_MEGABYTES if takes_uploads else 0
