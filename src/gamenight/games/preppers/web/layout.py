"""A view, arranged as the market, the stockpiles and the wall of posters."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from gamenight.common.text import counted, listed
from gamenight.engine.view import View
from gamenight.games.preppers.web.news import latest_discard, latest_takes
from gamenight.games.preppers.web.pieces import Card, Category, Scenario, Shelf, summary

_MOST_SCENARIOS_NAMED = 5


class Offer(NamedTuple):
    """Identical cards in the market are one move, and lie in one stack."""

    card: Card
    copies: int
    fills_a_shelf: bool
    advice: str


class Stockpile(NamedTuple):
    seat: int
    size: int
    shelves: tuple[Shelf, ...]  # none if it lies face down
    empty_shelves: int
    latest: Card | None


class Poster(NamedTuple):
    scenario: Scenario
    label: str
    score: str  # the viewer's own, and empty for a spectator
    is_best: bool
    scores: tuple[int, ...]  # every seat's, once there are open stockpiles to compare


def lay_out(view: View) -> dict[str, Any]:
    categories = _categories(tuple(view["categories"].items()))
    stockpiles = _stockpiles(view, categories)
    return {
        "summary": summary,
        "categories": categories,
        "offers": _offers(view, categories),
        "own": None if view["seat"] is None else stockpiles[view["seat"]],
        "rivals": _in_turn_after(view["seat"], stockpiles),
        "posters": tuple(_posters(view, categories)),
        "discarded": None if view["over"] else latest_discard(view),
    }


@lru_cache(maxsize=64)
def _categories(names: tuple[tuple[str, str], ...]) -> dict[str, Category]:
    return {id: Category(id, name, number) for number, (id, name) in enumerate(names)}


def _offers(view: View, categories: dict[str, Category]) -> list[Offer]:
    held = None if view["seat"] is None else view["stockpiles"][view["seat"]]["cards"]
    stacks = Counter((card["category"], card["value"]) for card in view["market"])
    offers = []
    for (id, value), copies in stacks.items():
        fills = bool(held and not held[id] and view["missing_penalty"])
        advice = f"{copies} of these are face up. " * (copies > 1)
        if fills:
            saving = counted(view["missing_penalty"], "point")
            advice += f"It fills an empty shelf, which saves {saving}. "
        offers.append(Offer(Card(categories[id], value), copies, fills, advice + _favour(view, id)))
    return offers


def _favour(view: View, category: str) -> str:
    favouring = [
        (times, scenario["name"])
        for scenario in view["scenarios"]
        if (times := scenario["multipliers"].get(category, 1)) > 1
    ]
    favouring.sort(key=lambda each: -each[0])
    named = [f"×{times} in {name}" for times, name in favouring]
    if len(named) > _MOST_SCENARIOS_NAMED + 1:
        more = len(named) - _MOST_SCENARIOS_NAMED
        named[_MOST_SCENARIOS_NAMED:] = [f"extra in {more} more"]
    return f"It counts {listed(named)}." if named else "No scenario favours it."


def _stockpiles(view: View, categories: dict[str, Category]) -> list[Stockpile]:
    latest = {} if view["over"] else latest_takes(view, categories)
    penalty = view["missing_penalty"]
    stockpiles = []
    for seat, pile in enumerate(view["stockpiles"]):
        cards = pile["cards"] or {}
        shelves = [Shelf(categories[id], tuple(values), penalty) for id, values in cards.items()]
        empty = list(cards.values()).count([])
        stockpiles.append(Stockpile(seat, pile["size"], tuple(shelves), empty, latest.get(seat)))
    return stockpiles


def _in_turn_after(seat: int | None, stockpiles: list[Stockpile]) -> list[Stockpile]:
    return stockpiles if seat is None else stockpiles[seat + 1 :] + stockpiles[:seat]


def _posters(view: View, categories: dict[str, Category]) -> list[Poster]:
    seat, left = view["seat"], view["scenarios"]
    own = set() if seat is None else {each["scores"][seat] for each in left}
    best = max(own) if len(own) > 1 else None
    compares = view["stage"] != "prepping" and None not in left[0]["scores"]
    posters = []
    for each in left:
        multipliers = tuple([(categories[id], times) for id, times in each["multipliers"].items()])
        points = None if seat is None else each["scores"][seat]
        scores = tuple(each["scores"]) if compares else ()
        printed = (each["id"], each["name"], each["text"], multipliers)
        posters.append(_poster(printed, points, points is not None and points == best, scores))
    return posters


@lru_cache(maxsize=8192)
def _poster(
    printed: tuple[Any, ...], points: int | None, is_best: bool, scores: tuple[int, ...]
) -> Poster:
    scenario = Scenario(*printed)
    label, score = summary(scenario), ""
    if points is not None:
        score = str(points).replace("-", "\N{MINUS SIGN}")
        label += f" You would score {score}{', your best' * is_best}."
    if scores:
        label += f" In seat order, the scores are {listed(scores)}."
    if scenario.text:
        label += f" “{scenario.text}”"
    return Poster(scenario, label, score, is_best, scores)
