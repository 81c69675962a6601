"""The tables and packs in a database, for whoever runs the server. Nothing here changes them."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, tidy
from gamenight.editor.document import document_from
from gamenight.plugins.games import find_game, game_ids
from gamenight.server.storage import database_file
from gamenight.server.storage.table_store import read_table
from gamenight.server.tables.saving import restored
from gamenight.server.tables.seating import Seating

Kind = Literal["table", "pack"]
KINDS: tuple[Kind, ...] = ("table", "pack")
UNPLAYED, DAMAGED = "unplayed", "damaged"


class Item(NamedTuple):
    kind: Kind
    id: str
    game: str
    state: str
    name: str  # a table's players, or a pack's own
    last_used: float
    moves: int | None = None


def ids_of(db: sqlite3.Connection, kind: Kind) -> list[str]:
    if kind == "pack" and database_file.version_of(db) < 2:
        return []
    return [id for (id,) in db.execute(f"SELECT id FROM {kind}s ORDER BY id").fetchall()]


def items_in(db: sqlite3.Connection) -> list[Item]:
    """The tables and then the packs. In each, the latest to be used comes first."""
    last_used = "max(updated, visited)" if database_file.version_of(db) >= 3 else "updated"

    def item(kind: Kind, id: str) -> Item:
        try:
            return _table(db, id, last_used) if kind == "table" else _pack(db, id)
        except (ValueError, TypeError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.Error) and not database_file.is_damage(error):
                raise
            return Item(kind, id, "", DAMAGED, "", 0)

    items = [item(kind, id) for kind in KINDS for id in ids_of(db, kind)]
    return sorted(items, key=lambda item: (item.kind == "pack", -item.last_used))


def _table(db: sqlite3.Connection, id: str, last_used: str) -> Item:
    count = "SELECT count(*) FROM moves WHERE table_id = :id"
    query = f"SELECT game, seating, result, {last_used}, ({count}) FROM tables WHERE id = :id"
    game, seating, result, used, moves = db.execute(query, {"id": id}).fetchone()
    state = "finished" if json.loads(result) else "in play" if moves else UNPLAYED
    names = listed(Seating.model_validate_json(seating).names())
    return Item("table", id, tidy(game), state, names, _time(used), moves)


def _pack(db: sqlite3.Connection, id: str) -> Item:
    query = "SELECT game, name, is_shared, updated FROM packs WHERE id = ?"
    game, name, is_shared, updated = db.execute(query, (id,)).fetchone()
    state = "shared" if is_shared else "private"
    return Item("pack", id, tidy(game), state, tidy(name), _time(updated))


def _time(stored: float) -> float:
    if not 0 <= stored < 10**10:
        raise ValueError("it is no time")
    return stored


class Fault(NamedTuple):
    kind: Kind
    id: str
    cause: str


def faults_in(db: sqlite3.Connection) -> Iterator[Fault]:
    """Each table is played through again, and each pack is read."""
    for kind in KINDS:
        ids = []
        with suppress(sqlite3.DatabaseError):  # which `is_whole` reports
            ids = ids_of(db, kind)
        for id in ids:
            if cause := why_it_does_not_open(db, kind, id) or _stray_bytes(db, kind, id):
                yield Fault(kind, id, cause)


def why_it_does_not_open(db: sqlite3.Connection, kind: Kind, id: str) -> str:
    """Nothing if it opens. One whose game is not installed cannot be judged, and so passes."""
    try:
        if kind == "table":
            stored = read_table(db, id)
            if stored and (stored.row.game in game_ids() or not stored.deal):
                restored(stored)
        else:
            query = "SELECT game, draft FROM packs WHERE id = ?"
            for game, draft in db.execute(query, (id,)).fetchall():
                if game in game_ids():
                    document_from(find_game(game), draft, None)
    except GamenightError as error:
        return str(error).splitlines()[0]
    except sqlite3.Error as error:
        if not database_file.is_damage(error):
            raise
        return "its part of the file is damaged."
    return ""


def _stray_bytes(db: sqlite3.Connection, kind: Kind, id: str) -> str:
    lenient, db.text_factory = db.text_factory, bytes.decode
    try:
        db.execute(f"SELECT * FROM {kind}s WHERE id = ?", (id,)).fetchall()
    except UnicodeDecodeError:
        return "it opens, but some of its text is not UTF-8, and shows as \ufffd."
    except sqlite3.Error:
        return "its part of the file is damaged."
    finally:
        db.text_factory = lenient
    return ""
