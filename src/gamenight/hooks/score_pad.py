"""`ScorePad`, the hook that scores a game which was played with real components.

The finished table is either described in a JSON file, or tapped in on a page.
"""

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
    """A score pad in a browser, as it stands after a tap."""

    kept: str  # all its entries. The browser stores this, and sends it back with the next tap.
    view: str  # which part of it is drawn. Each tab has its own, and no tap depends on it.
    names: list[str]
    shown: dict[str, Any]  # the variables for `pad.html`


class UnreadablePad(Exception):
    """Raised if the pad that a browser stored is damaged, or comes from a later version."""


class ScorePad(ABC):
    """Scores the finished tables of one game."""

    @abstractmethod
    def score(self, table: object, source: str, pack: Pack) -> View:
        """Score a table that was read from JSON, or refuse it if it has faults.

        The result has at least `scores`, `winners` and `warnings`. Messages name the `source`.
        """

    @abstractmethod
    def draw(self, scored: View) -> RenderableType:
        """Draw the result of `score` for a terminal."""

    @abstractmethod
    def tapped(self, pack: Pack, kept: str, tap: str, view: str) -> Tapped:
        """Apply one tap to a stored pad.

        For a new pad, `kept` and `view` are empty. To draw a pad unchanged, `tap` is empty.
        """


def _keeping_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, and keep a repeated key by adding a space to it.

    It then looks like a second spelling of the key, which the checks report.
    """
    table: dict[str, Any] = {}
    for key, value in pairs:
        table[f"{key} " if key in table else key] = value
    return table


def read_table(path: FilePath) -> object:
    """Read the JSON file that describes a finished table. `ScorePad.score` checks its content."""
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
