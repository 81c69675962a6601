"""A rematch: a new table with the same people, who keep their seats when they change device."""

from gamenight.engine.match import Match
from gamenight.game import Game, make_game
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import RequestRefused, StateConflict, Unavailable
from gamenight.server.storage.picture_store import PictureSet
from gamenight.server.tables import devices
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.registry import Tables
from gamenight.server.tables.seating import Seating, TableSeat
from gamenight.server.tables.token_checks import require_member


async def join(tables: Tables, table: LiveTable, key: str, client: str, change: ChangeId) -> str:
    """Return the id of the table's rematch. The first player to ask for it makes it."""
    async with table.changing() as (match, seating):
        require_member(seating, key)
        if seating.room:
            raise StateConflict("This table is in a room, whose host starts the next game.")
        if not match.over:
            raise StateConflict("Finish this game first.")
        if not (seating.rematch and await tables.exists(seating.rematch)):
            tables.creation_limit.spend(client)
            new_match = dealt_again(match.game)
            pictures = PictureSet(table.pictures)
            await tables.create(new_match, _seating_after(seating), change.new_id, pictures)
            seating.rematch = change.new_id
    await pass_on_device_changes(tables, table)
    return seating.rematch


def dealt_again(game: Game) -> Match[Game]:
    """Deal the same game, pack and options. Only a match that has begun keeps older rules."""
    kind = type(game)
    if game.rules_version == kind.rules_version:
        return game.start()
    return make_game(kind, game.players, game.pack, game.options).start()


def _seating_after(old: Seating) -> Seating:
    """The seating of a rematch. A person gets back a seat that a bot was covering for them."""

    def seat_after(seat: int, was: TableSeat) -> TableSeat:
        if not old.is_taken(seat):
            return TableSeat(bot=was.bot)
        return TableSeat(
            name=was.name,
            hints=was.hints,
            asks_everything=was.asks_everything,
            holders=list(was.holders),
            inherited=list(was.holders),
        )

    return Seating(
        hosts=list(old.hosts),
        inherited_hosts=list(old.hosts),
        places=[seat_after(seat, was) for seat, was in enumerate(old.places)],
        pace=old.pace,
        shared=list(old.shared),
        editor=old.editor,
    )


async def pass_on_device_changes(tables: Tables, table: LiveTable) -> None:
    """Make a device that has gained or lost a seat here do so at every later rematch too."""
    try:
        while next_id := table.position.seating.rematch:
            old, table = table, await tables.load(next_id)
            if _inherit_devices(old.position.seating, table.position.seating.copied()):
                async with table.changing() as draft:
                    _inherit_devices(old.position.seating, draft.seating)
    except Unavailable:
        raise  # the page will try again
    except RequestRefused:
        pass  # the rematch has been deleted, or is damaged


def _inherit_devices(old: Seating, new: Seating) -> bool:
    """Bring the rematch's devices up to date. Returns whether that changed anything."""
    before = new.model_dump()
    for was, place in zip(old.places, new.places, strict=True):
        if place.inherited is not None:
            place.holders = _with_the_changes(place.holders, place.inherited, was.holders)
            place.inherited = list(was.holders)
    if new.inherited_hosts is not None:
        new.hosts = _with_the_changes(new.hosts, new.inherited_hosts, old.hosts) or new.hosts
        new.inherited_hosts = list(old.hosts)
    new.drop_outdated_links()
    return new.model_dump() != before


def _with_the_changes(keys: list[str], then: list[str], now: list[str]) -> list[str]:
    """Add to `keys` those that have come between `then` and `now`, and drop any that have gone."""
    staying = [key for key in keys if key in now or key not in then]
    return devices.with_devices(staying, [key for key in now if key not in then])
