"""The Rules panel, for whichever pack is in use where it is opened."""

import asyncio

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from gamenight.game import Game, shipped_pack
from gamenight.packs.schema import Pack
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.routes.dependencies import TheGame, ThePack, TheTable

router = APIRouter()


@router.get("/games/{game_id}/rules")
async def rules_with_the_shipped_pack(kind: TheGame) -> Response:
    return await _rules_panel(kind, shipped_pack(kind))


@router.get("/t/{table_id}/rules")
async def rules_at_a_table(table: TheTable) -> Response:
    game = table.position.match.game
    return await _rules_panel(type(game), game.pack, game)


@router.get("/packs/{pack_id}/rules")
async def rules_with_a_library_pack(opened: ThePack) -> Response:
    """A draft with faults has no rules yet, so it gets the shipped pack's. The panel names it."""
    if not opened.entry.is_playable:
        return await _rules_panel(opened.kind, shipped_pack(opened.kind))
    return await _rules_panel(opened.kind, await asyncio.to_thread(opened.pack))


async def _rules_panel(kind: type[Game], pack: Pack, in_play: Game | None = None) -> Response:
    def render() -> str:
        return pages_of(kind).render("rules.html", pack=pack, in_play=in_play)

    return HTMLResponse(await asyncio.to_thread(render))
