"""Making a room, getting into one, and its pages."""

import time
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Query, WebSocket
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.server import limits
from gamenight.server.errors import AlreadyApplied, RequestRefused, TooMany
from gamenight.server.pages.site_pages import games_to_offer, render_page
from gamenight.server.pages.warm_up import warm_up_home_page
from gamenight.server.paging import paged
from gamenight.server.rooms import dealing, games, people, short_codes, standings
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Role, RoomGame
from gamenight.server.routes import sockets
from gamenight.server.routes.dependencies import TheRoom, TheRoomFromOutside, own_room
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables.live_table import LiveTable

router = APIRouter()
Text = Annotated[str, Form()]


def go_to(live: LiveRoom) -> Response:
    return RedirectResponse(f"/r/{live.id}", HTTPStatus.SEE_OTHER)


def _page(visitor: Visitor, template: str, **context: object) -> Response:
    return visitor.with_cookie(HTMLResponse(render_page(template, visitor=visitor, **context)))


def _inside(visitor: Visitor, live: LiveRoom, template: str, **context: object) -> Response:
    """A page for one of the room's people, who may have been removed while it was prepared."""
    room = live.room
    me = room.require_person(visitor.key)
    code = short_codes.shown(room.code)
    return _page(visitor, template, here=f"/r/{live.id}", room=room, me=me, code=code, **context)


# Getting in


@router.get("/rooms")
async def new_room_form(visitor: TheVisitor) -> Response:
    return _page(visitor, "room-make.html", name=await visitor.services.rooms.name_of(visitor.key))


@router.post("/rooms")
async def make_a_room(visitor: TheVisitor, name: Text = "") -> Response:
    rooms = visitor.services.rooms
    room = people.new_room(visitor.key, name, await rooms.unused_code())
    rooms.creation_limit.spend(visitor.client)
    return go_to(await rooms.create(visitor.change.new_id, room))


@router.get("/join")
async def code_form(visitor: TheVisitor) -> Response:
    return _page(visitor, "room-code.html")


@router.post("/join")
async def follow_a_code(visitor: TheVisitor, code: Text = "") -> Response:
    """Go to the room with this short code. It is posted, so that it is in no address and no log."""
    rooms = visitor.services.rooms
    return go_to(await rooms.find_by_code(short_codes.parsed(code), visitor.key, visitor.client))


@router.post("/r/{room_id}/join")
async def join(
    visitor: TheVisitor,
    live: TheRoomFromOutside,
    name: Text = "",
    role: Annotated[Role, Form()] = "player",
) -> Response:
    visitor.services.rooms.count_a_change(live, visitor.client)
    with suppress(AlreadyApplied):
        async with live.changing(visitor.change) as room:
            people.join(room, visitor.key, name, role, people.is_anybody_in(room, live.audience))
    return go_to(live)


# Pages


@router.get("/r/{room_id}")
async def room_page(visitor: TheVisitor, live: TheRoomFromOutside) -> Response:
    """The room, for its people. Anybody else is shown only a form for their name."""
    if not live.room.person_with(visitor.key):
        return await _door(visitor, live)
    await warm_up_home_page()
    table = await _table_in_progress(visitor, live)
    evening = standings.latest_evening(live.room, time.time())
    gone = await _pruned(visitor, evening.games[: limits.ROWS_ON_A_PAGE])
    room, me = live.room, live.room.require_person(visitor.key)
    ready = dealing.queue(room, live.audience, visitor.key)
    return _inside(
        visitor,
        live,
        "room.html",
        offers=[(game, dealing.deal(room, ready, game.kind)) for game in games_to_offer()[0]],
        table=table,
        free_seats=games.seats_on_offer(room, me, table.id, table.position) if table else [],
        evening=evening,
        gone=gone,
    )


async def _door(visitor: Visitor, live: LiveRoom) -> Response:
    return _page(
        visitor,
        "room-door.html",
        here=f"/r/{live.id}",
        is_locked=live.room.is_locked,
        was_removed=live.room.has_removed(visitor.key),
        name=await visitor.services.rooms.name_of(visitor.key),
    )


async def _table_in_progress(visitor: Visitor, live: LiveRoom) -> LiveTable | None:
    if game := live.room.in_progress:
        with suppress(RequestRefused):  # it may have been pruned, or be damaged
            table = await visitor.services.tables.visit(game.table)
            await live.adopt(table)
            return None if table.position.match.over else table
    return None


async def _pruned(visitor: Visitor, listed: list[RoomGame]) -> list[str]:
    """Those of the games' tables that are no longer stored, and so have no replay."""
    table_ids = [game.table for game in listed]
    return await visitor.services.database.run(lambda db: db.tables.missing(table_ids))


@router.get("/r/{room_id}/results")
async def results_page(
    visitor: TheVisitor,
    live: TheRoom,
    person: str = "",
    game: str = "",
    number: Annotated[int, Query(alias="page")] = 1,
) -> Response:
    """Each person's record, and the room's games: all of them, or one person's of one kind."""
    room = live.room
    listed = [
        each
        for each in reversed(room.games)
        if game in ("", each.game) and (not person or person in each.seated)
    ]
    shown = paged(listed, number, limits.ROWS_ON_A_PAGE)
    records = [(each, standings.record_of(room, each)) for each in room.people]
    return _inside(
        visitor,
        live,
        "room-results.html",
        records=[(each, record) for each, record in records if record],
        titles={each.game: each.title for each in room.games},
        page=shown,
        whose=room.find(person),
        which=game,
        gone=await _pruned(visitor, list(shown.rows)),
    )


@router.get("/r/{room_id}/settings")
async def settings_panel(visitor: TheVisitor, live: TheRoom) -> Response:
    return _inside(visitor, live, "room-settings.html")


@router.websocket("/r/{room_id}/live")
async def live_page(socket: WebSocket, visitor: TheVisitor, room_id: str) -> None:
    """The socket of every page of a room but a table's, which has its own."""
    await socket.accept()  # first, so that a refusal can give its reason as it closes
    live = await own_room(visitor, room_id)
    own = live.room.require_person(visitor.key).keys
    pages = sum(page.key in own and not page.table_id for page in live.audience.pages)
    if pages >= limits.SOCKETS_FOR_A_PERSON:
        raise TooMany(f"You already have {pages} pages of this room open. Close one.")
    with visitor.services.tables.socket_from(visitor.client):
        await sockets.attend(
            socket,
            visitor,
            live.audience,
            lambda: {each.id: each.keys for each in live.room.people},
        )


@sockets.greeting
async def _tell_the_news(arrival: sockets.Arrival) -> None:
    """So a phone that slept through the start of a game, or a restart, follows when it wakes."""
    if live := arrival.visitor.services.rooms.in_memory.get(arrival.audience.id):
        arrival.page.tell("room", live.news_for(arrival.visitor.key))
