"""The ways to start a room's next game: in one tap, from the form, or as a rematch."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.errors import GamenightError
from gamenight.server.errors import AlreadyApplied, NoSuchTable, RequestRefused, StateConflict
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.rooms import dealing, games
from gamenight.server.rooms.games import NextGame
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Person, Setup
from gamenight.server.routes.dependencies import TheGame, TheRoom, table_named
from gamenight.server.routes.new_tables import chosen_pack, go_to_the_next_game
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.storage.picture_store import PictureSet
from gamenight.server.tables import opening, rematch
from gamenight.server.tables.live_table import LiveTable

router = APIRouter()
Text = Annotated[str, Form()]


@router.post("/r/{room_id}/start/{game_id}")
async def start(
    visitor: TheVisitor, live: TheRoom, kind: TheGame, instead_of: Text = ""
) -> Response:
    """Start a game with whoever is ready, set up as it was last time."""
    setup = live.room.setups.get(kind.id, Setup())
    seats = dealing.deal(live.room, await _ready(visitor, live), kind).seats(setup.bot)
    try:
        pack, pictures = await chosen_pack(visitor, kind, None, setup.library)
    except (RequestRefused, GamenightError) as error:
        raise StateConflict(f"Last time's pack cannot be used. See Options.\n{error}") from None
    # What is on offer depends on the number of players.
    offered = {each.name: each.choices for each in pages_of(kind).settings(pack, len(seats))}
    options = {name: to for name, to in setup.options.items() if to in offered.get(name, ())}
    match = await asyncio.to_thread(opening.new_match, kind, len(seats), options, pack)
    return await go_to_the_next_game(
        visitor, live, NextGame(match, seats, pictures, setup.pace, None, instead_of)
    )


@router.get("/r/{room_id}/start/{game_id}")
async def options_form(visitor: TheVisitor, live: TheRoom, kind: TheGame) -> Response:
    """The form for a new table, with the room's people to choose from."""
    room, pages = live.room, pages_of(kind)
    room.require_host(visitor.key)
    setup = room.setups.get(kind.id, Setup())
    try:
        pack, _ = await chosen_pack(visitor, kind, None, setup.library)
    except (RequestRefused, GamenightError):  # it has been deleted, or was the last host's own
        setup = setup.model_copy(update={"library": ""})
        pack, _ = await chosen_pack(visitor, kind, None, "")
    deal = dealing.deal(room, dealing.queue(room, live.audience, visitor.key), kind)
    players = len(deal.players) + deal.bots
    form = pages.render(
        "room-new.html",
        settings=pages.settings(pack, players),
        chosen=setup.options,
        pack=pack,
        packs=await visitor.services.library.offered_to(visitor.key, kind),
        library=setup.library,
        key=visitor.key,
        usual_bot=setup.bot or USUAL_BOT,
        pace=setup.pace,
        players=players,
        room_id=live.id,
        room=room,
        dealt=deal.players,
        audience=live.audience,
        person_prefix=dealing.PERSON,
    )
    return visitor.with_cookie(HTMLResponse(form))


@router.post("/r/{room_id}/rematch")
async def play_again(request: Request, visitor: TheVisitor, live: TheRoom, table: Text) -> Response:
    """Play one of the room's finished games again, with the same pack, options and seats."""
    old = await _table_of(request, live, table)
    match, seating = old.position
    if not match.over:
        raise StateConflict("Finish this game first.")
    seats = dealing.once_more(seating, await _ready(visitor, live))
    again = await asyncio.to_thread(rematch.dealt_again, match.game)
    return await go_to_the_next_game(
        visitor, live, NextGame(again, seats, PictureSet(old.pictures), seating.pace)
    )


@router.post("/r/{room_id}/sit")
async def take_a_seat(
    request: Request, visitor: TheVisitor, live: TheRoom, table: Text, seat: Annotated[int, Form()]
) -> Response:
    """Take a bot's seat, or an open one, at a game that has begun."""
    at = await _table_of(request, live, table)
    with suppress(AlreadyApplied):
        async with at.changing(visitor.change) as draft:
            games.take_a_seat(live.room, visitor.key, at.id, draft, seat)
    return RedirectResponse(f"/t/{at.id}", HTTPStatus.SEE_OTHER)


async def _table_of(request: Request, live: LiveRoom, table_id: str) -> LiveTable:
    table = await table_named(request, table_id)
    if table.position.seating.room != live.id:
        raise NoSuchTable
    return table


async def _ready(visitor: Visitor, live: LiveRoom) -> list[Person]:
    """Who can be dealt in, for a host who is starting a game without choosing."""
    live.room.require_host(visitor.key)
    await visitor.services.rooms.wait_for_pages(live, visitor.key)
    ready = dealing.queue(live.room, live.audience, visitor.key)
    if not ready:
        raise StateConflict("Nobody is here to play. Wait for somebody, or see Options.")
    visitor.services.tables.creation_limit.spend(visitor.client)
    return ready
