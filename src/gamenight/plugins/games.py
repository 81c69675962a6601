"""Finding the installed games, and settling one's players, pack and options."""

import copyreg
import json
import threading
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.files import FilePath, shown
from gamenight.common.text import listed, one_of, quoted, slug, unknown
from gamenight.engine.state import Heuristic, State
from gamenight.engine.wording import Wording
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.loading import check_pack, parse_pack, read_pack, read_pack_text
from gamenight.packs.schema import Draft, Pack
from gamenight.plugins.checks import check_position, check_table
from gamenight.plugins.errors import BrokenGame, broken, is_ours, loading

_DECLARED = {"id": str, "title": str, "summary": str, "player_counts": range, "usual_players": int}
_SET_UP = {
    "unplayed": State,
    "wording": Wording,
    "heuristic": Heuristic,
    "longest_game": int,
    "seats_have_secrets": bool,
    "most_outcomes": int,
}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """No other package can take the name of one of ours."""
    entries = entry_points(group="gamenight.games")
    return {slug(e.name): e for e in sorted(entries, key=lambda entry: is_ours(entry.value))}


def game_ids() -> list[str]:
    return sorted(_entry_points())


def find_game(name: object) -> type[Game]:
    entry = _entry_points().get(slug(name)) if isinstance(name, str) else None
    if entry is None:
        raise GamenightError(unknown("game", name, game_ids()))
    return _loaded(slug(entry.name), entry.value)


@cache
def _loaded(game_id: str, path: str) -> type[Game]:
    module = path.partition(":")[0]
    with loading(game_id, module):
        kind = resolve_name(path)
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise broken(game_id, module, f"{path} is no subclass of Game")
    _require(kind, _DECLARED, game_id, module)
    if kind.id != game_id:
        rule = "its entry point's name, in small letters and hyphens"
        raise broken(game_id, module, f'its id is {quoted(kind.id)}, not "{game_id}": {rule}')
    if kind.usual_players not in kind.player_counts or min(kind.player_counts) < 1:
        raise broken(game_id, module, "player_counts must be above 0, and hold usual_players")
    if not is_ours(module):
        kind.check_position = check_position  # type: ignore[method-assign, assignment]
        _try_out(kind)
    copyreg.pickle(kind, _pickle_game)
    return kind


def _try_out(kind: type[Game]) -> None:
    """A game that is listed can be set up as it comes."""
    with loading(kind.id, kind.__module__):
        kind.option_schemas()
        game = make_game(kind, kind.usual_players, shipped_pack(kind), {})
        _require(game, _SET_UP, kind.id, kind.__module__)
        check_table(game, game.start(0).state)
        kind.shipped("rules.md")
        if kind.has_encoding():
            game.encoding  # noqa: B018 (making it may fail)


def _require(owner: object, types: Mapping[str, type], game_id: str, module: str) -> None:
    if missing := [name for name in types if not hasattr(owner, name)]:
        raise broken(game_id, module, f"it does not set {listed(missing)}")
    for name, wanted in types.items():
        if not isinstance(getattr(owner, name), wanted):
            raise broken(game_id, module, f"its {name} is no {wanted.__name__}")


def installed_games(complain: Callable[[BrokenGame], object] = id) -> list[type[Game]]:
    """Those that load. Each of the others is passed to `complain`."""
    kinds = []
    for game_id in game_ids():
        try:
            kinds.append(find_game(game_id))
        except BrokenGame as fault:
            complain(fault)
    return kinds


class Recipe(NamedTuple):
    """A game as plain data for another process, since compiled objects do not pickle."""

    id: str
    players: int
    pack: str
    options: str
    rules_version: int

    def game(self) -> Game:
        kind = find_game(self.id)
        pack = check_pack(kind.pack_form, json.loads(self.pack), "pack")
        return make_game(kind, self.players, pack, json.loads(self.options), self.rules_version)

    def shared_game(self) -> Game:
        """The same one each time, but not across threads: a game's bots share scratch space."""
        return _shared_game(self, threading.get_ident())


@lru_cache(maxsize=64)
def _shared_game(recipe: Recipe, thread: int) -> Game:
    return recipe.game()


def recipe_for(game: Game) -> Recipe:
    pack, options = game.pack.model_dump_json(), json.dumps(game.options)
    return Recipe(game.id, game.players, pack, options, game.rules_version)


def _pickle_game(game: Game) -> tuple[Any, ...]:
    """A pickle holds the pack itself, since its file may change or go."""
    return Recipe.game, (recipe_for(game),)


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
        return shipped_pack(kind), kind.shipped_pack_text()
    text = read_pack_text(path)
    return pack_from(parse_pack(text, shown(path)), shown(path), kind), text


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
    likeliest = max(installed_games(), key=lambda kind: _own_keys_in(data, kind))
    if _own_keys_in(data, likeliest):
        return likeliest
    if named.value is None:
        fix = f"Start the pack with game = {one_of(game_ids())}."
        raise GamenightError(f'{source}: "game" is missing. {fix}')
    raise GamenightError(f"{source}: {unknown('game', named.value, game_ids())}")


def _own_keys_in(data: dict[str, object], kind: type[Game]) -> int:
    own_keys = kind.pack_form.model_fields.keys() - Pack.model_fields.keys()
    return sum(Draft(data)[key].value is not None for key in own_keys)
