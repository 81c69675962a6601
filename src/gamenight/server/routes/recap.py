"""What has happened since a seat's last move."""

from fastapi import APIRouter
from starlette.responses import HTMLResponse, Response

from gamenight.server.pages.recap import recap
from gamenight.server.routes.dependencies import TheTable
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.tables import cover
from gamenight.server.tables.token_checks import require_seat

router = APIRouter(prefix="/t/{table_id}")


@router.get("/recap")
async def since_the_last_move(
    visitor: TheVisitor, table: TheTable, seat: int, look: str = ""
) -> Response:
    """A shared device gets it only with the seat's current `look`, as it does the seat's hand."""
    position, key = table.position, visitor.key
    require_seat(position.seating, key, seat)
    is_covered = cover.is_covered_by_default(position, key)
    if is_covered and cover.seat_uncovered(position, key, look) != seat:
        return HTMLResponse("")
    return HTMLResponse(recap(position, seat))
