"""Finding the installed games, and settling one's players, pack and options."""

import copyreg
import json
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, quoted, slug, unknown
from gamenight.engine.state import Heuristic, State
from gamenight.engine.wording import Wording
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.loading import check_pack
from gamenight.plugins.checks import check_position, check_table
from gamenight.plugins.errors import BrokenGame, broken_game, is_ours, loading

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
        raise broken_game(game_id, module, f"{path} is no subclass of Game")
    _require(kind, _DECLARED, game_id, module)
    if kind.id != game_id:
        rule = "its entry point's name, in small letters and hyphens"
        raise broken_game(game_id, module, f'its id is {quoted(kind.id)}, not "{game_id}": {rule}')
    if kind.usual_players not in kind.player_counts or min(kind.player_counts) < 1:
        raise broken_game(game_id, module, "player_counts must be above 0, and hold usual_players")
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
        raise broken_game(game_id, module, f"it does not set {listed(missing)}")
    for name, wanted in types.items():
        if not isinstance(getattr(owner, name), wanted):
            raise broken_game(game_id, module, f"its {name} is no {wanted.__name__}")


def installed_games(complain: Callable[[BrokenGame], object] = id) -> list[type[Game]]:
    """Those that load. Each of the others is passed to `complain`."""
    kinds = []
    for game_id in game_ids():
        try:
            kinds.append(find_game(game_id))
        except BrokenGame as fault:
            complain(fault)
    return kinds


def game_as_data(game: Game) -> tuple[str, int, str, str, int]:
    """The arguments from which `game_from_data` sets the same game up again."""
    pack, options = game.pack.model_dump_json(), json.dumps(game.options)
    return game.id, game.players, pack, options, game.rules_version


def game_from_data(game_id: str, players: int, pack: str, options: str, rules_version: int) -> Game:
    """Set a game up from plain data. The pack and the options are JSON."""
    kind = find_game(game_id)
    components = check_pack(kind.pack_form, json.loads(pack), "pack")
    return make_game(kind, players, components, json.loads(options), rules_version)


def _pickle_game(game: Game) -> tuple[object, ...]:
    """A pickle holds the pack itself, since its file may change or go."""
    return game_from_data, game_as_data(game)
