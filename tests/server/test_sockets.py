"""The loop that serves a page's socket."""

import asyncio
from types import SimpleNamespace

from gamenight.server.audience import Audience
from gamenight.server.routes import sockets


def test_a_socket_that_uvicorn_has_just_closed_ends_quietly(monkeypatch):
    monkeypatch.setattr(sockets, "_greetings", [])
    audience, tried = Audience("room"), []

    async def refuse(message):
        tried.append(message)
        raise RuntimeError("Unexpected ASGI message 'websocket.send'")

    socket = SimpleNamespace(query_params={}, receive=asyncio.Event().wait, send_text=refuse)
    asyncio.run(sockets.attend(socket, SimpleNamespace(key="key"), audience, dict))
    assert (len(tried), audience.pages) == (1, set())
