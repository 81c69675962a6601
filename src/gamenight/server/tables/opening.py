"""Making the match for a new table, from what was asked for or uploaded."""

from collections.abc import Mapping

from gamenight.bots.registry import BOTS, PERFECT, STRONG, plugin_bots_for, usual_seats
from gamenight.common.errors import GamenightError
from gamenight.common.files import as_text, shown
from gamenight.engine.match import Match
from gamenight.engine.record import parse_record, record_text
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs import loading
from gamenight.packs.schema import Pack, Place
from gamenight.plugins.pack_files import pack_from
from gamenight.plugins.records import open_replay
from gamenight.server import limits
from gamenight.server.tables.saving import Position
from gamenight.server.tables.seating import ME, Seating

_MOST_DEALS = 1000


def uploaded_pack(kind: type[Game], content: bytes | None, name: str) -> Pack:
    if content is None:
        return shipped_pack(kind)
    text = as_text(content, name, "pack", loading.MOST_MEGABYTES)
    return pack_from(loading.parse_pack(text, shown(name)), shown(name), kind)


def new_match(
    kind: type[Game], players: int, options: Mapping[str, object], pack: bytes | None, name: str
) -> Match[Game]:
    return make_game(kind, players, uploaded_pack(kind, pack, name), options).start()


def trial_match(kind: type[Game], pack: Pack, place: Place) -> Match[Game]:
    """It is dealt again until the part that is being tried is in sight, if that can be."""
    players, options, shows_it = kind.editor().trial(pack, place)
    game = make_game(kind, players or kind.usual_players, pack, options)
    deals = (game.start() for _ in range(_MOST_DEALS))
    return next((match for match in deals if shows_it(match.view(0))), None) or game.start()


def uploaded_match(content: bytes, name: str, key: str) -> tuple[Match[Game], Seating]:
    """Whoever opens a record holds all its people's seats."""
    record = parse_record(as_text(content, name, "record", limits.UPLOAD_MEGABYTES), shown(name))
    if len(record.moves) > limits.MOVES_AT_A_TABLE:
        raise GamenightError(
            f"{shown(name)}: over a table's limit of {limits.MOVES_AT_A_TABLE:,} moves. "
            "Open it with `gamenight replay`."
        )
    match = open_replay(name, record).resume()
    game, moves_made = match.game.id, match.moves_by_seat()
    seats = [_at_this_server(seat, game) for seat in record.seats or usual_seats(record.players)]
    seating = Seating.arranged(key, game, seats, [], "normal")
    for seat, place in enumerate(seating.places):
        place.name = record.names[seat] if record.names else ""
        place.spells = record.lineup.spells(seat, moves_made[seat])
    seating.opened_as = record.lineup if match.over else None
    return match, seating


def _at_this_server(seat: str, game: str) -> str:
    """No record sets how long a bot thinks, or names a class."""
    bot = STRONG if seat == PERFECT else seat.partition(":")[0]
    return bot if bot in [*BOTS, *plugin_bots_for(game)] else ME


def record_of(position: Position) -> str:
    lineup = position.seating.lineup()._asdict()
    return record_text(position.match.record().model_copy(update=lineup))
