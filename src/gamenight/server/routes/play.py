"""A table's page, its socket, and the moves that it posts."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, WebSocket
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.server import limits
from gamenight.server.errors import NoSuchTable
from gamenight.server.pages.screen import Screen
from gamenight.server.routes import sockets
from gamenight.server.routes.dependencies import TheTable, drawable_table, table_named
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.tables import moves, rematch, seat_changes
from gamenight.server.tables.live_table import Moment
from gamenight.server.tables.seating import Seating, TableSeat

router = APIRouter(prefix="/t/{table_id}")
Number = Annotated[int, Form()]


@router.get("")
async def table_page(visitor: TheVisitor, table: TheTable) -> Response:
    """The table's whole page, as this visitor may see it."""
    page = Screen(table, visitor).render(Moment(table.position), "play.html")
    return visitor.with_cookie(HTMLResponse(page))


@router.post("/move", status_code=HTTPStatus.NO_CONTENT)
async def move(
    visitor: TheVisitor,
    table: TheTable,
    seat: Number,
    decision: Number,
    move: Annotated[list[str], Form(max_length=limits.MOVES_IN_A_TOUCH)],
) -> None:
    """Make a seat's move, or the several moves that one click stands for."""
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        _note_a_choice(draft.seating.places[seat], len(move))
        moves.play(draft, seat, move)
        seat_changes.list_again(draft.seating, visitor.key)
        seat_changes.meet_the_newcomers(draft.seating, visitor.key)


def _note_a_choice(place: TableSeat, moves_to_come: int) -> None:
    place.moves_at_last_choice = place.moves + moves_to_come


@router.post("/undo", status_code=HTTPStatus.NO_CONTENT)
async def undo(
    visitor: TheVisitor,
    table: TheTable,
    seat: Number,
    decision: Number,
    move: Annotated[str, Form()] = "",
    later: Number = 0,
) -> None:
    """Take back a seat's last move or secret pick, or one part of a move that it is building."""
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        if move:
            moves.withdraw(draft, seat, move, later)
        else:
            moves.take_back(draft, seat)


@router.post("/wave-off", status_code=HTTPStatus.NO_CONTENT)
async def wave_off(visitor: TheVisitor, table: TheTable, seat: Number, decision: Number) -> None:
    """Say no to an optional question, and to all like it for the rest of the period."""
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        _note_a_choice(draft.seating.places[seat], 1)
        moves.wave_off(draft, seat)


@router.post("/ask-again", status_code=HTTPStatus.NO_CONTENT)
async def ask_again(visitor: TheVisitor, table: TheTable, seat: Number) -> None:
    """Have optional questions asked again."""
    async with table.changing(visitor.change) as draft:
        moves.ask_again(draft, visitor.key, seat)


@router.post("/rematch")
async def join_the_rematch(visitor: TheVisitor, table: TheTable) -> Response:
    """Go to this table's rematch, which is made if nobody has asked for it yet."""
    tables = visitor.services.tables
    made = await rematch.join(tables, table, visitor.key, visitor.client, visitor.change)
    return RedirectResponse(f"/t/{made}", HTTPStatus.SEE_OTHER)


@router.post("/delete", status_code=HTTPStatus.NO_CONTENT)
async def delete(visitor: TheVisitor, table_id: str) -> None:
    """Delete the table, for its host."""
    await visitor.services.tables.delete(table_id, visitor.key, visitor.change)


@router.websocket("/live")
async def live(socket: WebSocket, visitor: TheVisitor, table_id: str, look: str = "") -> None:
    """Send the table again after each change.

    A shared device opens a new socket, with a seat's `look`, to uncover that seat.
    """
    await socket.accept()  # first, so that a refusal can give its reason as it closes
    table = await drawable_table(await table_named(socket, table_id))
    screen = Screen(table, visitor, look)

    def next_drawing() -> str | None:
        if table.is_deleted:
            raise NoSuchTable
        moment = watcher.take()
        return str(screen.render(moment)) if moment else None

    with visitor.services.tables.watching(table, visitor.key, visitor.client) as watcher:
        watcher.notify([Moment(table.position)])
        await sockets.attend(
            socket,
            visitor,
            table.audience,
            lambda: _people_to_show(table.position.seating, visitor.key),
            table=table,
            woken=watcher.woken,
            next_drawing=next_drawing,
        )


def _people_to_show(seating: Seating, key: str) -> dict[str, list[str]]:
    """The devices of each seat that a person has. Somebody who plays alone needs no marks."""
    places = enumerate(seating.places)
    people = {str(seat): place.holders for seat, place in places if seating.is_taken(seat)}
    return {} if all(key in keys for keys in people.values()) else people
