"""Looking back: the whole log, and once the game is over its replay and its record."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from gamenight.server.errors import RequestRefused, StateConflict
from gamenight.server.pages.history import log_panel, replay_page
from gamenight.server.routes.dependencies import TheTable
from gamenight.server.routes.visitor import TheVisitor, Visitor
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.token_checks import require_seat

router = APIRouter(prefix="/t/{table_id}")


@router.get("/log")
async def whole_log(
    visitor: TheVisitor, table: TheTable, seat: int | None = None, page: int = 1
) -> Response:
    """One page of the log, as a seat saw it, or else as a spectator did."""
    if seat is not None:
        require_seat(table.position.seating, visitor.key, seat)
    return HTMLResponse(log_panel(table, seat, page))


@router.get("/replay")
async def replay(
    visitor: TheVisitor,
    table: TheTable,
    step: int = 0,
    seat: int | None = None,
    reviewed: bool = False,
) -> Response:
    """Draw one step of a finished game. Nothing is secret any more, so any seat may be shown.

    `reviewed` says that the visitor has come from a review. If that is gone, it is made again.
    """
    require_the_end(table)
    match, seating = table.position
    seat = seat_to_look_from(visitor, table, seat)
    subjects = seating.reviewed_with(seat, match.game.cooperative)
    coach = visitor.services.coach
    review, is_to_come = coach.ready_review(table.id, subjects), False
    if reviewed and review is None and not match.is_stopped:
        with suppress(RequestRefused):  # the replay is worth having without it
            is_to_come = await coach.review(table.id, table.position, subjects, wait=0) is None
    page = await asyncio.to_thread(replay_page, table, seat, step, review, reviewed, is_to_come)
    return visitor.with_cookie(HTMLResponse(page))


@router.get("/record")
async def download(table: TheTable) -> Response:
    """The record of a finished game, as a file."""
    require_the_end(table)
    name = f"{table.position.match.game.id}-{table.id[:6]}.json"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    record = await asyncio.to_thread(table.position.record_text)
    return Response(record, media_type="application/json", headers=headers)


def seat_to_look_from(visitor: Visitor, table: LiveTable, asked: int | None) -> int:
    """The seat that was asked for. By default it is the visitor's own, or else the first."""
    seating = table.position.seating
    seat = next(iter(seating.seats_of(visitor.key)), 0) if asked is None else asked
    seating.place(seat)  # there must be such a seat
    return seat


def require_the_end(table: LiveTable) -> None:
    """Refuse the request unless the game is over."""
    if not table.position.match.over:
        reason = "The record holds every seat's secrets, so it is kept until the game is over."
        raise StateConflict(reason)
