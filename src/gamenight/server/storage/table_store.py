"""What the database holds. A change is on the disk when its transaction ends."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gamenight.engine.history import Step
from gamenight.server.change_ids import AlreadyApplied
from gamenight.server.storage import database_file
from gamenight.server.storage.pack_store import PackStore

DAY = 24 * 3600


class TableRow(NamedTuple):
    """A table as it is listed. `seating`, `waiting` and `result` are JSON."""

    id: str
    game: str
    seating: str
    waiting: str
    result: str
    updated: float


ROW = ", ".join(TableRow._fields)


class StoredTable(NamedTuple):
    row: TableRow
    deal: str  # its record, with no moves
    moves: list[tuple[int, str, str]]  # each a seat, a move, and its draws as JSON


class Update(NamedTuple):
    row: TableRow
    members: dict[str, bool] | None  # None if they are as they were
    first_step: int  # this one and all after it are replaced
    steps: Sequence[Step]
    deal: str | None = None  # for a new table


class TableIsGone(Exception):
    """The operator has pruned it."""


def read_table(db: sqlite3.Connection, table_id: str) -> StoredTable | None:
    query = f"SELECT {ROW}, ifnull(record, '') FROM tables LEFT JOIN deals ON table_id = id"
    found = db.execute(f"{query} WHERE id = ?", (table_id,)).fetchone()
    if found is None:
        return None
    moves = "SELECT seat, move, chance FROM moves WHERE table_id = ? ORDER BY number"
    return StoredTable(TableRow(*found[:-1]), found[-1], db.execute(moves, (table_id,)).fetchall())


class Store:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = database_file.opened_for_writing(folder)
        self.packs = PackStore(self._db)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, receipt: str | None = None) -> Iterator[None]:
        """The receipt is kept with the change, so it shows whether that was made."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            keep = "INSERT OR IGNORE INTO receipts VALUES (?,?)"
            if receipt and not self._db.execute(keep, (receipt, time.time())).rowcount:
                raise AlreadyApplied
            yield

    def has_receipt(self, receipt: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM receipts WHERE id = ?", (receipt,)).fetchone())

    def forget_receipts(self, days: float) -> None:
        self._db.execute("DELETE FROM receipts WHERE made < ?", (time.time() - days * DAY,))

    def setting(self, name: str) -> str | None:
        found = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else None

    def remember(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?,?)", (name, value))

    # Tables

    def write(self, update: Update) -> None:
        db, row = self._db, update.row._asdict()
        table = update.row.id
        if update.deal is not None:
            values = ", ".join(f":{column}" for column in (*TableRow._fields, "updated"))
            db.execute(f"INSERT INTO tables ({ROW}, visited) VALUES ({values})", row)
            db.execute("INSERT INTO deals VALUES (?,?)", (table, update.deal))
        elif not db.execute(
            "UPDATE tables SET seating = :seating, waiting = :waiting, result = :result, "
            "visited = :updated, updated = iif(result = 'null', :updated, updated) WHERE id = :id",
            row,
        ).rowcount:
            raise TableIsGone
        db.execute(
            "DELETE FROM moves WHERE table_id = ? AND number >= ?", (table, update.first_step)
        )
        db.executemany(
            "INSERT INTO moves VALUES (?,?,?,?,?)",
            (
                (table, number, step.seat, step.move, json.dumps(step.outcomes))
                for number, step in enumerate(update.steps, update.first_step)
            ),
        )
        if update.members is not None:
            db.execute("DELETE FROM members WHERE table_id = ?", (table,))
            members = ((table, *member) for member in update.members.items())
            db.executemany("INSERT INTO members VALUES (?,?,?)", members)

    def delete(self, table_id: str, receipt: str | None) -> None:
        """If its pages are damaged, as much of it goes as can, and it leaves everybody's list."""
        try:
            with self.transaction(receipt):
                self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        except sqlite3.Error as error:
            if not database_file.is_damage(error):
                raise
            self._db.execute("DELETE FROM members WHERE table_id = ?", (table_id,))
            self._db.execute("PRAGMA foreign_keys=OFF")
            with suppress(sqlite3.Error):
                self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            self._db.execute("PRAGMA foreign_keys=ON")

    def read(self, table_id: str) -> StoredTable | None:
        return read_table(self._db, table_id)

    def has(self, table_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone())

    def missing(self, table_ids: list[str]) -> list[str]:
        return [table_id for table_id in table_ids if not self.has(table_id)]

    def tables_of(self, key: str) -> list[tuple[TableRow, bool]]:
        """Each with whether the key hosts it. One that cannot be read has only its id."""
        own = self._db.execute("SELECT table_id, is_host FROM members WHERE key = ?", (key,))
        return [(self._row(table_id), bool(is_host)) for table_id, is_host in own.fetchall()]

    def _row(self, table_id: str) -> TableRow:
        found = None
        try:
            query = f"SELECT {ROW} FROM tables WHERE id = ?"
            found = self._db.execute(query, (table_id,)).fetchone()
        except sqlite3.Error as error:
            if not database_file.is_damage(error):
                raise
        return TableRow(*found) if found else TableRow(table_id, "", "", "", "", 0)

    def unfinished(self) -> list[TableRow]:
        """The latest first."""
        query = "SELECT id FROM tables ORDER BY id"  # from its index, so a bad row stops no other
        rows = (self._row(table_id) for (table_id,) in self._db.execute(query).fetchall())
        going = (row for row in rows if row.result == "null" and isinstance(row.updated, float))
        return sorted(going, key=lambda row: -row.updated)

    def hosts_of(self, table_id: str) -> list[str]:
        query = "SELECT key FROM members WHERE table_id = ? AND is_host"
        return [key for (key,) in self._db.execute(query, (table_id,))]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def note_visits(self, table_ids: Iterable[str]) -> None:
        """To within an hour, which saves a write for most."""
        now = time.time()
        self._db.executemany(
            "UPDATE tables SET visited = ? WHERE id = ? AND visited < ?",
            ((now, table_id, now - 3600) for table_id in table_ids),
        )

    def expire_unplayed(self, days: float) -> None:
        """A game that ended in its set-up has no move either, but it is finished."""
        long_ago = time.time() - days * DAY
        if float(self.setting(database_file.VISITS_COUNTED_SINCE) or "inf") < long_ago:
            self._db.execute(
                "DELETE FROM tables WHERE visited < ? AND result = 'null' "
                "AND NOT EXISTS (SELECT 1 FROM moves WHERE table_id = tables.id)",
                (long_ago,),
            )
