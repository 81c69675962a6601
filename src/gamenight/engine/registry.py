"""Finding the installed games, and settling one's players, pack and options."""

import json
import threading
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from operator import index
from pkgutil import resolve_name
from typing import NamedTuple, SupportsIndex

from gamenight.engine.blame import BrokenGame, broken, is_ours, loading
from gamenight.engine.errors import GamenightError
from gamenight.engine.faults import validate
from gamenight.engine.files import FilePath, shown
from gamenight.engine.game import Game
from gamenight.engine.packs import check_pack, parse_pack, read_pack, read_pack_text
from gamenight.engine.schema import Draft, Pack, as_key
from gamenight.engine.state import Heuristic, State
from gamenight.engine.text import counted, listed, one_of, quoted, slug, unknown
from gamenight.engine.view import Wording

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
        _try_out(kind)
    return kind


def _try_out(kind: type[Game]) -> None:
    """A game that is listed can be set up as it comes."""
    with loading(kind.id, kind.__module__):
        kind.option_schemas()
        game = make_game(kind, kind.usual_players, shipped_pack(kind), {})
        game.start(0)
        kind.shipped("rules.md")
        if kind._has_a_tensor():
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


def player_range(kind: type[Game]) -> str:
    """`1 player`, or `2 to 6 players`."""
    fewest, most = kind.player_counts[0], kind.player_counts[-1]
    return counted(most, "player") if fewest == most else f"{fewest} to {most} players"


def make_game(kind: type[Game], players: object, pack: Pack, options: Mapping[str, object]) -> Game:
    if not isinstance(players, SupportsIndex) or index(players) not in kind.player_counts:
        raise GamenightError(f"{kind.title} is for {player_range(kind)}, not {quoted(players)}.")
    with kind.blamed():
        chosen = {name: _choice(kind, name, typed) for name, typed in options.items()}
        settled = validate(kind.options_form, chosen, f"{kind.id} options", key="option")
        game = kind(index(players), pack, settled)
    _require(game, _SET_UP, kind.id, kind.__module__)
    return game


def _choice(kind: type[Game], option: str, typed: object) -> object:
    """A flag or a menu gives text, which pydantic does not match with a choice that is a number."""
    choices = kind.option_schemas().get(as_key(option), {}).get("enum", ())
    return next((c for c in choices if isinstance(typed, str) and str(c) == typed), typed)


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

    def shared_game(self) -> Game:
        """The same one each time, but not across threads: a game's bots share scratch space."""
        return _shared_game(self, threading.get_ident())


@lru_cache(maxsize=64)
def _shared_game(recipe: Recipe, thread: int) -> Game:
    return recipe.game()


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
