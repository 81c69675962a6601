"""The library of packs: making, sharing and deleting them, and putting them to use."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Query, Request, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.common.errors import GamenightError
from gamenight.common.text import numbered, slug
from gamenight.editor.empty_box import empty_draft
from gamenight.editor.parts import CHECKLIST, place_at
from gamenight.editor.toml_files import draft_from, shipped_draft
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.loading import PACK_FILE, is_zipped, parse_pack
from gamenight.packs.picture_matching import names_in
from gamenight.packs.sheets.reading import SUFFIXES
from gamenight.plugins.games import installed_games
from gamenight.plugins.pack_files import game_meant_by
from gamenight.server import limits
from gamenight.server.errors import AlreadyApplied
from gamenight.server.library import LibraryPack, check_size, listed_name
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.site_pages import render_page
from gamenight.server.paging import paged
from gamenight.server.routes.dependencies import TheGame, ThePack
from gamenight.server.routes.error_replies import note_the_game
from gamenight.server.routes.new_tables import play_against_bots
from gamenight.server.routes.pack_uploads import name_of, uploaded_pictures, uploaded_text, zipped
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.storage.picture_store import NO_PICTURES, PictureSet
from gamenight.server.tables import opening

router = APIRouter(prefix="/packs")
_LONGEST_WAIT = 10
_SHEET_SUFFIXES = tuple(each for each in SUFFIXES if each not in PACK_FILE.suffixes)
_ABOUT_A_NEW_ONE = "Made from Gamenight's pack. Whatever has not been replaced is its stand-in."
_REPORTS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


@router.get("")
async def library(visitor: TheVisitor, own: int = 1, shared: int = 1, find: str = "") -> Response:
    """Draw the library. `own` and `shared` number its lists' pages. `find` narrows the second."""
    entries = await visitor.services.library.offered_to(visitor.key)
    kinds = {kind.id: kind for kind in await asyncio.to_thread(installed_games)}
    mine = [entry for entry in entries if entry.owner == visitor.key]
    others = [entry for entry in entries if entry.owner != visitor.key and entry.game in kinds]
    found = [
        entry for entry in others if slug(find) in slug(f"{kinds[entry.game].title} {entry.name}")
    ]
    page = render_page(
        "library.html",
        kinds=kinds,
        own=paged(mine, own, limits.ROWS_ON_A_PAGE),
        shared=paged(found, shared, limits.ROWS_ON_A_PAGE),
        find=find,
        replaceable=[entry for entry in mine if entry.game in kinds],
        sheet_suffixes=",".join(_SHEET_SUFFIXES),
        can_find=bool(find) or len(others) > limits.ROWS_ON_A_PAGE,
    )
    return visitor.with_cookie(HTMLResponse(page))


@router.post("/new/{game_id}")
async def new_pack(
    visitor: TheVisitor,
    kind: TheGame,
    empty: Annotated[bool, Form()] = False,
    for_a_sheet: Annotated[bool, Form()] = False,
) -> Response:
    """Add an empty box, or a copy of the game's shipped pack, and open it in the editor."""
    visitor.services.library.creation_limit.spend(visitor.client)
    name = await _unused_name(visitor, kind, f"My {kind.title}")
    if empty:
        draft, page = await asyncio.to_thread(empty_draft, kind), f"?at={CHECKLIST}"
    else:
        draft, page = shipped_draft(kind) | {"about": _ABOUT_A_NEW_ONE}, ""
    reply = await _add_and_edit(visitor, kind, draft | {"name": name}, kind.shipped_pack_text())
    reply.headers["location"] += "/sheets?chosen" if for_a_sheet else page
    return reply


@router.post("/import")
async def import_pack(
    request: Request, visitor: TheVisitor, pack: UploadFile, into: Annotated[str, Form()] = ""
) -> Response:
    """Add an uploaded pack to the library, or put it in place of the pack `into`, and open it."""

    def read() -> tuple[type[Game], Table, str]:
        if not is_zipped(name):
            check_size(pack.size or 0)
        text = uploaded_text(pack)
        check_size(len(text.encode()))
        kind = game_meant_by(parse_pack(text, name), name)
        note_the_game(request, kind)
        return kind, draft_from(kind, text, name), text

    name, library = name_of(pack), visitor.services.library
    replaced = await library.open(into, visitor.key) if into else None
    if name.lower().endswith(_SHEET_SUFFIXES):
        if replaced:
            return RedirectResponse(f"/packs/{into}/sheets?chosen", HTTPStatus.SEE_OTHER)
        return await _ask_which_pack(visitor, name)
    library.creation_limit.spend(visitor.client)
    kind, draft, text = await asyncio.to_thread(read)
    if replaced and replaced.kind is not kind:
        raise GamenightError(
            f"{name} is a pack for {kind.title}, so it cannot replace one for "
            f"{replaced.kind.title}. Choose another place for it."
        )
    listed_as = listed_name(draft)
    if (unused := await _unused_name(visitor, kind, listed_as, apart_from=into)) != listed_as:
        draft["name"] = unused
    async with uploaded_pictures(visitor, pack, names_in(draft, kind.pack_form)) as pictures:
        if not replaced:
            return await _add_and_edit(visitor, kind, draft, text, pictures)
        with suppress(AlreadyApplied):
            await library.replace(replaced, visitor.key, visitor.change, draft, text, pictures)
    return RedirectResponse(f"/packs/{into}", HTTPStatus.SEE_OTHER)


async def _ask_which_pack(visitor: Visitor, name: str) -> Response:
    """The panel that leads from a spreadsheet to the pack that it should be imported into."""
    entries = await visitor.services.library.offered_to(visitor.key)
    kinds = {kind.id: kind for kind in await asyncio.to_thread(installed_games)}
    own = [entry for entry in entries if entry.owner == visitor.key and entry.game in kinds]
    return HTMLResponse(render_page("sheet-into.html", name=name, kinds=kinds, own=own))


@router.post("/{pack_id}/copy")
async def copy(visitor: TheVisitor, opened: ThePack) -> Response:
    """Give the visitor a copy of a pack, and open it in the editor."""
    visitor.services.library.creation_limit.spend(visitor.client)
    name = await _unused_name(visitor, opened.kind, opened.entry.name)
    draft = opened.document.draft | {"name": name}
    return await _add_and_edit(
        visitor, opened.kind, draft, opened.original, PictureSet(opened.pictures)
    )


async def _unused_name(visitor: Visitor, kind: type[Game], name: str, apart_from: str = "") -> str:
    """The name, with a number if another of the visitor's packs for the game has it."""
    offered = await visitor.services.library.offered_to(visitor.key, kind)
    taken = {each.name for each in offered if each.owner == visitor.key and each.id != apart_from}
    return next(each for each in numbered(name) if each not in taken)


async def _add_and_edit(
    visitor: Visitor,
    kind: type[Game],
    draft: Table,
    original: str,
    pictures: PictureSet = NO_PICTURES,
) -> Response:
    """Add a pack to the library, and go to its editor."""
    with suppress(AlreadyApplied):
        await visitor.services.library.add(
            visitor.key, visitor.change, kind, draft, original, pictures
        )
    return RedirectResponse(f"/packs/{visitor.change.new_id}", HTTPStatus.SEE_OTHER)


@router.post("/{pack_id}/sharing")
async def share(visitor: TheVisitor, pack_id: str, shared: Annotated[bool, Form()]) -> Response:
    """Share a pack with everybody on this server, or make it private again."""
    await visitor.services.library.share(pack_id, visitor.key, visitor.change, shared)
    return Response(status_code=HTTPStatus.NO_CONTENT)


@router.post("/{pack_id}/delete")
async def delete(visitor: TheVisitor, pack_id: str) -> Response:
    await visitor.services.library.delete(pack_id, visitor.key, visitor.change)
    return Response(status_code=HTTPStatus.NO_CONTENT)


@router.get("/{pack_id}/zip")
async def download_with_pictures(visitor: TheVisitor, opened: ThePack) -> Response:
    """The pack and its pictures as one .zip."""
    return await zipped(visitor, opened)


@router.get("/{pack_id}/toml")
async def download(opened: ThePack) -> Response:
    """The pack as a TOML file."""
    return attachment(await asyncio.to_thread(opened.text), opened, "toml")


def attachment(
    content: str | bytes, opened: LibraryPack, suffix: str, media_type: str = ""
) -> Response:
    """A file to download, named after its pack."""
    name = quote(f"{slug(opened.entry.name) or opened.kind.id}.{suffix}")
    disposition = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(content, media_type=media_type or f"application/{suffix}", headers=disposition)


@router.post("/{pack_id}/try")
async def try_it(
    visitor: TheVisitor, opened: ThePack, at: Annotated[str, Form(max_length=200)] = ""
) -> Response:
    """Start a game against bots in which the part at `at` is in sight."""
    visitor.services.tables.creation_limit.spend(visitor.client)
    place = place_at(opened.document.root, at)
    match = await asyncio.to_thread(opening.trial_match, opened.kind, opened.pack(), place)
    editor = f"/packs/{opened.entry.id}?{urlencode({'at': at})}"
    return await play_against_bots(visitor, match, PictureSet(opened.pictures), editor)


@router.get("/{pack_id}/balance")
async def check_balance(
    visitor: TheVisitor,
    opened: ThePack,
    wait: Annotated[float, Query(ge=0, le=_LONGEST_WAIT)] = 0,
    impact: bool = False,
) -> Response:
    """Draw a balance check. If it is not ready in time, the page says so and asks again."""
    jobs, pack_id = visitor.services.pack_jobs, opened.entry.id
    check = await jobs.check(pack_id, opened.pack(), wait, impact)
    ahead = jobs.checks_ahead_of(pack_id)
    shown = pages_of(opened.kind).render(
        "balance.html", entry=opened.entry, check=check, ahead=ahead, impact=impact
    )
    return visitor.with_cookie(HTMLResponse(shown))


@router.get("/{pack_id}/report")
async def report(visitor: TheVisitor, opened: ThePack, impact: bool = False) -> Response:
    """Show the full report of a balance check, or else the page that waits for it."""
    check = await visitor.services.pack_jobs.check(opened.entry.id, opened.pack(), 0, impact)
    if check is None:
        query = "?impact=true" if impact else ""
        return RedirectResponse(f"/packs/{opened.entry.id}/balance{query}", HTTPStatus.SEE_OTHER)
    return HTMLResponse(check.page, headers={"content-security-policy": _REPORTS_POLICY})
