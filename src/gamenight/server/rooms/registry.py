"""`Rooms`: making and finding rooms, by their links and by their short codes."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from gamenight.server import limits
from gamenight.server.errors import (
    NoSuchRoom,
    NoSuchTable,
    NotFound,
    RequestRefused,
    TooMany,
    Unusable,
)
from gamenight.server.rate_limit import RateLimit
from gamenight.server.rooms import dealing, results, short_codes
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Room
from gamenight.server.rooms.wrong_codes import WrongCodes
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.tables.live_table import LiveTable

_LOOK_AGAIN_SECONDS = 0.1


class Rooms:
    """All the server's rooms. Each is loaded from the database when it is first asked for."""

    def __init__(self, database: DatabaseThread) -> None:
        self.creation_limit = RateLimit(
            "new rooms", limits.NEW_ROOMS_AT_ONCE, limits.NEW_ROOMS_A_SECOND
        )
        self._change_limit = RateLimit(
            "changes to this room", limits.ROOM_CHANGES_AT_ONCE, limits.ROOM_CHANGES_A_SECOND
        )
        self._wrong_codes = WrongCodes()
        self._code_lock = asyncio.Lock()  # or many guesses could pass the limit together
        # A room stays here while a page or a table uses it, so that there are never two of it.
        self.in_memory: WeakValueDictionary[str, LiveRoom] = WeakValueDictionary()
        self._recent: LRUCache[str, LiveRoom] = LRUCache(limits.ROOMS_IN_MEMORY)
        self._database = database
        self._started = time.monotonic()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, room_id: str, room: Room) -> LiveRoom:
        """Save a new room. If the id is in use, return the room that an earlier attempt made."""

        def add(db: Database) -> None:
            if db.rooms.exists(room_id):
                return
            if db.rooms.count() >= limits.ROOMS:
                raise TooMany(
                    f"This server is at its limit of {limits.ROOMS:,} rooms. Whoever runs it can "
                    "remove old ones with `gamenight data prune --rooms --older-than 180`."
                )
            db.rooms.add(room_id, room.code, room.model_dump_json(), room.member_keys())

        await self._database.commit(None, add)
        return await self.visit(room_id)

    async def unused_code(self) -> str:
        def draw(db: Database) -> str:
            while db.rooms.find_by_code(code := short_codes.new_code()):
                pass
            return code

        return await self._database.run(draw)

    async def visit(self, room_id: str) -> LiveRoom:
        """The room with this id. It is for the caller to check who is asking."""
        live = self.in_memory.get(room_id)
        if live is None or live.is_deleted:  # one that was pruned may have been brought back
            async with self._locks.setdefault(room_id, asyncio.Lock()):
                live = self.in_memory.get(room_id)
                if live is None or live.is_deleted:
                    live = self.in_memory[room_id] = await self._load(room_id)
        self._recent[room_id] = live
        return live

    async def _load(self, room_id: str) -> LiveRoom:
        stored = await self._database.run(lambda db: db.rooms.read(room_id))
        if stored is None:
            raise NoSuchRoom
        try:
            live = LiveRoom(room_id, Room.model_validate_json(stored.content), self._database)
        except ValueError:
            raise Unusable(
                "This room is damaged, and cannot be opened. Whoever runs the server can save all "
                "that is whole with `gamenight data check --repair`."
            ) from None
        with suppress(RequestRefused):  # a room opens even while nothing can be written
            await self._database.run(lambda db: db.rooms.note_visits([room_id]))
            # The server may have been killed as a game ended.
            await live.note_results(results.unfinished(live.room))
        return live

    async def find_by_code(self, code: str, key: str, client: str) -> LiveRoom:
        """The room with this short code. To an outsider, a locked room's code is a wrong one."""
        async with self._code_lock:
            self._wrong_codes.require_a_try(client)
            if room_id := await self._database.run(lambda db: db.rooms.find_by_code(code)):
                live = await self.visit(room_id)
                if live.room.person_with(key) or not live.room.is_locked:
                    return live
            self._wrong_codes.note(client)
        raise NotFound("No open room has that code. Check it, and ask whether the room is locked.")

    async def rooms_of(self, key: str) -> dict[str, Room]:
        """The rooms that a device is in, by id, with the latest first. None is kept in memory."""
        found = {}
        for stored in await self._database.run(lambda db: db.rooms.rooms_of(key)):
            with suppress(ValueError):  # a damaged room stops no other
                found[stored.id] = Room.model_validate_json(stored.content)
        return found

    async def name_of(self, key: str) -> str:
        """What a device's owner is called in their latest room, to save typing it again."""
        people = (room.person_with(key) for room in (await self.rooms_of(key)).values())
        return next((person.name for person in people if person and not person.is_a_screen), "")

    async def wait_for_pages(self, live: LiveRoom, asking: str) -> None:
        """Just after a restart everybody seems offline, so give their pages time to come back."""
        while time.monotonic() < self._started + limits.SECONDS_TO_RECONNECT:
            players = [person for person in live.room.people if person.role == "player"]
            if len(dealing.queue(live.room, live.audience, asking)) == len(players):
                return
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)

    def count_a_change(self, live: LiveRoom, sender: str) -> None:
        """Limit the rate of changes, since each one is sent to all the room's pages."""
        self._change_limit.spend(f"{live.id} {sender}")

    async def admit(self, table: LiveTable, key: str) -> None:
        """Check that a device may see a table. To an outsider, a room's table does not exist."""
        if room_id := table.position.seating.room:
            try:
                live = await self.visit(room_id)
            except NoSuchRoom:
                raise NoSuchTable from None
            if not live.room.person_with(key):
                raise NoSuchTable
            await live.adopt(table)
