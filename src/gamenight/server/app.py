"""The web application: every route, behind the guards and the error boundary."""

import mimetypes
from importlib import metadata
from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from gamenight.server.health import Health
from gamenight.server.house_password import HousePassword
from gamenight.server.network import ServerNetwork
from gamenight.server.routes import (
    agreements,
    api,
    assets,
    coaching,
    editing,
    error_replies,
    health,
    history,
    home,
    new_tables,
    packs,
    passes,
    photos,
    pictures,
    play,
    prints,
    recap,
    rooms,
    rooms_games,
    rooms_people,
    rules,
    scoring,
    seats,
    sheets,
    sign_in,
    talk,
)
from gamenight.server.routes.guards import Guards
from gamenight.server.services import Services

_PAGE_ROUTES = (
    play,
    talk,
    seats,
    agreements,
    history,
    recap,
    coaching,
    home,
    passes,
    new_tables,
    rooms,
    rooms_games,
    rooms_people,
    packs,
    prints,
    editing,
    photos,
    sheets,
    scoring,
    rules,
    pictures,
    assets,
    sign_in,
    health,
)
# Python asks the system, and some Windows PCs call a script plain text, which no browser runs.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(services: Services, network: ServerNetwork, password: HousePassword | None) -> FastAPI:
    """Put the routes, the static files and the middleware together."""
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
    app.state.services, app.state.network = services, network
    app.state.password, app.state.health = password, Health(services.database)
    for routes in _PAGE_ROUTES:
        app.include_router(routes.router, include_in_schema=False)
    app.include_router(api.router)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    error_replies.install(app)
    if password:
        app.add_middleware(sign_in.Door, password=password)
    app.add_middleware(Guards, network=network)  # the last to be added is the first to run
    return app
