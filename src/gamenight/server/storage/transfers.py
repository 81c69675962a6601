"""Moving single tables, rooms and packs between databases: pruning and merging."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from gamenight.common.files import Output
from gamenight.server.storage import backups, database_file, inventory, picture_upkeep
from gamenight.server.storage.database_file import DATABASE_FILE, FILE_NAME
from gamenight.server.storage.inventory import KINDS, Kind, StoredItem, StoredReader


def parts_of(db: sqlite3.Connection, kind: Kind) -> list[tuple[str, str]]:
    """Each SQL table that holds a part of one, with the column that says whose the part is."""
    query = "SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE c.name = ?"
    parts = db.execute(f"{query} AND s.type = 'table'", (f"{kind}_id",)).fetchall()
    return [(f"{kind}s", "id"), *((name, f"{kind}_id") for (name,) in parts)]


def insert(db: sqlite3.Connection, table: str, rows: Iterable[Any]) -> None:
    """Insert the rows that are not there yet. One of an older schema may lack some columns."""
    columns = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
    for row in rows:
        names, marks = ",".join(columns[: len(row)]), ",".join("?" * len(row))
        db.execute(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", row)


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, kind: Kind, id: str) -> None:
    for table, column in parts_of(source, kind):
        rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (id,)).fetchall()
        insert(target, table, rows)
    picture_upkeep.copy_pictures_of(source, target, kind, id)


@contextmanager
def new_database(draft: Path, version: int) -> Iterator[sqlite3.Connection]:
    """Give an empty file that version of the schema, and fill it in one transaction."""
    with closing(database_file.connect(draft)) as db:
        database_file.migrate(db, up_to=version)
        with db:
            db.execute("BEGIN")
            yield db


def prune(
    folder: Path, reader: StoredReader, choose: Callable[[list[StoredItem]], list[StoredItem]]
) -> tuple[list[StoredItem], Path | None]:
    """Delete the chosen items, after saving them in a file that `merge` can bring back.

    Returns what was deleted, and that file.
    """
    with database_file.changing(folder) as db:
        chosen = choose(inventory.items_in(db, reader))
        if not chosen:
            return [], None

        def save(draft: Path) -> None:
            with new_database(draft, database_file.version_of(db)) as target:
                for item in chosen:
                    _copy(db, target, item.kind, item.id)

        path = folder / backups.dated_file_name("pruned")
        saved = Output(DATABASE_FILE, path, is_default=True).make(save)
        # One at a time, so that a running server's moves get in between.
        rooms = [item for item in chosen if item.kind == "room"]
        in_use = {room.id for room in rooms if not _delete_unless_used(db, room)}
        gone = [
            item
            for item in chosen
            if in_use.isdisjoint((item.id, item.room))
            and (item.kind == "room" or _delete_unless_used(db, item))
        ]
        return gone, saved


def _delete_unless_used(db: sqlite3.Connection, item: StoredItem) -> bool:
    """Delete an item, unless somebody has changed it since it was saved. Says whether it went."""
    is_damaged = item.state == inventory.DAMAGED  # so its time is not known
    query = f"DELETE FROM {item.kind}s WHERE id = ? AND (? OR updated <= ?)"
    return bool(db.execute(query, (item.id, is_damaged, item.last_used)).rowcount)


def merge(folder: Path, backup: Path) -> tuple[dict[Kind, int], int]:
    """Add the backup's tables, rooms and packs that are missing here.

    Returns how many of each, and how many lost pictures of the others it has brought back.
    """
    added = dict.fromkeys(KINDS, 0)
    with database_file.changing(folder) as db, tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch, FILE_NAME)
        backups.upgraded_copy(backup, copy)
        database_file.upgrade(folder, db)
        database_file.count_visits_from_now(db)
        with closing(database_file.connect(copy, "ro")) as source:
            for kind in KINDS:
                for id in set(inventory.ids_of(source, kind)) - set(inventory.ids_of(db, kind)):
                    with db:
                        db.execute("BEGIN IMMEDIATE")
                        _copy(source, db, kind, id)
                    added[kind] += 1
            pictures = picture_upkeep.copy_what_is_missing(source, db)
    return added, pictures
