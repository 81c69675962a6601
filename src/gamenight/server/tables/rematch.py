"""A rematch seats the same people, and follows them from one device to another."""

from http import HTTPStatus

from gamenight.server.change_ids import ChangeId
from gamenight.server.limits import Refusal
from gamenight.server.tables import devices
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.registry import Tables
from gamenight.server.tables.seating import Seating, TableSeat


async def join(house: Tables, table: LiveTable, key: str, client: str, change: ChangeId) -> str:
    """The first to ask makes it, and the others are led to the same one."""
    async with table.changing() as (match, seating):
        seating.require_member(key)
        if not match.over:
            raise Refusal(HTTPStatus.CONFLICT, "Finish this game first.")
        if not (seating.rematch and await house.has(seating.rematch)):
            house.new_tables.spend(client)
            await house.create(match.game.start(), seating_for(seating), change.new_id)
            seating.rematch = change.new_id
    await follow_devices(house, table)
    return seating.rematch


def seating_for(old: Seating) -> Seating:
    def place_for(seat: int, was: TableSeat) -> TableSeat:
        if not old.is_taken(seat):
            return TableSeat(bot=was.bot)
        holders = list(was.holders)
        return TableSeat(name=was.name, hints=was.hints, holders=holders, inherited=list(holders))

    return Seating(
        hosts=list(old.hosts),
        inherited_hosts=list(old.hosts),
        places=[place_for(seat, was) for seat, was in enumerate(old.places)],
        pace=old.pace,
        shared=list(old.shared),
    )


async def follow_devices(house: Tables, table: LiveTable) -> None:
    """A device that has gained or lost a seat here does so at the rematch, and at its rematch."""
    try:
        while next_id := table.position.seating.rematch:
            old, table = table, await house.opened(next_id)
            if _follow(old.position.seating, table.position.seating.copied()):
                async with table.changing() as draft:
                    _follow(old.position.seating, draft.seating)
    except Refusal as refusal:  # unless it was deleted or is damaged, the page tries again
        if refusal.status == HTTPStatus.SERVICE_UNAVAILABLE:
            raise


def _follow(old: Seating, new: Seating) -> bool:
    """Whether that changed anything."""
    before = new.model_dump()
    for was, place in zip(old.places, new.places, strict=True):
        if place.inherited is not None:
            place.holders = _followed(place.holders, place.inherited, was.holders)
            place.inherited = list(was.holders)
    if new.inherited_hosts is not None:
        new.hosts = _followed(new.hosts, new.inherited_hosts, old.hosts) or new.hosts
        new.inherited_hosts = list(old.hosts)
    new.drop_outdated_links()
    return new.model_dump() != before


def _followed(keys: list[str], then: list[str], now: list[str]) -> list[str]:
    staying = [key for key in keys if key in now or key not in then]
    return devices.joined(staying, [key for key in now if key not in then])
