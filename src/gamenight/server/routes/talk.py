"""Messages in a room and at a table, and pointing at a piece."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form

from gamenight.server.routes import sockets
from gamenight.server.routes.dependencies import TheRoom, TheTableAsData
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.talk.circles import Circle, circle_of_a_lone_table, circle_of_a_room

router = APIRouter()
Text = Annotated[str, Form()]


@router.post("/r/{room_id}/say", status_code=HTTPStatus.NO_CONTENT)
async def say_in_a_room(visitor: TheVisitor, live: TheRoom, text: Text = "") -> None:
    """Send a message to the room and all its tables."""
    circle = circle_of_a_room(live)
    await visitor.services.conversations.say(circle, visitor.key, text, visitor.change)


@router.post("/t/{table_id}/say", status_code=HTTPStatus.NO_CONTENT)
async def say_at_a_table(visitor: TheVisitor, table: TheTableAsData, text: Text = "") -> None:
    """Send a message to the table, or to its whole room if it has one."""
    circle = await _circle_at(visitor, table)
    await visitor.services.conversations.say(circle, visitor.key, text, visitor.change)


@router.post("/t/{table_id}/point", status_code=HTTPStatus.NO_CONTENT)
async def point(visitor: TheVisitor, table: TheTableAsData, piece: Text = "") -> None:
    """Show the others at the table one piece."""
    visitor.services.pointing.point(await _circle_at(visitor, table), table, visitor.key, piece)


@sockets.greeting
async def tell_what_was_said(arrival: sockets.Arrival) -> None:
    services = arrival.visitor.services
    if arrival.table:
        circle = await _circle_at(arrival.visitor, arrival.table)
    else:
        circle = circle_of_a_room(await services.rooms.visit(arrival.audience.id))
    await services.conversations.catch_up(circle, arrival.page)


async def _circle_at(visitor: Visitor, table: LiveTable) -> Circle:
    if room_id := table.position.seating.room:
        return circle_of_a_room(await visitor.services.rooms.visit(room_id))
    return circle_of_a_lone_table(table)
