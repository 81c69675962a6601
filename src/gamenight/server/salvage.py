"""Moving single tables and packs between databases: pruning, merging and repairing."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from gamenight.engine.files import Output
from gamenight.server import backups, database, inventory
from gamenight.server.database import DATABASE_FILE, FILE_NAME
from gamenight.server.inventory import KINDS, Item, Kind
from gamenight.server.migrations import MIGRATIONS
from gamenight.server.seating import Seating

_MOST_ROWS_SKIPPED = 100_000


@contextmanager
def _for_changing(folder: Path) -> Iterator[sqlite3.Connection]:
    """A running server carries on. Only an upgrade of the file needs it stopped."""
    with ExitStack() as stack:
        with database.reading(folder, database.REPAIR) as db:
            if database.version_of(db) < len(MIGRATIONS):
                stack.enter_context(database.locked(folder))
        stack.enter_context(database.refusing(folder / FILE_NAME, database.REPAIR))
        yield stack.enter_context(closing(database.opened_for_writing(folder)))


def _parts_of(db: sqlite3.Connection, kind: Kind) -> list[tuple[str, str]]:
    """Each SQL table that holds a part of one, with the column that says whose the part is."""
    query = "SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE c.name = ?"
    parts = db.execute(f"{query} AND s.type = 'table'", (f"{kind}_id",)).fetchall()
    return [(f"{kind}s", "id"), *((name, f"{kind}_id") for (name,) in parts)]


def _insert(db: sqlite3.Connection, table: str, rows: list[Any]) -> None:
    if rows:
        db.executemany(
            f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows
        )


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, kind: Kind, id: str) -> None:
    for table, column in _parts_of(source, kind):
        rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (id,)).fetchall()
        _insert(target, table, rows)


@contextmanager
def _filling(draft: Path, version: int) -> Iterator[sqlite3.Connection]:
    with closing(database.connect(draft)) as db:
        database.migrate(db, up_to=version)
        with db:
            db.execute("BEGIN")
            yield db


def prune(
    folder: Path, choose: Callable[[list[Item]], list[Item]]
) -> tuple[list[Item], Path | None]:
    """What goes is first saved in a file of its own, which `merge` can bring back."""
    with _for_changing(folder) as db:
        chosen = choose(inventory.items_in(db))
        if not chosen:
            return [], None

        def save(draft: Path) -> None:
            with _filling(draft, len(MIGRATIONS)) as target:
                for item in chosen:
                    _copy(db, target, item.kind, item.id)

        saved = Output(DATABASE_FILE, folder / backups.dated("pruned"), is_default=True).make(save)
        # One at a time, so that a running server's moves get in between.
        return [item for item in chosen if _delete_unless_used(db, item)], saved


def _delete_unless_used(db: sqlite3.Connection, item: Item) -> bool:
    """Somebody may have come back to it since it was saved."""
    unused = "? = 'damaged' OR updated <= ?"
    query = f"DELETE FROM {item.kind}s WHERE id = ? AND ({unused})"
    return bool(db.execute(query, (item.id, item.state, item.last_used)).rowcount)


def merge(folder: Path, backup: Path) -> dict[Kind, int]:
    """Add the backup's tables and packs that are missing here. Gives how many of each."""
    added = dict.fromkeys(KINDS, 0)
    with _for_changing(folder) as db, tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch, FILE_NAME)
        backups.upgraded_copy(backup, copy)
        with closing(database.connect(copy, "ro")) as source:
            for kind in KINDS:
                for id in set(inventory.ids_of(source, kind)) - set(inventory.ids_of(db, kind)):
                    with db:
                        db.execute("BEGIN IMMEDIATE")
                        _copy(source, db, kind, id)
                    added[kind] += 1
    return added


class Repaired(NamedTuple):
    kept: dict[Kind, int]
    lost: list[tuple[Kind, str]]  # as far as their ids could be read
    original: Path | None


def repair(folder: Path) -> Repaired:
    """A new database of all that is whole takes the damaged one's place."""
    kept: dict[Kind, int] = {}
    lost: list[tuple[Kind, str]] = []

    def fill(draft: Path) -> None:
        with database.reading(folder, database.how_to_restore(folder)) as source:
            with _filling(draft, database.version_of(source)) as target:
                _copy_what_can_be_read(source, target)
            with closing(database.connect(draft)) as target:
                database.migrate(target)
                target.execute("PRAGMA synchronous=OFF")  # it is synced as it is put in place
                for kind in KINDS:
                    whole = _keep_what_opens(target, kind)
                    kept[kind] = len(whole)
                    lost.extend((kind, id) for id in sorted(_ids_known(source, kind) - whole))
                _list_the_members(target)
                target.execute("UPDATE tables SET visited = ?", (time.time(),))

    with database.locked(folder):
        original = backups.replace_the_database(folder, fill, "damaged")
    return Repaired(kept, lost, original)


def _copy_what_can_be_read(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    tables = {name for (name,) in target.execute("SELECT name FROM sqlite_schema")}
    for table in tables & {"tables", "deals", "packs"}:
        for row in _readable_rows(source, table):
            _insert(target, table, [row])
    for kind in KINDS:
        for id in inventory.ids_of(target, kind):
            for table, column in _parts_of(target, kind)[1:]:
                try:
                    rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (id,))
                    _insert(target, table, rows.fetchall())
                except sqlite3.DatabaseError:
                    if table == "moves":  # without them it would open, as another game
                        target.execute("DELETE FROM deals WHERE table_id = ?", (id,))
    with suppress(sqlite3.DatabaseError):
        _insert(target, "settings", source.execute("SELECT * FROM settings").fetchall())


def _readable_rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """A scan would end at the first damaged page, so each row is looked up by its number."""
    number, skipped = 1, 0
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    while skipped < _MOST_ROWS_SKIPPED:
        try:
            found = db.execute(query, (number,)).fetchone()
        except sqlite3.DatabaseError:
            number, skipped = number + 1, skipped + 1
            continue
        if found is None:
            return
        number, skipped = max(found[0], number) + 1, 0
        yield found[1:]


def _keep_what_opens(db: sqlite3.Connection, kind: Kind) -> set[str]:
    ids = inventory.ids_of(db, kind)
    whole = {id for id in ids if not inventory.why_it_does_not_open(db, kind, id)}
    db.executemany(f"DELETE FROM {kind}s WHERE id = ?", ((id,) for id in set(ids) - whole))
    for table, column in _parts_of(db, kind)[1:]:
        db.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {kind}s)")
    return whole


def _ids_known(db: sqlite3.Connection, kind: Kind) -> set[str]:
    ids: set[str] = set()
    for table, column in _parts_of(db, kind):
        with suppress(sqlite3.DatabaseError):
            for (id,) in db.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1"):
                ids.add(str(id))
    return ids


def _list_the_members(db: sqlite3.Connection) -> None:
    """They repeat what the seatings say, so none need be lost."""
    db.execute("DELETE FROM members")
    for id, seating in db.execute("SELECT id, seating FROM tables").fetchall():
        with suppress(ValueError):
            members = Seating.model_validate_json(seating).members()
            _insert(db, "members", [(id, *member) for member in members.items()])
