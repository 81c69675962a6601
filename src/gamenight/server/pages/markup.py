"""The functions that templates call to make markup. Each escapes the text that it is given."""

import time
from collections.abc import Iterable
from html import escape
from itertools import groupby
from operator import itemgetter

import segno
from lucide.jinja import lucide
from markupsafe import Markup

from gamenight.common.direction import isolate_names
from gamenight.common.text import counted
from gamenight.engine.view import LogLine
from gamenight.server.pages.cache import DRAWINGS, cached_fragment

_BUTTON = 'role="button" tabindex="0"'


def plays(moves: str | list[str], label: str, tab_stop: bool = True) -> Markup:
    """The attributes of a piece that makes a move, or several in a row."""
    names = moves if isinstance(moves, str) else "|".join(moves)
    button = _BUTTON if tab_stop else 'role="button" tabindex="-1"'
    return Markup(f'{button} data-move="{escape(names)}" {_aria_label(label)}')


def picks(key: str, label: str, at_once: bool = False) -> Markup:
    """The attributes of a piece that is picked up, which shows all that has `data-when="key"`.

    With `at_once`, the piece is picked up from the start.
    """
    first = " data-pick-at-once" if at_once else ""
    return Markup(f'{_BUTTON} data-pick="{escape(key)}" {_aria_label(label)}{first}')


def withdraws(move: str, later: int, label: str) -> Markup:
    """The attributes of a piece that takes back the move that laid it, and keeps those since.

    `later` is how many of those have the same name.
    """
    marks = f'data-withdraws="{escape(move)}" data-later="{later:d}"'
    return Markup(f"{_BUTTON} {marks} {_aria_label(label)}")


def refuses(label: str, why: str) -> Markup:
    """The attributes of a piece that cannot be played now, and says why."""
    return Markup(f'{_BUTTON} aria-disabled="true" data-why {_aria_label(f"{label}: {why}.")}')


@cached_fragment
def explains(text: str, tab_stop: bool = False) -> Markup:
    """The attributes of a piece or an icon that has help. Nothing playable may lie inside it."""
    focus = ' tabindex="0"' if tab_stop else ""
    return Markup(f'role="img" data-help {_aria_label(text)}{focus}')


def _aria_label(text: str) -> str:
    """A piece's label, which is also its tooltip."""
    return f'aria-label="{escape(isolate_names(text))}"'


def log_lines(log: Iterable[LogLine], paragraphs: frozenset[str]) -> Markup:
    """The log, with a block for each step, so that a screen reader is told only of new steps."""
    blocks = []
    for step, lines in groupby(log, itemgetter("step")):
        told = "".join([_log_line(line["text"], line["kind"] in paragraphs) for line in lines])
        blocks.append(f'<div id="step-{step}" class="step">{told}</div>')
    return Markup("".join(blocks))


@cached_fragment
def _log_line(text: str, opens_a_paragraph: bool) -> Markup:
    tag = '<p class="opens">' if opens_a_paragraph else "<p>"
    return Markup(f"{tag}{escape(isolate_names(text))}</p>")


def age(updated: float) -> str:
    """How long ago a time was, such as `3 hours ago`."""
    minutes = int(time.time() - updated) // 60
    for unit, size in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= size:
            return f"{counted(minutes // size, unit)} ago"
    return "just now"


@cached_fragment
def icon(name: str) -> Markup:
    """One of Lucide's icons, as inline SVG."""
    return Markup(lucide(name, size=20, **{"class": "icon", "aria-hidden": "true"}))


@DRAWINGS.cached
def qr_code(link: str) -> Markup:
    svg = segno.make(link).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    return Markup(f'<div class="qr" role="img" aria-label="A QR code of the link">{svg}</div>')
