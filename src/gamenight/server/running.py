"""Starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import socket
import sqlite3
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
import websockets.http11

from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.server import limits, phones
from gamenight.server.app import make_app
from gamenight.server.listening import Server, listen
from gamenight.server.network import ServerNetwork, public_origin
from gamenight.server.storage import database_file
from gamenight.server.storage.table_store import Store
from gamenight.server.tables.registry import Tables
from gamenight.server.upkeep import keep_up


def serve(host: str, port: int, data: Path | None, public_url: str | None, browse: bool) -> None:
    folder = data or database_file.usual_folder()
    public = None if public_url is None else public_origin(public_url)
    if_taken = "Go to the address that it printed, stop it, or name another folder with --data."
    with (
        listen(host, port) as listener,
        database_file.locked(folder, if_taken),
        closing(Store(folder)) as store,
    ):
        print(f"Games are kept in {shown(folder)}. Ctrl-C stops the server.", file=sys.stderr)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that all is closed in order
        asyncio.run(
            _run(listener, ServerNetwork(host, listener.getsockname()[1], public), store, browse)
        )


def _keep_pauses_short() -> None:
    # A full collection stops a busy server for half a second, and finds very little.
    gc.freeze()
    gc.set_threshold(700, 10, 5000)
    # While a thread works, a move waits this long at each of its many steps.
    sys.setswitchinterval(0.001)


def _configured(house: Tables, network: ServerNetwork) -> uvicorn.Config:
    # Every program on a computer shares its cookies, and they all come in one line.
    websockets.http11.MAX_LINE_LENGTH = limits.HEADER_BYTES
    config = uvicorn.Config(
        make_app(house, network),
        lifespan="off",
        log_level="warning",
        access_log=False,  # an address is an invitation
        server_header=False,
        proxy_headers=network.public is not None,
        forwarded_allow_ips=["127.0.0.1", "::1", "::ffff:127.0.0.1"],
        h11_max_incomplete_event_size=limits.HEADER_BYTES,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    config.load()
    return config


async def _run(listener: socket.socket, network: ServerNetwork, store: Store, browse: bool) -> None:
    with closing(Tables(store)) as house:
        network.server = server = Server(_configured(house, network), listener)
        # It reports the requests that were still waiting, which is no news after Ctrl-C.
        logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
        with suppress(sqlite3.Error):  # the search for damage tells of it
            phones.recall(store, network)
        try:
            await phones.follow_the_network(house, network)
        except GamenightError as error:
            print(f"Phones cannot join yet. {error}", file=sys.stderr)
        print(f"Gamenight is at {network.own}", flush=True)
        if network.shared not in (None, network.own):
            print(f"Friends reach it at {network.shared}", flush=True)
        if browse:  # in a thread, since a text browser would hold this up until it is closed
            threading.Thread(target=webbrowser.open, args=[network.own], daemon=True).start()
        _keep_pauses_short()
        upkeep = asyncio.create_task(keep_up(house, network, store.folder))
        try:
            await server.serve()
        finally:
            upkeep.cancel()
