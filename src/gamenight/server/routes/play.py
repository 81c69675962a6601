"""A table's page, its socket, and the moves that it posts."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, WebSocket, WebSocketDisconnect
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.server import limits
from gamenight.server.limits import Refusal
from gamenight.server.pages.screen import Screen
from gamenight.server.routes.visitor import TheTable, TheVisitor, drawable_table
from gamenight.server.tables import moves, rematch
from gamenight.server.tables.live_table import LiveTable, Moment, Watcher
from gamenight.server.tables.saving import no_such_table

router = APIRouter(prefix="/t/{table_id}")
Number = Annotated[int, Form()]
_OWN_CLOSE_CODES = 4000  # plus an HTTP status
_LONGEST_REASON = 120


@router.get("")
async def table_page(visitor: TheVisitor, table: TheTable) -> Response:
    page = Screen(table, visitor).render(Moment(table.position), "play.html")
    return visitor.remember(HTMLResponse(page))


@router.post("/move", status_code=HTTPStatus.NO_CONTENT)
async def move(
    visitor: TheVisitor,
    table: TheTable,
    seat: Number,
    decision: Number,
    move: Annotated[list[str], Form(max_length=limits.MOVES_IN_A_TOUCH)],
) -> None:
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        moves.play(draft, seat, move)


@router.post("/undo", status_code=HTTPStatus.NO_CONTENT)
async def undo(visitor: TheVisitor, table: TheTable, seat: Number, decision: Number) -> None:
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        moves.take_back(draft, seat)


@router.post("/wave-off", status_code=HTTPStatus.NO_CONTENT)
async def wave_off(visitor: TheVisitor, table: TheTable, seat: Number, decision: Number) -> None:
    async with table.changing(visitor.change) as draft:
        moves.require_turn(draft, visitor.key, seat, decision)
        moves.wave_off(draft, seat)


@router.post("/ask-again", status_code=HTTPStatus.NO_CONTENT)
async def ask_again(visitor: TheVisitor, table: TheTable, seat: Number) -> None:
    async with table.changing(visitor.change) as draft:
        moves.ask_again(draft, visitor.key, seat)


@router.post("/rematch")
async def join_the_rematch(visitor: TheVisitor, table: TheTable) -> Response:
    made = await rematch.join(visitor.house, table, visitor.key, visitor.client, visitor.change)
    return RedirectResponse(f"/t/{made}", HTTPStatus.SEE_OTHER)


@router.post("/delete", status_code=HTTPStatus.NO_CONTENT)
async def delete(visitor: TheVisitor, table_id: str) -> None:
    await visitor.house.delete(table_id, visitor.key, visitor.change)


@router.websocket("/live")
async def live(socket: WebSocket, visitor: TheVisitor, table_id: str, look: str = "") -> None:
    """Only the server speaks. A shared device opens a new socket to uncover a seat."""
    await socket.accept()
    try:
        table = await drawable_table(await visitor.house.find(table_id))
        with visitor.house.watching(table, visitor.key, visitor.client) as watcher:
            watcher.tell([Moment(table.position)])
            table.keep_beating()
            _count_spectators(table, watcher)
            await _push_until_closed(socket, table, watcher, Screen(table, visitor, look))
        _count_spectators(table, watcher)
        if table.is_deleted:
            raise no_such_table()
    except Refusal as refusal:
        reason = str(refusal).splitlines()[0][:_LONGEST_REASON]
        with suppress(WebSocketDisconnect, RuntimeError):  # the page may have gone already
            await socket.close(_OWN_CLOSE_CODES + refusal.status, reason)


def _count_spectators(table: LiveTable, watcher: Watcher) -> None:
    if watcher.key not in table.position.seating.members():
        table.tell()


async def _push_until_closed(
    socket: WebSocket, table: LiveTable, watcher: Watcher, screen: Screen
) -> None:
    async def push() -> None:
        with suppress(WebSocketDisconnect):
            while not table.is_deleted:
                moment = await watcher.next()
                if not table.is_deleted:
                    # An empty message shows the page that its socket is still alive.
                    await socket.send_text(str(screen.render(moment)) if moment else "")

    tasks = [asyncio.create_task(push()), asyncio.create_task(socket.receive())]
    try:
        for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
