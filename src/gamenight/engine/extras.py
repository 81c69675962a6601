"""Parts that need libraries which a plain install leaves out."""

import sys
from importlib import invalidate_caches
from importlib.util import find_spec

from gamenight.engine.errors import GamenightError

_MODULES = {"lab": ("scipy", "optuna"), "cluster": ("distributed",), "print": ("typst",)}


def need(extra: str) -> None:
    invalidate_caches()  # it may have been installed since a server started
    if not all(map(find_spec, _MODULES[extra])):
        raise GamenightError(
            f'this needs the extra "{extra}". In your clone of Gamenight, run:\n'
            f'  "{sys.executable}" -m pip install ".[{extra}]"'
        )
