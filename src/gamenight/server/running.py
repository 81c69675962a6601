"""Starting and stopping the server."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import uvicorn
import websockets.http11
from starlette.types import ASGIApp

from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.server import limits, phones
from gamenight.server.app import make_app
from gamenight.server.errors import RequestRefused
from gamenight.server.house_password import HousePassword, read_password
from gamenight.server.listening import Server, listen
from gamenight.server.network import ServerNetwork, public_origin, trusted_proxies
from gamenight.server.services import Services
from gamenight.server.storage import database_file
from gamenight.server.storage.database import Database
from gamenight.server.upkeep import run_upkeep


def serve(
    host: str,
    port: int,
    data: Path | None,
    public_url: str | None,
    proxies: Sequence[str],
    password_file: Path | None,
    browse: bool,
) -> None:
    """Run the server until Ctrl-C or SIGTERM. With `browse`, it also opens a browser."""
    folder = data or database_file.usual_folder()
    public = None if public_url is None else public_origin(public_url)
    if proxies and not public:
        raise GamenightError("--trusted-proxy needs --public-url, the address that people use.")
    trusted = trusted_proxies(proxies)
    password = None if password_file is None else HousePassword(read_password(password_file))
    if_taken = "Go to the address that it printed, stop it, or name another folder with --data."
    with (
        listen(host, port) as listener,
        database_file.locked(folder, if_taken),
        closing(Database(folder)) as database,
    ):
        print(f"Games are kept in {shown(folder)}. Ctrl-C stops the server.", file=sys.stderr)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that all is closed in order
        network = ServerNetwork(host, listener.getsockname()[1], public)
        asyncio.run(_run(listener, network, trusted, password, database, browse))


def _keep_pauses_short() -> None:
    # A full collection stops a busy server for half a second, and finds very little. The others
    # come often, since each takes as long as there are new objects to look at.
    gc.freeze()
    gc.set_threshold(700, 5, 10_000)
    # While pages are being drawn, the database's thread waits this long at each of a save's steps.
    sys.setswitchinterval(0.0002)


def _uvicorn_config(app: ASGIApp, network: ServerNetwork, trusted: list[str]) -> uvicorn.Config:
    # Every program on a computer shares its cookies, and they all come in one line.
    websockets.http11.MAX_LINE_LENGTH = limits.HEADER_BYTES
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,  # an address is an invitation
        server_header=False,
        proxy_headers=network.public is not None,
        forwarded_allow_ips=trusted,
        h11_max_incomplete_event_size=limits.HEADER_BYTES,
        ws_max_size=limits.SIGNAL_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    config.load()
    return config


async def _run(
    listener: socket.socket,
    network: ServerNetwork,
    trusted: list[str],
    password: HousePassword | None,
    database: Database,
    browse: bool,
) -> None:
    with closing(Services(database)) as services:
        if password:
            await password.remember(services.database)
        app = make_app(services, network, password)
        network.listener = server = Server(_uvicorn_config(app, network, trusted), listener)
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
