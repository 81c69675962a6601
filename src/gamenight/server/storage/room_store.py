"""The SQL that reads and writes rooms, with the keys of their people's devices."""

import sqlite3
import time
from collections.abc import Iterable
from typing import NamedTuple

from gamenight.server.errors import NoSuchRoom
from gamenight.server.storage import database_file
from gamenight.server.storage.pack_store import LATEST_TIME
from gamenight.server.storage.table_store import HOUR


class StoredRoom(NamedTuple):
    """A room's row. If it cannot be read it has only its id, so its JSON does not parse."""

    id: str
    code: str
    content: str  # JSON
    updated: float  # when it was last changed or visited


class RoomStore:
    """The rooms' part of the database. Whoever changes it opens the transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    # Writing

    def add(self, room_id: str, code: str, content: str, keys: Iterable[str]) -> None:
        """Store a new room. `find_by_code` tells whether its code is free."""
        row = (room_id, code, content, time.time())
        self._db.execute("INSERT INTO rooms VALUES (?,?,?,?)", row)
        self.set_members(room_id, keys)

    def write(self, room_id: str, code: str, content: str, keys: Iterable[str]) -> None:
        """Store a change. Raises `NoSuchRoom` if the operator has pruned the room meanwhile."""
        update = "UPDATE rooms SET code = ?, content = ?, updated = ? WHERE id = ?"
        if not self._db.execute(update, (code, content, time.time(), room_id)).rowcount:
            raise NoSuchRoom
        self.set_members(room_id, keys)

    def set_members(self, room_id: str, keys: Iterable[str]) -> None:
        query = "SELECT key FROM room_members WHERE room_id = ?"
        old, new = {key for (key,) in self._db.execute(query, (room_id,))}, set(keys)
        self._db.executemany(
            "DELETE FROM room_members WHERE room_id = ? AND key = ?",
            ((room_id, key) for key in old - new),
        )
        self._db.executemany(
            "INSERT INTO room_members VALUES (?,?)", ((room_id, key) for key in new - old)
        )

    def note_visits(self, room_ids: Iterable[str]) -> None:
        """Note that the rooms were visited now. Within an hour of the last, nothing is written."""
        now = time.time()
        self._db.executemany(
            "UPDATE rooms SET updated = ? WHERE id = ? AND updated < ?",
            ((now, room_id, now - HOUR) for room_id in room_ids),
        )

    def delete(self, room_id: str) -> None:
        """Delete a room with its messages. Its tables stay."""
        self._db.execute("DELETE FROM rooms WHERE id = ?", (room_id,))

    # Reading

    def read(self, room_id: str) -> StoredRoom | None:
        query = "SELECT code, CAST(content AS TEXT), updated FROM rooms WHERE id = ?"
        found = self._db.execute(query, (room_id,)).fetchone()
        if found is None:
            return None
        code, content, updated = found
        is_a_time = isinstance(updated, float) and 0 <= updated < LATEST_TIME
        return StoredRoom(room_id, str(code), content or "", updated if is_a_time else 0)

    def exists(self, room_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rooms WHERE id = ?", (room_id,)).fetchone())

    def missing(self, room_ids: Iterable[str]) -> list[str]:
        """Those of the ids that have no room."""
        return [room_id for room_id in room_ids if not self.exists(room_id)]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def find_by_code(self, code: str) -> str | None:
        """The id of the room with this short code."""
        # A room that is merged from a backup does not take its code back from a newer one.
        query = "SELECT id FROM rooms WHERE code = ? ORDER BY rowid"
        found = self._db.execute(query, (code,)).fetchone()
        return str(found[0]) if found else None

    def rooms_of(self, key: str) -> list[StoredRoom]:
        """The rooms that a device is in, with the latest first. A damaged one stops no other."""
        own = self._db.execute("SELECT room_id FROM room_members WHERE key = ?", (key,))
        rooms = [self._even_if_damaged(room_id) for (room_id,) in own.fetchall()]
        return sorted(rooms, key=lambda room: -room.updated)

    def unvisited_since(self, when: float) -> list[StoredRoom]:
        old = self._db.execute("SELECT id FROM rooms WHERE updated < ?", (when,)).fetchall()
        return [self._even_if_damaged(room_id) for (room_id,) in old]

    def _even_if_damaged(self, room_id: str) -> StoredRoom:
        found = None
        try:
            found = self.read(room_id)
        except sqlite3.Error as error:
            if not database_file.is_damage(error):
                raise
        return found or StoredRoom(room_id, "", "", 0)
