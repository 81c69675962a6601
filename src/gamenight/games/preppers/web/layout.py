"""Arranges a view for the templates, as the market, the stockpiles and the wall of posters."""

from collections import Counter
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import to_json

from gamenight.common.text import counted, listed
from gamenight.games.preppers.view.types import PreppersView
from gamenight.games.preppers.web.latest_moves import latest_discard, latest_takes
from gamenight.games.preppers.web.pieces import (
    PosterFace,
    SupplyCard,
    SupplyCategory,
    SupplyShelf,
    summary,
)
from gamenight.packs.printed import with_wording

_MOST_SCENARIOS_NAMED = 5

Categories = dict[str, SupplyCategory]  # by id


class Favour(NamedTuple):
    """A scenario that multiplies a card, as that card lists it."""

    id: str
    name: str
    image: str | None
    times: int
    is_best: bool  # for the viewer


_favour = lru_cache(maxsize=4096)(Favour)  # finding one is quicker than making it again


class MarketStack(NamedTuple):
    """The identical cards in the market. They lie in one stack, and one move takes the top one."""

    card: SupplyCard
    copies: int
    fills_a_shelf: bool
    favours: tuple[Favour, ...]  # the highest first
    advice: str
    move: str | None  # None if the viewer cannot take it now


class StockpileOnTable(NamedTuple):
    """One seat's stockpile, as far as the viewer can see it."""

    seat: int
    size: int
    shelves: tuple[SupplyShelf, ...]  # empty if it lies face down
    empty_shelves: int
    latest: SupplyCard | None


class WallPoster(NamedTuple):
    """A scenario that is still face up, with what it would score."""

    face: PosterFace
    label: str
    score: str  # the viewer's own, and empty for a spectator
    is_best: bool  # for the viewer
    scores: tuple[int, ...]  # every seat's, once there are open stockpiles to compare
    to_beat: int | None  # the rival with the highest of those scores
    move: str | None  # None if the viewer cannot discard it now


def lay_out(view: PreppersView) -> dict[str, object]:
    """The variables that the templates find under `layout`."""
    seat, categories = view["seat"], _categories(tuple(view["categories"].items()))
    printed = view.get("printed_categories", {})
    if printed:
        categories = categories | {id: categories[id]._replace(**printed[id]) for id in printed}
    stockpiles = _stockpiles(view, categories)
    posters = _posters(view, categories)
    best = [poster for poster in posters if poster.is_best]
    return {
        "summary": summary,
        "categories": categories,
        "worded": [categories[id] for id in printed if "wording" in printed[id]],
        "stacks": _market_stacks(view, categories, {poster.face.id for poster in best}),
        "own": None if seat is None else stockpiles[seat],
        "rivals": _rivals_in_turn_order(seat, stockpiles),
        "posters": posters,
        "best": best[0] if best else None,
        "discarded": None if view["over"] else latest_discard(view),
    }


@lru_cache(maxsize=64)
def _categories(names: tuple[tuple[str, str], ...]) -> Categories:
    return {id: SupplyCategory(id, name, number) for number, (id, name) in enumerate(names)}


def _market_stacks(view: PreppersView, categories: Categories, best: set[str]) -> list[MarketStack]:
    seat, penalty = view["seat"], view["missing_penalty"]
    own_cards = None if seat is None else view["stockpiles"][seat]["cards"]
    takes = {
        (move["target"]["category"], move["target"]["value"]): move["name"]
        for move in view["moves"]
        if move["verb"] == "take"
    }
    copies_by_card = Counter((card["category"], card["value"]) for card in view["market"])
    stacks = []
    for (category, value), copies in copies_by_card.items():
        fills_a_shelf = own_cards is not None and not own_cards[category] and penalty > 0
        advice = []
        if copies > 1:
            advice.append(f"{copies} of these are face up.")
        if fills_a_shelf:
            advice.append(f"It fills an empty shelf, which saves {counted(penalty, 'point')}.")
        favours = _favours(view, category, best)
        advice.append(_where_it_is_favoured(favours))
        card, move = SupplyCard(categories[category], value), takes.get((category, value))
        label = with_wording(" ".join(advice), card.category.wording)
        stacks.append(MarketStack(card, copies, fills_a_shelf, favours, label, move))
    return stacks


def _favours(view: PreppersView, category: str, best: set[str]) -> tuple[Favour, ...]:
    """The scenarios that multiply a category, the highest first."""
    favours = [
        _favour(each["id"], each["name"], each.get("image"), times, each["id"] in best)
        for each in view["scenarios"]
        if (times := each["multipliers"].get(category, 1)) > 1
    ]
    return tuple(sorted(favours, key=lambda favour: -favour.times))


@lru_cache(maxsize=1024)
def _where_it_is_favoured(favours: tuple[Favour, ...]) -> str:
    named = [f"×{favour.times} in {favour.name}" for favour in favours]
    if len(named) > _MOST_SCENARIOS_NAMED + 1:
        more = len(named) - _MOST_SCENARIOS_NAMED
        named[_MOST_SCENARIOS_NAMED:] = [f"extra in {more} more"]
    return f"It counts {listed(named)}." if named else "No scenario favours it."


def _stockpiles(view: PreppersView, categories: Categories) -> list[StockpileOnTable]:
    latest = {} if view["over"] else latest_takes(view, categories)
    penalty = view["missing_penalty"]
    stockpiles = []
    for seat, stockpile in enumerate(view["stockpiles"]):
        cards = stockpile["cards"] or {}
        shelves = [SupplyShelf(categories[id], tuple(cards[id]), penalty) for id in cards]
        empty_shelves = list(cards.values()).count([])
        stockpiles.append(
            StockpileOnTable(
                seat, stockpile["size"], tuple(shelves), empty_shelves, latest.get(seat)
            )
        )
    return stockpiles


def _rivals_in_turn_order(
    seat: int | None, stockpiles: list[StockpileOnTable]
) -> list[StockpileOnTable]:
    """The stockpiles of the seats that play after this one. A spectator gets them all."""
    return stockpiles if seat is None else stockpiles[seat + 1 :] + stockpiles[:seat]


def _all_that_posters_show(view: PreppersView, categories: Categories) -> bytes:
    discards = [move["name"] for move in view["moves"] if move["verb"] == "discard"]
    printed = view["categories"], view.get("printed_categories")
    return to_json([view["seat"], view["stage"], view["scenarios"], discards, printed])


# While cards are being taken, the wall changes only for the seat that took one.
@cached(LRUCache(maxsize=1024), key=_all_that_posters_show, lock=Lock())
def _posters(view: PreppersView, categories: Categories) -> tuple[WallPoster, ...]:
    seat, scenarios = view["seat"], view["scenarios"]
    discards = {
        move["target"]["scenario"]: move["name"]
        for move in view["moves"]
        if move["verb"] == "discard"
    }
    own_scores = [None if seat is None else scenario["scores"][seat] for scenario in scenarios]
    distinct_scores = {score for score in own_scores if score is not None}
    best_scores = {max(distinct_scores)} if len(distinct_scores) > 1 else set()
    compares_seats = view["stage"] != "prepping" and None not in scenarios[0]["scores"]
    rivals = [other for other in range(view["players"]) if other != seat]
    posters = []
    for scenario, own_score in zip(scenarios, own_scores, strict=True):
        id = scenario["id"]
        multipliers = [(categories[key], times) for key, times in scenario["multipliers"].items()]
        image, wording = scenario.get("image"), scenario.get("wording")
        face = PosterFace(
            id, scenario["name"], scenario["text"], tuple(multipliers), image, wording
        )
        scores = tuple(n for n in scenario["scores"] if n is not None) if compares_seats else ()
        to_beat = max(rivals, key=scores.__getitem__) if scores else None
        is_best = own_score in best_scores
        posters.append(_poster(face, own_score, is_best, scores, to_beat, discards.get(id)))
    return tuple(posters)


@lru_cache(maxsize=8192)
def _poster(
    face: PosterFace,
    own_score: int | None,
    is_best: bool,
    scores: tuple[int, ...],
    to_beat: int | None,
    move: str | None,
) -> WallPoster:
    label, score = summary(face), ""
    if own_score is not None:
        score = str(own_score).replace("-", "\N{MINUS SIGN}")
        best = ", your best" if is_best else ""
        label += f" If it stays, you score {score}{best}."
    if scores:
        label += f" In seat order, the scores are {listed(scores)}."
    if face.text and not move:  # a move's label must fit beside Confirm
        label += f" “{face.text}”"
    return WallPoster(face, label, score, is_best, scores, to_beat, move)
