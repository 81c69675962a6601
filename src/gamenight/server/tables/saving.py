"""Turning a table's position into what the database stores, and back again."""

import asyncio
import json
import logging
import time
from collections.abc import Sequence

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable
from gamenight.engine.history import Step
from gamenight.engine.lineup import PERSON, Lineup, credited
from gamenight.engine.record import parse_record, record_text
from gamenight.plugins.games import game_ids, game_if_it_loads
from gamenight.plugins.records import open_replay
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import DamagedDatabase, NoSuchTable, Unusable
from gamenight.server.game_boundary import GameBoundary
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.inventory import SeatingSummary
from gamenight.server.storage.picture_store import NO_PICTURES, PictureSet
from gamenight.server.storage.table_store import StoredTable, TableRow, TableUpdate
from gamenight.server.tables.hosted_match import HostedMatch, draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating

_SOURCE = "this table"  # in messages, in place of a file's name
_log = logging.getLogger(__name__)


async def save_position(
    database: DatabaseThread,
    table_id: str,
    before: Position | None,
    after: Position,
    change: ChangeId | None,
    pictures: PictureSet = NO_PICTURES,
) -> None:
    """Write what differs between two positions, in one transaction. A new table has no `before`."""
    match, members = after.match, after.seating.listed_members()
    # A new table's first step, the set-up, is stored in its deal.
    first_new = _steps_in_common(before.match.steps, match.steps) if before else 1
    row = TableRow(
        id=table_id,
        game=match.game.id,
        seating=after.seating.model_dump_json(),
        waiting=json.dumps(match.waiting),
        result=json.dumps(match.result.model_dump() if match.result else None),
        updated=time.time(),
    )
    update = TableUpdate(
        row=row,
        members=None if before and before.seating.listed_members() == members else members,
        first_step=first_new,
        steps=match.steps[first_new:],
        deal=None if before else _deal_of(match),
        reorders_lists=bool(members),  # a room's table is on no list
    )

    def write(db: Database) -> None:
        db.tables.write(update)
        if pictures.digests:
            db.pictures.give_to_table(table_id, pictures, after.seating.hosts)

    try:
        await database.commit(change, write)
    except DamagedDatabase:  # it may be only the lists of tables, whose order can wait for a repair
        update = update._replace(reorders_lists=False)
        await database.commit(change, write)


def _steps_in_common(old: Sequence[Step], new: Sequence[Step]) -> int:
    """How many steps two lists begin with. A draft has the very same objects as its original."""
    count = min(len(old), len(new))
    while old[count - 1] is not new[count - 1]:
        count -= 1
    return count


def _deal_of(match: HostedMatch) -> str:
    """The match's record before its first move: its pack, options, rules version and set-up."""
    unplayed = {"moves": [], "result": None, **Lineup()._asdict()}  # the seating says who plays
    return record_text(match.record().model_copy(update=unplayed))


async def load_position(database: DatabaseThread, table_id: str) -> Position:
    """Read a table from the database, and play its moves again in a thread."""
    stored = await database.run(lambda db: db.tables.read(table_id))
    if stored is None:
        raise NoSuchTable
    try:
        return await asyncio.to_thread(position_from, stored)
    except GamenightError as error:
        # The cause can quote a hand, and anybody with the table's address sees the refusal.
        _log.warning("A table cannot be opened: %s", error)
        if stored.is_from_a_newer_release():
            raise Unusable("This table needs a newer version of Gamenight on the server.") from None
        is_installed = stored.row.game in game_ids()
        cause = "The server's log says why." if is_installed else "Its game is not installed."
        raise Unusable(
            f"This table cannot be opened. Its host can delete it on the home page.\n{cause}"
        ) from None


def position_from(stored: StoredTable) -> Position:
    """Play a stored table's moves again, under the version of the rules that it was dealt with.

    Whatever stops that, it raises `GamenightError`, so one bad table never holds up the others.
    """
    try:
        return _replayed(stored)
    except GamenightError:
        raise
    except Exception as error:
        cause = printable(f"{type(error).__name__}: {error}".partition("\n")[0])
        raise GamenightError(f"{_SOURCE}: its data or its game is damaged ({cause}).") from None


def _replayed(stored: StoredTable) -> Position:
    moves = [
        {"seat": seat, "move": move, "chance": json.loads(outcomes)}
        for seat, move, outcomes in stored.moves
    ]
    seating = Seating.model_validate_json(stored.row.seating)
    # By the rules, a game that was stopped is unfinished.
    result = None if seating.is_stopped else json.loads(stored.row.result)
    played = {"moves": moves, "result": result}
    record = json.dumps(parse_record(stored.deal, _SOURCE).model_dump() | played)
    with GameBoundary(game_if_it_loads(stored.row.game)):
        match = open_replay(_SOURCE, parse_record(record, _SOURCE)).resume()
    if len(seating.places) != match.game.players:
        raise GamenightError(f"{_SOURCE}: its seats do not match its game.")
    moves_made = match.moves_by_seat()
    for seat, place in enumerate(seating.places):
        # A table of schema 2 does not say who made its moves, or when a seat changed hands.
        has_changed_hands = place.is_vacated or (place.bot and (place.name or place.holders))
        by = None if has_changed_hands else place.bot or PERSON
        place.spells = credited(place.spells, moves_made[seat], by)
    hosted = draft_of(match)
    hosted.is_stopped = seating.is_stopped
    return Position(hosted, seating)


def summary_of(stored_seating: str) -> SeatingSummary:
    """What the operator's tools need to know of a stored seating."""
    seating = Seating.model_validate_json(stored_seating)
    moves = sum(place.moves for place in seating.places)
    # Schema 2 did not count moves. With no undo or stop, there were as many as decisions.
    decisions = sum(place.decision for place in seating.places)
    return SeatingSummary(
        names=seating.names(),
        members=seating.listed_members(),
        moves=moves if moves or seating.is_stopped else decisions,
        is_stopped=seating.is_stopped,
        room=seating.room,
    )
