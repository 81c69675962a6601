"""Setting up an installed game, from what a user gives or from a `Recipe`."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from gamenight.common.files import FilePath
from gamenight.game import Game, make_game
from gamenight.plugins.games import find_game, game_as_data, game_from_data
from gamenight.plugins.pack_files import pack_or_shipped


def load_game(
    name: str, players: int | None, pack: FilePath | None, options: Mapping[str, object]
) -> Game:
    """Set a game up from what a user gives. None means the usual players, or the shipped pack."""
    kind = find_game(name)
    components = pack_or_shipped(pack, kind)
    return make_game(kind, kind.usual_players if players is None else players, components, options)


class Recipe(NamedTuple):
    """A game as plain data, which can be a cache's key or be sent to another process."""

    id: str
    players: int
    pack: str  # as JSON
    options: str  # as JSON
    rules_version: int

    def game(self) -> Game:
        """Set the game up afresh."""
        return game_from_data(*self)

    def shared_game(self) -> Game:
        """The game, set up once for each thread. Threads cannot share its bots' scratch space."""
        return _shared_game(self, threading.get_ident())


@lru_cache(maxsize=64)
def _shared_game(recipe: Recipe, thread: int) -> Game:
    return recipe.game()


def recipe_for(game: Game) -> Recipe:
    """The recipe from which this game can be set up again."""
    return Recipe(*game_as_data(game))
