"""Making sense of stored rooms and tables for the operator's tools, which storage cannot."""

from gamenight.server.rooms import results
from gamenight.server.rooms.room import Room
from gamenight.server.storage.inventory import RoomSummary, StoredReader
from gamenight.server.tables.saving import position_from, summary_of


def _room_summary(content: str) -> RoomSummary:
    room = Room.model_validate_json(content)
    return RoomSummary(
        name=room.name,
        people=[person.name for person in room.people],
        keys=room.member_keys(),
        is_locked=room.is_locked,
        games=len(room.games),
        awaited=results.unfinished(room),
    )


READER = StoredReader(summarise=summary_of, replay=position_from, summarise_room=_room_summary)
