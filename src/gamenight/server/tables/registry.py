"""`Tables`: making, finding and deleting tables, and letting idle ones leave memory."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from gamenight.engine.match import Match
from gamenight.game import Game
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import DamagedDatabase, Forbidden, NoSuchTable, RequestRefused, TooMany
from gamenight.server.rate_limit import RateLimit
from gamenight.server.storage import capacity
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.picture_store import NO_PICTURES, Digests, PictureSet
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.live_table import LiveTable, PlayBotTurn, Watcher
from gamenight.server.tables.moves import answer_what_is_not_asked
from gamenight.server.tables.position import Position
from gamenight.server.tables.saving import load_position, save_position
from gamenight.server.tables.seating import Seating


class Tables:
    """All the server's tables. Each is loaded from the database when it is first asked for."""

    def __init__(self, database: DatabaseThread, play_bot_turn: PlayBotTurn) -> None:
        self.creation_limit = RateLimit(
            "new tables", limits.NEW_TABLES_AT_ONCE, limits.NEW_TABLES_A_SECOND
        )
        # A table stays here while anything uses it, so that there are never two of it.
        self.in_memory: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        # This keeps a table in memory for a while after a visit. The least recent comes first.
        self._last_visits: dict[LiveTable, float] = {}
        self._database = database
        self._play_bot_turn = play_bot_turn
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._creation_lock = asyncio.Lock()
        self._sockets_by_client: Counter[str] = Counter()

    async def create(
        self,
        match: Match[Game],
        seating: Seating,
        table_id: str,
        pictures: PictureSet = NO_PICTURES,
    ) -> LiveTable:
        """Save a new table. If the id is in use, return the table that an earlier attempt made."""
        position = Position(draft_of(match), seating)
        answer_what_is_not_asked(position)
        async with self._creation_lock, self._lock_of(table_id):
            if not await self.exists(table_id):
                if await self._database.run(lambda db: db.tables.count()) >= limits.TABLES:
                    raise TooMany(capacity.refusal())
                await save_position(self._database, table_id, None, position, None, pictures)
                return self._visited(await self._add(table_id, position))
        return await self.visit(table_id)

    async def exists(self, table_id: str) -> bool:
        return await self._database.run(lambda db: db.tables.exists(table_id))

    async def visit(self, table_id: str) -> LiveTable:
        """Find a table for a visitor. A visit keeps it in memory, and puts off its expiry."""
        if (table := self.in_memory.get(table_id)) and not table.is_deleted:
            return self._visited(table)
        with suppress(RequestRefused):  # a table opens even while nothing can be written
            await self._database.run(lambda db: db.tables.note_visits([table_id]))
        return self._visited(await self.load(table_id))

    async def load(self, table_id: str) -> LiveTable:
        """Find a table for the server's own use, which does not count as a visit."""
        async with self._lock_of(table_id):
            table = self.in_memory.get(table_id)
            if table is None or table.is_deleted:  # one that was pruned may have been brought back
                table = await self._add(table_id, await load_position(self._database, table_id))
            return table

    async def delete(self, table_id: str, key: str, change: ChangeId | None) -> None:
        """Delete a table for its host. It is not loaded first, so a damaged one can go too."""

        async def erase() -> None:
            hosts = await self._database.run(lambda db: db.tables.hosts_of(table_id))
            if not hosts:
                raise NoSuchTable
            if key not in hosts:
                raise Forbidden("Only a table's host can delete it.")
            await self._database.run(lambda db: db.delete_table(table_id, change))

        async with self._lock_of(table_id):
            await self._database.require_new(change)
            if table := self.in_memory.get(table_id):
                await table.delete(erase)
                del self.in_memory[table_id]
                self._last_visits.pop(table, None)
            else:
                await erase()

    def _lock_of(self, table_id: str) -> asyncio.Lock:
        """The lock for making, loading or deleting one table. A long game takes a while to load."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _add(self, table_id: str, position: Position) -> LiveTable:
        pictures: Digests = {}
        with suppress(DamagedDatabase):  # a game can be played without its pictures
            pictures = await self._database.run(lambda db: db.pictures.of_table(table_id))
        table = LiveTable(table_id, position, pictures, self._database, self._play_bot_turn)
        self.in_memory[table_id] = table
        return table

    def _visited(self, table: LiveTable) -> LiveTable:
        self._last_visits.pop(table, None)
        self._last_visits[table] = time.monotonic()
        if len(self._last_visits) > limits.TABLES_IN_MEMORY:
            del self._last_visits[next(iter(self._last_visits))]
        table.wake_bots()
        return table

    # Watchers

    @contextmanager
    def socket_from(self, client: str) -> Iterator[None]:
        """Count a socket for the length of the block, if the server has room for one."""
        sockets = self._sockets_by_client
        _require_room(sockets.total(), limits.SOCKETS, "on this server")
        _require_room(sockets[client], limits.SOCKETS_FROM_AN_ADDRESS, "from your address")
        sockets[client] += 1
        try:
            yield
        finally:
            self._sockets_by_client -= Counter([client])

    @contextmanager
    def watching(self, table: LiveTable, key: str, client: str) -> Iterator[Watcher]:
        """Add a watcher to the table for the length of the block, if there is room for one."""
        with self.socket_from(client):
            self._require_room_to_watch(table, key)
            watcher = Watcher(key)
            table.watchers.add(watcher)
            try:
                yield watcher
            finally:
                table.watchers.remove(watcher)

    def _require_room_to_watch(self, table: LiveTable, key: str) -> None:
        """Check a table's limits. Each seat has its own, so nobody can keep a player out."""

        def first_seat_of(key: str) -> int | None:
            return min(table.position.seating.seats_of(key), default=None)

        seat = first_seat_of(key)
        alike = sum(first_seat_of(watcher.key) == seat for watcher in table.watchers)
        if seat is None:
            _require_room(alike, limits.SOCKETS_FOR_SPECTATORS, "for spectators")
        else:
            _require_room(alike, limits.SOCKETS_FOR_A_SEAT, "for your seat")

    # Upkeep

    async def notice_pruned_tables(self) -> None:
        """Stop the tables that `gamenight data prune` has deleted behind the server's back."""
        in_memory = list(self.in_memory)
        for table_id in await self._database.run(lambda db: db.tables.missing(in_memory)):
            async with self._lock_of(table_id):
                if (table := self.in_memory.get(table_id)) and not await self.exists(table_id):
                    table.mark_deleted()

    async def unload_idle_tables(self) -> None:
        """Let go of the tables with no recent visit. One that is still in use stays in memory."""
        long_ago = time.monotonic() - limits.IDLE_SECONDS
        self._last_visits = {table: at for table, at in self._last_visits.items() if at > long_ago}

    async def wake_stored_bots(self) -> None:
        """Load each table at which a bot was to move when the server stopped, and let it play."""
        with suppress(RequestRefused):
            for table_id in await self._database.run(lambda db: db.tables.waiting_for_a_bot()):
                with suppress(RequestRefused):
                    (await self.load(table_id)).wake_bots()

    def stop_bots(self) -> None:
        for table in self.in_memory.values():
            table.stop_bots()


def _require_room(count: int, most: int, where: str) -> None:
    if count >= most:
        raise TooMany(f"There are already {most:,} pages open {where}. Close one.")
