"""The library's part of the database. Each change is one statement."""

import sqlite3
import time
from typing import NamedTuple


class Entry(NamedTuple):
    """A pack as it is listed. `owner` is a key."""

    id: str
    game: str
    owner: str
    name: str
    is_playable: bool
    is_shared: bool
    updated: float


_ENTRY = ", ".join(Entry._fields)


class PackStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, entry: Entry, draft: str, original: str) -> None:
        self._db.execute("INSERT INTO packs VALUES (?,?,?,?,?,?,?,?,?)", (*entry, draft, original))

    def write(self, pack_id: str, name: str, is_playable: bool, draft: str) -> None:
        self._db.execute(
            "UPDATE packs SET name = ?, is_playable = ?, draft = ?, updated = ? WHERE id = ?",
            (name, is_playable, draft, time.time(), pack_id),
        )

    def share(self, pack_id: str, is_shared: bool) -> None:
        self._db.execute("UPDATE packs SET is_shared = ? WHERE id = ?", (is_shared, pack_id))

    def delete(self, pack_id: str) -> None:
        self._db.execute("DELETE FROM packs WHERE id = ?", (pack_id,))

    def read(self, pack_id: str) -> tuple[Entry, str, str] | None:
        """With its draft as JSON, and the TOML that it started from."""
        query = f"SELECT {_ENTRY}, draft, original FROM packs WHERE id = ?"
        found = self._db.execute(query, (pack_id,)).fetchone()
        return found and (Entry(*found[:-2]), *found[-2:])

    def offered_to(self, key: str) -> list[Entry]:
        """Its own first, and then all that others share. In each, the latest first."""
        found = self._db.execute(
            f"SELECT {_ENTRY} FROM packs WHERE owner = :key OR is_shared AND is_playable "
            "ORDER BY owner = :key DESC, updated DESC",
            {"key": key},
        )
        return [Entry(*row) for row in found]

    def counts(self, key: str) -> tuple[int, int]:
        """Of all packs, and of the key's."""
        query = "SELECT count(*), total(owner = ?) FROM packs"
        every, own = self._db.execute(query, (key,)).fetchone()
        return every, int(own)
