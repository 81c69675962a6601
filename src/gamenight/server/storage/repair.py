"""Saving all that is whole from a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gamenight.server.storage import backups, database_file, inventory, picture_upkeep
from gamenight.server.storage.inventory import KINDS, Kind, StoredReader
from gamenight.server.storage.message_store import IS_DAMAGED
from gamenight.server.storage.page_salvage import salvaging
from gamenight.server.storage.room_store import RoomStore
from gamenight.server.storage.table_store import TableStore
from gamenight.server.storage.transfers import insert, new_database, parts_of


class Repaired(NamedTuple):
    """What came of a repair."""

    kept: dict[Kind, int]
    lost: list[tuple[Kind, str]]  # as far as their ids could be read
    original: Path | None  # where the damaged file is now kept
    lost_pictures: int  # of the tables and packs that were kept


def repair(folder: Path, reader: StoredReader) -> Repaired:
    """Replace a damaged database with a new one, which has each table, room and pack that opens."""
    kept: dict[Kind, int] = {}
    lost: list[tuple[Kind, str]] = []
    lost_pictures = 0

    def fill(draft: Path) -> None:
        nonlocal lost_pictures
        with _even_without_its_schema(folder) as source:
            with new_database(draft, database_file.version_of(source)) as target:
                _copy_what_can_be_read(folder, reader, source, target)
            with closing(database_file.connect(draft)) as target:
                database_file.migrate(target)
                target.execute("PRAGMA synchronous=OFF")  # it is synced as it is put in place
                for kind in KINDS:
                    parts = parts_of(target, kind)
                    mentioned = _ids_mentioned(source, parts) | {*inventory.ids_of(target, kind)}
                    whole = _keep_what_opens(target, reader, kind)
                    kept[kind] = len(whole)
                    lost.extend((kind, id) for id in sorted(mentioned - whole))
                lost_pictures = picture_upkeep.keep_what_is_whole(target)
                for messages in ("room_messages", "table_messages"):
                    target.execute(f"DELETE FROM {messages} WHERE {IS_DAMAGED}")
                _rebuild_the_members(target, reader)
                database_file.count_visits_from_now(target)

    with database_file.locked(folder):
        original = backups.replace_the_database(folder, fill, "damaged")
    return Repaired(kept, lost, original, lost_pictures)


@contextmanager
def _even_without_its_schema(folder: Path) -> Iterator[sqlite3.Connection]:
    path, fix = folder / database_file.FILE_NAME, database_file.how_to_restore(folder)
    with suppress(database_file.DamagedSchema):
        database_file.check_it_is_ours(path, fix)
    with (
        database_file.explaining_errors(path, fix),
        closing(database_file.connect(path, "ro")) as db,
    ):
        yield db


def _copy_what_can_be_read(
    folder: Path, reader: StoredReader, source: sqlite3.Connection, target: sqlite3.Connection
) -> None:
    damaged = set()
    for table in database_file.sql_tables(database_file.version_of(target)):
        try:
            insert(target, table, source.execute(f"SELECT * FROM {table}"))
        except sqlite3.DatabaseError:
            damaged.add(table)
    if damaged:
        with suppress(sqlite3.DatabaseError), salvaging(folder) as pages:
            for table, row in pages.rows():
                if table in damaged:
                    with suppress(sqlite3.DatabaseError):  # it only looked like one of these
                        insert(target, table, [row])
            # Only the schema may have been damaged, and these three must be known to be whole.
            for table in damaged & {"moves", "pack_steps", "pack_notes"}:
                (count,) = target.execute(f"SELECT count(*) FROM {table}").fetchone()
                if pages.has_all_of(table, count):
                    damaged.remove(table)
    if damaged & {"pack_steps", "pack_notes"}:  # Undo would leap over the steps that are lost
        target.execute("DELETE FROM pack_steps")
    if "moves" in damaged:
        for id in inventory.ids_of(target, "table"):
            # With a move missing it might still open, but as a game that nobody played.
            if not _complete_its_moves(reader, source, target, id):
                target.execute("DELETE FROM deals WHERE table_id = ?", (id,))


def _complete_its_moves(
    reader: StoredReader, source: sqlite3.Connection, target: sqlite3.Connection, id: str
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
        summary = reader.summarise(seating)
        # The replay of such a game will find out if its last moves are lost.
        was_played_out = result != "null" and not summary.is_stopped
        return bool(has_no_gap and (was_played_out or count == summary.moves))
    return False


def _keep_what_opens(db: sqlite3.Connection, reader: StoredReader, kind: Kind) -> set[str]:
    """Delete the tables, rooms or packs that do not open. Returns the ids of the others."""
    ids = inventory.ids_of(db, kind)
    whole = {id for id in ids if not inventory.why_it_does_not_open(db, reader, kind, id)}
    db.executemany(f"DELETE FROM {kind}s WHERE id = ?", ((id,) for id in set(ids) - whole))
    for table, column in parts_of(db, kind)[1:]:
        db.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {kind}s)")
    return whole


def _ids_mentioned(db: sqlite3.Connection, parts: list[tuple[str, str]]) -> set[str]:
    """The id of every table, room or pack of which any part can still be read."""
    ids: set[str] = set()
    for table, column in parts:
        with suppress(sqlite3.DatabaseError):
            for (id,) in db.execute(f"SELECT DISTINCT {column} FROM {table} ORDER BY 1"):
                ids.add(str(id))
    return ids


def _rebuild_the_members(db: sqlite3.Connection, reader: StoredReader) -> None:
    """Fill the lists of members afresh. They only repeat what the seatings and the rooms say."""
    db.execute("DELETE FROM members")
    for id, seating in db.execute("SELECT id, seating FROM tables").fetchall():
        with suppress(ValueError):
            TableStore(db).set_members(id, reader.summarise(seating).members)
    db.execute("DELETE FROM room_members")
    for id, content in db.execute("SELECT id, content FROM rooms").fetchall():
        RoomStore(db).set_members(id, reader.summarise_room(content).keys)
