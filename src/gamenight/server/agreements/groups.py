"""The people who can agree to something: those of a room, or of a table that has no room."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from gamenight.common.direction import isolated
from gamenight.common.text import listed
from gamenight.server.audience import Audience
from gamenight.server.errors import Forbidden, RequestRefused
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.tables import devices, rematch
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.registry import Tables
from gamenight.server.tables.seating import Seating

# A change waits its turn. This is called when that has come, and raises if it is now out of date.
LastCheck = Callable[[], None]

_HOST_WITH_NO_SEAT = "host"  # a member's id


class Member(NamedTuple):
    """Somebody with a place. The people who share one device are one member."""

    id: str
    name: str
    keys: frozenset[str]
    is_host: bool = False
    seats: tuple[int, ...] = ()  # at a table
    is_a_screen: bool = False  # nobody is there to answer
    has_a_say: bool = True  # or else they can propose nothing, and let nobody in

    @property
    def shown(self) -> str:
        """The name, for use in a sentence."""
        return isolated(self.name)

    @property
    def subject(self) -> str:
        """The name, for the start of a sentence."""
        return isolated(self.name.capitalize() if self.id == _HOST_WITH_NO_SEAT else self.name)


def seated_at(seating: Seating, seats: Iterable[int]) -> list[Member]:
    """The members who have these seats."""
    by_devices: dict[frozenset[str] | int, list[int]] = {}
    for seat in seats:
        by_devices.setdefault(frozenset(seating.places[seat].holders) or seat, []).append(seat)
    names, hosts, members = seating.names(), frozenset(seating.hosts), []
    for own in by_devices.values():
        keys = frozenset(seating.places[own[0]].holders)
        is_host = bool(keys) and keys <= hosts
        name = listed(names[seat] for seat in own)
        members.append(Member(str(own[0]), name, hosts if is_host else keys, is_host, tuple(own)))
    return members


class Group(ABC):
    """What agreements need to know of a room or of a lone table, and the changes that they make."""

    audience: Audience
    address: str  # of its page
    is_private: bool  # so an outsider is told nothing about who is in it
    no_say: str  # what somebody who came in unseen is told

    @abstractmethod
    def members(self) -> list[Member]: ...

    @abstractmethod
    async def make_host(self, member: Member, check: LastCheck) -> None: ...

    @abstractmethod
    async def give_place(self, member: Member, key: str, by: Member, check: LastCheck) -> None:
        """Have one new device stand for the member, in place of all their old ones."""

    def may_vouch(self, voucher: Member, member: Member) -> bool:
        """Whether the one may let a new device in as the other."""
        return True

    def is_barred(self, key: str) -> bool:
        """Whether the device was put out, and so may not ask to come back."""
        return False

    def games_begun(self) -> int:
        return 1

    def member_with(self, key: str) -> Member | None:
        return next((member for member in self.members() if key in member.keys), None)

    def require_member(self, key: str) -> Member:
        if member := self.member_with(key):
            return member
        raise Forbidden("Only the players can do that.")

    def is_here(self, member: Member) -> bool:
        return self.audience.status(member.keys) == "here"

    def is_the_host_here(self) -> bool:
        return any(member.is_host and self.is_here(member) for member in self.members())


class TableGroup(Group):
    """The players and the host of a table that has no room."""

    is_private = False
    no_say = "You sat down while nobody was here, so you have no say until another player moves."

    def __init__(self, tables: Tables, table: LiveTable) -> None:
        self.audience, self.address = table.audience, f"/t/{table.id}"
        self._tables, self._table = tables, table

    def members(self) -> list[Member]:
        seating = self._table.position.seating
        known = seating.keys_with_a_say()
        members = [
            each._replace(has_a_say=each.keys <= known)
            for each in seated_at(seating, filter(seating.is_taken, range(len(seating.places))))
        ]
        if not any(member.is_host for member in members):
            hosts = frozenset(seating.hosts)
            members.append(Member(_HOST_WITH_NO_SEAT, "the host", hosts, is_host=True))
        return members

    async def make_host(self, member: Member, check: LastCheck) -> None:
        async with self._table.changing() as draft:
            check()
            devices.make_hosts(draft.seating, sorted(member.keys))
        await rematch.pass_on_device_changes(self._tables, self._table)

    async def give_place(self, member: Member, key: str, by: Member, check: LastCheck) -> None:
        async with self._table.changing() as (_, seating):
            check()
            devices.hand_over(seating, key, list(member.seats), member.is_host)
            for seat in member.seats:
                seating.places[seat].let_in_by = by.name
        await rematch.pass_on_device_changes(self._tables, self._table)


class RoomGroup(Group):
    """The people of a room. The room passes each change on to its tables."""

    is_private = True
    no_say = "You joined while nobody was here, so you have no say until the room's next game."

    def __init__(self, tables: Tables, room: LiveRoom) -> None:
        self.audience, self.address = room.audience, f"/r/{room.id}"
        self._tables, self._room = tables, room

    def members(self) -> list[Member]:
        room = self._room.room
        return [
            Member(
                each.id,
                each.name,
                frozenset(each.keys),
                is_host=each.id == room.host,
                is_a_screen=each.is_a_screen,
                has_a_say=room.has_a_say(each),
            )
            for each in room.people
        ]

    def may_vouch(self, voucher: Member, member: Member) -> bool:
        """A hand is at stake in a game, so somebody who is only watching cannot give it away."""
        playing = self._in_the_game()
        is_concerned = voucher.id in playing or member.id not in playing
        return voucher.is_host or (is_concerned and not voucher.is_a_screen)

    def games_begun(self) -> int:
        return len(self._room.room.games)

    def _in_the_game(self) -> list[str]:
        game = self._room.room.in_progress
        return game.seated if game else []

    def is_barred(self, key: str) -> bool:
        return self._room.room.has_removed(key)

    async def make_host(self, member: Member, check: LastCheck) -> None:
        async with self._room.changing() as room:
            check()
            room.host = member.id

    async def give_place(self, member: Member, key: str, by: Member, check: LastCheck) -> None:
        async with self._room.changing() as room:
            check()
            room.person(member.id).keys = [key]
        if room.table and member.id in self._in_the_game():
            with suppress(RequestRefused):  # they are in, even if the table cannot be marked
                await self._mark_the_seat(room.table, member, by)

    async def _mark_the_seat(self, table_id: str, member: Member, by: Member) -> None:
        table = await self._tables.load(table_id)
        async with table.changing() as (_, seating):
            for place in seating.places:
                if place.person == member.id:
                    place.let_in_by = by.name
