"""The SQL that reads and writes game tables, with their deals, moves and members."""

import json
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from gamenight.common.errors import FromANewerRelease, GamenightError
from gamenight.engine.history import Step
from gamenight.engine.record import parse_record
from gamenight.plugins.games import check_rules_version, find_game
from gamenight.server.errors import NoSuchTable
from gamenight.server.storage import database_file

HOUR = 3600
DAY = 24 * HOUR


class TableRow(NamedTuple):
    """A table as it is listed. `seating`, `waiting` and `result` are JSON."""

    id: str
    game: str
    seating: str
    waiting: str
    result: str
    updated: float


_COLUMNS = ", ".join(TableRow._fields)
# SQLite looks into the seatings itself, since parsing thousands here would hold up the start.
_WAITS_FOR_A_BOT = (
    "result = 'null' AND EXISTS (SELECT 1 FROM json_each(waiting) "
    "WHERE json_extract(seating, '$.places[' || value || '].bot') IS NOT NULL)"
)


class StoredTable(NamedTuple):
    """All that is needed to play a table's game again."""

    row: TableRow
    deal: str  # its record, with no moves
    moves: list[tuple[int, str, str]]  # each a seat, a move, and its draws as JSON

    def is_from_a_newer_release(self) -> bool:
        """Whether it has a format or rules that this release does not know. That is no damage."""
        try:
            record = parse_record(self.deal, "")
            check_rules_version(find_game(record.game), record.rules)
        except (GamenightError, TypeError) as error:  # a damaged deal need not even be text
            return isinstance(error, FromANewerRelease)
        return False


class TableUpdate(NamedTuple):
    """What one change writes."""

    row: TableRow
    members: dict[str, bool] | None  # None if they are as they were
    first_step: int  # this one and all after it are replaced by `steps`
    steps: Sequence[Step]
    deal: str | None = None  # only for a new table
    reorders_lists: bool = True


class TableStore:
    """The tables' part of the database. Whoever changes it opens the transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    # Writing

    def write(self, update: TableUpdate) -> None:
        """Raises `NoSuchTable` if the operator has pruned the table meanwhile."""
        db, table_id = self._db, update.row.id
        if update.deal is None:
            self._update_row(update.row)
        else:
            self._insert_row(update.row, update.deal)
        db.execute(
            "DELETE FROM moves WHERE table_id = ? AND number >= ?", (table_id, update.first_step)
        )
        db.executemany(
            "INSERT INTO moves VALUES (?,?,?,?,?)",
            (
                (table_id, number, step.seat, step.move, json.dumps(step.outcomes))
                for number, step in enumerate(update.steps, update.first_step)
            ),
        )
        if update.members is not None:
            self.set_members(table_id, update.members)
        elif update.reorders_lists:
            self._reorder_lists(table_id)

    def set_members(self, table_id: str, members: dict[str, bool]) -> None:
        """Put the table on these keys' lists, and on no others."""
        self._db.execute("DELETE FROM members WHERE table_id = ?", (table_id,))
        self._db.executemany(
            "INSERT INTO members (table_id, key, is_host) VALUES (?,?,?)",
            ((table_id, key, is_host) for key, is_host in members.items()),
        )
        self._reorder_lists(table_id)

    def _reorder_lists(self, table_id: str) -> None:
        """Copy what a list is sorted by to the members, so that a page of it reads no other."""
        self._db.execute(
            "UPDATE members SET is_finished = result != 'null', updated = tables.updated "
            "FROM tables WHERE id = ?1 AND table_id = ?1",
            (table_id,),
        )

    def _insert_row(self, row: TableRow, deal: str) -> None:
        insert = f"INSERT INTO tables ({_COLUMNS}, visited) VALUES (?,?,?,?,?,?,?)"
        self._db.execute(insert, (*row, row.updated))
        self._db.execute("INSERT INTO deals VALUES (?,?)", (row.id, deal))

    def _update_row(self, row: TableRow) -> None:
        # A finished game keeps the time at which it ended.
        updated = self._db.execute(
            "UPDATE tables SET seating = :seating, waiting = :waiting, result = :result, "
            "visited = :updated, updated = iif(result = 'null', :updated, updated) WHERE id = :id",
            row._asdict(),
        )
        if not updated.rowcount:
            raise NoSuchTable

    def note_visits(self, table_ids: Iterable[str]) -> None:
        """Note that the tables were visited now. Within an hour of the last, nothing is written."""
        now = time.time()
        self._db.executemany(
            "UPDATE tables SET visited = ? WHERE id = ? AND visited < ?",
            ((now, table_id, now - HOUR) for table_id in table_ids),
        )

    def delete(self, table_id: str) -> None:
        self._db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def delete_damaged(self, table_id: str) -> None:
        """Take a table off everybody's list, and delete its row if that can be done."""
        self._db.execute("DELETE FROM members WHERE table_id = ?", (table_id,))
        self._db.execute("PRAGMA foreign_keys=OFF")
        with suppress(sqlite3.Error):
            self.delete(table_id)
        self._db.execute("PRAGMA foreign_keys=ON")

    def remove_guest(self, table_id: str, key: str) -> None:
        """Take a table off one guest's list, without reading it."""
        query = "DELETE FROM members WHERE table_id = ? AND key = ? AND NOT is_host"
        self._db.execute(query, (table_id, key))

    def delete_unplayed(self, visited_before: float) -> None:
        """Delete old tables with no move. One that ended in its set-up is finished, and stays."""
        self._db.execute(
            "DELETE FROM tables WHERE visited < ? AND result = 'null' "
            "AND NOT EXISTS (SELECT 1 FROM moves WHERE table_id = tables.id)",
            (visited_before,),
        )

    # Reading

    def read(self, table_id: str) -> StoredTable | None:
        found = self._db.execute(
            f"SELECT {_COLUMNS}, ifnull(record, '') FROM tables LEFT JOIN deals ON table_id = id "
            "WHERE id = ?",
            (table_id,),
        ).fetchone()
        if found is None:
            return None
        *row, deal = found
        query = "SELECT seat, move, chance FROM moves WHERE table_id = ? ORDER BY number"
        return StoredTable(TableRow(*row), deal, self._db.execute(query, (table_id,)).fetchall())

    def exists(self, table_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone())

    def missing(self, table_ids: list[str]) -> list[str]:
        """Those of the ids that have no table."""
        return [table_id for table_id in table_ids if not self.exists(table_id)]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def hosts_of(self, table_id: str) -> list[str]:
        query = "SELECT key FROM members WHERE table_id = ? AND is_host"
        return [key for (key,) in self._db.execute(query, (table_id,))]

    def counts_for(self, key: str) -> tuple[int, int]:
        """How many tables are on the key's list, and how many of those are in progress."""
        query = "SELECT count(*) FROM members WHERE key = ? AND is_finished = ?"
        going, ended = (self._db.execute(query, (key, each)).fetchone()[0] for each in (0, 1))
        return going + ended, going

    def tables_of(self, key: str, skip: int, count: int) -> list[tuple[TableRow, bool]]:
        """A part of the key's list, with whether it hosts each table.

        Games in progress come first, and then the latest comes first.
        """
        own = self._db.execute(
            "SELECT table_id, is_host FROM members WHERE key = ? "
            "ORDER BY is_finished, updated DESC LIMIT ? OFFSET ?",
            (key, count, skip),
        )
        return [(self._row(table_id), bool(is_host)) for table_id, is_host in own.fetchall()]

    def waiting_for_a_bot(self) -> list[str]:
        """The ids of the tables at which a bot is to move, with the latest first."""
        query = f"SELECT id FROM tables WHERE {_WAITS_FOR_A_BOT}"
        with suppress(sqlite3.DatabaseError):
            return [table_id for (table_id,) in self._db.execute(f"{query} ORDER BY updated DESC")]
        found = []  # one at a time, so that a damaged row stops no other
        for (table_id,) in self._db.execute("SELECT id FROM tables ORDER BY id").fetchall():
            with suppress(sqlite3.DatabaseError):
                if self._db.execute(f"{query} AND id = ?", (table_id,)).fetchone():
                    found.append(table_id)
        return found

    def _row(self, table_id: str) -> TableRow:
        """A table's row. One that cannot be read has only its id."""
        found = None
        try:
            query = f"SELECT {_COLUMNS} FROM tables WHERE id = ?"
            found = self._db.execute(query, (table_id,)).fetchone()
        except sqlite3.Error as error:
            if not database_file.is_damage(error):
                raise
        return TableRow(*found) if found else TableRow(table_id, "", "", "", "", 0)
