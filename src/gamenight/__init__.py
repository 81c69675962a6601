"""Tabletop games with every rule enforced.

The names in `__all__`, with the members that docs/api.md lists, are the public API.
So are `adapters`, `kit` and `contract`. Every other subpackage is private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Bot",
    "Game",
    "GamenightError",
    "IllegalMove",
    "Match",
    "Result",
    "Seat",
    "bot",
    "load",
    "resume",
]

if TYPE_CHECKING:
    from gamenight._api import (
        Bot,
        Game,
        GamenightError,
        IllegalMove,
        Match,
        Result,
        Seat,
        bot,
        load,
        resume,
    )
else:
    # Imported on first use, so that `gamenight --help` does not wait for the engine.
    def __getattr__(name: str) -> object:
        if name == "adapters":
            return import_module("gamenight.adapters")
        if name not in __all__:
            raise AttributeError(f"module 'gamenight' has no attribute {name!r}")
        return getattr(import_module("gamenight._api"), name)

    def __dir__() -> list[str]:
        return __all__
