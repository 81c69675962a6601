"""The library of packs: making, sharing and deleting them, and putting them to use."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Query, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.extras import need
from gamenight.common.files import as_text, shown
from gamenight.common.text import numbered, slug
from gamenight.editor.parts import place_at
from gamenight.editor.toml_files import draft_from, shipped_draft
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.loading import MOST_MEGABYTES, parse_pack
from gamenight.plugins.games import installed_games
from gamenight.plugins.pack_files import game_meant_by
from gamenight.printing.options import PAPERS, PrintOptions
from gamenight.server import limits
from gamenight.server.change_ids import AlreadyApplied
from gamenight.server.library import LibraryPack, check_size
from gamenight.server.limits import Refusal
from gamenight.server.pages.game_pages import page, pages_of
from gamenight.server.paging import paged
from gamenight.server.routes.home import TheGame, sit_down
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables import opening
from gamenight.server.tables.seating import ME

router = APIRouter(prefix="/packs")
_LONGEST_WAIT = 10
_ABOUT_A_NEW_ONE = "Made from Gamenight's pack. Whatever has not been replaced is its stand-in."
_REPORTS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


async def pack_with(visitor: TheVisitor, pack_id: str) -> LibraryPack:
    return await visitor.house.library.open(pack_id, visitor.key)


ThePack = Annotated[LibraryPack, Depends(pack_with)]


@router.get("")
async def library(visitor: TheVisitor, own: int = 1, shared: int = 1, find: str = "") -> Response:
    """`own` and `shared` are the pages of the two lists, and `find` narrows the second."""
    entries = await visitor.house.library.offered_to(visitor.key)
    kinds = {kind.id: kind for kind in await asyncio.to_thread(installed_games)}
    mine = [entry for entry in entries if entry.owner == visitor.key]
    others = [entry for entry in entries if entry.owner != visitor.key and entry.game in kinds]
    found = [
        entry for entry in others if slug(find) in slug(f"{kinds[entry.game].title} {entry.name}")
    ]
    return visitor.remember(
        page(
            "library.html",
            kinds=kinds,
            own=paged(mine, own, limits.ROWS_ON_A_PAGE),
            shared=paged(found, shared, limits.ROWS_ON_A_PAGE),
            find=find,
            can_find=bool(find) or len(others) > limits.ROWS_ON_A_PAGE,
        )
    )


@router.post("/new/{game_id}")
async def new_pack(visitor: TheVisitor, kind: TheGame) -> Response:
    visitor.house.library.new_packs.spend(visitor.client)
    name = await _free_name(visitor, f"My {kind.title}")
    draft = shipped_draft(kind) | {"name": name, "about": _ABOUT_A_NEW_ONE}
    return await _keep(visitor, kind, draft, kind.shipped_pack_text())


@router.post("/import")
async def import_pack(visitor: TheVisitor, pack: UploadFile) -> Response:
    def read(content: bytes, name: str) -> tuple[type[Game], Table, str]:
        check_size(len(content))
        text = as_text(content, name, "pack", MOST_MEGABYTES)
        kind = game_meant_by(parse_pack(text, shown(name)), shown(name))
        return kind, draft_from(kind, text, shown(name)), text

    visitor.house.library.new_packs.spend(visitor.client)
    name = pack.filename or "the pack"
    return await _keep(visitor, *await asyncio.to_thread(read, await pack.read(), name))


@router.post("/{pack_id}/copy")
async def copy(visitor: TheVisitor, kept: ThePack) -> Response:
    visitor.house.library.new_packs.spend(visitor.client)
    draft = kept.document.draft | {"name": await _free_name(visitor, kept.entry.name)}
    return await _keep(visitor, kept.kind, draft, kept.original)


async def _free_name(visitor: Visitor, name: str) -> str:
    offered = await visitor.house.library.offered_to(visitor.key)
    taken = {entry.name for entry in offered if entry.owner == visitor.key}
    return next(each for each in numbered(name) if each not in taken)


async def _keep(visitor: Visitor, kind: type[Game], draft: Table, original: str) -> Response:
    with suppress(AlreadyApplied):
        await visitor.house.library.add(visitor.key, visitor.change, kind, draft, original)
    return RedirectResponse(f"/packs/{visitor.change.new_id}", HTTPStatus.SEE_OTHER)


@router.post("/{pack_id}/sharing")
async def share(visitor: TheVisitor, pack_id: str, shared: Annotated[bool, Form()]) -> Response:
    await visitor.house.library.share(pack_id, visitor.key, visitor.change, shared)
    return Response(status_code=HTTPStatus.NO_CONTENT)


@router.post("/{pack_id}/delete")
async def delete(visitor: TheVisitor, pack_id: str) -> Response:
    await visitor.house.library.delete(pack_id, visitor.key, visitor.change)
    return Response(status_code=HTTPStatus.NO_CONTENT)


@router.get("/{pack_id}/toml")
async def download(kept: ThePack) -> Response:
    return _file(await asyncio.to_thread(kept.text), kept, "toml")


def _file(content: str | bytes, kept: LibraryPack, suffix: str) -> Response:
    name = quote(f"{slug(kept.entry.name) or kept.kind.id}.{suffix}")
    disposition = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type=f"application/{suffix}", headers=disposition)


@router.post("/{pack_id}/try")
async def try_it(visitor: TheVisitor, kept: ThePack, at: Annotated[str, Form()] = "") -> Response:
    visitor.house.new_tables.spend(visitor.client)
    place = place_at(kept.document.root, at)
    match = await asyncio.to_thread(opening.trial_match, kept.kind, kept.pack(), place)
    seats = [ME] + [USUAL_BOT] * (match.game.players - 1)
    return await sit_down(visitor, match, seats, [], "normal")


@router.get("/{pack_id}/balance")
async def check_balance(
    visitor: TheVisitor, kept: ThePack, wait: Annotated[float, Query(ge=0, le=_LONGEST_WAIT)] = 0
) -> Response:
    """Until it is ready, the page asks again."""
    bench, pack_id = visitor.house.workbench, kept.entry.id
    check = await bench.check(pack_id, kept.pack(), wait)
    ahead = bench.checks_ahead_of(pack_id)
    shown = pages_of(kept.kind).render("balance.html", entry=kept.entry, check=check, ahead=ahead)
    return visitor.remember(HTMLResponse(shown))


@router.get("/{pack_id}/report")
async def report(visitor: TheVisitor, kept: ThePack) -> Response:
    check = await visitor.house.workbench.check(kept.entry.id, kept.pack(), 0)
    if check is None:
        return RedirectResponse(f"/packs/{kept.entry.id}/balance", HTTPStatus.SEE_OTHER)
    return HTMLResponse(check.page, headers={"content-security-policy": _REPORTS_POLICY})


@router.get("/{pack_id}/print")
async def print_options(kept: ThePack) -> Response:
    kept.pack()
    need("print")
    return page("print.html", entry=kept.entry)


@router.post("/{pack_id}/pdf")
async def pdf(
    visitor: TheVisitor,
    kept: ThePack,
    paper: Annotated[str, Form(pattern=f"^({'|'.join(PAPERS)})$")] = "a4",
    bleed: Annotated[bool, Form()] = False,
    backs: Annotated[bool, Form()] = False,
    low_ink: Annotated[bool, Form()] = False,
    rules: Annotated[bool, Form()] = False,
    only_changes: Annotated[bool, Form()] = False,
) -> Response:
    options = PrintOptions(paper, bleed, backs, low_ink, rules)
    made = await visitor.house.workbench.pdf(kept.pack(), options, only_changes)
    if made is None:
        raise Refusal(HTTPStatus.CONFLICT, "Nothing that is printed differs from the shipped pack.")
    return _file(made, kept, "pdf")
