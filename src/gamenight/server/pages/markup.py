"""What templates call to make a piece playable, and to draw. Each escapes what it is given."""

import time
from functools import cache, lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter

import segno
from lucide.jinja import lucide
from markupsafe import Markup

from gamenight.common.text import counted
from gamenight.engine.view import View
from gamenight.engine.wording import player

_BUTTON = 'role="button" tabindex="0"'


def plays(moves: str | list[str], label: str, tab_stop: bool = True) -> Markup:
    """Attributes of a piece that makes a move, or several in a row."""
    names = moves if isinstance(moves, str) else "|".join(moves)
    button = _BUTTON if tab_stop else 'role="button" tabindex="-1"'
    return Markup(f'{button} data-move="{escape(names)}" aria-label="{escape(label)}"')


def picks(key: str, label: str, at_once: bool = False) -> Markup:
    """Attributes of a piece that is picked up, which shows all that has `data-when="key"`."""
    first = " data-pick-at-once" * at_once
    return Markup(f'{_BUTTON} data-pick="{escape(key)}" aria-label="{escape(label)}"{first}')


def refuses(label: str, why: str) -> Markup:
    """Attributes of a piece that cannot be played now, and says why."""
    text = escape(f"{label}: {why}.")
    return Markup(f'{_BUTTON} aria-disabled="true" data-why aria-label="{text}"')


@lru_cache(maxsize=4096)
def explains(text: str, tab_stop: bool = False) -> Markup:
    """Attributes of a piece or an icon that has help. Nothing playable may lie inside it."""
    focus = ' tabindex="0"' * tab_stop
    return Markup(f'role="img" data-help aria-label="{escape(text)}"{focus}')


def log_lines(log: list[View], paragraphs: frozenset[str]) -> Markup:
    """A block for each step, so that a screen reader is told only of the new ones."""
    blocks = []
    for step, lines in groupby(log, itemgetter("step")):
        told = "".join([_log_line(line["text"], line["kind"] in paragraphs) for line in lines])
        blocks.append(f'<div id="step-{step}" class="step">{told}</div>')
    return Markup("".join(blocks))


@lru_cache(maxsize=8192)
def _log_line(text: str, opens_a_paragraph: bool) -> str:
    return f'<p class="opens">{escape(text)}</p>' if opens_a_paragraph else f"<p>{escape(text)}</p>"


def by_player(names: list[str]) -> dict[str, str]:
    return {player(seat): name for seat, name in enumerate(names)}


def age(updated: float) -> str:
    minutes = int(time.time() - updated) // 60
    for unit, size in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= size:
            return f"{counted(minutes // size, unit)} ago"
    return "just now"


@cache
def icon(name: str) -> Markup:
    return Markup(lucide(name, size=20, **{"class": "icon", "aria-hidden": "true"}))


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    drawn = segno.make(link).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    return Markup('<div class="qr" role="img" aria-label="A QR code of the link">{}</div>').format(
        Markup(drawn)
    )


class Sprites:
    """The symbols in one game's `art.svg`."""

    def __init__(self, url: str, ids: frozenset[str]) -> None:
        self._url = url
        self._ids = ids
        self.picture = lru_cache(maxsize=1024)(self._picture)
        self.art = lru_cache(maxsize=4096)(self._art)

    def or_else(self, id: str, stand_in: str) -> str:
        """For a component that a user's pack may have added."""
        return id if id in self._ids else stand_in

    def _art(self, id: str, x: float, y: float, width: float, height: float = 0) -> Markup:
        """Inside an SVG."""
        place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height or width:g}"'
        return Markup(f'<use href="{self._href(id)}" {place}/>')

    def _picture(self, id: str, classes: str = "") -> Markup:
        """Among HTML, with its size left to the style sheet."""
        use = f'<use href="{self._href(id)}"/>'
        return Markup(f'<svg class="picture {escape(classes)}" aria-hidden="true">{use}</svg>')

    def _href(self, id: str) -> str:
        if id not in self._ids:
            raise LookupError(f"{self._url} has no symbol {id!r}")
        return f"{self._url}#{id}"
