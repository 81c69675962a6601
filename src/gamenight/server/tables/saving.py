"""Matches into and out of the database, without holding up the event loop."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import NamedTuple, TypeVar

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable
from gamenight.engine.lineup import PERSON, Lineup, credited
from gamenight.engine.record import parse_record, record_text
from gamenight.plugins.games import game_ids
from gamenight.plugins.records import open_replay
from gamenight.server.change_ids import AlreadyApplied, ChangeId
from gamenight.server.limits import Refusal
from gamenight.server.storage.database_file import is_damage
from gamenight.server.storage.table_store import Store, StoredTable, TableRow, Update
from gamenight.server.tables.hosted_match import HostedMatch, draft_of
from gamenight.server.tables.seating import Seating

Answer = TypeVar("Answer")
_SOURCE = "this table"
_log = logging.getLogger(__name__)


class Position(NamedTuple):
    """All that is stored of a table. Once saved it is never changed, only replaced."""

    match: HostedMatch
    seating: Seating

    def draft(self) -> "Position":
        return Position(draft_of(self.match), self.seating.copied())


class DamagedDatabase(Refusal):
    """Trying again would not help, so it is no 503."""

    def __init__(self) -> None:
        super().__init__(
            HTTPStatus.UNPROCESSABLE_ENTITY,
            "That part of the server's database is damaged, so nothing has changed. Whoever runs "
            "the server can save all that is whole with `gamenight data check --repair`.",
        )


class Archive:
    def __init__(self, store: Store) -> None:
        self.is_damaged = False
        self._store = store
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown()

    async def ask(self, question: Callable[[Store], Answer]) -> Answer:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, question, self._store)
        except sqlite3.Error as error:
            if is_damage(error):
                self.report_damage()
                raise DamagedDatabase from None
            _log.error("The database failed: %s", error)
            raise Refusal(
                HTTPStatus.SERVICE_UNAVAILABLE,
                f"The server's database failed ({error}), so nothing has changed.",
            ) from None

    def report_damage(self) -> None:
        if not self.is_damaged:
            _log.error(
                "The database is damaged. Stop the server, and run `gamenight data check --repair` "
                "to save all that is whole. Until then, the tables that are whole play on."
            )
        self.is_damaged = True

    async def require_new(self, change: ChangeId | None) -> None:
        """`commit` finds a repeat by itself. This is for one that would be refused before then."""
        if change is None:
            return
        # A move still names its decision, and whatever is whole must play on.
        with suppress(DamagedDatabase):
            if await self.ask(lambda store: store.has_receipt(change.receipt)):
                raise AlreadyApplied

    async def commit(self, change: ChangeId | None, write: Callable[[Store], Answer]) -> Answer:
        """All that `write` does is one transaction, with the change's receipt."""

        def in_a_transaction(store: Store) -> Answer:
            with store.transaction(change and change.receipt):
                return write(store)

        try:
            return await self.ask(in_a_transaction)
        except DamagedDatabase:
            if change is None:
                raise
            return await self.commit(None, write)  # it may be only the receipts that are damaged

    async def save(
        self, table_id: str, before: Position | None, after: Position, change: ChangeId | None
    ) -> None:
        match, members = after.match, after.seating.members()
        old_steps = before.match.steps if before else match.steps[:1]
        kept = min(len(old_steps), len(match.steps))
        while old_steps[kept - 1] is not match.steps[kept - 1]:
            kept -= 1
        row = TableRow(
            table_id,
            match.game.id,
            after.seating.model_dump_json(),
            json.dumps(match.waiting),
            json.dumps(match.result and match.result.model_dump()),
            time.time(),
        )
        update = Update(
            row,
            None if before and before.seating.members() == members else members,
            kept,
            match.steps[kept:],
            None if before else deal_of(match),
        )
        await self.commit(change, lambda store: store.write(update))

    async def load(self, table_id: str) -> Position:
        stored = await self.ask(lambda store: store.read(table_id))
        if stored is None:
            raise no_such_table()
        try:
            return await asyncio.to_thread(restored, stored)
        except GamenightError as error:
            # The cause can quote a hand, and anybody with the table's address sees the refusal.
            _log.warning("A table cannot be opened: %s", error)
            is_installed = stored.row.game in game_ids()
            cause = "The server's log says why." if is_installed else "Its game is not installed."
            raise Refusal(
                HTTPStatus.UNPROCESSABLE_ENTITY,
                f"This table cannot be opened. Its host can delete it on the home page.\n{cause}",
            ) from None


def no_such_table() -> Refusal:
    reason = "There is no such table. It may have been deleted, or the link cut short."
    return Refusal(HTTPStatus.NOT_FOUND, reason)


def deal_of(match: HostedMatch) -> str:
    """The record of the match before its first move. Who plays it is the seating's to say."""
    unplayed = {"moves": [], "result": None, **Lineup()._asdict()}
    return record_text(match.record().model_copy(update=unplayed))


def restored(stored: StoredTable) -> Position:
    try:
        moves = [{"seat": s, "move": move, "chance": json.loads(c)} for s, move, c in stored.moves]
        played = {"moves": moves, "result": json.loads(stored.row.result)}
        whole = json.dumps(parse_record(stored.deal, _SOURCE).model_dump() | played)
        seating = Seating.model_validate_json(stored.row.seating)
    except GamenightError:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        cause = printable(str(error).partition("\n")[0])
        raise GamenightError(f"{_SOURCE}: its data is damaged ({cause}).") from None
    match = open_replay(_SOURCE, parse_record(whole, _SOURCE)).resume()
    if len(seating.places) != match.game.players:
        raise GamenightError(f"{_SOURCE}: its seats do not match its game.")
    moves_made = match.moves_by_seat()
    for seat, place in enumerate(seating.places):
        # A table of schema 2 has no spells, and does not say when a seat changed hands.
        has_changed_hands = place.is_vacated or (place.bot and (place.name or place.holders))
        by = None if has_changed_hands else place.bot or PERSON
        place.spells = credited(place.spells, moves_made[seat], by)
    return Position(draft_of(match), seating)
