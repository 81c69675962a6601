"""Other people's bots: a class with `choose(seat)`, named by its path or by an entry point."""

import pkgutil
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from gamenight.common.text import one_of, quoted, slug
from gamenight.plugins import file_digests
from gamenight.plugins.errors import INTERRUPTIONS, BrokenBot, cause_of
from gamenight.plugins.seeding import seeded

_GROUP = "gamenight.bots"
_EVERY_GAME = ""
_CLASS_PATH = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")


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


def load_bot_class(name: str, game_id: str, is_seeded: bool = True) -> type[Any]:
    path = bot_class_path(name, game_id)
    if path != name:
        file_digests.note(f"the entry point {name} of {game_id}", path)
    # What a module draws as it is imported must be the same in every worker.
    seeding = seeded(0, [path.partition(":")[0]]) if is_seeded else nullcontext()
    with seeding, catch_bot_errors(name, path, "cannot be loaded"):
        found = pkgutil.resolve_name(path)
    if not (isinstance(found, type) and callable(getattr(found, "choose", None))):
        raise BrokenBot(f"the bot {quoted(name)} is not a class with a method choose(seat).")
    return found


def bot_class_path(name: str, game_id: str) -> str:
    if is_a_class_path(name):
        return name
    games = _installed()[name]
    if not games.keys() & {game_id, _EVERY_GAME}:
        raise BrokenBot(f"the bot {quoted(name)} plays only {one_of(games)}.")
    return games.get(game_id) or games[_EVERY_GAME]


@contextmanager
def catch_bot_errors(name: str, path: str, what: str) -> Iterator[None]:
    try:
        # What it prints must not spoil a command's JSON.
        with redirect_stdout(sys.stderr), file_digests.watching_opened_files():
            yield
    except INTERRUPTIONS:
        raise
    except BaseException as error:
        cause = cause_of(error, path.partition(":")[0])
        raise BrokenBot(f"the bot {quoted(name)} {what}: {cause}.") from error
