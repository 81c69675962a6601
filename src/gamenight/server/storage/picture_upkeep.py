"""What the operator's tools do with pictures: count, check, copy and mend them."""

import sqlite3
from contextlib import suppress

from gamenight.server.storage import database_file
from gamenight.server.storage.picture_store import PictureStore

_FIRST_VERSION = 4  # of the schema, to have pictures
_OWNERS = ("table", "pack")


def _has_pictures(db: sqlite3.Connection) -> bool:
    return database_file.version_of(db) >= _FIRST_VERSION


def count_and_size(db: sqlite3.Connection, kind: str, id: str) -> tuple[int, int]:
    """How many pictures a table or a pack keeps, and their bytes. Others may share them."""
    with suppress(sqlite3.DatabaseError):  # which `check` reports
        if kind in _OWNERS and _has_pictures(db):
            own = f"SELECT digest FROM {kind}_pictures WHERE {kind}_id = ?"
            query = f"SELECT count(*), total(size) FROM pictures WHERE digest IN ({own})"
            count, size = db.execute(query, (id,)).fetchone()
            return count, int(size)
    return 0, 0


def damaged_pictures(db: sqlite3.Connection) -> set[str]:
    """The digests of the stored pictures whose content has changed, or cannot be read."""
    digests = []
    with suppress(sqlite3.DatabaseError):  # which `is_whole` reports
        digests = db.execute("SELECT digest FROM pictures").fetchall() if _has_pictures(db) else []
    return {digest for (digest,) in digests if _content(db, digest) is None}


def how_many_of(db: sqlite3.Connection, digests: set[str], kind: str, id: str) -> int:
    """How many of those pictures a table or a pack has."""
    return len(digests & _digests_of(db, kind, id)) if digests else 0


def copy_pictures_of(
    source: sqlite3.Connection, target: sqlite3.Connection, kind: str, id: str
) -> None:
    """Copy the pictures of one table or pack."""
    for digest in _digests_of(source, kind, id):
        _copy_one(source, target, digest)


def copy_what_is_missing(source: sqlite3.Connection, target: sqlite3.Connection) -> int:
    """Copy each picture that the target's tables and packs have lost. Returns how many."""
    return sum(_copy_one(source, target, digest) for digest in _missing(target))


def keep_what_is_whole(db: sqlite3.Connection) -> int:
    """Delete the pictures that are damaged or unused. Returns how many are now missing.

    Their names stay, so that a backup or a second upload can bring them back.
    """
    damaged = [(digest,) for digest in damaged_pictures(db)]
    db.executemany("DELETE FROM pictures WHERE digest IS ?", damaged)
    db.execute("DELETE FROM pictures WHERE digest NOT IN (SELECT digest FROM used)")
    return len(_missing(db))


def _missing(db: sqlite3.Connection) -> list[str]:
    query = "SELECT digest FROM used EXCEPT SELECT digest FROM pictures"
    return [digest for (digest,) in db.execute(query)] if _has_pictures(db) else []


def _digests_of(db: sqlite3.Connection, kind: str, id: str) -> set[str]:
    query = f"SELECT digest FROM {kind}_pictures WHERE {kind}_id = ?"
    with suppress(sqlite3.DatabaseError):
        if kind in _OWNERS and _has_pictures(db):
            return {digest for (digest,) in db.execute(query, (id,))}
    return set()


def _content(db: sqlite3.Connection, digest: str) -> bytes | None:
    try:
        return PictureStore(db).content(digest)
    except sqlite3.Error as error:
        if not database_file.is_damage(error):
            raise
        return None


def _copy_one(source: sqlite3.Connection, target: sqlite3.Connection, digest: str) -> bool:
    if content := _content(source, digest):
        insert = "INSERT OR IGNORE INTO pictures VALUES (?,?,?)"
        target.execute(insert, (digest, len(content), content))
    return bool(content)
