"""Does in a thread what is slow only the first time, so that it holds up no other table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from gamenight.game import Game, shipped_pack
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.site_pages import compile_home_page, games_to_offer

_started: dict[object, asyncio.Future[None]] = {}


async def warm_up_game(kind: type[Game]) -> None:
    """Compile a game's templates and load its pack."""

    def work() -> None:
        with suppress(Exception):  # the page that needs the broken part reports it
            pages_of(kind).compile_templates()
            shipped_pack(kind)

    await _once(kind, work)


async def warm_up_home_page() -> None:
    """Import every game, and compile the home page's templates."""

    def work() -> None:
        games_to_offer()
        compile_home_page()

    await _once("home", work)


async def _once(key: object, work: Callable[[], None]) -> None:
    """Start the work if this key is new, and wait for it. A cancelled request does not stop it."""
    if key not in _started:
        _started[key] = asyncio.ensure_future(asyncio.to_thread(work))
    await asyncio.shield(_started[key])
