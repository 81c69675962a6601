"""`Database`, the server's one connection. A change is on the disk when its transaction ends."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import AlreadyApplied
from gamenight.server.storage import database_file
from gamenight.server.storage.message_store import MessageStore
from gamenight.server.storage.pack_store import PackStore
from gamenight.server.storage.pass_store import PassStore
from gamenight.server.storage.picture_store import PictureStore
from gamenight.server.storage.room_store import RoomStore
from gamenight.server.storage.table_store import DAY, TableStore


class Database:
    """The open database, with a store for each kind of thing in it. Use it from one thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = database_file.open_for_writing(folder)
        self.tables = TableStore(self._db)
        self.rooms = RoomStore(self._db)
        self.messages = MessageStore(self._db)
        self.passes = PassStore(self._db)
        self.packs = PackStore(self._db)
        self.pictures = PictureStore(self._db)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, change: ChangeId | None = None) -> Iterator[None]:
        """Commit the block with the change's receipt. Raises `AlreadyApplied` if that is there."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            insert = "INSERT OR IGNORE INTO receipts VALUES (?,?)"
            if change and not self._db.execute(insert, (change.receipt, time.time())).rowcount:
                raise AlreadyApplied
            yield

    def has_receipt(self, change: ChangeId) -> bool:
        query = "SELECT 1 FROM receipts WHERE id = ?"
        return bool(self._db.execute(query, (change.receipt,)).fetchone())

    def expire_receipts(self, days: float) -> None:
        self._db.execute("DELETE FROM receipts WHERE made < ?", (time.time() - days * DAY,))

    def setting(self, name: str) -> str | None:
        found = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else None

    def save_setting(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?,?)", (name, value))

    def delete_table(self, table_id: str, change: ChangeId | None) -> None:
        """Delete a table in a transaction of its own, or as much of a damaged one as can go."""
        try:
            with self.transaction(change):
                self.tables.delete(table_id)
        except sqlite3.Error as error:
            if not database_file.is_damage(error):
                raise
            self.tables.delete_damaged(table_id)

    def expire_unplayed_tables(self, days: float) -> None:
        """Delete the tables with no move and no visit for so long."""
        self.tables.delete_unplayed(self.expiry_time(days))

    def expiry_time(self, days: float) -> float:
        """The time so many days ago, or 0 if visits have not yet been noted for that long."""
        long_ago = time.time() - days * DAY
        counted_since = self.setting(database_file.VISITS_COUNTED_SINCE)
        return long_ago if counted_since and float(counted_since) < long_ago else 0
