"""What the server does by itself, in the background."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from gamenight.common.errors import GamenightError
from gamenight.server import limits, phones
from gamenight.server.errors import RequestRefused
from gamenight.server.network import ServerNetwork
from gamenight.server.services import Services
from gamenight.server.storage import capacity
from gamenight.server.storage.database import Database
from gamenight.server.storage.table_store import DAY

POLL_SECONDS = 10  # between looks for changes that were made outside the server
_log = logging.getLogger(__name__)


async def run_upkeep(services: Services, network: ServerNetwork) -> None:
    """Do each chore now, and again at its interval, until this is cancelled."""
    tables = services.tables
    await asyncio.gather(
        _every(limits.TIDYING_SECONDS, partial(_delete_what_has_expired, services)),
        _every(DAY, services.database.look_for_damage),
        _every(DAY, partial(_warn_if_nearly_full, services)),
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


async def _warn_if_nearly_full(services: Services) -> None:
    if warning := capacity.warning(await services.database.run(lambda db: db.tables.count())):
        _log.warning("%s", warning)


async def _delete_what_has_expired(services: Services) -> None:
    in_use = list(services.tables.in_memory)

    def delete(database: Database) -> None:
        database.tables.note_visits(in_use)
        database.expire_unplayed_tables(limits.DAYS_FOR_AN_UNPLAYED_TABLE)
        database.expire_receipts(limits.DAYS_FOR_A_RECEIPT)

    await services.database.commit(None, delete)
