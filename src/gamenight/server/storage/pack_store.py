"""The SQL that reads and writes the library's packs, with their undo history."""

import sqlite3
import time
from contextlib import suppress
from typing import Any, NamedTuple

from gamenight.editor.history import EditHistory, EditResult, UndoStep
from gamenight.server import limits

LATEST_TIME = 10**10  # in seconds; a later one is a sign of damage


class PackEntry(NamedTuple):
    """A pack as it is listed. `owner` is a key."""

    id: str
    game: str
    owner: str
    name: str
    is_playable: bool
    is_shared: bool
    updated: float


class StoredPack(NamedTuple):
    """All that is stored of a pack, but for its undo history."""

    entry: PackEntry
    draft: str  # JSON
    original: str  # the TOML that it started from
    notes: str | None  # JSON, once it has been edited


_COLUMNS = ", ".join(PackEntry._fields)


def _entry(row: Any) -> PackEntry:  # noqa: ANN401
    """Make an entry from a row. A damaged row gives a blank one, which only its owner sees."""
    id, game, owner, name, is_playable, is_shared, updated = row
    is_text = all(isinstance(each, str) for each in (id, game, owner, name))
    is_a_time = isinstance(updated, float) and 0 <= updated < LATEST_TIME
    if is_text and is_a_time and {is_playable, is_shared} <= {0, 1}:
        return PackEntry(id, game, owner, name, bool(is_playable), bool(is_shared), updated)
    return PackEntry(str(id), "", str(owner), "A pack that cannot be read", False, False, 0)


class PackStore:
    """The packs' part of the database. Whoever changes it opens the transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, entry: PackEntry, draft: str, original: str) -> None:
        self._db.execute("INSERT INTO packs VALUES (?,?,?,?,?,?,?,?,?)", (*entry, draft, original))

    def write(self, entry: PackEntry, draft: str, notes: str) -> None:
        self._db.execute(
            "UPDATE packs SET name = ?, is_playable = ?, draft = ?, updated = ? WHERE id = ?",
            (entry.name, entry.is_playable, draft, time.time(), entry.id),
        )
        self._db.execute("REPLACE INTO pack_notes VALUES (?,?)", (entry.id, notes))

    def write_original(self, pack_id: str, original: str) -> None:
        self._db.execute("UPDATE packs SET original = ? WHERE id = ?", (original, pack_id))

    def share(self, pack_id: str, is_shared: bool) -> None:
        self._db.execute("UPDATE packs SET is_shared = ? WHERE id = ?", (is_shared, pack_id))

    def delete(self, pack_id: str) -> None:
        self._db.execute("DELETE FROM packs WHERE id = ?", (pack_id,))

    def read(self, pack_id: str) -> StoredPack | None:
        found = self._db.execute(
            f"SELECT {_COLUMNS}, CAST(draft AS TEXT), CAST(original AS TEXT), notes "
            "FROM packs LEFT JOIN pack_notes ON pack_id = id WHERE id = ?",
            (pack_id,),
        ).fetchone()
        if found is None:
            return None
        *listed, draft, original, notes = found
        return StoredPack(_entry(listed), draft, original, notes)

    def entry(self, pack_id: str) -> PackEntry | None:
        found = self._db.execute(
            f"SELECT {_COLUMNS} FROM packs WHERE id = ?", (pack_id,)
        ).fetchone()
        return _entry(found) if found else None

    def game_of(self, pack_id: str) -> str | None:
        found = self._db.execute("SELECT game FROM packs WHERE id = ?", (pack_id,)).fetchone()
        return str(found[0]) if found else None

    def offered_to(self, key: str) -> list[PackEntry]:
        """The key's own packs, and then those that others share. In each, the latest is first."""
        found = self._db.execute(
            f"SELECT {_COLUMNS} FROM packs WHERE owner = :key OR is_shared AND is_playable "
            "ORDER BY owner = :key DESC, updated DESC",
            {"key": key},
        )
        return [entry for entry in map(_entry, found) if entry.owner == key or entry.is_shared]

    def counts(self, key: str) -> tuple[int, int]:
        """How many packs there are in all, and how many the key owns."""
        query = "SELECT count(*), total(owner = ?) FROM packs"
        every, own = self._db.execute(query, (key,)).fetchone()
        return every, int(own)

    # Undo and Redo

    def history(self, pack_id: str) -> EditHistory:
        """The pack's steps for Undo and Redo. A damaged step is left out."""
        query = "SELECT step FROM pack_steps WHERE pack_id = ? ORDER BY revision"
        history = EditHistory([])
        for (stored,) in self._db.execute(query, (pack_id,)).fetchall():
            with suppress(ValueError):
                history.steps.append(UndoStep.model_validate_json(stored))
        if last := history.undoable:
            query = "SELECT snapshot FROM pack_steps WHERE pack_id = ? AND revision = ?"
            for (snapshot,) in self._db.execute(query, (pack_id, last.revision)).fetchall():
                return history._replace(before=snapshot)
        return history

    def add_step(self, pack_id: str, result: EditResult) -> None:
        """Store an edit's step. The oldest steps go to make room, but the latest always stays."""
        step = result.step
        row = (pack_id, step.revision, step.model_dump_json(), result.before)
        self._db.execute("REPLACE INTO pack_steps VALUES (?,?,?,?)", row)
        self._db.executemany(
            "DELETE FROM pack_steps WHERE pack_id = ? AND revision = ?",
            [(pack_id, dropped.revision) for dropped in result.drops],
        )
        self._db.execute(
            "DELETE FROM pack_steps WHERE pack_id = :id AND revision IN (SELECT revision FROM ("
            "  SELECT revision, row_number() OVER latest AS age,"
            "    total(length(step) + ifnull(length(snapshot), 0)) OVER latest AS bytes"
            "  FROM pack_steps WHERE pack_id = :id WINDOW latest AS (ORDER BY revision DESC)"
            ") WHERE age > :steps OR age > 1 AND bytes > :bytes)",
            {"id": pack_id, "steps": limits.UNDO_STEPS, "bytes": 1000 * limits.UNDO_KILOBYTES},
        )
