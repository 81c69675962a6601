"""Keeping a room's tables in step with it. The room says who somebody is, and who hosts."""

from gamenight.bots.registry import USUAL_BOT
from gamenight.server.rooms.room import Person, Room
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.moves import answer_what_is_not_asked
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Pace, Seating, TableSeat


def seating_for(room_id: str, room: Room, seats: list[Person | str], pace: Pace) -> Seating:
    """The seating of a new table in the room. Each seat is for a person, or for a bot."""
    places = [
        TableSeat(person=who.id) if isinstance(who, Person) else TableSeat(bot=who) for who in seats
    ]
    seating = Seating(room=room_id, hosts=[], places=places, pace=pace)
    _pass_on(room, seating, is_over=False)
    return seating


def pass_on_to(draft: Position, room: Room) -> None:
    _pass_on(room, draft.seating, draft.match.over)
    answer_what_is_not_asked(draft)


def _pass_on(room: Room, seating: Seating, is_over: bool) -> None:
    """Give a table its people's devices and names, and its host.

    A bot takes the seat of somebody who has gone. A finished game keeps its players' names.
    """
    seating.hosts = list(room.person(room.host).keys)
    seating.tickets = {}  # a link to a seat would make a second idea of who has it
    for place in seating.places:
        if place.person is None and place.holders:  # they have just sat down at an open seat
            newcomer = room.person_with(place.holders[0])
            place.person, place.holders = newcomer.id if newcomer else None, []
        if person := room.find(place.person):
            place.holders = list(person.keys)
            place.name = place.name if is_over else person.name
        elif place.person:
            place.holders = []
            if not is_over and not place.bot:
                place.bot, place.waved_off = USUAL_BOT, None
                place.occupant += 1


def is_in_step(room: Room, table: LiveTable) -> bool:
    match, seating = table.position
    as_it_should_be = seating.copied()
    _pass_on(room, as_it_should_be, match.over)
    return all(
        getattr(seating, part) == getattr(as_it_should_be, part)
        for part in ("hosts", "places", "tickets")
    )


def outline(table: LiveTable) -> object:
    """All of a table that matters to its room. It is quick to work out after every move."""
    match, seating = table.position
    seats = [(place.person, place.name, place.holders, place.bot) for place in seating.places]
    return match.over, seats, seating.hosts, len(seating.tickets)
