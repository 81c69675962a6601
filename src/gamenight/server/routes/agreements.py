"""Getting unstuck: resigning, proposals and their answers, and asking for a place back."""

from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Form
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.server.agreements import votes
from gamenight.server.agreements.agenda import NOTICE, MakeVote
from gamenight.server.agreements.groups import Group, RoomGroup, TableGroup
from gamenight.server.pages.site_pages import render_page
from gamenight.server.routes import sockets
from gamenight.server.routes.dependencies import TheRoom, TheRoomFromOutside, TheTableAsData
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables import moves, seat_changes
from gamenight.server.tables.live_table import LiveTable

router = APIRouter()
Text = Annotated[str, Form()]
Number = Annotated[int, Form()]
DONE = HTTPStatus.NO_CONTENT


async def _group_at_the_table(visitor: TheVisitor, table: TheTableAsData) -> Group:
    services = visitor.services
    if room_id := table.position.seating.room:
        return RoomGroup(services.tables, await services.rooms.visit(room_id))
    return TableGroup(services.tables, table)


async def _group_in_the_room(visitor: TheVisitor, room: TheRoom) -> Group:
    return RoomGroup(visitor.services.tables, room)


async def _group_behind_the_door(visitor: TheVisitor, room: TheRoomFromOutside) -> Group:
    return RoomGroup(visitor.services.tables, room)


AtTheTable = Annotated[Group, Depends(_group_at_the_table)]
InTheRoom = Annotated[Group, Depends(_group_in_the_room)]
BehindTheDoor = Annotated[Group, Depends(_group_behind_the_door)]


@sockets.greeting
async def tell_what_is_open(arrival: sockets.Arrival) -> None:
    """Even when nothing is, since the page may show a proposal from before a restart."""
    visitor = arrival.visitor
    arrival.page.tell(NOTICE, visitor.services.agreements.greet(arrival.audience, visitor.key))


# The Stuck? panel


@router.get("/t/{table_id}/stuck")
async def table_panel(visitor: TheVisitor, table: TheTableAsData, group: AtTheTable) -> Response:
    return _panel(visitor, group, table)


@router.get("/r/{room_id}/stuck")
async def room_panel(visitor: TheVisitor, group: InTheRoom) -> Response:
    return _panel(visitor, group, None)


def _panel(visitor: Visitor, group: Group, table: LiveTable | None) -> Response:
    game: dict[str, object] = {"table": None}
    if table and not table.position.match.over:
        position, seating = table.position, table.position.seating
        held = seating.seats_of(visitor.key)
        game = {
            "table": table,
            "seating": seating,
            "held": held,
            "can_undo": any(moves.can_take_back(position, seat) for seat in held),
            "to_take_back": [seat for seat in held if moves.move_to_ask_back(position, seat)],
            "may_stop": votes.may_ask_to_stop(seating, visitor.key),
            "others_play": any(seat not in held for seat in votes.seats_in_play(seating)),
        }
    me, nominees = group.member_with(visitor.key), votes.could_host(group)
    return HTMLResponse(render_page("stuck.html", group=group, me=me, nominees=nominees, **game))


@router.post("/t/{table_id}/seats/{seat}/resign", status_code=DONE)
async def resign(visitor: TheVisitor, table: TheTableAsData, seat: int) -> None:
    """Leave the rest of the game to a bot. It needs nobody's agreement."""
    async with table.changing(visitor.change) as draft:
        seat_changes.resign(draft.seating, visitor.key, seat)


# Votes


@router.post("/t/{table_id}/stop", status_code=DONE)
async def ask_to_stop(visitor: TheVisitor, table: TheTableAsData, group: AtTheTable) -> None:
    await _propose(visitor, group, partial(votes.Stop, table=table))


@router.post("/t/{table_id}/take-back", status_code=DONE)
async def ask_to_take_back(
    visitor: TheVisitor, table: TheTableAsData, group: AtTheTable, seat: Number, decision: Number
) -> None:
    vote = partial(votes.TakeBack, table=table, seat=seat, decision=decision)
    await _propose(visitor, group, vote)


@router.post("/t/{table_id}/new-host", status_code=DONE)
async def choose_a_tables_host(visitor: TheVisitor, group: AtTheTable, nominee: Text) -> None:
    await _propose(visitor, group, partial(votes.NewHost, nominee=nominee))


@router.post("/r/{room_id}/new-host", status_code=DONE)
async def choose_a_rooms_host(visitor: TheVisitor, group: InTheRoom, nominee: Text) -> None:
    await _propose(visitor, group, partial(votes.NewHost, nominee=nominee))


async def _propose(visitor: Visitor, group: Group, make: MakeVote) -> None:
    await visitor.services.agreements.propose(visitor.change.new_id, group, visitor.key, make)


@router.post("/agreements/{group_id}/{proposal_id}", status_code=DONE)
async def answer(
    visitor: TheVisitor,
    group_id: str,
    proposal_id: str,
    yes: Annotated[bool, Form()],
    place: Text = "",
) -> None:
    await visitor.services.agreements.answer(group_id, proposal_id, visitor.key, yes, place)


# Asking for a place back


@router.get("/t/{table_id}/back")
async def table_door(visitor: TheVisitor, group: AtTheTable) -> Response:
    return _door(visitor, group)


@router.get("/r/{room_id}/back")
async def room_door(visitor: TheVisitor, group: BehindTheDoor) -> Response:
    return _door(visitor, group)


def _door(visitor: Visitor, group: Group) -> Response:
    """The page on which a device asks for a place, and then waits. It names nobody in a room."""
    page = render_page(
        "place-back.html",
        address=group.address,
        me=group.member_with(visitor.key),
        request=visitor.services.agreements.request_of(group, visitor.key),
        group_id=group.audience.id,
        places=None if group.is_private else [(m, group.is_here(m)) for m in group.members()],
    )
    return visitor.with_cookie(HTMLResponse(page))


@router.post("/t/{table_id}/back")
async def ask_at_a_table(visitor: TheVisitor, group: AtTheTable, place: Text = "") -> Response:
    return await _ask(visitor, group, "", place)


@router.post("/r/{room_id}/back")
async def ask_at_a_room(visitor: TheVisitor, group: BehindTheDoor, name: Text = "") -> Response:
    return await _ask(visitor, group, name, "")


async def _ask(visitor: Visitor, group: Group, name: str, place: str) -> Response:
    agreements, new_id = visitor.services.agreements, visitor.change.new_id
    await agreements.ask_for_a_place(new_id, group, visitor.key, visitor.client, name, place)
    return RedirectResponse(f"{group.address}/back", HTTPStatus.SEE_OTHER)
