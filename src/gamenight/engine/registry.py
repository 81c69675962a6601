"""Finding the installed games, and settling one's players, pack and options."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from operator import index
from typing import NamedTuple, SupportsIndex

from gamenight.engine.errors import GamenightError
from gamenight.engine.faults import validate
from gamenight.engine.files import FilePath, shown
from gamenight.engine.game import Game
from gamenight.engine.packs import check_pack, parse_pack, read_pack, read_pack_text
from gamenight.engine.schema import Draft, Pack
from gamenight.engine.text import counted, one_of, quoted, slug, unknown


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="gamenight.games")}


def game_ids() -> list[str]:
    return sorted(_entry_points())


def find_game(name: object) -> type[Game]:
    entry = _entry_points().get(slug(name)) if isinstance(name, str) else None
    if entry is None:
        raise GamenightError(unknown("game", name, game_ids()))
    kind: type[Game] = entry.load()
    return kind


def player_range(kind: type[Game]) -> str:
    """`1 player`, or `2 to 6 players`."""
    fewest, most = kind.player_counts[0], kind.player_counts[-1]
    return counted(most, "player") if fewest == most else f"{fewest} to {most} players"


def make_game(kind: type[Game], players: object, pack: Pack, options: Mapping[str, object]) -> Game:
    if not isinstance(players, SupportsIndex) or index(players) not in kind.player_counts:
        raise GamenightError(f"{kind.title} is for {player_range(kind)}, not {quoted(players)}.")
    settled = validate(kind.options_form, dict(options), f"{kind.id} options", key="option")
    return kind(index(players), pack, settled)


class Recipe(NamedTuple):
    """A game as plain data for another process, since compiled objects do not pickle."""

    id: str
    players: int
    pack: str
    options: str

    def game(self) -> Game:
        kind = find_game(self.id)
        pack = check_pack(kind.pack_form, json.loads(self.pack), "pack")
        return make_game(kind, self.players, pack, json.loads(self.options))


def recipe_for(game: Game) -> Recipe:
    return Recipe(game.id, game.players, game.pack.model_dump_json(), json.dumps(game.options))


def load_game(
    name: str, players: int | None, pack: FilePath | None, options: Mapping[str, object]
) -> Game:
    kind = find_game(name)
    components = pack_or_shipped(pack, kind)
    return make_game(kind, kind.usual_players if players is None else players, components, options)


def pack_or_shipped(path: FilePath | None, kind: type[Game]) -> Pack:
    return shipped_pack(kind) if path is None else open_pack(path, kind)


def pack_with_its_text(path: FilePath | None, kind: type[Game]) -> tuple[Pack, str]:
    if path is None:
        return shipped_pack(kind), kind.shipped("pack.toml")
    text = read_pack_text(path)
    return pack_from(parse_pack(text, shown(path)), shown(path), kind), text


@cache
def shipped_pack(kind: type[Game]) -> Pack:
    source = f"the shipped pack of {kind.id}"
    return check_pack(kind.pack_form, parse_pack(kind.shipped("pack.toml"), source), source)


def open_pack(path: FilePath, kind: type[Game] | None = None) -> Pack:
    """A pack for the given game, or else for the game that it names."""
    return pack_from(read_pack(path), shown(path), kind)


def pack_from(data: dict[str, object], source: str, kind: type[Game] | None) -> Pack:
    named = Draft(data)["game"]
    if kind is None:
        kind = game_meant_by(data, source)
    elif named.word in game_ids() and named.word != kind.id:
        raise GamenightError(
            f"{source}: game: this pack is for {named.word}, not {kind.id}. "
            f"Choose {named.word}, or another pack."
        )
    return check_pack(kind.pack_form, data, source)


def game_meant_by(data: dict[str, object], source: str) -> type[Game]:
    named = Draft(data)["game"]
    if named.word in game_ids():
        return find_game(named.word)
    # A slip in `game` should not hide the other faults, if the other keys tell which game it is.
    likeliest = max(map(find_game, game_ids()), key=lambda kind: _own_keys_in(data, kind))
    if _own_keys_in(data, likeliest):
        return likeliest
    if named.value is None:
        fix = f"Start the pack with game = {one_of(game_ids())}."
        raise GamenightError(f'{source}: "game" is missing. {fix}')
    raise GamenightError(f"{source}: {unknown('game', named.value, game_ids())}")


def _own_keys_in(data: dict[str, object], kind: type[Game]) -> int:
    own_keys = kind.pack_form.model_fields.keys() - Pack.model_fields.keys()
    return sum(Draft(data)[key].value is not None for key in own_keys)
