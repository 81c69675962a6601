"""Reading rows from a damaged SQLite file, one page of the file at a time.

A query ends at the first damaged page. So in a copy of the file, each page is declared to be a
table of its own, and read by itself. https://www.sqlite.org/fileformat2.html describes the pages.
"""

import re
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

from gamenight.engine.record import FORMAT
from gamenight.server.storage import database_file
from gamenight.server.storage.database_file import FILE_NAME

# The start of the file has the size of a page, the number of pages, and the free list's first page.
_FILE_HEADER = struct.Struct(">16xH10xII")
_FREE_LIST_OFFSET, _FREE_LIST_BYTES = 32, 8
# A page's first byte says what it holds. Moves are in an index, whose inner pages have rows too.
_TABLE_LEAF = 13
_INDEX_PAGES = (2, 10)
_TABLES_BY_COLUMNS = {5: "moves", 6: "tables", 7: "tables", 9: "packs"}
_DIGEST = re.compile("[0-9a-f]{64}")


def rows_page_by_page(folder: Path) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Yield every row that can be read, with the name of the SQL table that it seems to be from."""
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
    """The number of each page that holds rows, with the SQL that would declare it a table."""
    size, count, first_free = _FILE_HEADER.unpack(file.read(_FILE_HEADER.size))
    file.truncate(max(size * count, file.seek(0, 2)))  # this fills out a file that was cut short
    free = _free_pages(file, size, count, first_free)
    file.seek(_FREE_LIST_OFFSET)
    file.write(bytes(_FREE_LIST_BYTES))  # SQLite is to take no page from a list that may be damaged
    pages = {}
    for number in sorted(set(range(2, count + 1)) - free):
        file.seek((number - 1) * size)
        (kind,) = file.read(1)
        if kind == _TABLE_LEAF:
            pages[number] = f"CREATE TABLE p{number} (a, b, c, d, e, f, g, h, i)"
        elif kind in _INDEX_PAGES:
            pages[number] = (
                f"CREATE TABLE p{number} (a, b, c, d, e, PRIMARY KEY (a, b)) WITHOUT ROWID"
            )
    return pages


def _free_pages(file: BinaryIO, size: int, count: int, trunk: int) -> set[int]:
    """The pages on the free list. They still hold rows that were deleted, which must stay so."""
    free: set[int] = set()
    while 0 < trunk <= count and trunk not in free:
        file.seek((trunk - 1) * size)
        following, length, *leaves = struct.unpack(f">{size // 4}I", file.read(size))
        free.add(trunk)
        if length <= len(leaves):  # or else this page is damaged
            free.update(leaves[:length])
        trunk = following
    return free


def _table_of(row: tuple[Any, ...]) -> str:
    """Tell which SQL table a row is from, by its shape. The name is empty if none fits."""
    if len(row) == 2:
        return "deals" if FORMAT in str(row[1])[:40] else "pack_notes"
    if len(row) == 3 and isinstance(row[2], bytes):
        return "pictures" if _DIGEST.fullmatch(str(row[0])) else ""
    if len(row) in (3, 4) and _DIGEST.fullmatch(str(row[2])):
        return "table_pictures" if len(row) == 3 else "pack_pictures"
    return _TABLES_BY_COLUMNS.get(len(row), "")
