"""The database. Each change is one transaction, and is on the disk when its method returns."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gamenight.engine.errors import GamenightError
from gamenight.engine.files import reporting, shown
from gamenight.engine.match import Step
from gamenight.server.pack_store import PackStore

FILE_NAME = "tables.sqlite3"

# The schema's version is the number of these that have run. Add to the end, and change none.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        seating TEXT NOT NULL,
        waiting TEXT NOT NULL,
        result TEXT NOT NULL,
        updated REAL NOT NULL
    );
    CREATE TABLE deals (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        record TEXT NOT NULL
    );
    CREATE TABLE moves (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        move TEXT NOT NULL,
        chance TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        key TEXT NOT NULL,
        is_host INTEGER NOT NULL,
        PRIMARY KEY (table_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_key ON members (key);
    """,
    """
    CREATE TABLE packs (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        is_playable INTEGER NOT NULL,
        is_shared INTEGER NOT NULL,
        updated REAL NOT NULL,
        draft TEXT NOT NULL,
        original TEXT NOT NULL
    );
    """,
]


class Row(NamedTuple):
    """A table as it is listed. `seating`, `waiting` and `result` are JSON."""

    id: str
    game: str
    seating: str
    waiting: str
    result: str
    updated: float


class Change(NamedTuple):
    table_id: str
    game: str
    seating: str
    waiting: list[int]
    result: object
    members: dict[str, bool] | None  # None if they are as they were
    first_step: int  # this one and all after it are replaced
    steps: Sequence[Step]
    deal: str | None = None  # for a new table: its record, with no moves


class Store:
    """For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / FILE_NAME
        with reporting(folder, "write"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = _lock(folder)
        try:
            self._db = _opened(self._path)
        except BaseException:
            self._lock.close()
            raise
        self.packs = PackStore(self._db)

    def close(self) -> None:
        self._db.close()
        self._lock.close()

    def write(self, change: Change) -> None:
        table = change.table_id
        state = (change.seating, json.dumps(change.waiting), json.dumps(change.result), time.time())
        with self._transaction() as db:
            if change.deal is None:
                columns = "seating = ?, waiting = ?, result = ?, updated = ?"
                db.execute(f"UPDATE tables SET {columns} WHERE id = ?", (*state, table))
            else:
                db.execute("INSERT INTO tables VALUES (?,?,?,?,?,?)", (table, change.game, *state))
                db.execute("INSERT INTO deals VALUES (?,?)", (table, change.deal))
            db.execute(
                "DELETE FROM moves WHERE table_id = ? AND number >= ?", (table, change.first_step)
            )
            db.executemany(
                "INSERT INTO moves VALUES (?,?,?,?,?)",
                (
                    (table, number, step.seat, step.move, json.dumps(step.outcomes))
                    for number, step in enumerate(change.steps, change.first_step)
                ),
            )
            if change.members is not None:
                db.execute("DELETE FROM members WHERE table_id = ?", (table,))
                members = ((table, *member) for member in change.members.items())
                db.executemany("INSERT INTO members VALUES (?,?,?)", members)

    def delete(self, table_id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def read(self, table_id: str) -> tuple[Row, str, list[tuple[int, str, str]]] | None:
        """The table, its deal and its moves."""
        found = self._db.execute(
            "SELECT tables.*, ifnull(record, '') FROM tables LEFT JOIN deals ON table_id = id "
            "WHERE id = ?",
            (table_id,),
        ).fetchone()
        if found is None:
            return None
        moves = "SELECT seat, move, chance FROM moves WHERE table_id = ? ORDER BY number"
        return Row(*found[:-1]), found[-1], self._db.execute(moves, (table_id,)).fetchall()

    def tables_of(self, key: str) -> list[tuple[Row, bool]]:
        """The latest first, each with whether the key hosts it."""
        found = self._db.execute(
            "SELECT tables.*, is_host FROM members JOIN tables ON table_id = id WHERE key = ? "
            "ORDER BY updated DESC",
            (key,),
        )
        return [(Row(*row), bool(is_host)) for *row, is_host in found]

    def hosts_of(self, table_id: str) -> list[str]:
        query = "SELECT key FROM members WHERE table_id = ? AND is_host"
        return [key for (key,) in self._db.execute(query, (table_id,))]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db


def _connect(path: Path, timeout: float) -> sqlite3.Connection:
    try:
        return sqlite3.connect(path, timeout=timeout, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise GamenightError(f"{shown(path)}: {error}. Name another folder with --data.") from None


def _lock(folder: Path) -> sqlite3.Connection:
    """The system frees this lock however the process ends."""
    lock = _connect(folder / "server.lock", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise GamenightError(f"{shown(folder)}: cannot lock it: {error}.") from None
        raise GamenightError(
            f"{shown(folder)}: another Gamenight server is already using this folder. Go to the "
            "address that it printed, stop it, or name another folder with --data."
        ) from None
    return lock


def _opened(path: Path) -> sqlite3.Connection:
    db = _connect(path, timeout=2)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version <= len(MIGRATIONS):
            db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
            db.execute("PRAGMA foreign_keys=ON")
            return db
        fault = "made by a newer version of Gamenight. Upgrade to open it"
    except sqlite3.Error as error:
        fault = f"cannot open it: {error}. Put a backup in its place"
    db.close()
    raise GamenightError(f"{shown(path)}: {fault}, or name another folder with --data.")
