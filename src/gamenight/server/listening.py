"""Uvicorn, with listeners that can be opened and closed while it runs."""

import asyncio
import errno
import socket
from contextlib import suppress
from typing import Any

import uvicorn

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.server.network import origin_of

_OUT_OF_ROOM = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


def listen(host: str, port: int) -> socket.socket:
    """Open a listening socket, or say why that cannot be done."""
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


def _log_unless_a_failed_accept(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log an error of the loop's, unless it is a failed accept, which is common on Windows."""
    task = context.get("future")
    is_an_accept = isinstance(task, asyncio.Task) and "accept" in getattr(
        task.get_coro(), "__name__", ""
    )
    if not (is_an_accept and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


class Server(uvicorn.Server):
    """Uvicorn with its own accept loop. On Windows, asyncio's closes a listener if one fails."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._first = listener
        self._accepting: dict[str, asyncio.Task[None]] = {}

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        asyncio.get_running_loop().set_exception_handler(_log_unless_a_failed_accept)
        self._accept_on(self._first)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting.values():
            task.cancel()
        await super().shutdown()

    def listen_at(self, address: str, port: int) -> None:
        self._accept_on(listen(address, port))

    def _accept_on(self, listener: socket.socket) -> None:
        self._accepting[listener.getsockname()[0]] = asyncio.create_task(self._accept(listener))

    async def stop_listening_at(self, address: str) -> None:
        """Close the listener, and cut off whoever is connected there."""
        task = self._accepting.pop(address)
        task.cancel()
        await asyncio.wait([task])
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname", [""])[0] == address:
                connection.transport.abort()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        with listener:
            async with asyncio.TaskGroup() as handovers:
                while True:
                    try:
                        connection, _ = await loop.sock_accept(listener)
                    except OSError as error:  # mostly, the client has gone already
                        await asyncio.sleep(0.1 if error.errno in _OUT_OF_ROOM else 0.001)
                    else:
                        handovers.create_task(self._hand_to_uvicorn(connection))

    async def _hand_to_uvicorn(self, connection: socket.socket) -> None:
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(self._protocol, connection)

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state={}
        )
