"""What the server does by itself, in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from gamenight.common.errors import GamenightError
from gamenight.server import limits, phones
from gamenight.server.errors import RequestRefused
from gamenight.server.network import ServerNetwork
from gamenight.server.services import Services
from gamenight.server.storage.database import Database
from gamenight.server.storage.table_store import DAY

POLL_SECONDS = 10  # between looks for changes that were made outside the server


async def run_upkeep(services: Services, network: ServerNetwork) -> None:
    """Do each chore now, and again at its interval, until this is cancelled."""
    tables = services.tables
    await asyncio.gather(
        _every(limits.TIDYING_SECONDS, partial(_delete_what_has_expired, services)),
        _every(DAY, services.database.look_for_damage),
        _every(POLL_SECONDS, tables.notice_pruned_tables),
        _every(POLL_SECONDS, partial(phones.follow_the_network, services, network)),
        _every(limits.IDLE_SECONDS / 10, tables.unload_idle_tables),
        tables.wake_stored_bots(),
    )


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        with suppress(RequestRefused, GamenightError):  # such as a locked database, which is logged
            await chore()
        await asyncio.sleep(seconds)


async def _delete_what_has_expired(services: Services) -> None:
    in_use = list(services.tables.in_memory)

    def delete(database: Database) -> None:
        database.tables.note_visits(in_use)
        database.expire_unplayed_tables(limits.DAYS_FOR_AN_UNPLAYED_TABLE)
        database.expire_receipts(limits.DAYS_FOR_A_RECEIPT)

    await services.database.commit(None, delete)
