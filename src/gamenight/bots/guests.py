"""Other people's bots: a class with `choose(seat)`, named by its path or by an entry point."""

import inspect
import pkgutil
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from functools import cache
from importlib.metadata import entry_points
from operator import index
from typing import Any, SupportsIndex

from gamenight.bots.global_random import seeded
from gamenight.bots.players import Player
from gamenight.common.errors import GamenightError
from gamenight.common.text import one_of, quoted, slug
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import Seat
from gamenight.plugins import file_digests
from gamenight.plugins.errors import INTERRUPTIONS, cause_of

_GROUP = "gamenight.bots"
_EVERY_GAME = ""
_CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")
_SEEDS = 2**31 - 1
_ANOTHER_STREAM = 2**31  # than the bot's own generator has, if it makes one from its seed


class BotFault(GamenightError):
    """Somebody's bot cannot be loaded, has raised an exception, or has chosen an illegal move."""


def is_a_class_path(name: object) -> bool:
    return isinstance(name, str) and _CLASS_PATH.fullmatch(name) is not None


@cache
def _installed() -> dict[str, dict[str, str]]:
    """By name, and then by game, each one's class path. Nothing is imported."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    every = entry_points()
    for group in sorted(every.groups):
        if f"{group}.".startswith(f"{_GROUP}."):
            for entry in every.select(group=group):
                found[slug(entry.name)][slug(group.removeprefix(_GROUP))] = entry.value
    return dict(sorted(found.items()))


def installed_for(game_id: str | None) -> list[str]:
    """With None, those for any game."""
    return [
        name
        for name, games in _installed().items()
        if game_id is None or games.keys() & {game_id, _EVERY_GAME}
    ]


def class_of(name: str, game_id: str, is_seeded: bool = True) -> type[Any]:
    path = _path_of(name, game_id)
    if path != name:
        file_digests.note(f"the entry point {name} of {game_id}", path)
    # What a module draws as it is imported must be the same in every worker.
    seeding = seeded(0, [path.partition(":")[0]]) if is_seeded else nullcontext()
    with seeding, _answering_for(name, path, "cannot be loaded"):
        found = pkgutil.resolve_name(path)
    if not (isinstance(found, type) and callable(getattr(found, "choose", None))):
        raise BotFault(f"the bot {quoted(name)} is not a class with a method choose(seat).")
    return found


def _path_of(name: str, game_id: str) -> str:
    if is_a_class_path(name):
        return name
    games = _installed()[name]
    if not games.keys() & {game_id, _EVERY_GAME}:
        raise BotFault(f"the bot {quoted(name)} plays only {one_of(games)}.")
    return games.get(game_id) or games[_EVERY_GAME]


@contextmanager
def _answering_for(name: str, path: str, what: str) -> Iterator[None]:
    try:
        # What it prints must not spoil a command's JSON.
        with redirect_stdout(sys.stderr), file_digests.as_a_guest():
            yield
    except INTERRUPTIONS:
        raise
    except BaseException as error:
        cause = cause_of(error, path.partition(":")[0])
        raise BotFault(f"the bot {quoted(name)} {what}: {cause}.") from error


class Guest(Player):
    """Makes an object of the class at its first move, and checks each of its answers."""

    def __init__(self, name: str, chance: RandomChance, is_seeded: bool = False) -> None:
        super().__init__(chance)
        self._is_seeded = is_seeded
        self._name = name
        self._kind: type[Any] | None = None
        self._choose: Callable[[Seat], object] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """With the object that it has made, and all that this remembers."""
        return Guest, (self._name, self._chance), vars(self)

    def begin(self, game_number: int) -> None:
        super().begin(game_number)
        self._choose = None

    def pick(self, seat: Seat) -> int:
        game, name = seat.game, self._name
        when = f"as Player {seat.index + 1}, at move {seat.moves_made + 1}"
        if self._kind is None or self._choose is None:
            self._kind = class_of(name, game.id, self._is_seeded)
        seed = self._chance.below(_SEEDS)
        with (
            _seeded_for(self._kind, seed) if self._is_seeded else nullcontext(),
            _answering_for(name, _path_of(name, game.id), f"failed {when}"),
        ):
            self._choose = self._choose or _made(self._kind, seed).choose
            answer = self._choose(seat)
            if isinstance(answer, SupportsIndex) and not isinstance(answer, bool):
                answer = index(answer)
        move = answer
        if type(answer) is int and 0 <= answer < game.move_count:
            move = game.move_names[answer]
        if not isinstance(move, str) or move not in seat.moves():
            raise BotFault(
                f"the bot {quoted(name)} chose {quoted(move)} {when}, which is not legal. "
                f"It could choose {one_of(seat.moves())}."
            )
        return game.move_numbers[move]


def _seeded_for(kind: type[Any], seed: int) -> AbstractContextManager[None]:
    classes = [each for each in kind.__mro__ if each.__module__ not in sys.stdlib_module_names]
    return seeded(seed ^ _ANOTHER_STREAM, [each.__module__ for each in classes], classes)


def _made(kind: Any, seed: int) -> Any:  # noqa: ANN401
    return kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind()
