"""The SQL for passes: the operator's one-time links, each of which gives somebody their place back.

A running server keeps its rooms and tables in memory, so a command cannot change them. It stores a
pass, and the server makes the change when the link is used.
"""

import sqlite3
import time
from typing import NamedTuple

from gamenight.server import limits
from gamenight.server.storage.table_store import HOUR
from gamenight.server.tokens import key_of, new_token


class Pass(NamedTuple):
    """Whom a link restores."""

    place: str  # the id of a room, or of a table with no room
    who: str


class PassStore:
    """The passes' part of the database. Whoever changes it opens the transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def issue(self, given: Pass) -> str:
        """Store a pass in place of that person's last. Returns its code, which is not stored."""
        code = new_token()
        self.withdraw(given)
        self._db.execute("INSERT INTO passes VALUES (?,?,?,?)", (key_of(code), *given, time.time()))
        return code

    def find(self, code: str, key: str) -> Pass | None:
        """The pass with this code, unless it has expired or is another device's."""
        query = "SELECT place, who FROM passes WHERE digest IN (?,?) AND made > ?"
        digests = key_of(code), _digest_for(code, key)
        found = self._db.execute(query, (*digests, _earliest())).fetchone()
        return Pass(*found) if found else None

    def reserve(self, code: str, key: str) -> Pass | None:
        """Make a pass work for this device alone, which can try again if the server is killed."""
        update = "UPDATE passes SET digest = ? WHERE digest = ?"
        self._db.execute(update, (_digest_for(code, key), key_of(code)))
        return self.find(code, key)

    def withdraw(self, given: Pass) -> None:
        """Delete that person's pass, and any that have expired."""
        query = "DELETE FROM passes WHERE place = ? AND who = ? OR made <= ?"
        self._db.execute(query, (*given, _earliest()))


def _digest_for(code: str, key: str) -> str:
    return key_of(key_of(code)) + key  # longer than any code's own digest


def _earliest() -> float:
    return time.time() - limits.HOURS_FOR_A_PASS * HOUR
