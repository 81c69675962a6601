"""Starting and stopping the server."""

import asyncio
import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import uvicorn

from gamenight.engine.files import data_folder, shown
from gamenight.server.app import make_app
from gamenight.server.house import House
from gamenight.server.network import Network, listen, public_origin
from gamenight.server.store import Store


class _ExtraListener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the first listener answers Ctrl-C for all


def serve(host: str, port: int, data: Path | None, public_url: str | None, browse: bool) -> None:
    folder = data or data_folder() / "server"
    public = None if public_url is None else public_origin(public_url)
    with listen(host, port) as listener, closing(Store(folder)) as store:
        print(f"Games are kept in {shown(folder)}. Ctrl-C stops the server.", file=sys.stderr)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that all is closed in order
        asyncio.run(_run(listener, host, public, store, browse))


def _collect_seldom() -> None:
    """A full collection stops a busy server for half a second, and finds very little."""
    gc.freeze()
    gc.set_threshold(700, 10, 5000)


async def _run(
    listener: socket.socket, host: str, public: str | None, store: Store, browse: bool
) -> None:
    def serve_on(another: socket.socket) -> None:
        extra = _ExtraListener(config)
        extras[extra] = asyncio.create_task(extra.serve([another]))

    extras: dict[uvicorn.Server, asyncio.Task[None]] = {}
    network = Network(host, listener.getsockname()[1], public, serve_on)
    with closing(House(store)) as house:
        config = uvicorn.Config(
            make_app(house, network),
            lifespan="off",
            log_level="warning",
            access_log=False,  # an address is an invitation
            server_header=False,
            proxy_headers=public is not None,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        print(f"Gamenight is at {network.own}", flush=True)
        if network.shared not in (None, network.own):
            print(f"Friends reach it at {network.shared}", flush=True)
        if browse:  # in a thread, since a text browser would hold this up until it is closed
            threading.Thread(target=webbrowser.open, args=[network.own], daemon=True).start()
        _collect_seldom()
        tidying = asyncio.create_task(house.let_idle_tables_go())
        try:
            await uvicorn.Server(config).serve([listener])
        finally:
            tidying.cancel()
            for extra in extras:
                extra.should_exit = True
            await asyncio.gather(*extras.values())
