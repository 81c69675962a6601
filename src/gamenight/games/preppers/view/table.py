"""Builds the data in a view: the table, and the details of each move and event."""

from gamenight.common.text import slug
from gamenight.engine.events import Event
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.rules import events
from gamenight.games.preppers.rules.components import PreppersComponents
from gamenight.games.preppers.rules.state import PREPPING, SCENARIOS, SCORING, PreppersState
from gamenight.games.preppers.rules.stockpile import Stockpile
from gamenight.games.preppers.view.types import (
    BestScenarioRisk,
    CategoryScoreView,
    PreppersEventDetails,
    PreppersPlace,
    PreppersStage,
    PreppersTableView,
    ScenarioDiscardDetails,
    ScenarioView,
    StockpileCardView,
    TakeDetails,
)
from gamenight.packs.printed import printed_on

_STAGES: dict[int, PreppersStage] = {
    PREPPING: "prepping",
    SCENARIOS: "scenarios",
    SCORING: "scoring",
}
_PLACES: dict[int, PreppersPlace] = {
    events.MARKET: "market",
    events.STOCKPILE: "stockpile",
    events.DISCARD_PILE: "discards",
    events.FACE_UP_SCENARIOS: "scenarios",
}


class PreppersTableBuilder:
    """Turns the numbers of a state into data that names its cards, and leaves out the secrets."""

    def __init__(
        self, pack: PreppersPack, components: PreppersComponents, open_stockpiles: bool
    ) -> None:
        self._scenarios = pack.scenarios
        self._components = components
        self._open_stockpiles = open_stockpiles
        self._category_ids = pack.category_ids()
        self._scenario_ids = [slug(scenario.name) for scenario in pack.scenarios]
        self._on_scenarios = list(map(printed_on, pack.scenarios))
        self._printed_categories = {
            slug(category.name): category for category in pack.categories if printed_on(category)
        }
        self.category_names = dict(zip(self._category_ids, pack.category_names(), strict=True))
        self.multipliers = [self._highest_first(row) for row in pack.multiplier_table()]

    def _highest_first(self, multipliers: list[int]) -> dict[str, int]:
        """One scenario's multipliers by category id, without those that change nothing."""
        pairs = sorted(zip(self._category_ids, multipliers, strict=True), key=lambda pair: -pair[1])
        return {category: times for category, times in pairs if times != 1}

    def shows_every_stockpile(self, state: PreppersState) -> bool:
        return self._open_stockpiles or state.stage == SCORING

    def table(self, state: PreppersState, seat: int | None) -> PreppersTableView:
        face_up = [
            stockpile if owner == seat or self.shows_every_stockpile(state) else None
            for owner, stockpile in enumerate(state.stockpiles)
        ]
        table: PreppersTableView = {
            "stage": _STAGES[state.stage],
            "categories": dict(self.category_names),
            "missing_penalty": self._components.missing_penalty,
            "deck": state.to_turn_up,
            "market": [self._card(card) for card in sorted(state.market.to_list())],
            "stockpiles": [
                {
                    "size": stockpile.cards.size,
                    "cards": None if shown is None else self._values_by_category(shown),
                }
                for stockpile, shown in zip(state.stockpiles, face_up, strict=True)
            ],
            "scenarios": [self._scenario(number, face_up) for number in state.scenarios.to_list()],
            "score_sheet": self._score_sheet(state) if state.stage == SCORING else None,
        }
        if printed := self._printed_categories:
            table["printed_categories"] = {id: printed_on(each) for id, each in printed.items()}
        return table

    def move_details(
        self, state: PreppersState, seat: int, move: int
    ) -> TakeDetails | ScenarioDiscardDetails:
        if self._components.is_take(move):
            return {"verb": "take", "target": self._card(move), "risks": []}
        scenario = self._components.scenario_discarded_by(move)
        return {
            "verb": "discard",
            "target": {"scenario": self._scenario_ids[scenario]},
            "risks": discard_risks(state, seat, scenario),
        }

    def event_details(self, event: Event) -> PreppersEventDetails:
        if event.kind == events.PREPPING_ENDED:
            return {}
        place = _PLACES[event.place]
        if event.kind in (events.DISCARDED, events.WORLD_ENDED):
            scenario = self._scenarios[event.subject]
            details: PreppersEventDetails = {
                "place": place,
                "scenario": scenario.name,
                "scenario_id": self._scenario_ids[event.subject],
            }
            if scenario.image:
                details["image"] = scenario.image
            return details
        card = self._card(event.subject)
        return {"place": place, "category": card["category"], "value": card["value"]}

    def _card(self, card: int) -> StockpileCardView:
        category = self._category_ids[self._components.category_of[card]]
        return {"category": category, "value": self._components.value_of[card]}

    def _values_by_category(self, stockpile: Stockpile) -> dict[str, list[int]]:
        components, ids = self._components, self._category_ids
        values: dict[str, list[int]] = {category: [] for category in ids}
        for card in stockpile.cards.to_list():
            values[ids[components.category_of[card]]].append(components.value_of[card])
        return values

    def _scenario(self, number: int, face_up: list[Stockpile | None]) -> ScenarioView:
        scenario = self._scenarios[number]
        return {
            "id": self._scenario_ids[number],
            "name": scenario.name,
            "text": scenario.text,
            "multipliers": dict(self.multipliers[number]),
            "scores": [None if each is None else each.score(number) for each in face_up],
            **self._on_scenarios[number],
        }

    def _score_sheet(self, state: PreppersState) -> list[CategoryScoreView]:
        scenario = state.end_of_the_world()
        values_by_seat = [self._values_by_category(stockpile) for stockpile in state.stockpiles]
        return [
            {
                "category": category,
                "multiplier": self._components.multiplier(scenario, number),
                "cards": [values[category] for values in values_by_seat],
                "points": [stockpile.points(scenario, number) for stockpile in state.stockpiles],
            }
            for number, category in enumerate(self._category_ids)
        ]


def discard_risks(state: PreppersState, seat: int, scenario: int) -> list[BestScenarioRisk]:
    """A discard is risky if the player scores more under that scenario than under any other."""
    stockpile = state.stockpiles[seat]
    score = stockpile.score(scenario)
    others = [other for other in state.scenarios.to_list() if other != scenario]
    if any(stockpile.score(other) >= score for other in others):
        return []
    return [{"kind": "loses_best_scenario", "points": score - max(map(stockpile.score, others))}]
