"""The one place where an error becomes an HTTP status, and a page, JSON or a closed socket."""

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable, quoted
from gamenight.game import Game
from gamenight.plugins.errors import BrokenGame
from gamenight.server import errors
from gamenight.server.errors import AlreadyApplied, RequestRefused
from gamenight.server.game_boundary import GameBoundary
from gamenight.server.pages.site_pages import render_page
from gamenight.server.services import Services

# An error has the status of its class, or else of its nearest base class.
STATUSES: dict[type, HTTPStatus] = {
    errors.MissingToken: HTTPStatus.UNAUTHORIZED,
    errors.NotSignedIn: HTTPStatus.UNAUTHORIZED,
    errors.Forbidden: HTTPStatus.FORBIDDEN,
    errors.NotFound: HTTPStatus.NOT_FOUND,
    errors.StateConflict: HTTPStatus.CONFLICT,
    errors.MissingLength: HTTPStatus.LENGTH_REQUIRED,
    errors.TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    errors.WrongHost: HTTPStatus.MISDIRECTED_REQUEST,
    errors.Unusable: HTTPStatus.UNPROCESSABLE_ENTITY,
    errors.TooMany: HTTPStatus.TOO_MANY_REQUESTS,
    errors.Unavailable: HTTPStatus.SERVICE_UNAVAILABLE,
    GamenightError: HTTPStatus.UNPROCESSABLE_ENTITY,  # bad input, such as an illegal move
}
_OWN_CLOSE_CODES = 4000  # a socket is closed with this plus the status
_LONGEST_CLOSE_REASON = 120
_FAULTS_LISTED = 5
_log = logging.getLogger(__name__)


class ErrorReply(NamedTuple):
    """What the sender of a failed request is told."""

    status: HTTPStatus
    detail: str
    retry_after: int | None = None

    def as_json(self) -> Response:
        headers = {"retry-after": str(self.retry_after)} if self.retry_after else {}
        if self.status == HTTPStatus.UNAUTHORIZED:
            headers["www-authenticate"] = "Bearer"
        return JSONResponse({"detail": self.detail}, self.status, headers)


def reply_for(error: Exception) -> ErrorReply:
    """The reply for one of our errors, or for one of FastAPI's."""
    if isinstance(error, HTTPException):
        return ErrorReply(HTTPStatus(error.status_code), printable(f"{error.detail.rstrip('.')}."))
    if isinstance(error, RequestValidationError):
        faults = (
            f"{quoted('.'.join(map(str, fault['loc'])))}: {printable(fault['msg'])}."
            for fault in error.errors()[:_FAULTS_LISTED]
        )
        return ErrorReply(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(faults))
    if isinstance(error, BrokenGame):  # its message may tell of a secret
        error = errors.GameFailed(error.game_id)
    status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    retry_after = error.retry_after if isinstance(error, errors.TooMany) else None
    return ErrorReply(status, str(error), retry_after)


def install(app: FastAPI) -> None:
    """Have every error of the app's routes answered by this module."""
    app.add_middleware(RequestBoundary)
    for kind in (RequestValidationError, HTTPException):  # FastAPI catches these two itself
        app.add_exception_handler(kind, _response_to)


def note_the_game(connection: HTTPConnection, kind: type[Game] | None) -> None:
    """Say which game the request is about. If it is another package's, a crash is its fault."""
    connection.state.game_boundary.game = kind


class RequestBoundary:
    """The middleware that catches whatever a request or a socket raises."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        connection.state.game_boundary = boundary = GameBoundary()
        try:
            with boundary:
                await self._app(scope, receive, send)
        except AlreadyApplied:
            await Response(status_code=HTTPStatus.NO_CONTENT)(scope, receive, send)
        except (RequestRefused, GamenightError) as error:
            if isinstance(error, BrokenGame):
                _report(connection, error)
            if scope["type"] == "websocket":
                await close_the_socket(send, reply_for(error))
            else:
                response = await _response_to(connection, error)
                await response(scope, receive, send)


def wants_a_page(connection: HTTPConnection) -> bool:
    is_the_api = connection["path"].startswith("/api")
    return "text/html" in connection.headers.get("accept", "") and not is_the_api


async def _response_to(connection: HTTPConnection, error: Exception) -> Response:
    reply = reply_for(error)
    if wants_a_page(connection):
        return HTMLResponse(render_page("refused.html", refusal=reply), reply.status)
    return reply.as_json()


async def close_the_socket(send: Send, reply: ErrorReply) -> None:
    code = _OWN_CLOSE_CODES + reply.status
    reason = reply.detail.splitlines()[0][:_LONGEST_CLOSE_REASON]
    with suppress(OSError, RuntimeError):  # the page may have gone already
        await send({"type": "websocket.close", "code": code, "reason": reason})


def _report(connection: HTTPConnection, fault: BrokenGame) -> None:
    """Log a game's fault. If it has stopped a change at a table, save that table's record too."""
    services: Services = connection.app.state.services
    table = services.tables.in_memory.get(connection.path_params.get("table_id", ""))
    if table and connection.get("method") == "POST":
        services.fault_log.report(table.id, fault, table.position.record_text())
    else:
        _log.warning("A request failed: %s", fault)
