"""A hint during a game, and a review after it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse, Response

from gamenight.server.errors import Forbidden, StateConflict
from gamenight.server.pages.coaching import hint_panel, review_page
from gamenight.server.routes.dependencies import TheTable
from gamenight.server.routes.history import require_the_end, seat_to_look_from
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.tables import moves

router = APIRouter(prefix="/t/{table_id}")
_LONGEST_WAIT = 10
Wait = Annotated[float, Query(ge=0, le=_LONGEST_WAIT)]


@router.get("/hint")
async def hint(
    visitor: TheVisitor, table: TheTable, seat: int, decision: int, wait: Wait = _LONGEST_WAIT
) -> Response:
    """Draw a hint. If it is not ready in time, the page says so and asks again."""
    position = table.position
    match, seating = position
    moves.require_turn(position, visitor.key, seat, decision)
    if not seating.may_have_hints(seat):
        raise Forbidden("Hints are off for this seat. The host can turn them on, under Seats.")
    if seat not in match.waiting:
        raise StateConflict("This seat has no move to make.")
    found = await visitor.services.coach.hint(table.id, position, seat, wait)
    return HTMLResponse(hint_panel(table.id, position, seat, decision, found))


@router.get("/review")
async def review(
    visitor: TheVisitor,
    table: TheTable,
    seat: int | None = None,
    wait: Wait = 0,
) -> Response:
    """Draw a review. If it is not ready in time, the page says so and asks again."""
    require_the_end(table)
    match, seating = table.position
    if match.is_stopped:
        raise StateConflict("This game was stopped, so it has no result to review.")
    seat = seat_to_look_from(visitor, table, seat)
    subjects = seating.reviewed_with(seat, match.game.cooperative)
    found = await visitor.services.coach.review(table.id, table.position, subjects, wait)
    page = await asyncio.to_thread(review_page, table, seat, subjects, found)
    return visitor.with_cookie(HTMLResponse(page))
