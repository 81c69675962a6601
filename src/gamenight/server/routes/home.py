"""The home page, and the ways to start a table."""

import asyncio
import json
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Form, Query, Request, UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.errors import GamenightError
from gamenight.common.text import counted
from gamenight.engine.match import Match
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.schema import Pack
from gamenight.plugins.games import find_game
from gamenight.server import limits, phones
from gamenight.server.limits import Refusal
from gamenight.server.pages import markup
from gamenight.server.pages.game_pages import page, pages_of, prepare, prepare_the_house, shelf
from gamenight.server.paging import paged
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.storage.pack_store import PackEntry
from gamenight.server.storage.table_store import TableRow
from gamenight.server.tables import opening
from gamenight.server.tables.saving import DamagedDatabase
from gamenight.server.tables.seating import ME, Pace, Seating

router = APIRouter()
_OPTION = "option-"


async def game_named(game_id: str) -> type[Game]:
    try:
        return await asyncio.to_thread(find_game, game_id)  # the first time, it is imported
    except GamenightError as error:
        raise Refusal(HTTPStatus.NOT_FOUND, str(error)) from None


TheGamesFiles = Annotated[type[Game], Depends(game_named)]


async def drawable_game(kind: TheGamesFiles) -> type[Game]:
    await prepare(kind)
    return kind


TheGame = Annotated[type[Game], Depends(drawable_game)]


class Listed(NamedTuple):
    id: str
    game: str | None
    title: str
    names: list[str]
    state: str
    age: str
    is_host: bool


@router.get("/")
async def home(visitor: TheVisitor, number: Annotated[int, Query(alias="page")] = 1) -> Response:
    await prepare_the_house()
    rows = []
    with suppress(DamagedDatabase):  # which the page tells of
        rows = await visitor.house.archive.ask(lambda store: store.tables_of(visitor.key))
    rows.sort(key=lambda each: _order(each[0]))
    shown = paged(rows, number, limits.ROWS_ON_A_PAGE)
    games, faults = shelf()
    return visitor.remember(
        page(
            "home.html",
            games=games,
            faults=faults,
            tables=[_listed(row, visitor.key, is_host) for row, is_host in shown.rows],
            page=shown,
            in_progress=sum(row.result == "null" for row, _ in rows),
            visitor=visitor,
            database_is_damaged=visitor.house.archive.is_damaged,
        )
    )


def _order(row: TableRow) -> tuple[bool, float]:
    """Games in progress come first, and the latest first."""
    return row.result != "null", -row.updated if isinstance(row.updated, float) else 0


def _listed(row: TableRow, key: str, is_host: bool) -> Listed:
    try:
        kind, seating = find_game(row.game), Seating.model_validate_json(row.seating)
        waiting, age = set(json.loads(row.waiting)), markup.age(row.updated)
    except (ValueError, TypeError, OverflowError):
        return Listed(row.id, None, "A table that cannot be read", [], "damaged", "", is_host)
    own = {seat for seat in seating.seats_of(key) if not seating.places[seat].bot}
    state = "your turn" if waiting & own else "waiting" if waiting else "finished"
    return Listed(row.id, kind.id, kind.title, seating.names(), state, age, is_host)


@router.post("/quick/{game_id}")
async def quick_play(visitor: TheVisitor, kind: TheGame, start: Annotated[int, Form()]) -> Response:
    starts = dict(enumerate(kind.look().quick_starts))
    if start not in starts:
        raise Refusal(HTTPStatus.NOT_FOUND, f"{kind.title} has no such quick game.")
    _, players, options = starts[start]
    visitor.house.new_tables.spend(visitor.client)
    match = await asyncio.to_thread(opening.new_match, kind, players, options, None, "")
    return await sit_down(visitor, match, [ME] + [USUAL_BOT] * (players - 1), [], "normal")


@router.get("/new/{game_id}")
async def new_table_form(visitor: TheVisitor, kind: TheGame, library: str = "") -> Response:
    pages, pack = pages_of(kind), await _chosen_pack(visitor, kind, None, library)
    form = pages.render(
        "new.html",
        settings=pages.settings(pack, kind.usual_players),
        chosen={},
        pack=pack,
        packs=await packs_for(visitor, kind),
        library=library,
        key=visitor.key,
        usual_bot=USUAL_BOT,
    )
    return visitor.remember(HTMLResponse(form))


async def packs_for(visitor: Visitor, kind: type[Game]) -> list[PackEntry]:
    offered = await visitor.house.library.offered_to(visitor.key)
    return [entry for entry in offered if entry.game == kind.id]


@router.post("/new/{game_id}/settings")
async def settings_for(
    request: Request,
    visitor: TheVisitor,
    kind: TheGame,
    players: Annotated[int, Form()],
    pack: UploadFile | None = None,
    library: Annotated[str, Form()] = "",
) -> Response:
    """The options depend on the pack and on the number of players."""
    if players not in kind.player_counts:
        raise GamenightError(f"{kind.title} is for {pages_of(kind).players}.")
    if pack and pack.filename:  # reading one is most of the work of a new table
        visitor.house.new_tables.spend(visitor.client)
    components = await _chosen_pack(visitor, kind, pack, library)
    pages, chosen = pages_of(kind), await _options(request)
    settings = pages.settings(components, players)
    return HTMLResponse(
        pages.render("settings.html", settings=settings, chosen=chosen, pack=components)
    )


@router.post("/new/{game_id}")
async def new_table(
    request: Request,
    visitor: TheVisitor,
    kind: TheGame,
    players: Annotated[int, Form(ge=1)],
    seat: Annotated[list[str], Form()],
    name: Annotated[list[str] | None, Form()] = None,
    pace: Annotated[Pace, Form()] = "normal",
    pack: UploadFile | None = None,
    library: Annotated[str, Form()] = "",
) -> Response:
    if len(seat) < players:
        raise GamenightError(f"Say who sits in each of the {counted(players, 'seat')}.")
    visitor.house.new_tables.spend(visitor.client)
    asked = (
        kind,
        players,
        await _chosen_pack(visitor, kind, pack, library),
        await _options(request),
    )
    match = await asyncio.to_thread(lambda: make_game(*asked).start())
    return await sit_down(visitor, match, seat[:players], name or [], pace)


@router.post("/records")
async def open_record(visitor: TheVisitor, record: UploadFile) -> Response:
    visitor.house.new_tables.spend(visitor.client)
    content, name = await record.read(), record.filename or "the record"
    opened = await asyncio.to_thread(opening.uploaded_match, content, name, visitor.key)
    return await _go_to_a_new_table(visitor, *opened)


@router.post("/phones", status_code=HTTPStatus.NO_CONTENT)
async def let_phones_join(
    visitor: TheVisitor, on: Annotated[bool, Form()] = True, address: Annotated[str, Form()] = ""
) -> None:
    if not visitor.is_at_the_computer:
        raise Refusal(HTTPStatus.FORBIDDEN, "Only somebody at the server's computer can do that.")
    await phones.switch(visitor.house, visitor.network, on, address, visitor.change)


async def _options(request: Request) -> dict[str, object]:
    fields = (await request.form()).items()
    return {
        field.removeprefix(_OPTION): value
        for field, value in fields
        if field.startswith(_OPTION) and isinstance(value, str) and value
    }


async def _chosen_pack(
    visitor: Visitor, kind: type[Game], file: UploadFile | None, library: str
) -> Pack:
    if file and file.filename:  # a form with no file chosen sends one with no name
        if library:
            raise GamenightError("Choose a pack from the library or a file, and not both.")
        return await asyncio.to_thread(
            opening.uploaded_pack, kind, await file.read(), file.filename
        )
    if not library:
        return shipped_pack(kind)
    kept = await visitor.house.library.open(library, visitor.key)
    if kept.kind is not kind:
        raise GamenightError(f"That pack is for {kept.kind.title}, and not {kind.title}.")
    return kept.pack()


async def sit_down(
    visitor: Visitor, match: Match[Game], seats: list[str], names: list[str], pace: Pace
) -> Response:
    seating = Seating.arranged(visitor.key, match.game.id, seats, names, pace)
    return await _go_to_a_new_table(visitor, match, seating)


async def _go_to_a_new_table(visitor: Visitor, match: Match[Game], seating: Seating) -> Response:
    table = await visitor.house.create(match, seating, visitor.change.new_id)
    return RedirectResponse(f"/t/{table.id}", HTTPStatus.SEE_OTHER)
