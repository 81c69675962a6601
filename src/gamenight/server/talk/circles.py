"""Who takes part in a conversation: a room's people, or the players at a table with no room."""

from collections.abc import Callable
from typing import NamedTuple

from gamenight.common.text import listed
from gamenight.server.audience import Audience
from gamenight.server.errors import Forbidden
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.tables.live_table import LiveTable


class Speaker(NamedTuple):
    """Somebody who may write and point. All their devices have the same id."""

    id: str
    name: str


class Circle(NamedTuple):
    """The pages that hear one conversation, and who speaks from each device."""

    audience: Audience
    speaker_at: Callable[[str], Speaker | None]  # by the device's key; None if it may only read

    def require_speaker(self, key: str) -> Speaker:
        if speaker := self.speaker_at(key):
            return speaker
        raise Forbidden("Only the players can write or point here. Take a seat to join in.")

    def speaks_at(self, speaker_id: str, key: str) -> bool:
        """Whether that speaker is the one who has this device."""
        speaker = self.speaker_at(key)
        return speaker is not None and speaker.id == speaker_id


def circle_of_a_room(live: LiveRoom) -> Circle:
    """Everybody in a room may speak, whether or not they have a seat."""

    def speaker_at(key: str) -> Speaker | None:
        person = live.room.person_with(key)
        return Speaker(person.id, person.name) if person else None

    return Circle(live.audience, speaker_at)


def circle_of_a_lone_table(table: LiveTable) -> Circle:
    """Its spectators only read, since they have no names and nobody could remove them."""

    def speaker_at(key: str) -> Speaker | None:
        seating = table.position.seating
        if seats := seating.seats_of(key):
            names, occupant = seating.names(), seating.places[seats[0]].occupant
            return Speaker(f"{seats[0]} {occupant}", listed(names[seat] for seat in seats))
        return Speaker("host", "The host") if key in seating.hosts else None

    return Circle(table.audience, speaker_at)
