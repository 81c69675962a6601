"""What a player of Preppers is shown and told."""

from gamenight.common.text import counted, listed, slug, titled
from gamenight.engine.events import Event
from gamenight.engine.seat_sets import seats_in
from gamenight.engine.view import View
from gamenight.engine.wording import Wording, does, player
from gamenight.games.preppers.ai.heuristic import PreppersHeuristic
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.rules import state as rules
from gamenight.games.preppers.rules.components import Box
from gamenight.games.preppers.rules.state import PREPPING, SCORING, PreppersState, Stockpile

STAGES = ("prepping", "scenarios", "scoring")


class PreppersWording(Wording[PreppersState]):
    def __init__(
        self, pack: PreppersPack, box: Box, heuristic: PreppersHeuristic, open_stockpiles: bool
    ) -> None:
        self._pack = pack
        self._box = box
        self._heuristic = heuristic
        self._open_stockpiles = open_stockpiles
        self._ids = [slug(category) for category in pack.categories]
        self._names = [titled(category) for category in pack.categories]
        self._scenario_ids = [slug(scenario.name) for scenario in pack.scenarios]
        self._favoured = [self._multipliers(number) for number in range(box.scenarios)]

    def _all_is_shown(self, state: PreppersState) -> bool:
        return self._open_stockpiles or state.stage == SCORING

    def table(self, state: PreppersState, seat: int | None) -> View:
        shown = [
            stockpile if owner == seat or self._all_is_shown(state) else None
            for owner, stockpile in enumerate(state.stockpiles)
        ]
        return {
            "stage": STAGES[state.stage],
            "categories": dict(zip(self._ids, self._names, strict=True)),
            "missing_penalty": self._box.missing_penalty,
            "deck": state.to_turn_up,
            "market": [self._card(card) for card in sorted(state.market.to_list())],
            "stockpiles": [
                {"size": stockpile.cards.size, "cards": visible and self._by_category(visible)}
                for stockpile, visible in zip(state.stockpiles, shown, strict=True)
            ],
            "scenarios": [self._scenario(number, shown) for number in state.scenarios.to_list()],
            "score_sheet": self._score_sheet(state) if state.stage == SCORING else None,
        }

    def _card(self, card: int) -> View:
        return {"category": self._ids[self._box.category_of[card]], "value": self._value(card)}

    def _value(self, card: int) -> int:
        return self._box.value_of[card]

    def _card_name(self, card: int) -> str:
        return f"{self._names[self._box.category_of[card]]} {self._value(card)}"

    def _by_category(self, stockpile: Stockpile) -> dict[str, list[int]]:
        values: dict[str, list[int]] = {category: [] for category in self._ids}
        for card in stockpile.cards.to_list():
            values[self._ids[self._box.category_of[card]]].append(self._value(card))
        return values

    def _multipliers(self, scenario: int) -> dict[int, int]:
        """By category, the highest first, without those that change nothing."""
        every = {c: self._box.multiplier(scenario, c) for c in range(self._box.categories)}
        return {c: every[c] for c in sorted(every, key=lambda c: -every[c]) if every[c] != 1}

    def _scenario(self, number: int, shown: list[Stockpile | None]) -> View:
        scenario = self._pack.scenarios[number]
        return {
            "id": self._scenario_ids[number],
            "name": scenario.name,
            "text": scenario.text,
            "multipliers": {self._ids[c]: times for c, times in self._favoured[number].items()},
            "scores": [stockpile and stockpile.score(number) for stockpile in shown],
        }

    def _score_sheet(self, state: PreppersState) -> list[View]:
        scenario = state.end_of_the_world()
        cards = [self._by_category(stockpile) for stockpile in state.stockpiles]
        return [
            {
                "category": category,
                "multiplier": self._box.multiplier(scenario, number),
                "cards": [held[category] for held in cards],
                "points": [stockpile.points(scenario, number) for stockpile in state.stockpiles],
            }
            for number, category in enumerate(self._ids)
        ]

    def prompt(self, state: PreppersState, seat: int) -> str:
        if state.stage == PREPPING:
            return "Take a card for your stockpile."
        return "Discard a scenario. Only the last one left is scored."

    def label(self, state: PreppersState, seat: int, move: int) -> str:
        box, stockpile = self._box, state.stockpiles[seat]
        if not box.is_take(move):
            scenario = box.scenario_in(move)
            favoured = (f"{self._names[c]} ×{n}" for c, n in self._favoured[scenario].items())
            return f"{stockpile.score(scenario)} for you: {', '.join(favoured) or 'no bonus'}"
        category = box.category_of[move]
        best = max(range(box.scenarios), key=lambda scenario: box.multiplier(scenario, category))
        label = f"{self._heuristic.average_gain(stockpile, move):+.1f} on average"
        if stockpile.held[category] == 0 and box.missing_penalty:
            label += f" (avoids -{box.missing_penalty})"
        if box.multiplier(best, category) > 1:
            label += f"; ×{box.multiplier(best, category)} in {self._pack.scenarios[best].name}"
        return label

    def why_not(self, state: PreppersState, seat: int, move: int) -> str:
        if self._box.is_take(move):
            return "that card is not face up" if state.stage == PREPPING else "prepping is over"
        if state.stage == PREPPING:
            return "scenarios stay until the last stockpile card is taken"
        return "that scenario is already gone"

    def ending(self, state: PreppersState, seat: int | None) -> str:
        first, *others = winners = seats_in(state.winners())
        points = counted(state.score(first), "point")
        if others:
            return f"{listed(map(player, winners))} share the win with {points}."
        return f"{does(first, seat, 'win')} with {points}."

    def remembered(self, state: PreppersState, events: list[Event]) -> list[Event]:
        """Stockpiles lie face down, so the log names only the cards of the latest round."""
        takes = [at for at, event in enumerate(events) if event.kind == rules.TOOK]
        if self._all_is_shown(state) or len(takes) <= self._box.players:
            return events
        return events[takes[-self._box.players - 1] + 1 :]

    def event_details(self, event: Event) -> View:
        if event.kind == rules.DISCARDED:
            return {"scenario": self._pack.scenarios[event.subject].name}
        return self._card(event.subject) if event.kind == rules.TOOK else {}

    def tell(self, event: Event, seat: int | None) -> str:
        match event.kind:
            case rules.LAID_OUT:
                return f"{self._card_name(event.subject)} is laid out."
            case rules.TURNED_UP:
                return f"{does(event.seat, seat, 'turn')} up {self._card_name(event.subject)}."
            case rules.TOOK:
                return f"{does(event.seat, seat, 'take')} {self._card_name(event.subject)}."
            case rules.PREPPING_ENDED:
                return "The shelves are bare. Now to settle how the world ends."
        scenario = self._pack.scenarios[event.subject]
        if event.kind == rules.DISCARDED:
            return f"{does(event.seat, seat, 'discard')} {scenario.name}."
        return f"The world ends: {scenario.name}."
