"""The library's part of the database. Whoever changes it opens the transaction."""

import sqlite3
import time
from contextlib import suppress
from typing import Any, NamedTuple

from gamenight.editor.history import EditHistory, EditResult, UndoStep
from gamenight.server import limits

_LATEST_TIME = 10**10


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
    entry: PackEntry
    draft: str  # JSON
    original: str  # the TOML that it started from
    notes: str | None  # JSON, once it has been edited


_ENTRY = ", ".join(PackEntry._fields)


def _entry(row: Any) -> PackEntry:  # noqa: ANN401
    """A damaged row is listed only for its owner, and with nothing that it holds."""
    id, game, owner, name, is_playable, is_shared, updated = row
    is_text = all(isinstance(each, str) for each in (id, game, owner, name))
    is_a_time = isinstance(updated, float) and 0 <= updated < _LATEST_TIME
    if is_text and is_a_time and {is_playable, is_shared} <= {0, 1}:
        return PackEntry(id, game, owner, name, bool(is_playable), bool(is_shared), updated)
    return PackEntry(str(id), "", str(owner), "A pack that cannot be read", False, False, 0)


class PackStore:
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

    def share(self, pack_id: str, is_shared: bool) -> None:
        self._db.execute("UPDATE packs SET is_shared = ? WHERE id = ?", (is_shared, pack_id))

    def delete(self, pack_id: str) -> None:
        self._db.execute("DELETE FROM packs WHERE id = ?", (pack_id,))

    def read(self, pack_id: str) -> StoredPack | None:
        found = self._db.execute(
            f"SELECT {_ENTRY}, CAST(draft AS TEXT), CAST(original AS TEXT), notes "
            "FROM packs LEFT JOIN pack_notes ON pack_id = id WHERE id = ?",
            (pack_id,),
        ).fetchone()
        return found and StoredPack(_entry(found[:-3]), *found[-3:])

    def offered_to(self, key: str) -> list[PackEntry]:
        """Its own first, and then all that others share. In each, the latest first."""
        found = self._db.execute(
            f"SELECT {_ENTRY} FROM packs WHERE owner = :key OR is_shared AND is_playable "
            "ORDER BY owner = :key DESC, updated DESC",
            {"key": key},
        )
        return [entry for entry in map(_entry, found) if entry.owner == key or entry.is_shared]

    def counts(self, key: str) -> tuple[int, int]:
        """Of all packs, and of the key's."""
        query = "SELECT count(*), total(owner = ?) FROM packs"
        every, own = self._db.execute(query, (key,)).fetchone()
        return every, int(own)

    # Undo and Redo

    def history(self, pack_id: str) -> EditHistory:
        """A damaged step is left out."""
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

    def add_step(self, pack_id: str, outcome: EditResult) -> None:
        """The oldest steps go to make room, but never the latest."""
        step = outcome.step
        row = (pack_id, step.revision, step.model_dump_json(), outcome.before)
        self._db.execute("REPLACE INTO pack_steps VALUES (?,?,?,?)", row)
        self._db.executemany(
            "DELETE FROM pack_steps WHERE pack_id = ? AND revision = ?",
            [(pack_id, dropped.revision) for dropped in outcome.drops],
        )
        self._db.execute(
            "DELETE FROM pack_steps WHERE pack_id = :id AND revision IN (SELECT revision FROM ("
            "  SELECT revision, row_number() OVER latest AS age,"
            "    total(length(step) + ifnull(length(snapshot), 0)) OVER latest AS bytes"
            "  FROM pack_steps WHERE pack_id = :id WINDOW latest AS (ORDER BY revision DESC)"
            ") WHERE age > :steps OR age > 1 AND bytes > :bytes)",
            {"id": pack_id, "steps": limits.UNDO_STEPS, "bytes": 1000 * limits.UNDO_KILOBYTES},
        )
