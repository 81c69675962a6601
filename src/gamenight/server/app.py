"""The routes put together, and each kind of failure as a clear reply."""

import logging
import mimetypes
from http import HTTPStatus
from importlib import metadata
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable, quoted
from gamenight.plugins.errors import BrokenGame
from gamenight.server.change_ids import AlreadyApplied
from gamenight.server.limits import GameFailed, Refusal
from gamenight.server.network import ServerNetwork
from gamenight.server.pages.game_pages import page
from gamenight.server.routes import (
    api,
    assets,
    coaching,
    editing,
    history,
    home,
    packs,
    play,
    scoring,
    seats,
)
from gamenight.server.routes.guards import Guards, as_json
from gamenight.server.tables.registry import Tables

_FAULTS_LISTED = 5
# Python asks the system, and some Windows PCs call a script plain text, which no browser runs.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_log = logging.getLogger(__name__)


def make_app(house: Tables, network: ServerNetwork) -> FastAPI:
    app = FastAPI(
        title="Gamenight",
        summary="Create a table, read a seat's view and post its moves.",
        version=metadata.version("gamenight"),
        openapi_url="/api/openapi.json",
        docs_url=None,  # both of these pages would load scripts from other sites
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.house, app.state.network = house, network
    for routes in (play, seats, history, coaching, home, packs, editing, scoring, assets):
        app.include_router(routes.router, include_in_schema=False)
    app.include_router(api.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for failure in (Refusal, GamenightError, RequestValidationError, HTTPException):
        app.add_exception_handler(failure, _refuse)
    app.add_exception_handler(AlreadyApplied, _acknowledge)
    app.add_middleware(Guards, network=network)
    return app


async def _acknowledge(request: Request, error: Exception) -> Response:
    return Response(status_code=HTTPStatus.NO_CONTENT)


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    if "text/html" in request.headers.get("accept", "") and not request["path"].startswith("/api"):
        return page("refused.html", refusal.status, refusal=refusal)
    return as_json(refusal)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, BrokenGame):
        _log.warning("A request failed: %s", error)
        return GameFailed(error.game_id)
    if isinstance(error, HTTPException):
        return Refusal(HTTPStatus(error.status_code), printable(f"{error.detail.rstrip('.')}."))
    if isinstance(error, RequestValidationError):
        faults = (
            f"{quoted('.'.join(map(str, fault['loc'])))}: {printable(fault['msg'])}."
            for fault in error.errors()[:_FAULTS_LISTED]
        )
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(faults))
    return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
