"""What a game supplies to be played in a browser."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple

from gamenight.common.text import titled
from gamenight.engine.view import ViewT
from gamenight.packs.schema import Pack

_LONGEST_MENU = 200


class QuickStart(NamedTuple):
    """A button on the home page that starts a game, with bots in all but the first seat."""

    label: str
    players: int
    options: dict[str, object]


class Setting(NamedTuple):
    """A menu for one option on the page that sets up a game.

    `choices` maps each value to its words. The first is the default, and "" leaves it unset.
    """

    name: str
    label: str
    choices: dict[str, str]
    help: str = ""


class Tip(NamedTuple):
    """One rule in a sentence or two, for a newcomer. A browser shows each `key` only once.

    It points at the part of the board whose `data-tip` has `piece` among its words.
    """

    key: str
    text: str
    piece: str = ""


class Look(Generic[ViewT]):
    """How a browser shows one game.

    A game's subclass lies in the same folder as its templates, its style sheet and its art.
    """

    length: ClassVar[str] = ""  # how long a game takes, in words
    quick_starts: tuple[QuickStart, ...] = ()

    def file(self, name: str) -> Path:
        """The path of a file that lies beside the subclass's module."""
        return Path(sys.modules[self.__module__].__file__ or "").with_name(name)

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        """The menus for the game's options. If there are none, `plain_settings` makes them."""
        return []

    def layout(self, view: ViewT) -> dict[str, Any]:
        """What `table.html` and `sheet.html` find under `layout`, such as where pieces go."""
        return {}

    def short_prompt(self, view: ViewT) -> str | None:
        """The question in fewer words, if the board itself shows the rest of the prompt."""
        return None

    def tips(self, view: ViewT) -> Iterable[Tip]:
        """The rules that matter to this decision, with the one to learn first at the front."""
        return ()

    def pointable(self, view: ViewT) -> dict[str, str]:
        """The pieces that players may point at, each with its words, such as `the tile Creek`.

        The keys are those of the board's `data-pointable`. The view is always a spectator's.
        """
        return {}

    def standing(self, view: ViewT, seat: int) -> str:
        """A few words to show beside a player's name, such as their score."""
        return ""


class PlainLook(Look):
    """The look of a game that has none of its own. It lists the view and the moves."""

    def __init__(self, usual_players: int) -> None:
        self.quick_starts = (QuickStart("Play", usual_players, {}),)


def plain_settings(option_schemas: dict[str, Any]) -> list[Setting]:
    """Make a menu for each option that has few enough values, from its JSON Schema."""
    return [
        Setting(name, titled(name), choices, schema.get("description", ""))
        for name, schema in option_schemas.items()
        if (choices := _choices(schema))
    ]


def _choices(schema: dict[str, Any]) -> dict[str, str]:
    """An option's values with their words, the default first. It is empty if there are many."""
    values: Sequence[object] = schema.get("enum", ())
    if schema.get("type") == "boolean":
        values = (False, True)
    elif schema.get("type") == "integer" and {"minimum", "maximum"} <= schema.keys():
        values = range(schema["minimum"], schema["maximum"] + 1)
    if values[_LONGEST_MENU:]:  # `len` would overflow on a huge range
        return {}
    default_first = sorted(values, key=lambda value: value != schema.get("default"))
    return {str(value): _in_words(value) for value in default_first}


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value)
