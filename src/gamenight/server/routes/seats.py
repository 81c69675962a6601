"""Sitting down, changing device, and what the host does with the seats."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.server.errors import AlreadyApplied, Unusable
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.routes.dependencies import TheTable
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables import devices, moves, rematch, seat_changes
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Pace

router = APIRouter(prefix="/t/{table_id}")
Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]
# A host's change may wait long to be sent, so it says who had the seat when it was asked for.
Occupant = Annotated[int | None, Form()]


@asynccontextmanager
async def _changing_seats(visitor: Visitor, table: LiveTable) -> AsyncIterator[Position]:
    """Yield a draft of the table. A repeated request changes nothing, but gets the same reply."""
    with suppress(AlreadyApplied):
        async with table.changing(visitor.change) as draft:
            yield draft
            moves.answer_what_is_not_asked(draft)
    await rematch.pass_on_device_changes(visitor.services.tables, table)


@router.get("/seats")
async def seats(visitor: TheVisitor, table: TheTable) -> Response:
    """The Seats panel."""
    return _render("seats.html", visitor, table)


# Players


@router.post("/seats/{seat}/sit", status_code=HTTPStatus.NO_CONTENT)
async def sit(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> None:
    """Take an open seat."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.sit(draft.seating, visitor.key, seat, name)
        seat_changes.note_an_arrival(draft.seating, seat, table.audience)


@router.post("/seats/{seat}/name", status_code=HTTPStatus.NO_CONTENT)
async def rename(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> None:
    async with _changing_seats(visitor, table) as draft:
        seat_changes.rename(draft.seating, visitor.key, seat, name)


@router.post("/seats/{seat}/asking", status_code=HTTPStatus.NO_CONTENT)
async def set_asking(visitor: TheVisitor, table: TheTable, seat: int, skip: Flag = False) -> None:
    """Have a seat's routine questions answered for it, or asked."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.set_asking(draft.seating, visitor.key, seat, everything=not skip)


@router.post("/seats/{seat}/leave", status_code=HTTPStatus.NO_CONTENT)
async def leave(visitor: TheVisitor, table: TheTable, seat: int) -> None:
    """Give up a seat."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.leave(draft.seating, visitor.key, seat)


@router.post("/stop-sharing", status_code=HTTPStatus.NO_CONTENT)
async def stop_sharing(visitor: TheVisitor, table: TheTable) -> None:
    async with _changing_seats(visitor, table) as draft:
        seat_changes.stop_sharing(draft.seating, visitor.key)


@router.post("/unlist", status_code=HTTPStatus.NO_CONTENT)
async def unlist(visitor: TheVisitor, table_id: str) -> None:
    """Take the table off a guest's list, even if it cannot be opened."""
    try:
        table = await visitor.services.tables.load(table_id)
    except Unusable:
        await visitor.services.database.commit(
            visitor.change, lambda db: db.tables.remove_guest(table_id, visitor.key)
        )
    else:
        await visitor.services.rooms.admit(table, visitor.key)
        async with table.changing(visitor.change) as draft:
            seat_changes.unlist(draft.seating, visitor.key)


# The host


@router.post("/seats/{seat}/bot", status_code=HTTPStatus.NO_CONTENT)
async def hand_to_bot(
    visitor: TheVisitor,
    table: TheTable,
    seat: int,
    bot: Text = USUAL_BOT,
    occupant: Occupant = None,
) -> None:
    """Have a bot play a seat."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.require_occupant(draft.seating, seat, occupant)
        seat_changes.hand_to_bot(draft.seating, visitor.key, draft.match.game.id, seat, bot)


@router.post("/seats/{seat}/back", status_code=HTTPStatus.NO_CONTENT)
async def hand_to_people(
    visitor: TheVisitor, table: TheTable, seat: int, occupant: Occupant = None
) -> None:
    """Take a seat back from its bot."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.require_occupant(draft.seating, seat, occupant)
        seat_changes.hand_to_people(draft.seating, visitor.key, seat)


@router.post("/seats/{seat}/hints", status_code=HTTPStatus.NO_CONTENT)
async def set_hints(
    visitor: TheVisitor, table: TheTable, seat: int, on: Flag, occupant: Occupant = None
) -> None:
    async with _changing_seats(visitor, table) as draft:
        seat_changes.require_occupant(draft.seating, seat, occupant)
        seat_changes.set_hints(draft.seating, visitor.key, seat, on)


@router.post("/pace", status_code=HTTPStatus.NO_CONTENT)
async def set_pace(visitor: TheVisitor, table: TheTable, pace: Annotated[Pace, Form()]) -> None:
    async with _changing_seats(visitor, table) as draft:
        seat_changes.set_pace(draft.seating, visitor.key, pace)


# Devices and one-time links


@router.post("/forget-devices", status_code=HTTPStatus.NO_CONTENT)
async def forget_other_devices(visitor: TheVisitor, table: TheTable) -> None:
    async with _changing_seats(visitor, table) as draft:
        devices.forget_others(draft.seating, visitor.key)


@router.post("/seats/{seat}/link")
async def link_to_a_lost_seat(
    visitor: TheVisitor, table: TheTable, seat: int, occupant: Occupant = None
) -> Response:
    """Make a one-time link by which somebody gets their seat back."""
    async with _changing_seats(visitor, table) as draft:
        seat_changes.require_occupant(draft.seating, seat, occupant)
        devices.offer_a_lost_seat(draft, visitor.key, seat, visitor.change.link_code)
    return _one_time_link(visitor, table, seat, is_a_move=False)


@router.post("/seats/{seat}/move")
async def link_to_move_a_seat(visitor: TheVisitor, table: TheTable, seat: int) -> Response:
    """Make a one-time link that moves one seat to another device."""
    async with _changing_seats(visitor, table) as draft:
        devices.offer_one_seat(draft.seating, visitor.key, seat, visitor.change.link_code)
    return _one_time_link(visitor, table, seat, is_a_move=True)


@router.post("/link")
async def link_for_another_device(visitor: TheVisitor, table: TheTable) -> Response:
    """Make a one-time link that gives another device all that this one holds."""
    async with _changing_seats(visitor, table) as draft:
        devices.offer_everything(draft.seating, visitor.key, visitor.change.link_code)
    return _one_time_link(visitor, table, None, is_a_move=False)


@router.get("/claim")
async def claim_page(visitor: TheVisitor, table: TheTable) -> Response:
    """The page that a link opens. It only has a button, so a chat's preview does not use it up."""
    return visitor.with_cookie(_render("claim.html", visitor, table))


@router.post("/claim/offer")
async def describe_a_link(visitor: TheVisitor, table: TheTable, code: Text = "") -> Response:
    """Say what a link would give. This is a post only so that the code stays out of the address."""
    offer = devices.offer_in(table.position.seating, visitor.key, code)
    return _render("offer.html", visitor, table, offer=offer, code=code)


@router.post("/claim")
async def claim(
    visitor: TheVisitor, table: TheTable, code: Text = "", sure: Flag = False
) -> Response:
    """Use a one-time link."""
    async with _changing_seats(visitor, table) as draft:
        devices.claim(draft.seating, visitor.key, code, sure)
    return RedirectResponse(f"/t/{table.id}", HTTPStatus.SEE_OTHER)


def _one_time_link(
    visitor: Visitor, table: LiveTable, seat: int | None, is_a_move: bool
) -> Response:
    # Browsers keep what follows the # to themselves, so it reaches no proxy's log.
    link = visitor.link_to(f"/t/{table.id}/claim#{visitor.change.link_code}")
    whose = None if seat is None else table.position.seating.names()[seat]
    return _render("link.html", visitor, table, link=link, whose=whose, is_a_move=is_a_move)


def _render(template: str, visitor: Visitor, table: LiveTable, **more: object) -> Response:
    match, seating = table.position
    pages = pages_of(type(match.game))
    return HTMLResponse(
        pages.render(template, visitor=visitor, table=table, seating=seating, **more)
    )
