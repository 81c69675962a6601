"""What has just moved, read from the log: the board remembers no more than the log does."""

import re

from gamenight.engine.text import slug
from gamenight.engine.view import View
from gamenight.games.preppers.browser.pieces import Card, Category, Scenario
from gamenight.games.preppers.rules import DISCARDED, TOOK

_TAKE = re.compile(r".*? takes? (.+) (\d+)\.")
_DISCARD = re.compile(r".*? discards? (.+)\.")


def latest_takes(view: View, categories: dict[str, Category]) -> dict[int, Card]:
    """By seat."""
    named = {category.name: category for category in categories.values()}
    told = {line["seat"]: line["text"] for line in view["log"] if line["kind"] == TOOK}
    return {
        seat: Card(named[found[1]], int(found[2]))
        for seat, text in told.items()
        if (found := _TAKE.fullmatch(text)) and found[1] in named
    }


def latest_discard(view: View) -> Scenario | None:
    """Only its picture and its name are known."""
    told = [line["text"] for line in view["log"] if line["kind"] == DISCARDED]
    found = _DISCARD.fullmatch(told[-1]) if told else None
    if not found or any(slug(found[1]) == left["id"] for left in view["scenarios"]):
        return None
    return Scenario(slug(found[1]), found[1], None, ())
