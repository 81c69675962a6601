"""Reporting a failure in a plugin: a game or a bot that comes from another package.

A plugin game's exceptions are caught as it loads, and then only at three boundaries: a command, a
request to the server, and a worker's task. Anywhere else they keep their tracebacks.
"""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable, quoted
from gamenight.plugins.file_digests import watching_opened_files

if TYPE_CHECKING:  # `gamenight --help` imports this module, and must not wait for the engine
    from gamenight.game import Game

# These are never a plugin's failure. Every other exception is one, even `SystemExit`.
_INTERRUPTIONS = (KeyboardInterrupt, GeneratorExit)
# A game may refuse bad input as we do, and a closed pipe is the reader's doing.
_NOT_A_GAMES_FAULT = (GamenightError, BrokenPipeError, *_INTERRUPTIONS)
# The parts of Gamenight that use what a game returns.
_CALLERS_OF_GAMES = (
    "gamenight.engine",
    "gamenight.hooks",
    "gamenight.bots",
    "gamenight.terminal.screen",
    "gamenight.terminal.fixed",
    "gamenight.terminal.looking",
)
_LONGEST_CAUSE = 300
_CATCH_NOTHING = nullcontext()

_games_of_the_command: ContextVar[set[type[Game]]] = ContextVar("games_of_the_command")


class BrokenGame(GamenightError):
    """A plugin game cannot be loaded, has failed a check, or has raised an exception."""

    game_id = ""


class BrokenBot(GamenightError):
    """A plugin bot cannot be loaded, has raised an exception, or has chosen an illegal move."""


@cache
def is_ours(module: str) -> bool:
    """Whether a module is part of Gamenight, and so no plugin."""
    return package_of(module) == "gamenight"


def package_of(module: str) -> str:
    """The top-level package that a module is in."""
    return module.partition(".")[0]


def broken_game(game_id: str, module: str, cause: str) -> BrokenGame:
    """The error that names a broken game, the cause, and the package to mend."""
    error = BrokenGame(
        f"the game {quoted(game_id)} is broken: {cause}. "
        f"Mend or uninstall its package, {package_of(module)}."
    )
    error.game_id = game_id
    return error


# The boundaries


def catch_plugin_errors(game: Game | type[Game]) -> AbstractContextManager[None]:
    """The boundary of a request or a task. An exception in the block becomes a `BrokenGame`.

    It does nothing for one of our own games, so a fault there keeps its traceback.
    """
    if is_ours(game.__module__):
        return _CATCH_NOTHING
    return _catch_game_errors(game.id, game.__module__)


@contextmanager
def catch_command_errors(normal_exit: type[Exception]) -> Iterator[None]:
    """The boundary of a command, which learns only as it runs which game it is about.

    An exception becomes a `BrokenGame` if it comes from a plugin game that the command has looked
    up. Any other is a fault of ours, and keeps its traceback.
    """
    games: set[type[Game]] = set()
    token = _games_of_the_command.set(games)
    try:
        yield
    except (normal_exit, *_NOT_A_GAMES_FAULT):
        raise
    except BaseException as error:
        kind = _game_at_fault(error, games)
        if kind is None:
            raise
        raise broken_game(kind.id, kind.__module__, _cause(error, kind.__module__)) from error
    finally:
        _games_of_the_command.reset(token)


def note_game_in_use(kind: type[Game]) -> None:
    """Tell the running command's boundary, if there is one, that the command uses this game."""
    _games_of_the_command.get(set()).add(kind)


def _game_at_fault(error: BaseException, games: set[type[Game]]) -> type[Game] | None:
    """Which of a command's games caused an exception, if that is a plugin."""
    plugins = sorted((k for k in games if not is_ours(k.__module__)), key=lambda kind: kind.id)
    for kind in plugins:
        if _lines_in_package(error, kind.__module__):
            return kind
    # A bad value that a game returns fails later, with none of the game's code in the traceback.
    frames = traceback.walk_tb(error.__traceback__)
    modules = (frame.f_globals.get("__name__", "") for frame, _ in frames)
    was_in_play = any(module.startswith(_CALLERS_OF_GAMES) for module in modules)
    if was_in_play and len(games) == 1 and plugins and isinstance(error, Exception):
        return plugins[0]
    return None


@contextmanager
def catch_loading_errors(game_id: str, module: str) -> Iterator[None]:
    """Report any failure while a plugin game loads.

    No user's input has been read yet, so even a `GamenightError` is the game's fault.
    """
    if is_ours(module):
        yield
        return
    try:
        # What the game prints must not spoil a command's JSON.
        with _catch_game_errors(game_id, module), redirect_stdout(sys.stderr):
            yield
    except BrokenGame:
        raise
    except GamenightError as error:
        raise broken_game(game_id, module, str(error).rstrip(".")) from error


@contextmanager
def _catch_game_errors(game_id: str, module: str) -> Iterator[None]:
    try:
        with watching_opened_files():
            yield
    except _NOT_A_GAMES_FAULT:
        raise
    except BaseException as error:
        raise broken_game(game_id, module, _cause(error, module)) from error


@contextmanager
def catch_bot_errors(name: str, module: str, failure: str) -> Iterator[None]:
    """Turn an exception into a `BrokenBot`. `failure` is a phrase such as `cannot be loaded`."""
    try:
        # What the bot prints must not spoil a command's JSON.
        with redirect_stdout(sys.stderr), watching_opened_files():
            yield
    except _INTERRUPTIONS:
        raise
    except BaseException as error:
        raise BrokenBot(f"the bot {quoted(name)} {failure}: {_cause(error, module)}.") from error


def _cause(error: BaseException, module: str) -> str:
    """An exception on one line, with the last line of the module's package that it came through."""
    one_line = " ".join(f"{type(error).__name__}: {error}".split())
    cause = one_line.rstrip(":")[:_LONGEST_CAUSE].rstrip(".")
    if lines := _lines_in_package(error, module):
        cause += f" ({lines[-1]})"
    return printable(cause)


def _lines_in_package(error: BaseException, module: str) -> list[str]:
    """The lines of a traceback that are in the module's package, each as `rules.py, line 12`."""
    return [
        f"{Path(frame.f_code.co_filename).name}, line {line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if package_of(frame.f_globals.get("__name__", "")) == package_of(module)
    ]
