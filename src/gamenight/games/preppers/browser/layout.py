"""A view, arranged as the market, the stockpiles and the wall of posters."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from gamenight.engine.text import counted, listed
from gamenight.engine.view import View
from gamenight.games.preppers.browser.news import latest_discard, latest_takes
from gamenight.games.preppers.browser.pieces import Card, Category, Scenario, Shelf, kept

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
    shelves: list[Shelf] | None  # None if it lies face down
    empty_shelves: int
    latest: Card | None


class Poster(NamedTuple):
    scenario: Scenario
    score: int | None  # the viewer's own
    is_best: bool
    scores: tuple[int, ...]  # every seat's, once there are open stockpiles to compare

    @property
    def description(self) -> str:
        sentences = [f"{self.scenario.name}: {self.scenario.effect}."]
        if self.score is not None:
            sentences.append(f"You would score {self.score}{', your best' * self.is_best}.")
        if self.scores:
            sentences.append(f"In seat order, the scores are {listed(self.scores)}.")
        if self.scenario.text:
            sentences.append(f"“{self.scenario.text}”")
        return " ".join(sentences)


def lay_out(view: View) -> dict[str, Any]:
    categories = _categories(tuple(view["categories"].items()))
    scenarios = [
        Scenario(each["id"], each["name"], each["text"], _multipliers(each, categories))
        for each in view["scenarios"]
    ]
    stockpiles = _stockpiles(view, categories)
    return {
        "kept": kept,
        "categories": categories,
        "offers": _offers(view, categories),
        "own": None if view["seat"] is None else stockpiles[view["seat"]],
        "rivals": _in_turn_after(view["seat"], stockpiles),
        "posters": _posters(view, scenarios),
        "discarded": latest_discard(view),
    }


@lru_cache(maxsize=64)
def _categories(names: tuple[tuple[str, str], ...]) -> dict[str, Category]:
    return {id: Category(id, name, number) for number, (id, name) in enumerate(names)}


def _multipliers(
    scenario: View, categories: dict[str, Category]
) -> tuple[tuple[Category, int], ...]:
    return tuple([(categories[id], times) for id, times in scenario["multipliers"].items()])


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
        stockpiles.append(Stockpile(seat, pile["size"], shelves or None, empty, latest.get(seat)))
    return stockpiles


def _in_turn_after(seat: int | None, stockpiles: list[Stockpile]) -> list[Stockpile]:
    return stockpiles if seat is None else stockpiles[seat + 1 :] + stockpiles[:seat]


def _posters(view: View, scenarios: list[Scenario]) -> list[Poster]:
    every = [scenario["scores"] for scenario in view["scenarios"]]
    own = [None if view["seat"] is None else scores[view["seat"]] for scores in every]
    known = {score for score in own if score is not None}
    best = {max(known)} if len(known) > 1 else set()
    compares = view["stage"] != "prepping" and None not in every[0]
    return [
        Poster(scenario, score, score in best, tuple(scores) if compares else ())
        for scenario, score, scores in zip(scenarios, own, every, strict=True)
    ]
