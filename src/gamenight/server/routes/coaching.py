"""A hint during a game, and a review after it."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse, Response

from gamenight.server.errors import Forbidden, StateConflict
from gamenight.server.pages import chart
from gamenight.server.pages.game_pages import pages_of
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
    match, seating = table.position
    moves.require_turn(table.position, visitor.key, seat, decision)
    if not seating.may_have_hints(seat):
        raise Forbidden("Hints are off for this seat. The host can turn them on, under Seats.")
    if seat not in match.waiting:
        raise StateConflict("This seat has no move to make.")
    found = await visitor.services.coach.hint(table.id, table.position, seat, wait)
    return HTMLResponse(
        pages_of(type(match.game)).render(
            "hint.html" if found else "thinking.html",
            hint=found,
            table=table,
            whose=seating.names()[seat] if seating.has_several_people() else "",
            turn={"seat": seat, "decision": decision},
            headline=match.game.headline,
        )
    )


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
    seat = seat_to_look_from(visitor, table, seat)
    subjects = seating.reviewed_with(seat, match.game.cooperative)
    found = await visitor.services.coach.review(table.id, table.position, subjects, wait)
    page = pages_of(type(match.game)).render(
        "review.html",
        review=found,
        chart=chart.layout(found) if found else None,
        table=table,
        me=seat,
        subjects=subjects,
        names=seating.names(),
        headline=match.game.headline,
    )
    return visitor.with_cookie(HTMLResponse(page))
