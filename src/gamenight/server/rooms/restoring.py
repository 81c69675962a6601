"""Whom the server's operator can restore, to a room or to a table with no room, and how."""

from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import quoted
from gamenight.server import limits
from gamenight.server.errors import StateConflict, TooMany
from gamenight.server.rooms.room import Room
from gamenight.server.tables import devices
from gamenight.server.tables.seating import Seating

HOST = "host"  # it may be given in place of a name


class Candidate(NamedTuple):
    """Somebody who can be restored."""

    who: str  # what a pass calls them
    name: str
    keys: list[str]
    is_host: bool
    seats: tuple[int, ...] = ()  # at a table with no room


def candidates_in(place: Room | Seating) -> list[Candidate]:
    """A room's people and then its former people, or else those at a table and its host."""
    if isinstance(place, Room):
        people = [*place.people, *place.former]
        return [
            Candidate(person.id, name, person.keys, person.id == place.host)
            for person, name in zip(people, told_apart([p.name for p in people]), strict=True)
        ]
    hosts, names = set(place.hosts), place.names()
    # With its occupant, so that a link is no good once the seat has changed hands.
    seated = [
        Candidate(
            f"{n}.{seat.occupant}", names[n], seat.holders, bool(hosts & {*seat.holders}), (n,)
        )
        for n, seat in enumerate(place.places)
        if place.is_taken(n)
    ]
    own = [each for each in seated if each.is_host]
    if len(own) == 1:
        return seated
    # The host has no seat, or a device that several people share.
    host = Candidate(HOST, "the host", place.hosts, True, tuple(each.seats[0] for each in own))
    return [*(each._replace(is_host=False) for each in seated), host]


def named(candidates: list[Candidate], typed: str | None) -> Candidate:
    """Whom the operator means, by their name in any case or by the word `host`."""
    wanted = visible(typed or "")
    for matches in (
        [each for each in candidates if each.name == wanted],
        [each for each in candidates if each.name.casefold() == wanted.casefold()],
        [each for each in candidates if each.is_host and wanted.casefold() == HOST],
    ):
        if len(matches) == 1:
            return matches[0]
    fault = "say who to let in" if typed is None else f"{quoted(typed)} is nobody there"
    names = ", ".join(quoted(each.name) for each in candidates if each.who != HOST)
    raise GamenightError(f"{fault}. Give the word {HOST}, or one of these names: {names}.")


def find(place: Room | Seating, who: str) -> Candidate | None:
    return next((each for each in candidates_in(place) if each.who == who), None)


def restore(draft: Room | Seating, who: str, key: str) -> None:
    """Make this the person's one device. Those that they have lost are shut out."""
    candidate = find(draft, who)
    if candidate is None:
        raise StateConflict("That place has changed hands since the link was made.")
    if isinstance(draft, Seating):
        devices.hand_over(draft, key, list(candidate.seats), candidate.is_host)
        draft.unlisted = [other for other in draft.unlisted if other != key]
        return
    for person in (*draft.people, *draft.former):  # a device is only ever one person
        person.keys = [other for other in person.keys if other != key]
    if former := next((person for person in draft.former if person.id == who), None):
        if len(draft.people) >= limits.PEOPLE_IN_A_ROOM:
            raise TooMany("The room is full. Its host can remove somebody to make a place.")
        former.name, former.was_removed = candidate.name, False
        draft.former.remove(former)
        draft.people.append(former)
    draft.person(who).keys = [key]
