"""Saving all that is whole from a damaged database."""

import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from gamenight.engine.record import FORMAT
from gamenight.server.storage import backups, database_file, inventory
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.inventory import KINDS, Kind
from gamenight.server.storage.transfers import filling, insert, parts_of
from gamenight.server.tables.seating import Seating

# A page's first byte says what it holds. Moves are in an index, whose inner pages have rows too.
_ROWS, _INDEX_ROWS = (13,), (2, 10)


class Repaired(NamedTuple):
    kept: dict[Kind, int]
    lost: list[tuple[Kind, str]]  # as far as their ids could be read
    original: Path | None


def repair(folder: Path) -> Repaired:
    """A new database of all that is whole takes the damaged one's place."""
    kept: dict[Kind, int] = {}
    lost: list[tuple[Kind, str]] = []

    def fill(draft: Path) -> None:
        with database_file.reading(folder, database_file.how_to_restore(folder)) as source:
            with filling(draft, database_file.version_of(source)) as target:
                _copy_what_can_be_read(folder, source, target)
            with closing(database_file.connect(draft)) as target:
                database_file.migrate(target)
                target.execute("PRAGMA synchronous=OFF")  # it is synced as it is put in place
                for kind in KINDS:
                    whole = _keep_what_opens(target, kind)
                    kept[kind] = len(whole)
                    lost.extend((kind, id) for id in sorted(_ids_known(source, kind) - whole))
                _list_the_members(target)
                database_file.count_visits_from_now(target)

    with database_file.locked(folder):
        original = backups.replace_the_database(folder, fill, "damaged")
    return Repaired(kept, lost, original)


def _copy_what_can_be_read(
    folder: Path, source: sqlite3.Connection, target: sqlite3.Connection
) -> None:
    damaged = set()
    for (table,) in target.execute(
        "SELECT name FROM sqlite_schema WHERE type = 'table'"
    ).fetchall():
        try:
            insert(target, table, source.execute(f"SELECT * FROM {table}"))
        except sqlite3.DatabaseError:
            damaged.add(table)
    if damaged:
        with suppress(sqlite3.DatabaseError):
            for table, row in _rows_page_by_page(folder):
                if table in damaged:
                    with suppress(sqlite3.DatabaseError):  # it only looked like one of these
                        insert(target, table, [row])
    if damaged & {"pack_steps", "pack_notes"}:  # Undo would leap over the steps that are lost
        target.execute("DELETE FROM pack_steps")
    if "moves" in damaged:
        for id in inventory.ids_of(target, "table"):
            if not _complete_its_moves(source, target, id):  # it might open, as another game
                target.execute("DELETE FROM deals WHERE table_id = ?", (id,))


def _rows_page_by_page(folder: Path) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """A query ends at the first damaged page. So in a copy, each page becomes a table."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch, FILE_NAME)
        for ending in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(folder / (FILE_NAME + ending), f"{copy}{ending}")
        with closing(database_file.connect(copy)) as db:
            db.executescript("PRAGMA writable_schema=ON; PRAGMA journal_mode=OFF;")
        with copy.open("r+b") as file:
            pages = _pages_with_rows(file)
        with closing(database_file.connect(copy)) as db:
            db.execute("PRAGMA writable_schema=ON")
            query = "INSERT INTO sqlite_schema VALUES ('table', 'p' || ?1, 'p' || ?1, ?1, ?2)"
            with db:
                db.execute("BEGIN")
                db.executemany(query, pages.items())
        with closing(database_file.connect(copy, "ro")) as db:
            for number in pages:
                with suppress(sqlite3.DatabaseError):
                    for row in db.execute(f"SELECT * FROM p{number}"):
                        values = tuple(value for value in row if value is not None)
                        yield _table_of(values), values


def _pages_with_rows(file: BinaryIO) -> dict[int, str]:
    """Each with the SQL that would read it. A file that was cut short is filled out."""
    size, count, trunk = struct.unpack(">16xH10xII", file.read(36))
    file.truncate(max(size * count, file.seek(0, 2)))
    free = set()  # these still hold what was deleted
    while 0 < trunk <= count and trunk not in free:
        file.seek((trunk - 1) * size)
        following, length, *listed = struct.unpack(f">{size // 4}I", file.read(size))
        free |= {trunk, *(listed[:length] if length <= len(listed) else ())}
        trunk = following
    file.seek(32)
    file.write(bytes(8))  # SQLite is to take no page from that list, which may be damaged too
    pages = {}
    for number in sorted(set(range(2, count + 1)) - free):
        file.seek((number - 1) * size)
        (kind,) = file.read(1)
        if kind in _ROWS:
            pages[number] = f"CREATE TABLE p{number} (a, b, c, d, e, f, g, h, i)"
        elif kind in _INDEX_ROWS:
            pages[number] = (
                f"CREATE TABLE p{number} (a, b, c, d, e, PRIMARY KEY (a, b)) WITHOUT ROWID"
            )
    return pages


def _table_of(row: tuple[Any, ...]) -> str:
    if len(row) == 2:
        return "deals" if FORMAT in str(row[1])[:40] else "pack_notes"
    return {5: "moves", 6: "tables", 7: "tables", 9: "packs"}.get(len(row), "")


def _complete_its_moves(source: sqlite3.Connection, target: sqlite3.Connection, id: str) -> bool:
    """Whether the target now has them all."""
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
        places = Seating.model_validate_json(seating).places
        # With no undo, a table of schema 2 has had as many decisions as moves.
        made = sum(place.moves for place in places) or sum(place.decision for place in places)
        return bool(count == last and (result != "null" or count == made))
    return False


def _keep_what_opens(db: sqlite3.Connection, kind: Kind) -> set[str]:
    ids = inventory.ids_of(db, kind)
    whole = {id for id in ids if not inventory.why_it_does_not_open(db, kind, id)}
    db.executemany(f"DELETE FROM {kind}s WHERE id = ?", ((id,) for id in set(ids) - whole))
    for table, column in parts_of(db, kind)[1:]:
        db.execute(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {kind}s)")
    return whole


def _ids_known(db: sqlite3.Connection, kind: Kind) -> set[str]:
    ids: set[str] = set()
    for table, column in parts_of(db, kind):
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
            insert(db, "members", [(id, *member) for member in members.items()])
