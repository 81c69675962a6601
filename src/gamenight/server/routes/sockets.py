"""The one socket of an open page, at a table or in a room.

Down it go drawings (HTML), notices (JSON) and heartbeats (empty). Up it come only the words "here"
and "away". Every change is posted instead, so that it can be sent again and applied once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from fastapi import WebSocket, WebSocketDisconnect

from gamenight.common.errors import GamenightError
from gamenight.server import limits
from gamenight.server.audience import Audience, Page, notice
from gamenight.server.rate_limit import RateLimit
from gamenight.server.routes.visitor import Visitor
from gamenight.server.tables.live_table import LiveTable


class Arrival(NamedTuple):
    """A socket that has just opened."""

    visitor: Visitor
    audience: Audience
    page: Page
    table: LiveTable | None  # None on a room's own page


Greeting = Callable[[Arrival], Awaitable[None]]
# The devices of each person on a page, by the name that the page's `data-presence` gives them.
People = Callable[[], Mapping[str, Iterable[str]]]

_greetings: list[Greeting] = []


def greeting(greet: Greeting) -> Greeting:
    """Mark a function that tells each new socket how things stand, by `arrival.page.tell`.

    The page is in the audience by then, so it may hear of something twice, but misses nothing.
    """
    _greetings.append(greet)
    return greet


async def attend(
    socket: WebSocket,
    visitor: Visitor,
    audience: Audience,
    people: People,
    *,
    table: LiveTable | None = None,
    woken: asyncio.Event | None = None,
    next_drawing: Callable[[], str | None] = lambda: None,
) -> None:
    """Serve an accepted socket until it closes. The caller counts it against the limits.

    `next_drawing` is asked whenever `woken` has been set, until it returns None. It may raise the
    reason why the socket must close.
    """
    page = Page(visitor.key, table.id if table else None, woken or asyncio.Event())
    last_presence: object = None

    def next_message() -> str | None:
        nonlocal last_presence
        audience.require_in_touch(page)
        if drawing := next_drawing():
            return drawing
        if page.notices:
            return page.notices.popleft()
        if page.needs_a_heartbeat:
            return ""
        if (presence := _presence(audience, people, table)) != last_presence:
            last_presence = presence
            return notice("presence", presence)
        return None

    audience.require_in_touch(page)
    with audience.joined_by(page, is_looked_at="away" not in socket.query_params):
        for greet in _greetings:
            await greet(Arrival(visitor, audience, page, table))
        listening = asyncio.create_task(_listen(socket, audience, page))
        listening.add_done_callback(lambda _: page.woken.set())
        try:
            with suppress(WebSocketDisconnect):
                while not listening.done():
                    page.woken.clear()
                    if (message := next_message()) is None:
                        await page.woken.wait()
                    else:
                        page.quiet_ticks = 0
                        await _send(socket, message)
                listening.result()
        finally:
            listening.cancel()


async def _send(socket: WebSocket, message: str) -> None:
    try:
        await socket.send_text(message)
    except RuntimeError as error:  # uvicorn has just closed it, as when a phone misses its ping
        raise WebSocketDisconnect from error


def _presence(audience: Audience, people: People, table: LiveTable | None) -> object:
    statuses = {name: audience.status(keys) for name, keys in people().items()}
    return {"people": statuses, "spectators": table.spectators() if table else 0}


async def _listen(socket: WebSocket, audience: Audience, page: Page) -> None:
    """Hear the page until it closes. Raises if it says anything else, or says too much."""
    rate = RateLimit("signals", limits.SIGNALS_AT_ONCE, limits.SIGNALS_A_SECOND)
    while (message := await socket.receive())["type"] == "websocket.receive":
        rate.spend(page.key)
        if message.get("text") not in ("here", "away"):
            raise GamenightError('A page may say only "here" or "away" on its socket.')
        audience.hear(page, is_looked_at=message["text"] == "here")
