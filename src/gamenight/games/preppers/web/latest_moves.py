"""Finds the latest takes and discard in a view's log, so the board shows no more than the log."""

from gamenight.games.preppers.rules.events import DISCARDED, TOOK
from gamenight.games.preppers.view.types import PreppersView
from gamenight.games.preppers.web.pieces import PosterFace, SupplyCard, SupplyCategory


def latest_takes(
    view: PreppersView, categories: dict[str, SupplyCategory]
) -> dict[int, SupplyCard]:
    """The card that each seat took last, by seat."""
    return {
        line["seat"]: SupplyCard(categories[line["category"]], line["value"])
        for line in view["log"]
        if line["kind"] == TOOK and line["seat"] is not None
    }


def latest_discard(view: PreppersView) -> PosterFace | None:
    """The scenario that was discarded last. The log gives only its picture and its name."""
    for line in reversed(view["log"]):
        if line["kind"] == DISCARDED:
            return PosterFace(line["scenario_id"], line["scenario"], None, (), line.get("image"))
    return None
