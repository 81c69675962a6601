"""Listing and checking the tables, rooms and packs in a database. Nothing here changes them."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, listed, tidy
from gamenight.editor.document import document_from
from gamenight.plugins.errors import BrokenGame
from gamenight.plugins.games import find_game, game_ids
from gamenight.server.storage import database_file, picture_upkeep
from gamenight.server.storage.message_store import IS_DAMAGED
from gamenight.server.storage.pack_store import LATEST_TIME
from gamenight.server.storage.room_store import RoomStore
from gamenight.server.storage.table_store import StoredTable, TableStore

Kind = Literal["table", "room", "pack"]
KINDS: tuple[Kind, ...] = ("table", "room", "pack")
UNPLAYED, DAMAGED = "unplayed", "damaged"
_FIRST_VERSION = {"table": 1, "pack": 2, "room": 5, "message": 5}  # of the schema, to have each


class SeatingSummary(NamedTuple):
    """What the operator's tools need to know of a table's seats."""

    names: list[str]
    members: dict[str, bool]  # each key, and whether it hosts
    moves: int  # that all the seats have made
    is_stopped: bool
    room: str | None


class RoomSummary(NamedTuple):
    """What the operator's tools need to know of a room."""

    name: str
    people: list[str]
    keys: list[str]
    is_locked: bool
    games: int
    awaited: list[str]  # the tables whose results it has yet to copy


class StoredReader(NamedTuple):
    """How to make sense of what is stored, which storage cannot. `rooms/stored.py` has one."""

    summarise: Callable[[str], SeatingSummary]  # from a seating's JSON; may raise ValueError
    replay: Callable[[StoredTable], object]  # raises GamenightError if the table does not open
    summarise_room: Callable[[str], RoomSummary]  # from its JSON; may raise ValueError


class StoredItem(NamedTuple):
    """A table, a room or a pack, as `gamenight data list` shows it."""

    kind: Kind
    id: str
    game: str
    state: str
    name: str  # a table's players, or a room's or a pack's own
    last_used: float
    moves: int | None = None
    pictures: int = 0
    picture_bytes: int = 0
    messages: int = 0
    room: str | None = None  # that a table is in
    is_finished: bool = False
    summary: RoomSummary | None = None  # of a room


def ids_of(db: sqlite3.Connection, kind: Kind) -> list[str]:
    if database_file.version_of(db) < _FIRST_VERSION[kind]:
        return []
    return [id for (id,) in db.execute(f"SELECT id FROM {kind}s ORDER BY id").fetchall()]


def items_in(db: sqlite3.Connection, reader: StoredReader) -> list[StoredItem]:
    """The tables, the rooms and then the packs. In each, the latest to be used comes first."""
    last_used = "max(updated, visited)" if database_file.version_of(db) >= 3 else "updated"

    def item(kind: Kind, id: str) -> StoredItem:
        try:
            if kind == "table":
                own = _table_item(db, reader, id, last_used)
            else:
                own = _room_item(db, reader, id) if kind == "room" else _pack_item(db, id)
            count, size = picture_upkeep.count_and_size(db, kind, id)
            messages = _count_messages(db, kind, id)
            return own._replace(pictures=count, picture_bytes=size, messages=messages)
        except (ValueError, TypeError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.Error) and not database_file.is_damage(error):
                raise
            return StoredItem(kind, id, "", DAMAGED, "", 0)

    items = [item(kind, id) for kind in KINDS for id in ids_of(db, kind)]
    return sorted(items, key=lambda item: (KINDS.index(item.kind), -item.last_used))


def _table_item(
    db: sqlite3.Connection, reader: StoredReader, id: str, last_used: str
) -> StoredItem:
    count = "SELECT count(*) FROM moves WHERE table_id = :id"
    query = f"SELECT game, seating, result, {last_used}, ({count}) FROM tables WHERE id = :id"
    game, seating, result, used, moves = db.execute(query, {"id": id}).fetchone()
    state = "in play" if moves else UNPLAYED
    summary, is_finished = reader.summarise(seating), bool(json.loads(result))
    if is_finished:
        state = "stopped" if summary.is_stopped else "finished"
    names = listed(summary.names)
    item = StoredItem("table", id, tidy(game), state, names, _checked_time(used), moves)
    return item._replace(room=summary.room, is_finished=is_finished)


def _room_item(db: sqlite3.Connection, reader: StoredReader, id: str) -> StoredItem:
    content, updated = db.execute(
        "SELECT content, updated FROM rooms WHERE id = ?", (id,)
    ).fetchone()
    room = reader.summarise_room(content)
    state = "locked" if room.is_locked else "open"
    return StoredItem("room", id, "", state, room.name, _checked_time(updated), summary=room)


def _count_messages(db: sqlite3.Connection, kind: Kind, id: str, that: str = "TRUE") -> int:
    with suppress(sqlite3.DatabaseError):  # which `is_whole` reports
        if kind != "pack" and database_file.version_of(db) >= _FIRST_VERSION["message"]:
            query = f"SELECT count(*) FROM {kind}_messages WHERE {kind}_id = ? AND {that}"
            return int(db.execute(query, (id,)).fetchone()[0])
    return 0


def _pack_item(db: sqlite3.Connection, id: str) -> StoredItem:
    query = "SELECT game, name, is_shared, updated FROM packs WHERE id = ?"
    game, name, is_shared, updated = db.execute(query, (id,)).fetchone()
    state = "shared" if is_shared else "private"
    return StoredItem("pack", id, tidy(game), state, tidy(name), _checked_time(updated))


def _checked_time(stored: float) -> float:
    if not 0 <= stored < LATEST_TIME:
        raise ValueError("it is no time")
    return stored


class DamagedItem(NamedTuple):
    """A table, a room or a pack that `gamenight data check` has found fault with."""

    kind: Kind
    id: str
    cause: str


def faults_in(db: sqlite3.Connection, reader: StoredReader) -> Iterator[DamagedItem]:
    """Play each table through again, read each room and pack, and yield those that are damaged."""
    bad_pictures = picture_upkeep.damaged_pictures(db)
    for kind in KINDS:
        ids = []
        with suppress(sqlite3.DatabaseError):  # which `is_whole` reports
            ids = ids_of(db, kind)
        for id in ids:
            if cause := why_it_does_not_open(db, reader, kind, id) or _stray_bytes(db, kind, id):
                yield DamagedItem(kind, id, cause)
            elif count := picture_upkeep.how_many_of(db, bad_pictures, kind, id):
                cause = f"it opens, but has {counted(count, 'damaged picture')}."
                yield DamagedItem(kind, id, cause)
            elif count := _count_messages(db, kind, id, that=IS_DAMAGED):
                cause = f"it opens, but has {counted(count, 'damaged message')}."
                yield DamagedItem(kind, id, cause)


def why_it_does_not_open(db: sqlite3.Connection, reader: StoredReader, kind: Kind, id: str) -> str:
    """Why a table, a room or a pack does not open. It is empty if it does.

    It is also empty if its game is missing, broken or older than the table. A repair must keep it
    for a release that can open it.
    """
    try:
        if kind == "table":
            stored = TableStore(db).read(id)
            if stored and _is_ours_to_judge(stored):
                reader.replay(stored)
        elif kind == "room":
            return _fault_in_a_room(db, reader, id)
        else:
            query = "SELECT game, draft FROM packs WHERE id = ?"
            for game, draft in db.execute(query, (id,)).fetchall():
                if game in game_ids():
                    document_from(find_game(game), draft, None)
    except BrokenGame:
        return ""
    except GamenightError as error:
        return str(error).splitlines()[0]
    except sqlite3.Error as error:
        if not database_file.is_damage(error):
            raise
        return "its part of the file is damaged."
    return ""


def _fault_in_a_room(db: sqlite3.Connection, reader: StoredReader, id: str) -> str:
    try:
        if stored := RoomStore(db).read(id):
            reader.summarise_room(stored.content)
    except ValueError:
        return "its people and its games cannot be read."
    return ""


def _is_ours_to_judge(stored: StoredTable) -> bool:
    is_known = stored.row.game in game_ids() and not stored.is_from_a_newer_release()
    return is_known or not stored.deal


def tables_from_a_newer_release(db: sqlite3.Connection) -> list[str]:
    """The ids of the tables that cannot be opened, or checked, until Gamenight is upgraded."""
    found = []
    with suppress(sqlite3.DatabaseError):  # which `is_whole` reports
        for id in ids_of(db, "table"):
            with suppress(sqlite3.DatabaseError):
                if (stored := TableStore(db).read(id)) and stored.is_from_a_newer_release():
                    found.append(id)
    return found


def _stray_bytes(db: sqlite3.Connection, kind: Kind, id: str) -> str:
    """Say so if the row has text that is not UTF-8. Otherwise the result is empty."""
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
