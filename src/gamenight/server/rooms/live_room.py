"""A room in memory. It takes one change at a time, saves it, and then tells its pages."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

from gamenight.common.errors import GamenightError
from gamenight.server import limits
from gamenight.server.audience import audience_of
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import NoSuchRoom, RequestRefused
from gamenight.server.rooms import results, room_tables
from gamenight.server.rooms.room import Room
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.tables.live_table import LiveTable


class LiveRoom:
    """One room, with its open pages and those of its tables that are in memory."""

    def __init__(self, id: str, room: Room, database: DatabaseThread) -> None:
        self.id = id
        self.room = room
        self.audience = audience_of(id)
        self.audience.admit_only(set(room.member_keys()))
        self.is_deleted = False
        self._database = database
        self._lock = asyncio.Lock()
        # Each table with its outline when it was last in step with the room, or None if it is not.
        self._tables: WeakKeyDictionary[LiveTable, object] = WeakKeyDictionary()
        self._catching_up: set[asyncio.Task[None]] = set()

    # Changes

    @asynccontextmanager
    async def changing(self, change: ChangeId | None = None) -> AsyncIterator[Room]:
        """Yield a draft to change. When the block ends it is saved, and only then put in use.

        If the block or the save fails, the room stays as it was. Its tables are then brought into
        step, so never call this inside a table's own `changing`.
        """
        async with self._lock:
            if self.is_deleted:
                raise NoSuchRoom
            draft = self.room.copied()
            try:
                yield draft
            except (RequestRefused, GamenightError):
                # It may have been refused only because its own first attempt was applied.
                await self._database.require_new(change)
                raise
            await self._save(draft, change)
        for table in list(self._tables):
            await self.adopt(table)

    async def _save(self, draft: Room, change: ChangeId | None) -> None:
        content, keys = draft.model_dump_json(), draft.member_keys()
        try:
            await self._database.commit(
                change, lambda db: db.rooms.write(self.id, draft.code, content, keys)
            )
        except NoSuchRoom:
            self.mark_deleted()
            raise
        self.room = draft
        self._tables = WeakKeyDictionary(dict.fromkeys(self._tables))
        self.audience.admit_only(set(keys))
        self._tell()

    async def delete(self, key: str, change: ChangeId | None) -> None:
        """Delete the room for its host, with all its tables and messages."""

        def erase(db: Database) -> None:
            for game in self.room.games:
                db.tables.delete(game.table)
            db.rooms.delete(self.id)

        async with self._lock:
            self.room.require_host(key)
            await self._database.commit(change, erase)
            self.mark_deleted()

    def mark_deleted(self) -> None:
        """Close the pages of a room that is no longer in the database."""
        self.is_deleted = True
        self.audience.admit_only(())

    # Pages

    def news_for(self, key: str) -> dict[str, object] | None:
        """What a page is told after a change, and when its socket opens. `follow.js` reads it."""
        room, person = self.room, self.room.person_with(key)
        if person is None:
            return None
        game = room.in_progress
        is_recent = game and time.time() - game.started < limits.HOURS_BETWEEN_EVENINGS * 3600
        has_a_part = game and (person.id in game.seated or person.is_a_screen)
        return {
            "playing": game and {"table": game.table, "title": game.title},
            "is_expected": bool(is_recent and has_a_part),
            "is_a_screen": person.is_a_screen,
            "people": {each.id: each.name for each in room.people},
        }

    def _tell(self) -> None:
        self.audience.tell("room", self.news_for)

    # Tables

    async def adopt(self, table: LiveTable) -> None:
        """Keep one of the room's tables in step from now on. Every request for it calls this.

        So a server that was killed between saving the room and saving the table loses nothing.
        """
        if self._tables.setdefault(table, None) is None:
            table.on_change = self._notice
            await self._catch_up_with(table)

    def _notice(self, table: LiveTable) -> None:
        """Catch up with a table whose game has ended, or whose seats have changed hands."""
        if self._tables.get(table) not in (None, room_tables.outline(table)):
            self._tables[table] = None
            task = asyncio.create_task(self._catch_up_and_tell(table))
            self._catching_up.add(task)
            task.add_done_callback(self._catching_up.discard)

    async def _catch_up_and_tell(self, table: LiveTable) -> None:
        await self._catch_up_with(table)
        self._tell()  # the room's page shows which seats are free

    async def _catch_up_with(self, table: LiveTable) -> None:
        try:
            await self._bring_into_step(table)
            await self.note_results([table.id])
        except RequestRefused:  # a table opens even while nothing can be written
            self._tables[table] = None

    async def _bring_into_step(self, table: LiveTable) -> None:
        while not room_tables.is_in_step(self.room, table):
            async with table.changing() as draft:
                room_tables.pass_on_to(draft, self.room)
        self._tables[table] = room_tables.outline(table)

    async def note_results(self, table_ids: list[str]) -> None:
        """Copy into the room whatever these tables have stored that it does not know yet."""
        unsettled = set(table_ids) & set(results.unfinished(self.room))
        if not unsettled:
            return
        stored = await self._database.run(lambda db: [db.tables.read(each) for each in unsettled])
        rows = [each.row for each in stored if each]
        if results.with_news(self.room.games, rows) != self.room.games:
            async with self.changing() as draft:
                draft.games = results.with_news(draft.games, rows)
