"""Reading rows from a damaged SQLite file, one page of the file at a time.

A query ends at the first damaged page. So in a copy of the file, each page is declared to be a
table of its own, and read by itself. https://www.sqlite.org/fileformat2.html describes the pages.

The file's own schema is never read, since it lies on pages that may be damaged too. A row is known
by the types of its values instead, so a new SQL table needs a line in `_SHAPES`.
"""

import re
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from gamenight.engine.record import FORMAT
from gamenight.server.storage import database_file
from gamenight.server.storage.database_file import FILE_NAME

Row = tuple[Any, ...]

# The start of the file has the size of a page, the number of pages, and the free list's first page.
_FILE_HEADER = struct.Struct(">16xH10xII")
_FREE_LIST_OFFSET, _FREE_LIST_BYTES = 32, 8
_SCHEMA_OFFSET = 100
_PAGE_HEADER = struct.Struct(">B4xHx")  # of one with no rows: its kind, and where rows would start
# A page's first byte says what it holds. Moves are in an index, whose inner pages have rows too.
_TABLE_INNER, _TABLE_LEAF = 5, 13
_INDEX_PAGES = (2, 10)

_LETTERS = {str: "t", int: "n", float: "n", bytes: "b", type(None): "-"}
_DIGEST = re.compile("[0-9a-f]{64}")
_EARLIEST_TIME = 10**9  # a smaller number is a row's, in an index


def _always(row: Row) -> bool:
    return True


def _is_a_deal(row: Row) -> bool:
    return FORMAT in row[1][:40]


def _has_a_digest(row: Row) -> bool:
    return any(isinstance(value, str) and _DIGEST.fullmatch(value) for value in row)


# For each SQL table: whether its rows are on index pages (as those of a table WITHOUT ROWID are),
# their types (text, number or blob), and what tells them from other rows of those types.
# The two kinds of message look alike. Each is put in both tables, and kept where its owner is.
_SHAPES: dict[str, tuple[bool, str, Callable[[Row], bool]]] = {
    "tables": (False, "tttttnn?", _always),
    "deals": (False, "tt", _is_a_deal),
    "moves": (True, "tnntt", _always),
    "packs": (False, "ttttnnntt", _always),
    "pack_notes": (False, "tt", lambda row: not _is_a_deal(row)),
    "pack_steps": (False, "tntb?", _always),
    "pictures": (False, "tnb", _has_a_digest),
    "pack_pictures": (False, "tttn", lambda row: _has_a_digest(row[2:])),
    "table_pictures": (False, "ttt", _has_a_digest),
    "rooms": (False, "tttn", lambda row: row[2].startswith("{")),
    "room_messages": (True, "tntn", _always),
    "table_messages": (True, "tntn", _always),
    "receipts": (True, "tn", lambda row: row[1] > _EARLIEST_TIME),
    "settings": (True, "tt", lambda row: " " in row[0]),  # no id and no key has a space
}


class Salvage:
    """The pages of a damaged file, each of which can be read by itself."""

    def __init__(self, db: sqlite3.Connection, kinds: dict[int, int]) -> None:
        self._db = db
        self._kinds = kinds  # of each page that has rows or leads to some, by its number

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Yield every row that can be read, with each SQL table that it may be from."""
        for number, kind in self._kinds.items():
            if kind != _TABLE_INNER:
                for row in self._rows_on(number):
                    yield from ((table, row) for table in _tables_of(row, kind))

    def has_all_of(self, table: str, count: int) -> bool:
        """Whether those are all of a table's rows: one page leads to so many, past no damage."""
        for number, kind in self._kinds.items():
            with suppress(sqlite3.DatabaseError):
                if self._db.execute(f"SELECT count(*) FROM p{number}").fetchone() == (count,):
                    first = next(self._rows_on(number), ())
                    if table in _tables_of(first, kind):
                        return True
        return False

    def _rows_on(self, number: int) -> Iterator[Row]:
        query = f"SELECT * FROM p{number}"
        with suppress(sqlite3.DatabaseError):
            if self._kinds[number] in _INDEX_PAGES:
                yield from map(_without_padding, self._db.execute(query))
                return
            # One at a time, so that a picture whose later pages are lost hides no other.
            for rowid in self._db.execute(f"SELECT rowid FROM p{number}"):
                with suppress(sqlite3.DatabaseError):
                    found = self._db.execute(f"{query} WHERE rowid = ?", rowid).fetchall()
                    yield from map(_without_padding, found)


def _without_padding(row: Row) -> Row:
    while row and row[-1] is None:
        row = row[:-1]
    return row


def _tables_of(row: Row, kind_of_page: int) -> list[str]:
    types = "".join(_LETTERS[type(value)] for value in row)
    return [
        table
        for table, (is_an_index, shape, fits) in _SHAPES.items()
        if is_an_index == (kind_of_page in _INDEX_PAGES)
        and re.fullmatch(shape, types)
        and fits(row)
    ]


@contextmanager
def salvaging(folder: Path) -> Iterator[Salvage]:
    """Open a copy of the folder's database, to read page by page."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        copy = Path(scratch, FILE_NAME)
        for ending in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(folder / (FILE_NAME + ending), f"{copy}{ending}")
        with closing(database_file.connect(copy)) as db, suppress(sqlite3.DatabaseError):
            # This takes in the latest moves, from the file beside it. So does closing it.
            db.executescript("PRAGMA writable_schema=ON; PRAGMA journal_mode=OFF;")
        with copy.open("r+b") as file:
            kinds = _strip_to_its_pages(file)
        with closing(database_file.connect(copy)) as db:
            db.execute("PRAGMA writable_schema=ON")
            query = "INSERT INTO sqlite_schema VALUES ('table', 'p' || ?1, 'p' || ?1, ?1, ?2)"
            with db:
                db.execute("BEGIN")
                db.executemany(query, ((page, _declared(page, kinds[page])) for page in kinds))
        with closing(database_file.connect(copy, "ro")) as db:
            yield Salvage(db, kinds)


def _declared(number: int, kind: int) -> str:
    if kind in _INDEX_PAGES:
        return f"CREATE TABLE p{number} (a, b, c, d, e, PRIMARY KEY (a, b)) WITHOUT ROWID"
    return f"CREATE TABLE p{number} (a, b, c, d, e, f, g, h, i)"


def _strip_to_its_pages(file: BinaryIO) -> dict[int, int]:
    """Empty the file's schema and its free list. Returns the kind of each page that is in use."""
    size, count, first_free = _FILE_HEADER.unpack(file.read(_FILE_HEADER.size))
    file.truncate(max(size * count, file.seek(0, 2)))  # this fills out a file that was cut short
    free = _free_pages(file, size, count, first_free)
    file.seek(_FREE_LIST_OFFSET)
    file.write(bytes(_FREE_LIST_BYTES))  # SQLite is to take no page from a list that may be damaged
    file.seek(_SCHEMA_OFFSET)
    file.write(_PAGE_HEADER.pack(_TABLE_LEAF, size))
    kinds = {}
    for number in sorted(set(range(2, count + 1)) - free):
        file.seek((number - 1) * size)
        (kind,) = file.read(1)
        if kind in (_TABLE_INNER, _TABLE_LEAF, *_INDEX_PAGES):
            kinds[number] = kind
    return kinds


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
