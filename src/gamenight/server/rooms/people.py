"""Coming, going and being removed. Each function changes a draft of the room."""

import secrets

from gamenight.common.errors import GamenightError
from gamenight.common.player_names import outline, visible
from gamenight.common.text import quoted
from gamenight.server import limits
from gamenight.server.audience import Audience
from gamenight.server.errors import Forbidden, NotFound, StateConflict, TooMany
from gamenight.server.rooms.room import Person, Role, Room
from gamenight.server.tables.seating import checked_name

_A_SCREENS_NAME = "TV"


def new_room(key: str, name: str, code: str) -> Room:
    """A room whose host, and only person, has this device and this name."""
    host = Person(id=_new_id(), name=_own_name(name), keys=[key])
    return Room(name=f"{host.name}'s room", code=code, host=host.id, people=[host])


def join(room: Room, key: str, name: str, role: Role, is_seen: bool = False) -> None:
    """Let a device in. Somebody who left by choice gets their record back."""
    if room.person_with(key):
        return  # from another tab
    require_an_open_door(room, key)
    _require_space(room)
    if role == "screen" and not visible(name):
        numbered = (f"{_A_SCREENS_NAME} {n}" for n in range(2, limits.PEOPLE_IN_A_ROOM + 2))
        name = next(each for each in (_A_SCREENS_NAME, *numbered) if not _called(room, each))
    was = next((person for person in room.former if key in person.keys), None)
    person = Person(id=was.id if was else _new_id(), name=name, keys=[key], role=role)
    person.name = _free_name(room, person, name)
    # Until its first game a room has little to lose, and its host may be off sending the link.
    is_a_stranger = bool(room.games) and (was is None or was.is_unmet)
    person.is_unmet = is_a_stranger and not is_seen
    room.former = [other for other in room.former if other is not was]
    room.people.append(person)


def is_anybody_in(room: Room, audience: Audience) -> bool:
    """Whether somebody whom the room knows is there to see who comes in."""
    known = (each for each in room.people if room.has_a_say(each) and not each.is_a_screen)
    return any(audience.status(each.keys) == "here" for each in known)


def require_an_open_door(room: Room, key: str) -> None:
    if room.has_removed(key):
        raise Forbidden("The host has removed you from this room.")
    if room.is_locked:
        raise Forbidden("This room is locked. Ask its host to unlock it.")


def rename(room: Room, key: str, name: str) -> None:
    person = room.require_person(key)
    person.name = _free_name(room, person, name)


def leave(room: Room, key: str, heirs: list[Person]) -> None:
    """Leave with all one's devices. The first of the `heirs` takes over from a host."""
    person = room.require_person(key)
    if person.id == room.host:
        heir = next((each for each in heirs if each is not person), None)
        if heir is None:
            raise StateConflict("Nobody else could host this room. Delete it instead.")
        room.host = heir.id
    _see_out(room, person)


# What the host changes


def rename_the_room(room: Room, key: str, typed: str) -> None:
    room.require_host(key)
    most = limits.ROOM_NAME_LENGTH
    name = visible(typed) if len(typed) < 10 * most else typed  # as for a player's name
    if not 0 < len(name) <= most:
        raise GamenightError(f"Give the room a name of 1 to {most} characters.")
    room.name = name


def remove(room: Room, key: str, person_id: str, new_code: str) -> None:
    """Put somebody out, and bar their devices.

    They know the link and the code, and a new cookie would make them a stranger. So the room is
    locked too, and gets a new code.
    """
    host, person = room.require_host(key), room.person(person_id)
    if person is host:
        raise StateConflict("You cannot remove yourself. Leave the room instead.")
    person.was_removed = True
    _see_out(room, person)
    room.is_locked, room.code = True, new_code


def allow_back(room: Room, key: str, person_id: str) -> None:
    """Undo a removal. The person has their devices and their record again."""
    room.require_host(key)
    person = next((each for each in room.former if each.id == person_id), None)
    if person is None or not person.was_removed:
        raise NotFound("That person is not among those who were removed.")
    _require_space(room)
    if _called(room, person.name):
        raise StateConflict(f"Somebody else is now called {quoted(person.name)} here.")
    room.former.remove(person)
    person.keys = [each for each in person.keys if not room.person_with(each)]
    person.was_removed = False
    room.people.append(person)


def _see_out(room: Room, person: Person) -> None:
    room.people.remove(person)
    person.suggestion = None
    room.former.append(person)
    if len(room.former) > limits.FORMER_PEOPLE_OF_A_ROOM:
        # Coming and going must not push a removal off the list.
        room.former.remove(min(room.former, key=lambda each: each.was_removed))


def _require_space(room: Room) -> None:
    if len(room.people) >= limits.PEOPLE_IN_A_ROOM:
        raise TooMany(f"This room is full, with {limits.PEOPLE_IN_A_ROOM} people.")


def _new_id() -> str:
    return secrets.token_hex(6)


def _own_name(typed: str) -> str:
    if name := checked_name(typed):
        return name
    raise GamenightError("Type your name, so that the others know who you are.")


def _free_name(room: Room, person: Person, typed: str) -> str:
    """The typed name, unless it could be mistaken for that of somebody else in the room."""
    name = _own_name(typed)
    if (other := _called(room, name)) and other is not person:
        raise StateConflict("That name is taken here. Add an initial, or choose another.")
    return name


def _called(room: Room, name: str) -> Person | None:
    return next((each for each in room.people if outline(each.name) == outline(name)), None)
