"""Parts that need libraries which a plain install leaves out."""

import sys
from importlib import invalidate_caches
from importlib.util import find_spec

from gamenight.engine.errors import GamenightError
from gamenight.engine.shell import command_line

_MODULES = {
    "lab": ("scipy", "optuna"),
    "cluster": ("distributed",),
    "print": ("pypdf", "typst"),
    "rl": ("gymnasium", "pettingzoo"),
    "openspiel": ("pyspiel",),
}


class MissingExtra(GamenightError, ImportError):
    """It is met by a command, or on importing an adapter."""


def need(extra: str) -> None:
    invalidate_caches()  # it may have been installed since a server started
    if not all(map(find_spec, _MODULES[extra])):
        raise MissingExtra(
            f'this needs the extra "{extra}". In your clone of Gamenight, run:\n'
            f'  {command_line(sys.executable)} -m pip install ".[{extra}]"'
        )
