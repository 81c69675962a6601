"""Starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import socket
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
from gamenight.server.errors import RequestRefused
from gamenight.server.listening import Server, listen
from gamenight.server.network import ServerNetwork, public_origin
from gamenight.server.services import Services
from gamenight.server.storage import database_file
from gamenight.server.storage.database import Database
from gamenight.server.upkeep import run_upkeep


def serve(host: str, port: int, data: Path | None, public_url: str | None, browse: bool) -> None:
    """Run the server until Ctrl-C. With `browse`, it also opens a browser."""
    folder = data or database_file.usual_folder()
    public = None if public_url is None else public_origin(public_url)
    if_taken = "Go to the address that it printed, stop it, or name another folder with --data."
    with (
        listen(host, port) as listener,
        database_file.locked(folder, if_taken),
        closing(Database(folder)) as database,
    ):
        print(f"Games are kept in {shown(folder)}. Ctrl-C stops the server.", file=sys.stderr)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that all is closed in order
        asyncio.run(
            _run(listener, ServerNetwork(host, listener.getsockname()[1], public), database, browse)
        )


def _keep_pauses_short() -> None:
    # A full collection stops a busy server for half a second, and finds very little.
    gc.freeze()
    gc.set_threshold(7000, 5, 1000)
    # While a thread works, a move waits this long at each of its many steps.
    sys.setswitchinterval(0.001)


def _uvicorn_config(services: Services, network: ServerNetwork) -> uvicorn.Config:
    # Every program on a computer shares its cookies, and they all come in one line.
    websockets.http11.MAX_LINE_LENGTH = limits.HEADER_BYTES
    config = uvicorn.Config(
        make_app(services, network),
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


async def _run(
    listener: socket.socket, network: ServerNetwork, database: Database, browse: bool
) -> None:
    with closing(Services(database)) as services:
        network.listener = server = Server(_uvicorn_config(services, network), listener)
        # It reports the requests that were still waiting, which is no news after Ctrl-C.
        logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)
        with suppress(RequestRefused):  # a failure of the database, which is logged
            await phones.load_the_switch(services, network)
        try:
            await phones.follow_the_network(services, network)
        except GamenightError as error:
            print(f"Phones cannot join yet. {error}", file=sys.stderr)
        print(f"Gamenight is at {network.own}", flush=True)
        if network.shared not in (None, network.own):
            print(f"Friends reach it at {network.shared}", flush=True)
        if browse:  # in a thread, since a text browser would hold this up until it is closed
            threading.Thread(target=webbrowser.open, args=[network.own], daemon=True).start()
        _keep_pauses_short()
        upkeep = asyncio.create_task(run_upkeep(services, network))
        try:
            await server.serve()
        finally:
            upkeep.cancel()
