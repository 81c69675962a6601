"""Each game's art and style sheet."""

from typing import Literal

from fastapi import APIRouter
from starlette.responses import FileResponse, Response

from gamenight.server.pages.game_pages import pages_of
from gamenight.server.routes.dependencies import TheGamesFiles

router = APIRouter(prefix="/games/{game_id}")


@router.get("/{name}")
async def file(kind: TheGamesFiles, name: Literal["art.svg", "cover.svg", "table.css"]) -> Response:
    """One of the game's pictures, or its style sheet."""
    return FileResponse(pages_of(kind).file(name), headers={"cache-control": "max-age=60"})
