"""A score pad for a game played on cardboard. The browser keeps what is on it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from gamenight.game import Game, shipped_pack
from gamenight.hooks.score_pad import ScorePad, UnreadablePad
from gamenight.server.errors import NotFound, StateConflict
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.picture_urls import pack_pictures
from gamenight.server.routes.dependencies import TheGame
from gamenight.server.routes.score_pad_packs import SHIPPED, PadPacks, newest_pack
from gamenight.server.routes.visitor import TheVisitor

router = APIRouter(prefix="/score/{game_id}")
Text = Annotated[str, Form()]


def _pad_of(kind: type[Game]) -> ScorePad:
    pad = kind.score_pad()
    if pad is None:
        raise NotFound(f"{kind.title} has no score pad.")
    return pad


@router.get("")
async def score_pad(visitor: TheVisitor, kind: TheGame) -> Response:
    """The score pad's page. Its script then asks for the pad to be drawn."""
    _pad_of(kind)
    return visitor.with_cookie(HTMLResponse(pages_of(kind).render("score-pad.html")))


@router.post("")
async def tap(
    visitor: TheVisitor,
    kind: TheGame,
    kept: Text = "",
    packs: Text = "",
    library: Text = SHIPPED,
    view: Text = "",
    tap: Text = "",
) -> Response:
    """Draw the pad as it is after a tap. The server stores none of it.

    The browser sends what it keeps: the pad as `kept`, and its copies of packs as `packs`.
    """
    pad, pages = _pad_of(kind), pages_of(kind)
    verb, _, named = tap.partition(" ")
    if verb == "new":
        kept, packs, library, tap = "", "", SHIPPED, ""
    elif verb in ("pack", "newest"):
        library, tap = named, ""
    offered = await visitor.services.library.offered_to(visitor.key, kind)
    newest = await newest_pack(visitor, kind, library)
    is_offered = any(entry.id == library for entry in offered)
    pictures = await visitor.services.library.digests(library) if is_offered else {}

    def render() -> str:
        copies = PadPacks(kind, packs)
        pack = newest if verb == "newest" else copies.copy_of(library) or newest
        if pack:
            copies.keep(library, pack)
        elif verb in ("pack", "newest"):
            reason = "That pack has been deleted, is private, or has faults. Choose another."
            raise StateConflict(reason)
        tapped = pad.tapped(pack or shipped_pack(kind), kept, tap, view)
        return pages.render(
            "scoring.html",
            **tapped.shown,
            tapped=tapped,
            names=tapped.names,
            library=library,
            copies=copies,
            offered=offered,
            key=visitor.key,
            has_gone=pack is None,
            has_changed=newest not in (None, pack),
        )

    try:
        with pack_pictures(library, pictures):
            return HTMLResponse(await asyncio.to_thread(render))
    except UnreadablePad:
        if verb:
            reason = "The pad that this browser has kept cannot be read."
            raise StateConflict(reason) from None
        return HTMLResponse(pages.render("unreadable-pad.html"))
