"""Making the match for a new table, from what was asked for or uploaded.

These functions are slow, so the routes call them in a thread.
"""

from collections.abc import Mapping

from gamenight.bots.registry import BOTS, PERFECT, STRONG, USUAL_BOT, plugin_bots_for, usual_seats
from gamenight.common.errors import GamenightError
from gamenight.common.files import as_text, shown
from gamenight.engine.match import Match
from gamenight.engine.record import Record, parse_record
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs import loading
from gamenight.packs.schema import Pack, Place
from gamenight.plugins.pack_files import pack_from
from gamenight.plugins.records import open_replay
from gamenight.server import limits
from gamenight.server.tables.seating import ME, Seating

_MOST_DEALS = 1000


def uploaded_pack(kind: type[Game], content: bytes, file_name: str) -> Pack:
    text = as_text(content, file_name, "pack", loading.MOST_MEGABYTES)
    return pack_from(loading.parse_pack(text, shown(file_name)), shown(file_name), kind)


def new_match(
    kind: type[Game], players: int, options: Mapping[str, object], pack: Pack | None = None
) -> Match[Game]:
    """Deal a match under the newest rules. By default it has the shipped pack."""
    return make_game(kind, players, pack or shipped_pack(kind), options).start()


def trial_match(kind: type[Game], pack: Pack, place: Place) -> Match[Game]:
    """Deal a match for the editor's "Try it", again and again until that part is in sight."""
    players, options, shows_it, rearranged = kind.editor().trial(pack, place)
    game = make_game(kind, players or kind.usual_players, rearranged or pack, options)
    deals = (game.start() for _ in range(_MOST_DEALS))
    return next((match for match in deals if shows_it(match.view(0))), None) or game.start()


def uploaded_record(content: bytes, file_name: str) -> Record:
    """Read a record that is short enough for a table. None of its game's code is run yet."""
    text = as_text(content, file_name, "record", limits.UPLOAD_MEGABYTES)
    record = parse_record(text, shown(file_name))
    if len(record.moves) > limits.MOVES_AT_A_TABLE:
        raise GamenightError(
            f"{shown(file_name)}: over a table's limit of {limits.MOVES_AT_A_TABLE:,} moves. "
            "Open it with `gamenight replay`."
        )
    return record


def resumed_table(record: Record, file_name: str, key: str) -> tuple[Match[Game], Seating]:
    """Play a record through. Whoever has opened it hosts, and holds all its people's seats."""
    match = open_replay(file_name, record).resume()
    game, moves_made = match.game.id, match.moves_by_seat()
    seats = [_seated_here(who, game) for who in record.seats or usual_seats(record.players)]
    seating = Seating.arranged(key, game, seats, [], "normal")
    for seat, place in enumerate(seating.places):
        place.name = record.names[seat] if record.names else ""
        place.spells = record.lineup.spells(seat, moves_made[seat])
        if record.resigned and record.resigned[seat]:
            place.bot, place.has_resigned = place.bot or USUAL_BOT, True
    seating.opened_as = record.lineup if match.over else None
    return match, seating


def _seated_here(who: str, game: str) -> str:
    """Who takes a record's seat at this server. A record can set no budget, and name no class."""
    bot = STRONG if who == PERFECT else who.partition(":")[0]
    return bot if bot in [*BOTS, *plugin_bots_for(game)] else ME
