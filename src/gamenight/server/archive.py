"""Matches into and out of the database, without holding up the event loop."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import NamedTuple, TypeVar

from gamenight.engine.errors import GamenightError
from gamenight.engine.hosted import HostedMatch
from gamenight.engine.record import parse_record, record_text
from gamenight.engine.replay import Replay
from gamenight.server.limits import Refusal
from gamenight.server.seating import Seating
from gamenight.server.store import Change, Row, Store

Answer = TypeVar("Answer")
_SOURCE = "this table"
_log = logging.getLogger(__name__)


class Position(NamedTuple):
    """All that is stored of a table. Once saved it is never changed, only replaced."""

    match: HostedMatch
    seating: Seating

    def draft(self) -> "Position":
        return Position(HostedMatch(self.match), self.seating.copied())


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown()

    async def ask(self, question: Callable[[Store], Answer]) -> Answer:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, question, self._store)
        except sqlite3.Error as error:
            _log.error("The database failed: %s", error)
            raise Refusal(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"The server's database failed ({error}), so nothing has changed. Try again.",
            ) from None

    async def save(self, table_id: str, before: Position | None, after: Position) -> None:
        match, members = after.match, after.seating.members()
        old_steps = before.match.steps if before else match.steps[:1]
        kept = min(len(old_steps), len(match.steps))
        while old_steps[kept - 1] is not match.steps[kept - 1]:
            kept -= 1
        change = Change(
            table_id,
            match.game.id,
            after.seating.model_dump_json(),
            match.waiting,
            match.result and match.result.model_dump(),
            None if before and before.seating.members() == members else members,
            kept,
            match.steps[kept:],
            None if before else deal_of(match),
        )
        await self.ask(lambda store: store.write(change))

    async def load(self, table_id: str) -> Position:
        found = await self.ask(lambda store: store.read(table_id))
        if found is None:
            raise no_such_table()
        try:
            return await asyncio.to_thread(_restored, *found)
        except (ValueError, TypeError) as error:
            cause = error if isinstance(error, GamenightError) else "Its data is damaged."
            raise Refusal(
                HTTPStatus.UNPROCESSABLE_ENTITY,
                f"This table cannot be opened. Its host can delete it on the home page.\n{cause}",
            ) from None


def no_such_table() -> Refusal:
    reason = "There is no such table. It may have been deleted, or the link cut short."
    return Refusal(HTTPStatus.NOT_FOUND, reason)


def deal_of(match: HostedMatch) -> str:
    """The record of the match before its first move."""
    return record_text(match._record().model_copy(update={"moves": [], "result": None}))


def _restored(row: Row, deal: str, moves: list[tuple[int, str, str]]) -> Position:
    whole = parse_record(deal, _SOURCE).model_dump() | {
        "moves": [{"seat": s, "move": move, "chance": json.loads(c)} for s, move, c in moves],
        "result": json.loads(row.result),
    }
    match = Replay(_SOURCE, parse_record(json.dumps(whole), _SOURCE)).resume()
    seating = Seating.model_validate_json(row.seating)
    if len(seating.places) != match.game.players:
        raise GamenightError("Its seats do not match its game.")
    return Position(HostedMatch(match), seating)
