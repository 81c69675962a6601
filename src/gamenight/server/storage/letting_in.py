"""Making a pass from outside the server, which may be running."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gamenight.server.storage import database_file
from gamenight.server.storage.pass_store import Pass, PassStore
from gamenight.server.storage.room_store import RoomStore
from gamenight.server.storage.table_store import TableStore


class IssuedPass(NamedTuple):
    """What a link is made of."""

    code: str
    origin: str | None  # at which friends last reached the server, if it has noted that


def issue_pass(folder: Path, choose: Callable[[RoomStore, TableStore], Pass]) -> IssuedPass:
    """Store the pass that `choose` gives, after it has looked at the rooms and the tables."""
    with database_file.changing(folder) as db:
        database_file.upgrade(folder, db)
        with db:
            db.execute("BEGIN IMMEDIATE")
            code = PassStore(db).issue(choose(RoomStore(db), TableStore(db)))
        query = "SELECT value FROM settings WHERE name = ?"
        origin = db.execute(query, (database_file.ORIGIN,)).fetchone()
        return IssuedPass(code, str(origin[0]) if origin else None)
