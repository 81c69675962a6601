"""Sitting down, changing device, and what the host does with the seats."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.server.change_ids import AlreadyApplied
from gamenight.server.limits import Refusal
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.routes.visitor import TheTable, TheVisitor, Visitor
from gamenight.server.tables import devices, rematch
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.saving import Position
from gamenight.server.tables.seating import Pace

router = APIRouter(prefix="/t/{table_id}")
Text = Annotated[str, Form()]
Occupant = Annotated[int | None, Form()]
Flag = Annotated[bool, Form()]
Change = Callable[[Position], None]
DONE = HTTPStatus.NO_CONTENT


@router.get("/seats")
async def seats(visitor: TheVisitor, table: TheTable) -> Response:
    return _render("seats.html", visitor, table)


@router.post("/seats/{seat}/sit", status_code=DONE)
async def sit(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> None:
    await _change(visitor, table, lambda draft: draft.seating.sit(visitor.key, seat, name))


@router.post("/seats/{seat}/name", status_code=DONE)
async def rename(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> None:
    await _change(visitor, table, lambda draft: draft.seating.rename(visitor.key, seat, name))


@router.post("/seats/{seat}/leave", status_code=DONE)
async def leave(visitor: TheVisitor, table: TheTable, seat: int) -> None:
    await _change(visitor, table, lambda draft: draft.seating.leave(visitor.key, seat))


@router.post("/stop-sharing", status_code=DONE)
async def stop_sharing(visitor: TheVisitor, table: TheTable) -> None:
    await _change(visitor, table, lambda draft: draft.seating.stop_sharing(visitor.key))


@router.post("/seats/{seat}/bot", status_code=DONE)
async def hand_to_bot(
    visitor: TheVisitor,
    table: TheTable,
    seat: int,
    bot: Text = USUAL_BOT,
    occupant: Occupant = None,
) -> None:
    key, game = visitor.key, table.position.match.game.id
    change = _if_still(seat, occupant, lambda d: d.seating.hand_to_bot(key, game, seat, bot))
    await _change(visitor, table, change)


@router.post("/seats/{seat}/back", status_code=DONE)
async def take_back(
    visitor: TheVisitor, table: TheTable, seat: int, occupant: Occupant = None
) -> None:
    change = _if_still(seat, occupant, lambda draft: draft.seating.take_back(visitor.key, seat))
    await _change(visitor, table, change)


@router.post("/seats/{seat}/hints", status_code=DONE)
async def set_hints(
    visitor: TheVisitor, table: TheTable, seat: int, on: Flag, occupant: Occupant = None
) -> None:
    change = _if_still(seat, occupant, lambda draft: draft.seating.set_hints(visitor.key, seat, on))
    await _change(visitor, table, change)


@router.post("/pace", status_code=DONE)
async def set_pace(visitor: TheVisitor, table: TheTable, pace: Annotated[Pace, Form()]) -> None:
    await _change(visitor, table, lambda draft: draft.seating.set_pace(visitor.key, pace))


@router.post("/forget-devices", status_code=DONE)
async def forget_other_devices(visitor: TheVisitor, table: TheTable) -> None:
    await _change(visitor, table, lambda draft: devices.forget_others(draft.seating, visitor.key))


@router.post("/seats/{seat}/link")
async def fresh_link(
    visitor: TheVisitor, table: TheTable, seat: int, occupant: Occupant = None
) -> Response:
    key, code = visitor.key, visitor.change.link_code
    change = _if_still(seat, occupant, lambda d: devices.offer_a_lost_seat(d, key, seat, code))
    await _change(visitor, table, change)
    return _one_time_link(visitor, table, seat, is_a_move=False)


@router.post("/seats/{seat}/move")
async def link_to_move_a_seat(visitor: TheVisitor, table: TheTable, seat: int) -> Response:
    key, code = visitor.key, visitor.change.link_code
    await _change(visitor, table, lambda d: devices.offer_one_seat(d.seating, key, seat, code))
    return _one_time_link(visitor, table, seat, is_a_move=True)


@router.post("/link")
async def link_for_another_device(visitor: TheVisitor, table: TheTable) -> Response:
    key, code = visitor.key, visitor.change.link_code
    await _change(visitor, table, lambda draft: devices.offer_everything(draft.seating, key, code))
    return _one_time_link(visitor, table, None, is_a_move=False)


@router.get("/claim")
async def claim_page(visitor: TheVisitor, table: TheTable) -> Response:
    """A button comes first, so that a chat's preview of the link does not use it up."""
    return visitor.remember(_render("claim.html", visitor, table))


@router.post("/claim/offer")
async def describe_a_link(visitor: TheVisitor, table: TheTable, code: Text = "") -> Response:
    """It changes nothing. It is a post so that the code stays out of the address."""
    offer = devices.offer_in(table.position.seating, visitor.key, code)
    return _render("offer.html", visitor, table, offer=offer, code=code)


@router.post("/claim")
async def claim(
    visitor: TheVisitor, table: TheTable, code: Text = "", sure: Flag = False
) -> Response:
    key = visitor.key
    await _change(visitor, table, lambda draft: devices.claim(draft.seating, key, code, sure))
    return RedirectResponse(f"/t/{table.id}", HTTPStatus.SEE_OTHER)


def _if_still(seat: int, occupant: int | None, change: Change) -> Change:
    """The host's change may have waited long, and was meant for whoever had the seat then."""

    def checked(draft: Position) -> None:
        if occupant not in (None, draft.seating.place(seat).occupant):
            reason = f"Seat {seat + 1} has changed hands since you asked, so it was left as it is."
            raise Refusal(HTTPStatus.CONFLICT, reason)
        change(draft)

    return checked


async def _change(visitor: Visitor, table: LiveTable, change: Change) -> None:
    with suppress(AlreadyApplied):
        async with table.changing(visitor.change) as draft:
            change(draft)
    await rematch.follow_devices(visitor.house, table)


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
