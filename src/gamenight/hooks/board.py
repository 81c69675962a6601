"""What a game supplies to be played in a browser."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from gamenight.common.text import titled
from gamenight.engine.view import ViewT
from gamenight.packs.schema import Pack

_LONGEST_MENU = 200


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


class Look(Generic[ViewT]):
    """A subclass lies in one folder with the game's templates, style sheet and art."""

    length: ClassVar[str] = ""
    quick_starts: tuple[QuickStart, ...] = ()

    def file(self, name: str) -> Path:
        return Path(sys.modules[self.__module__].__file__ or "").with_name(name)

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        """With none, the options get `plain_settings`."""
        return []

    def layout(self, view: ViewT) -> dict[str, Any]:
        """More variables for `table.html` and `sheet.html`, such as where things are drawn."""
        return {}

    def standing(self, view: ViewT, seat: int) -> str:
        """A few words beside a player's name."""
        return ""


class PlainLook(Look):
    """For a game that brings no look."""

    def __init__(self, usual_players: int) -> None:
        self.quick_starts = (QuickStart("Play", usual_players, {}),)


def plain_settings(option_schemas: dict[str, Any]) -> list[Setting]:
    """A menu for each option of few values."""
    return [
        Setting(name, titled(name), choices, schema.get("description", ""))
        for name, schema in option_schemas.items()
        if (choices := _choices(schema))
    ]


def _choices(schema: dict[str, Any]) -> dict[str, str]:
    values: Sequence[object] = schema.get("enum", ())
    if schema.get("type") == "boolean":
        values = (False, True)
    elif schema.get("type") == "integer" and {"minimum", "maximum"} <= schema.keys():
        values = range(schema["minimum"], schema["maximum"] + 1)
    if not values or values[_LONGEST_MENU:]:
        return {}
    usual_first = sorted(values, key=lambda value: value != schema.get("default"))
    return {str(v): ("No", "Yes")[v] if isinstance(v, bool) else str(v) for v in usual_first}
