"""FastAPI dependencies, which hand a route the table, game or pack that its address names.

A route asks for one by a parameter's type, as in `table: TheTable`.
"""

import asyncio
from typing import Annotated

from fastapi import Depends
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.plugins.games import find_game
from gamenight.server.errors import NotFound
from gamenight.server.library import LibraryPack
from gamenight.server.pages.warm_up import warm_up_game
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.routes.authentication import COOKIE
from gamenight.server.routes.error_replies import note_the_game
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.services import Services
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tokens import key_of


async def _services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def _key_of_the_sender(connection: HTTPConnection) -> str:
    """The key of a program's bearer token, or of a browser's cookie."""
    scheme, token = get_authorization_scheme_param(connection.headers.get("authorization"))
    is_a_program = scheme.lower() == "bearer" and connection["path"].startswith("/api/")
    return key_of(token if is_a_program else connection.cookies.get(COOKIE, ""))


async def table_named(connection: HTTPConnection, table_id: str) -> LiveTable:
    """The table with this id, loaded if need be. A room's table is only for the room's people."""
    services = await _services_of(connection)
    table = await services.tables.visit(table_id)
    if table.position.seating.room:
        await services.rooms.admit(table, _key_of_the_sender(connection))
    note_the_game(connection, type(table.position.match.game))
    return table


async def _game_named(connection: HTTPConnection, game_id: str) -> type[Game]:
    try:
        kind = await asyncio.to_thread(find_game, game_id)  # the first time, it is imported
    except GamenightError as error:
        raise NotFound(str(error)) from None
    note_the_game(connection, kind)
    return kind


async def _pack_named(connection: HTTPConnection, visitor: TheVisitor, pack_id: str) -> LibraryPack:
    opened = await visitor.services.library.open(pack_id, visitor.key)
    note_the_game(connection, opened.kind)
    return opened


async def _any_room(visitor: TheVisitor, room_id: str) -> LiveRoom:
    return await visitor.services.rooms.visit(room_id)


async def own_room(visitor: TheVisitor, room_id: str) -> LiveRoom:
    """The room with this id, if the visitor is one of its people."""
    live = await _any_room(visitor, room_id)
    live.room.require_person(visitor.key)
    return live


TheRoom = Annotated[LiveRoom, Depends(own_room)]
TheRoomFromOutside = Annotated[LiveRoom, Depends(_any_room)]  # for whoever has its link
TheServices = Annotated[Services, Depends(_services_of)]
ThePack = Annotated[LibraryPack, Depends(_pack_named)]
# These two are for routes that draw no page, and so need not wait for the game's templates.
TheTableAsData = Annotated[LiveTable, Depends(table_named)]
TheGamesFiles = Annotated[type[Game], Depends(_game_named)]


async def drawable_table(table: TheTableAsData) -> LiveTable:
    """The table, once its game's templates are compiled."""
    await warm_up_game(type(table.position.match.game))
    return table


async def _drawable_game(kind: TheGamesFiles) -> type[Game]:
    await warm_up_game(kind)
    return kind


TheTable = Annotated[LiveTable, Depends(drawable_table)]
TheGame = Annotated[type[Game], Depends(_drawable_game)]
