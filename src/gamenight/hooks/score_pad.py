"""Scoring a game that was played on cardboard, from a JSON file that describes its table."""

from __future__ import annotations

import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.files import BEYOND_PARSING, FilePath, read_text, shown
from gamenight.engine.view import View
from gamenight.packs.schema import Pack

if TYPE_CHECKING:
    from rich.console import RenderableType

MOST_MEGABYTES = 1


class Tapped(NamedTuple):
    """A score pad in a browser."""

    kept: str  # all that is on it, which the browser sends back with the next tap
    view: str  # which part of it is drawn. Each tab has its own, and no tap depends on it.
    names: list[str]
    shown: dict[str, Any]  # the variables for `pad.html`


class UnreadablePad(Exception):
    """What a browser has kept is damaged, or comes from a later version."""


class ScorePad(ABC):
    """What a game offers if its finished tables can be scored."""

    @abstractmethod
    def score(self, table: object, source: str, pack: Pack) -> View:
        """At least `scores`, `winners` and `warnings`. A table with faults is refused."""

    @abstractmethod
    def draw(self, scored: View) -> RenderableType:
        """What a terminal shows for it."""

    @abstractmethod
    def tapped(self, pack: Pack, kept: str, tap: str, view: str) -> Tapped:
        """A new pad has nothing kept and no view, and a pad that is only looked at has no tap."""


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would lose its first value. As a second spelling, it gets reported."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        table[f"{key} " if key in table else key] = value
    return table


def read_table(path: FilePath) -> object:
    source, text = shown(path), read_text(path, "table", MOST_MEGABYTES)
    try:
        return json.loads(text, object_pairs_hook=_keeping_repeats)
    except json.JSONDecodeError as error:
        raise GamenightError(
            f"{source}: line {error.lineno}, column {error.colno}: not valid JSON ({error.msg}). "
            'Look there for text without "straight quotes", a missing or spare comma, a missing '
            "bracket, a comment, or a pasted no-break space."
        ) from None
    except (ValueError, RecursionError):
        raise GamenightError(f"{source}: {BEYOND_PARSING}") from None
