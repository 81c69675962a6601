"""What a game supplies to be played in a browser."""

import sys
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from gamenight.engine.schema import Pack
from gamenight.engine.view import View


class QuickStart(NamedTuple):
    """A game that one click starts, with bots in all but the first seat."""

    label: str
    players: int
    options: dict[str, object]


class Setting(NamedTuple):
    """An option in plain words. The first choice is the usual one, and "" leaves it unset."""

    name: str
    label: str
    choices: dict[str, str]
    help: str = ""


class Look:
    """A subclass lies in one folder with the game's templates, style sheet and art."""

    length: ClassVar[str] = ""
    quick_starts: ClassVar[tuple[QuickStart, ...]] = ()

    def file(self, name: str) -> Path:
        return Path(sys.modules[self.__module__].__file__ or "").with_name(name)

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        return []

    def layout(self, view: View) -> dict[str, Any]:
        """More variables for `table.html` and `sheet.html`, such as where things are drawn."""
        return {}

    def headline(self, move: str) -> str:
        """A move's name for somebody who never types it. Its label follows."""
        return move.replace("-", " ").capitalize()

    def standing(self, view: View, seat: int) -> str:
        """A few words beside a player's name."""
        return ""
