"""A score pad for a game played on cardboard. The browser keeps what is on it."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from gamenight.engine.game import Game
from gamenight.engine.registry import shipped_pack
from gamenight.engine.score_pad import ScorePad
from gamenight.server.limits import Refusal
from gamenight.server.pages import pages_of
from gamenight.server.routes.home import TheGame, packs_for
from gamenight.server.screen import naming
from gamenight.server.visitor import TheVisitor

router = APIRouter(prefix="/score/{game_id}")


def _pad_of(kind: type[Game]) -> ScorePad:
    if kind.score_pad is None:
        raise Refusal(HTTPStatus.NOT_FOUND, f"{kind.title} has no score pad.")
    return kind.score_pad


@router.get("")
async def score_pad(visitor: TheVisitor, kind: TheGame) -> Response:
    _pad_of(kind)
    return visitor.remember(HTMLResponse(pages_of(kind).render("score-pad.html")))


@router.post("")
async def tap(
    visitor: TheVisitor,
    kind: TheGame,
    kept: Annotated[str, Form()] = "",
    tap: Annotated[str, Form()] = "",
    library: Annotated[str, Form()] = "",
) -> Response:
    packs = await packs_for(visitor, kind)
    is_there = any(entry.id == library and entry.is_playable for entry in packs)
    pack = (
        (await visitor.house.library.open(library, visitor.key)).pack()
        if is_there
        else shipped_pack(kind)
    )

    def render() -> str:
        tapped = _pad_of(kind).tapped(pack, kept, tap)
        return pages_of(kind).render(
            "scoring.html",
            **tapped.shown,
            kept=tapped.kept,
            named=naming(tapped.names),
            names=tapped.names,
            packs=packs,
            key=visitor.key,
            library=library * is_there,
            has_gone=bool(library) and not is_there,
        )

    return HTMLResponse(await asyncio.to_thread(render))
