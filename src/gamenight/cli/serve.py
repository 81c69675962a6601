"""`gamenight serve`"""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 8642,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder for the database.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that a reverse proxy gives it.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="The proxy's address or network, if not loopback."),
    ] = None,
    password_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="It holds a password for the whole server.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
) -> None:
    """Open the browser table. A bare `gamenight` does the same."""
    from gamenight.server import running

    running.serve(
        host, port, data, public_url, trusted_proxy or (), password_file, browse=not no_browser
    )
