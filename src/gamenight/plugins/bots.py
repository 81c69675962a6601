"""Finding, loading and checking plugin bots.

A plugin bot is any class with a method `choose(seat)`. It is named by its class path, such as
`mybots:Hoarder`, or by the name of an entry point.
"""

import inspect
import pkgutil
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib.metadata import entry_points
from operator import index
from typing import Any, SupportsIndex

from gamenight.common.text import one_of, quoted, slug
from gamenight.engine.legality import move_number
from gamenight.engine.seat import Seat
from gamenight.engine.wording import player_number
from gamenight.plugins.errors import BrokenBot, catch_bot_errors
from gamenight.plugins.file_digests import record_digest
from gamenight.plugins.seeding import seeded

_GROUP = "gamenight.bots"  # a bot for one game is in the group `gamenight.bots.GAME`
_EVERY_GAME = ""
_CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
# Added to a bot's seed for the shared generators, so that they differ from one that it makes.
_SHARED_SEED_OFFSET = 2**31


def is_a_class_path(name: object) -> bool:
    """Whether a name has the form `package.module:Class`."""
    return isinstance(name, str) and _CLASS_PATH.fullmatch(name) is not None


@cache
def bot_entry_points() -> dict[str, dict[str, str]]:
    """Each installed bot's class path, by the bot's name and then by game. None is imported."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    installed = entry_points()
    for group in sorted(installed.groups):
        if group == _GROUP or group.startswith(f"{_GROUP}."):
            for entry in installed.select(group=group):
                found[slug(entry.name)][slug(group.removeprefix(_GROUP))] = entry.value
    return dict(sorted(found.items()))


def installed_bots(game_id: str | None) -> list[str]:
    """The names of the installed bots that play a game. With None, the names of them all."""
    return [
        name
        for name, paths in bot_entry_points().items()
        if game_id is None or game_id in paths or _EVERY_GAME in paths
    ]


def load_bot_class(name: str, game_id: str, is_seeded: bool = True) -> type[Any]:
    """Import the class that a bot's name stands for in a game, or raise `BrokenBot`."""
    path, module = _class_path(name, game_id), _module_of(name, game_id)
    if path != name:
        record_digest(f"the entry point {name} of {game_id}", path)
    # What a module draws as it is imported must be the same in every worker.
    seeding = seeded(0, [module]) if is_seeded else nullcontext()
    with seeding, catch_bot_errors(name, module, "cannot be loaded"):
        found = pkgutil.resolve_name(path)
    if not (isinstance(found, type) and callable(getattr(found, "choose", None))):
        raise BrokenBot(f"the bot {quoted(name)} is not a class with a method choose(seat).")
    return found


def _class_path(name: str, game_id: str) -> str:
    if is_a_class_path(name):
        return name
    paths = bot_entry_points()[name]
    path = paths.get(game_id) or paths.get(_EVERY_GAME)
    if path is None:
        raise BrokenBot(f"the bot {quoted(name)} plays only {one_of(paths)}.")
    return path


def _module_of(name: str, game_id: str) -> str:
    return _class_path(name, game_id).partition(":")[0]


class CheckedBot:
    """One object of a plugin bot's class, made at its first move. Each answer is checked."""

    def __init__(self, name: str, game_id: str, is_seeded: bool) -> None:
        self._name = name
        self._is_seeded = is_seeded
        self._class = load_bot_class(name, game_id, is_seeded)
        self._module = _module_of(name, game_id)
        self._choose: Callable[[Seat], object] | None = None

    def ask(self, seat: Seat, seed: int) -> int:
        """The number of the legal move that the bot chooses. Raises `BrokenBot` if it fails."""
        when = f"as {player_number(seat.index)}, at move {seat.moves_made + 1}"
        with self._seeding(seed), catch_bot_errors(self._name, self._module, f"failed {when}"):
            if self._choose is None:
                takes_a_seed = "seed" in inspect.signature(self._class).parameters
                self._choose = (self._class(seed=seed) if takes_a_seed else self._class()).choose
            answer = self._choose(seat)
            if isinstance(answer, SupportsIndex) and not isinstance(answer, bool):
                answer = index(answer)  # this too may run the bot's code
        move = move_number(seat.game, answer)
        chosen = answer if move is None else seat.game.move_names[move]
        if move is None or chosen not in seat.moves():
            raise BrokenBot(
                f"the bot {quoted(self._name)} chose {quoted(chosen)} {when}, which is not legal. "
                f"It could choose {one_of(seat.moves())}."
            )
        return move

    def _seeding(self, seed: int) -> AbstractContextManager[None]:
        if not self._is_seeded:
            return nullcontext()
        classes = [c for c in self._class.__mro__ if c.__module__ not in sys.stdlib_module_names]
        return seeded(seed + _SHARED_SEED_OFFSET, [c.__module__ for c in classes], classes)
