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
from gamenight.server.rooms.room import Room
from gamenight.server.services import Services
from gamenight.server.storage import capacity
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import ORIGIN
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
        _every(POLL_SECONDS, partial(_notice_pruned_rooms, services)),
        _every(POLL_SECONDS, partial(phones.follow_the_network, services, network)),
        _every(POLL_SECONDS, partial(_note_the_origin, services, network)),
        _every(limits.TIDYING_SECONDS, partial(_delete_unused_rooms, services)),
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


async def _delete_unused_rooms(services: Services) -> None:
    """Delete the old rooms that nobody joined and that had no game. Any other room lasts."""
    in_memory = dict(services.rooms.in_memory)
    open_now = [
        room_id
        for room_id, live in in_memory.items()
        if live.audience.status(live.room.member_keys()) != "offline"
    ]

    def delete(database: Database) -> None:
        database.rooms.note_visits(open_now)
        long_ago = database.expiry_time(limits.DAYS_FOR_AN_UNUSED_ROOM)
        for stored in database.rooms.unvisited_since(long_ago):
            with suppress(ValueError):  # a damaged one is for the operator to judge
                room = Room.model_validate_json(stored.content)
                if len(room.people) == 1 and not room.games and stored.id not in in_memory:
                    database.rooms.delete(stored.id)

    await services.database.commit(None, delete)


async def _notice_pruned_rooms(services: Services) -> None:
    """Close the rooms that `gamenight data prune` has deleted behind the server's back."""
    in_memory = dict(services.rooms.in_memory)
    for room_id in await services.database.run(lambda db: db.rooms.missing(in_memory)):
        in_memory[room_id].mark_deleted()


async def _note_the_origin(services: Services, network: ServerNetwork) -> None:
    """Store the server's address, for the links that `gamenight data let-in` prints."""
    origin = network.shared or network.own
    if await services.database.run(lambda db: db.setting(ORIGIN)) != origin:
        await services.database.commit(None, lambda db: db.save_setting(ORIGIN, origin))
