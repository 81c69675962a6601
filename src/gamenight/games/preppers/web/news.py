"""What has just moved, read from the log: the board remembers no more than the log does."""

from gamenight.common.text import slug
from gamenight.engine.view import View
from gamenight.games.preppers.rules.state import DISCARDED, TOOK
from gamenight.games.preppers.web.pieces import Card, Category, Scenario


def latest_takes(view: View, categories: dict[str, Category]) -> dict[int, Card]:
    """By seat."""
    return {
        line["seat"]: Card(categories[line["category"]], line["value"])
        for line in view["log"]
        if line["kind"] == TOOK
    }


def latest_discard(view: View) -> Scenario | None:
    """Only its picture and its name are known."""
    names = [line["scenario"] for line in view["log"] if line["kind"] == DISCARDED]
    return Scenario(slug(names[-1]), names[-1], None, ()) if names else None
