"""Starting a room's next game, and taking a seat at one that has begun."""

import time
from contextlib import suppress
from typing import NamedTuple

from gamenight.engine.match import Match
from gamenight.game import Game
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import AlreadyApplied, Forbidden, StateConflict, TooMany
from gamenight.server.rooms import results, room_tables
from gamenight.server.rooms.dealing import Seats
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Person, Room, RoomGame, Setup
from gamenight.server.storage.picture_store import PictureSet
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.position import Position
from gamenight.server.tables.registry import Tables
from gamenight.server.tables.seating import Pace


class NextGame(NamedTuple):
    """A game that has been dealt, and is ready to start."""

    match: Match[Game]
    seats: Seats
    pictures: PictureSet
    pace: Pace
    setup: Setup | None = None  # to be remembered for the next game of this kind
    instead_of: str = ""  # the table in progress that the host has agreed to leave


async def start(tables: Tables, live: LiveRoom, key: str, change: ChangeId, game: NextGame) -> None:
    """Make the table `change.new_id`, and then make it the room's latest.

    If the server is killed between the two, the page's next attempt finds the same table.
    """
    await live.note_results(results.unfinished(live.room)[-1:])
    with suppress(AlreadyApplied):
        async with live.changing(change) as room:
            room.require_host(key)
            await _require_a_gap(tables, room, game.instead_of)
            seats = [room.person(who.id) if isinstance(who, Person) else who for who in game.seats]
            seating = room_tables.seating_for(live.id, room, seats, game.pace)
            table = await tables.create(game.match, seating, change.new_id, game.pictures)
            room.games.append(_entry_for(table))
            if game.setup:
                room.setups[game.match.game.id] = game.setup
            for person in room.people:
                if person in seats or live.audience.status(person.keys) == "here":
                    person.is_unmet = False
                if person.suggestion == game.match.game.id:  # other suggestions stand
                    person.suggestion = None
        await live.adopt(table)


async def _require_a_gap(tables: Tables, room: Room, instead_of: str) -> None:
    """Refuse a start that would pull everybody out of a game by surprise, as from a second tab."""
    latest = room.in_progress
    if latest and latest.table != instead_of and await tables.exists(latest.table):
        raise StateConflict(f"A game of {latest.title} has already begun. See the room's page.")
    if len(room.games) >= limits.GAMES_IN_A_ROOM:
        raise TooMany(
            f"This room is at its limit of {limits.GAMES_IN_A_ROOM:,} games. Make a new room."
        )


def _entry_for(table: LiveTable) -> RoomGame:
    match, seating = table.position
    return RoomGame(
        table=table.id,
        game=match.game.id,
        title=match.game.title,
        is_cooperative=match.game.cooperative,
        started=time.time(),
        seated=[place.person for place in seating.places if place.person],
    )


def seats_on_offer(room: Room, person: Person, table_id: str, position: Position) -> list[int]:
    """The seats that a latecomer could take: the bots' own, and any that are open.

    Somebody who has had a seat at the game has seen its secrets, and gets no other.
    """
    match, seating = position
    seated = [each for game in room.games if game.table == table_id for each in game.seated]
    if match.over or person.id in (*seated, *(place.person for place in seating.places)):
        return []
    seats = range(len(seating.places))
    return [seat for seat in seats if seating.own_bot(seat) or seating.is_open(seat)]


def take_a_seat(room: Room, key: str, table_id: str, draft: Position, seat: int) -> None:
    person, place = room.require_person(key), draft.seating.place(seat)
    on_offer = seats_on_offer(room, person, table_id, draft)
    if not on_offer:
        raise Forbidden("There is no seat that you can take in this game.")
    if seat not in on_offer:
        raise StateConflict("That seat is taken. Choose another, or watch.")
    place.person, place.bot, place.is_vacated = person.id, None, False
    place.occupant += 1
    room_tables.pass_on_to(draft, room)
