"""Saving all that is whole from a damaged database."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from gamenight.server.storage import backups, database_file, inventory, picture_upkeep
from gamenight.server.storage.inventory import KINDS, Kind, StoredTableReader
from gamenight.server.storage.page_salvage import rows_page_by_page
from gamenight.server.storage.table_store import TableStore
from gamenight.server.storage.transfers import insert, new_database, parts_of


class Repaired(NamedTuple):
    """What came of a repair."""

    kept: dict[Kind, int]
    lost: list[tuple[Kind, str]]  # as far as their ids could be read
    original: Path | None  # where the damaged file is now kept
    lost_pictures: int  # of the tables and packs that were kept


def repair(folder: Path, reader: StoredTableReader) -> Repaired:
    """Replace a damaged database with a new one, which has each table and pack that opens."""
    kept: dict[Kind, int] = {}
    lost: list[tuple[Kind, str]] = []
    lost_pictures = 0

    def fill(draft: Path) -> None:
        nonlocal lost_pictures
        with database_file.reading(folder, database_file.how_to_restore(folder)) as source:
            with new_database(draft, database_file.version_of(source)) as target:
                _copy_what_can_be_read(folder, reader, source, target)
            with closing(database_file.connect(draft)) as target:
                database_file.migrate(target)
                target.execute("PRAGMA synchronous=OFF")  # it is synced as it is put in place
                for kind in KINDS:
                    whole = _keep_what_opens(target, reader, kind)
                    kept[kind] = len(whole)
                    lost.extend((kind, id) for id in sorted(_ids_mentioned(source, kind) - whole))
                lost_pictures = picture_upkeep.keep_what_is_whole(target)
                _rebuild_the_members(target, reader)
                database_file.count_visits_from_now(target)

    with database_file.locked(folder):
        original = backups.replace_the_database(folder, fill, "damaged")
    return Repaired(kept, lost, original, lost_pictures)


def _copy_what_can_be_read(
    folder: Path, reader: StoredTableReader, source: sqlite3.Connection, target: sqlite3.Connection
) -> None:
    damaged = set()
    query = "SELECT name FROM sqlite_schema WHERE type = 'table'"
    for (table,) in target.execute(query).fetchall():
        try:
            insert(target, table, source.execute(f"SELECT * FROM {table}"))
        except sqlite3.DatabaseError:
            damaged.add(table)
    if damaged:
        with suppress(sqlite3.DatabaseError):
            for table, row in rows_page_by_page(folder):
                if table in damaged:
                    with suppress(sqlite3.DatabaseError):  # it only looked like one of these
                        insert(target, table, [row])
    if damaged & {"pack_steps", "pack_notes"}:  # Undo would leap over the steps that are lost
        target.execute("DELETE FROM pack_steps")
    if "pictures" in damaged:  # one bad picture hides the others on its page
        picture_upkeep.copy_what_is_missing(source, target)
    if "moves" in damaged:
        for id in inventory.ids_of(target, "table"):
            # With a move missing it might still open, but as a game that nobody played.
            if not _complete_its_moves(reader, source, target, id):
                target.execute("DELETE FROM deals WHERE table_id = ?", (id,))


def _complete_its_moves(
    reader: StoredTableReader, source: sqlite3.Connection, target: sqlite3.Connection, id: str
) -> bool:
    """Try to copy one table's moves by themselves. Returns whether the target has them all."""
    with suppress(sqlite3.DatabaseError):
        moves = source.execute("SELECT * FROM moves WHERE table_id = ?", (id,)).fetchall()
        target.execute("DELETE FROM moves WHERE table_id = ?", (id,))
        insert(target, "moves", moves)
        return True
    seating, result = target.execute(
        "SELECT seating, result FROM tables WHERE id = ?", (id,)
    ).fetchone()
    query = "SELECT count(*), ifnull(max(number), 0) FROM moves WHERE table_id = ?"
    count, last = target.execute(query, (id,)).fetchone()
    with suppress(ValueError):
        has_no_gap = count == last
        is_finished = result != "null"  # so the replay will find out if its last moves are lost
        made = reader.summarise(seating).moves
        return bool(has_no_gap and (is_finished or count == made))
    return False


def _keep_what_opens(db: sqlite3.Connection, reader: StoredTableReader, kind: Kind) -> set[str]:
    """Delete the tables or packs that do not open. Returns the ids of the others."""
    ids = inventory.ids_of(db, kind)
    whole = {id for id in ids if not inventory.why_it_does_not_open(db, reader, kind, id)}
    db.executemany(f"DELETE FROM {kind}s WHERE id = ?", ((id,) for id in set(ids) - whole))
    for table, column in parts_of(db, kind)[1:]:
        db.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {kind}s)")
    return whole


def _ids_mentioned(db: sqlite3.Connection, kind: Kind) -> set[str]:
    """The id of every table or pack of which any part can still be read."""
    ids: set[str] = set()
    for table, column in parts_of(db, kind):
        with suppress(sqlite3.DatabaseError):
            for (id,) in db.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1"):
                ids.add(str(id))
    return ids


def _rebuild_the_members(db: sqlite3.Connection, reader: StoredTableReader) -> None:
    """Fill `members` afresh. It only repeats what the seatings say, so none need be lost."""
    db.execute("DELETE FROM members")
    for id, seating in db.execute("SELECT id, seating FROM tables").fetchall():
        with suppress(ValueError):
            TableStore(db).set_members(id, reader.summarise(seating).members)
