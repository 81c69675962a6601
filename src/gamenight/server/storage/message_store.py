"""The SQL for what people say. A conversation has the id of its room, or of its lone table."""

import sqlite3
import time
from typing import NamedTuple

from gamenight.server.errors import NotFound
from gamenight.server.storage.pack_store import LATEST_TIME

# A condition on a message's row.
IS_DAMAGED = (
    "NOT (typeof(number) = 'integer' AND typeof(content) = 'text' AND json_valid(content) "
    f"AND sent BETWEEN 0 AND {LATEST_TIME})"
)


class StoredMessage(NamedTuple):
    """One message. Its number is one more than that of the message before it."""

    number: int
    content: str  # JSON
    sent: float


class MessageStore:
    """The messages' part of the database. Whoever changes it opens the transaction.

    A conversation is deleted together with its room or its table.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def append(self, conversation: str, content: str, keep: int) -> StoredMessage:
        """Add a message, and delete all but the latest `keep`."""
        kind = self._kind_of(conversation)
        if kind is None:
            raise NotFound("This room or table has been deleted, so nothing can be said there.")
        own = f"FROM {kind}_messages WHERE {kind}_id = ?"
        query = f"SELECT ifnull(max(number), 0) {own} AND typeof(number) = 'integer'"
        (last,) = self._db.execute(query, (conversation,)).fetchone()
        message = StoredMessage(last + 1, content, time.time())
        self._db.execute(f"INSERT INTO {kind}_messages VALUES (?,?,?,?)", (conversation, *message))
        self._db.execute(f"DELETE {own} AND number <= ?", (conversation, message.number - keep))
        return message

    def latest(self, conversation: str, count: int) -> list[StoredMessage]:
        """The last `count` messages, with the earliest first. A damaged row is left out."""
        kind = self._kind_of(conversation)
        if kind is None:
            return []
        rows = self._db.execute(
            f"SELECT number, content, sent FROM {kind}_messages WHERE {kind}_id = ? "
            f"AND NOT {IS_DAMAGED} ORDER BY number DESC LIMIT ?",
            (conversation, count),
        ).fetchall()
        return [StoredMessage(*row) for row in reversed(rows)]

    def _kind_of(self, conversation: str) -> str | None:
        for kind in ("table", "room"):  # in this order, so that damaged rooms harm no lone table
            if self._db.execute(f"SELECT 1 FROM {kind}s WHERE id = ?", (conversation,)).fetchone():
                return kind
        return None
