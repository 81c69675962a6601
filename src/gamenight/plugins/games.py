"""Finding the installed games, ours among them, through their entry points."""

import copyreg
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name

from gamenight.common.errors import FromANewerRelease, GamenightError
from gamenight.common.text import slug, unknown
from gamenight.engine.record import UPGRADE
from gamenight.game import Game, make_game
from gamenight.packs.loading import check_pack
from gamenight.plugins.checks import check_class, check_position, check_set_up
from gamenight.plugins.errors import (
    BrokenGame,
    broken_game,
    catch_loading_errors,
    is_ours,
    note_game_in_use,
)


@cache
def game_entry_points() -> dict[str, EntryPoint]:
    """Each game's entry point, by its id. No other package can take the id of one of ours."""
    ours_last = sorted(entry_points(group="gamenight.games"), key=lambda e: is_ours(e.value))
    return {slug(entry.name): entry for entry in ours_last}


def game_ids() -> list[str]:
    """The ids of the installed games. None of them is imported."""
    return sorted(game_entry_points())


def find_game(name: object) -> type[Game]:
    """The class of the game that somebody has asked for by its id."""
    if not (isinstance(name, str) and slug(name) in game_entry_points()):
        raise GamenightError(unknown("game", name, game_ids()))
    kind = load_game_class(slug(name))
    note_game_in_use(kind)
    return kind


def game_if_it_loads(name: object) -> type[Game] | None:
    """The same as `find_game`, but None if the game is unknown or broken."""
    with suppress(GamenightError):
        return find_game(name)
    return None


def installed_games(on_broken: Callable[[BrokenGame], object] | None = None) -> list[type[Game]]:
    """The classes of the games that load. The error of each other one goes to `on_broken`."""
    kinds = []
    for game_id in game_ids():
        try:
            kinds.append(load_game_class(game_id))
        except BrokenGame as error:
            if on_broken:
                on_broken(error)
    return kinds


@cache
def load_game_class(game_id: str) -> type[Game]:
    """Import a game's class, and check it. Raises `BrokenGame` if a plugin fails."""
    path = game_entry_points()[game_id].value
    module = path.partition(":")[0]
    with catch_loading_errors(game_id, module):
        kind = resolve_name(path)
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise broken_game(game_id, module, f"{path} is no subclass of Game")
    check_class(kind, game_id, module)
    if not is_ours(module):
        kind.check_position = check_position  # type: ignore[method-assign, assignment]
        check_set_up(kind)
    copyreg.pickle(kind, _pickle_game)
    return kind


def check_rules_version(kind: type[Game], version: int) -> None:
    """Refuse a version of the rules that is newer than the installed game knows."""
    if version > kind.rules_version:
        raise FromANewerRelease(
            f"saved by a newer version of Gamenight: it follows version {version} of "
            f"the rules of {kind.title}, and this one has {kind.rules_version}. {UPGRADE}"
        )


# Compiled objects do not pickle, so a game travels as plain data and is set up again.


def game_as_data(game: Game) -> tuple[str, int, str, str, int]:
    """The arguments from which `game_from_data` sets the same game up again."""
    pack, options = game.pack.model_dump_json(), json.dumps(game.options)
    return game.id, game.players, pack, options, game.rules_version


def game_from_data(game_id: str, players: int, pack: str, options: str, rules_version: int) -> Game:
    """Set a game up from plain data. The pack and the options are JSON."""
    kind = find_game(game_id)
    check_rules_version(kind, rules_version)
    components = check_pack(kind.pack_form, json.loads(pack), "pack")
    return make_game(kind, players, components, json.loads(options), rules_version)


def _pickle_game(game: Game) -> tuple[Callable[..., Game], tuple[object, ...]]:
    """A pickle holds the pack itself, since its file may change or go."""
    return game_from_data, game_as_data(game)
