"""What the server does by itself, in the background."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.server import limits, phones
from gamenight.server.limits import Refusal
from gamenight.server.network import ServerNetwork
from gamenight.server.storage import database_file
from gamenight.server.storage.table_store import DAY, Store, TableRow
from gamenight.server.tables.registry import Tables
from gamenight.server.tables.seating import Seating

_SECONDS_BETWEEN_LOOKS = 10
_log = logging.getLogger(__name__)


async def keep_up(house: Tables, network: ServerNetwork, folder: Path) -> None:
    await asyncio.gather(
        _every(limits.TIDYING_SECONDS, partial(_tidy, house)),
        _every(DAY, partial(_look_for_damage, house, folder)),
        _every(_SECONDS_BETWEEN_LOOKS, house.notice_pruned_tables),
        _every(_SECONDS_BETWEEN_LOOKS, partial(phones.follow_the_network, house, network)),
        house.let_idle_tables_go(),
        _wake_bots(house),
    )


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        with suppress(Refusal, GamenightError):  # such as a locked database, which is logged
            await job()
        await asyncio.sleep(seconds)


async def _tidy(house: Tables) -> None:
    in_use = list(house.in_memory)

    def tidy(store: Store) -> None:
        store.note_visits(in_use)
        store.expire_unplayed(limits.DAYS_FOR_AN_UNPLAYED_TABLE)
        store.forget_receipts(limits.DAYS_FOR_A_RECEIPT)

    await house.archive.commit(None, tidy)


async def _look_for_damage(house: Tables, folder: Path) -> None:
    """On a connection of its own, so that no move waits for it."""
    try:
        db = database_file.connect(folder / database_file.FILE_NAME, "ro")
    except sqlite3.Error as error:
        _log.warning("The database could not be checked: %s", error)
        return
    with closing(db), suppress(sqlite3.Error):
        checking = asyncio.ensure_future(asyncio.to_thread(database_file.is_whole, db))
        try:
            if not await asyncio.shield(checking):
                house.archive.report_damage()
        finally:
            db.interrupt()  # the server may be stopping
            await asyncio.gather(checking, return_exceptions=True)


async def _wake_bots(house: Tables) -> None:
    """Those that were to move when the server stopped."""
    with suppress(Refusal):
        rows = await house.archive.ask(Store.unfinished)
        for row in await asyncio.to_thread(lambda: list(filter(_waits_for_a_bot, rows))):
            with suppress(Refusal):
                (await house.opened(row.id)).wake_bots()


def _waits_for_a_bot(row: TableRow) -> bool:
    with suppress(ValueError, TypeError, LookupError):
        places = Seating.model_validate_json(row.seating).places
        return any(places[seat].bot for seat in json.loads(row.waiting))
    return False
