"""All the tables: making, finding and deleting them, and letting idle ones leave memory."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from weakref import WeakValueDictionary

from gamenight.engine.match import Match
from gamenight.game import Game
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.jobs.bot_pool import BotPool
from gamenight.server.jobs.coach import Coach
from gamenight.server.jobs.pack_jobs import PackJobs
from gamenight.server.library import Library
from gamenight.server.limits import RateLimit, Refusal
from gamenight.server.storage.table_store import Store
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.live_table import LiveTable, Watcher
from gamenight.server.tables.saving import Archive, Position, no_such_table
from gamenight.server.tables.seating import Seating


class Tables:
    def __init__(self, store: Store) -> None:
        self.archive = Archive(store)
        self.new_tables = RateLimit(
            "new tables", limits.NEW_TABLES_AT_ONCE, limits.NEW_TABLES_A_SECOND
        )
        self.coach = Coach()
        self.library = Library(self.archive)
        self.workbench = PackJobs()
        self._thinkers = BotPool(store.folder / "faults")
        # A table stays here while anything uses it, so that there are never two of it.
        self.in_memory: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: dict[LiveTable, float] = {}  # the least recent first
        self._doors: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._creating = asyncio.Lock()
        self._sockets: Counter[str] = Counter()

    def close(self) -> None:
        for table in self.in_memory.values():
            table.stop_bots()
        self.coach.stop()
        self.workbench.stop()
        for pool in [*self._thinkers.pools(), *self.coach.pools(), *self.workbench.pools]:
            pool.close()
        self.archive.close()

    async def create(self, match: Match[Game], seating: Seating, table_id: str) -> LiveTable:
        """If the id is in use, an earlier attempt has made the table."""
        position = Position(draft_of(match), seating)
        async with self._creating, self._door_of(table_id):
            if not await self.has(table_id):
                if await self.archive.ask(Store.count) >= limits.TABLES:
                    raise Refusal(
                        HTTPStatus.TOO_MANY_REQUESTS,
                        f"This server is at its limit of {limits.TABLES:,} tables. Whoever runs it "
                        "can make room with `gamenight data prune`.",
                    )
                await self.archive.save(table_id, None, position, None)
                return self._keep(LiveTable(table_id, position, self.archive, self._thinkers))
        return await self.find(table_id)

    async def has(self, table_id: str) -> bool:
        return await self.archive.ask(lambda store: store.has(table_id))

    async def find(self, table_id: str) -> LiveTable:
        """For somebody who visits it."""
        if (table := self.in_memory.get(table_id)) and not table.is_deleted:
            return self._keep(table)
        with suppress(Refusal):  # a table opens even while nothing can be written
            await self.archive.ask(lambda store: store.note_visits([table_id]))
        return self._keep(await self.opened(table_id))

    async def opened(self, table_id: str) -> LiveTable:
        async with self._door_of(table_id):
            table = self.in_memory.get(table_id)
            if table is None or table.is_deleted:  # one that was pruned may have been brought back
                position = await self.archive.load(table_id)
                table = LiveTable(table_id, position, self.archive, self._thinkers)
                self.in_memory[table_id] = table
            return table

    async def delete(self, table_id: str, key: str, change: ChangeId | None) -> None:
        """It need not be opened, so a damaged one can go too."""

        async def erase() -> None:
            hosts = await self.archive.ask(lambda store: store.hosts_of(table_id))
            if not hosts:
                raise no_such_table()
            if key not in hosts:
                raise Refusal(HTTPStatus.FORBIDDEN, "Only a table's host can delete it.")
            await self.archive.ask(lambda store: store.delete(table_id, change and change.receipt))

        async with self._door_of(table_id):
            await self.archive.require_new(change)
            if table := self.in_memory.get(table_id):
                await table.delete(erase)
                del self.in_memory[table_id]
                self._recent.pop(table, None)
            else:
                await erase()

    def _door_of(self, table_id: str) -> asyncio.Lock:
        """Held while the table comes or goes. Each has its own, since a long game loads slowly."""
        return self._doors.setdefault(table_id, asyncio.Lock())

    @contextmanager
    def watching(self, table: LiveTable, key: str, client: str) -> Iterator[Watcher]:
        # Each seat has room of its own, so that nobody can keep another player out.
        seating = table.position.seating
        own = seating.seats_of(key)[:1]
        alike = sum(seating.seats_of(watcher.key)[:1] == own for watcher in table.watchers)
        room = limits.SOCKETS_FOR_A_SEAT if own else limits.SOCKETS_FOR_SPECTATORS
        for count, most, where in (
            (self._sockets.total(), limits.SOCKETS, "on this server"),
            (self._sockets[client], limits.SOCKETS_FROM_AN_ADDRESS, "from your address"),
            (alike, room, "for your seat" if own else "for spectators"),
        ):
            if count >= most:
                reason = f"There are already {most:,} pages open {where}. Close one."
                raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, reason)
        watcher = Watcher(key)
        self._sockets[client] += 1
        table.watchers.add(watcher)
        try:
            yield watcher
        finally:
            table.watchers.remove(watcher)
            self._sockets -= Counter([client])

    async def notice_pruned_tables(self) -> None:
        """The operator's tools change the database without a word to the server."""
        in_memory = list(self.in_memory)
        for table_id in await self.archive.ask(lambda store: store.missing(in_memory)):
            async with self._door_of(table_id):
                if (table := self.in_memory.get(table_id)) and not await self.has(table_id):
                    table.go()

    async def let_idle_tables_go(self) -> None:
        while True:
            await asyncio.sleep(limits.IDLE_SECONDS / 10)
            long_ago = time.monotonic() - limits.IDLE_SECONDS
            self._recent = {table: used for table, used in self._recent.items() if used > long_ago}

    def _keep(self, table: LiveTable) -> LiveTable:
        self.in_memory[table.id] = table
        self._recent.pop(table, None)
        self._recent[table] = time.monotonic()
        if len(self._recent) > limits.TABLES_IN_MEMORY:
            del self._recent[next(iter(self._recent))]
        table.wake_bots()
        return table
