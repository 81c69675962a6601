"""Uvicorn, with listeners that can be opened and closed while it runs."""

import asyncio
import errno
import socket
from contextlib import suppress
from typing import Any

import uvicorn

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted

_OUT_OF_ROOM = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


def origin_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=1024,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise GamenightError(
                f"Port {port} is in use at {host}. If that is Gamenight, go to "
                f"{origin_of(host, port)}. Otherwise choose another port with --port."
            ) from None
        raise GamenightError(
            f"Cannot listen at {quoted(host)}, port {port}: {error}. Give --host an address of "
            "this computer, or choose another --port."
        ) from None
    # Connections inherit this. Without it a small message can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def _unless_a_client_has_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, a task of asyncio's own reports each accept that fails, with a traceback."""
    task = context.get("future")
    is_an_accept = isinstance(task, asyncio.Task) and "accept" in getattr(
        task.get_coro(), "__name__", ""
    )
    if not (is_an_accept and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


class Server(uvicorn.Server):
    """It accepts for itself, since on Windows asyncio closes a listener when one accept fails."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._first = listener
        self._accepting: dict[str, asyncio.Task[None]] = {}

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        asyncio.get_running_loop().set_exception_handler(_unless_a_client_has_gone)
        self.open(self._first)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting.values():
            task.cancel()
        await super().shutdown()

    def open(self, listener: socket.socket) -> None:
        self._accepting[listener.getsockname()[0]] = asyncio.create_task(self._accept(listener))

    async def close(self, address: str) -> None:
        """Whoever is connected there is cut off too."""
        task = self._accepting.pop(address)
        task.cancel()
        await asyncio.wait([task])
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname", [""])[0] == address:
                connection.transport.abort()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        with listener:
            async with asyncio.TaskGroup() as greetings:
                while True:
                    try:
                        connection, _ = await loop.sock_accept(listener)
                    except OSError as error:  # mostly, the client has gone already
                        await asyncio.sleep(0.1 if error.errno in _OUT_OF_ROOM else 0.001)
                    else:
                        greetings.create_task(self._greet(connection))

    async def _greet(self, connection: socket.socket) -> None:
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(self._protocol, connection)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state={}
        )
