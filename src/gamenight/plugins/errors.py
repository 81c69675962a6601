"""Saying whose code failed, when it is another package's."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from functools import cache
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable, quoted
from gamenight.game import Game
from gamenight.plugins.file_digests import watching_opened_files

# Anything else is a failure, `sys.exit` included.
INTERRUPTIONS = (KeyboardInterrupt, GeneratorExit)
_LONGEST_CAUSE = 300
_AS_IT_IS = nullcontext()


class BrokenGame(GamenightError):
    """Another package's game cannot be loaded, or has raised an exception."""

    game_id = ""


class BrokenBot(GamenightError):
    """Somebody's bot cannot be loaded, has raised an exception, or has chosen an illegal move."""


@cache
def is_ours(module: str) -> bool:
    return _package_of(module) == "gamenight"


def _package_of(module: str) -> str:
    return module.partition(".")[0]


def cause_of(error: BaseException, module: str) -> str:
    """The exception, and the last line of the module's package that it passed through."""
    told = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")[:_LONGEST_CAUSE]
    return printable(told.rstrip(".") + "".join(_places_of(error, module)[-1:]))


def _places_of(error: BaseException, module: str) -> list[str]:
    return [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _package_of(frame.f_globals.get("__name__", "")) == _package_of(module)
    ]


def catch_plugin_errors(game: Game | type[Game]) -> AbstractContextManager[None]:
    """Turn an exception in the block into `BrokenGame`, if the game is another package's.

    A fault in one of our own games keeps its traceback.
    """
    return _AS_IT_IS if is_ours(game.__module__) else _reported(game.id, game.__module__)


@contextmanager
def _reported(game_id: str, module: str) -> Iterator[None]:
    try:
        with watching_opened_files():
            yield
    except (GamenightError, BrokenPipeError, *INTERRUPTIONS):
        raise
    except BaseException as error:
        if isinstance(error, EOFError) and not _places_of(error, module):
            raise  # the player's input has ended
        raise broken_game(game_id, module, cause_of(error, module)) from error


@contextmanager
def loading(game_id: str, module: str) -> Iterator[None]:
    """No user's input is read yet, so even a refusal is the game's fault."""
    if is_ours(module):
        yield
        return
    try:
        # What it prints must not spoil a command's JSON.
        with _reported(game_id, module), redirect_stdout(sys.stderr):
            yield
    except BrokenGame:
        raise
    except GamenightError as error:
        raise broken_game(game_id, module, str(error).rstrip(".")) from error


def broken_game(game_id: str, module: str, cause: str) -> BrokenGame:
    fault = BrokenGame(
        f"the game {quoted(game_id)} is broken: {cause}. "
        f"Mend or uninstall its package, {_package_of(module)}."
    )
    fault.game_id = game_id
    return fault
