"""The sentences that a player of Preppers reads: prompts, labels, refusals and the log."""

from gamenight.common.text import counted, listed
from gamenight.engine.bit_sets import members_of
from gamenight.engine.events import Event
from gamenight.engine.wording import Wording, does, player
from gamenight.games.preppers.ai.heuristic import PreppersHeuristic
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.rules import events
from gamenight.games.preppers.rules.components import PreppersComponents
from gamenight.games.preppers.rules.state import PREPPING, PreppersState
from gamenight.games.preppers.view.table import PreppersTableBuilder, discard_risks
from gamenight.games.preppers.view.types import (
    PreppersEventDetails,
    PreppersTableView,
    ScenarioDiscardDetails,
    TakeDetails,
)
from gamenight.games.preppers.view.verdict import PreppersVerdict


class PreppersWording(Wording[PreppersState]):
    """Writes the sentences of a view, and has a `PreppersTableBuilder` supply its data."""

    def __init__(
        self,
        pack: PreppersPack,
        components: PreppersComponents,
        heuristic: PreppersHeuristic,
        open_stockpiles: bool,
    ) -> None:
        self._components = components
        self._heuristic = heuristic
        self._builder = PreppersTableBuilder(pack, components, open_stockpiles)
        self._category_names = pack.category_names()
        self._scenario_names = [scenario.name for scenario in pack.scenarios]

    # Data

    def table(self, state: PreppersState, seat: int | None) -> PreppersTableView:
        return self._builder.table(state, seat)

    def move_details(
        self, state: PreppersState, seat: int, move: int
    ) -> TakeDetails | ScenarioDiscardDetails:
        return self._builder.move_details(state, seat, move)

    def event_details(self, event: Event) -> PreppersEventDetails:
        return self._builder.event_details(event)

    def remembered(self, state: PreppersState, seen: list[Event]) -> list[Event]:
        """Keep only the latest round of takes in the log, while the stockpiles lie face down."""
        takes = [index for index, event in enumerate(seen) if event.kind == events.TOOK]
        older_takes = takes[: -self._components.players]
        if self._builder.shows_every_stockpile(state) or not older_takes:
            return seen
        return seen[older_takes[-1] + 1 :]

    # Sentences

    def prompt(self, state: PreppersState, seat: int) -> str:
        if state.stage == PREPPING:
            return "Take a card for your stockpile."
        return "Discard a scenario. Only the last one left is scored."

    def headline(self, move: int) -> str:
        """A move in a few words, such as `Take Weapons 7`."""
        if self._components.is_take(move):
            return f"Take {self._card_name(move)}"
        return f"Discard {self._scenario_names[self._components.scenario_discarded_by(move)]}"

    def label(self, state: PreppersState, seat: int, move: int) -> str:
        if self._components.is_take(move):
            return self._take_label(state, seat, move)
        return self._discard_label(state, seat, self._components.scenario_discarded_by(move))

    def _take_label(self, state: PreppersState, seat: int, card: int) -> str:
        components, stockpile = self._components, state.stockpiles[seat]
        category = components.category_of[card]
        gain = self._heuristic.average_gain(stockpile, card)
        label = f"{self._card_name(card)} adds {gain:.1f} on average"
        if stockpile.is_missing(category) and components.missing_penalty:
            label += f", with {components.missing_penalty} for a new category"
        multipliers = [components.multiplier(n, category) for n in range(components.scenario_count)]
        highest = max(multipliers)
        if highest > 1:
            label += f"; ×{highest} in {self._scenario_names[multipliers.index(highest)]}"
        return label

    def _discard_label(self, state: PreppersState, seat: int, scenario: int) -> str:
        names, multipliers = self._builder.category_names, self._builder.multipliers[scenario]
        bonuses = ", ".join(f"{names[category]} ×{n}" for category, n in multipliers.items())
        score = state.stockpiles[seat].score(scenario)
        best = ", your best" if discard_risks(state, seat, scenario) else ""
        name = self._scenario_names[scenario]
        return f"If {name} stays, you score {score}{best} ({bonuses or 'nothing is multiplied'})"

    def why_not(self, state: PreppersState, seat: int, move: int) -> str:
        if self._components.is_take(move):
            return "that card is not face up" if state.stage == PREPPING else "prepping is over"
        if state.stage == PREPPING:
            return "scenarios stay until the last stockpile card is taken"
        return "that scenario is already gone"

    def ending(self, state: PreppersState, seat: int | None) -> str:
        winners = members_of(state.winners())
        points = counted(state.score(winners[0]), "point")
        if len(winners) > 1:
            return f"{listed(map(player, winners))} share the win with {points}."
        return f"{does(winners[0], seat, 'win')} with {points}."

    def verdict(self, state: PreppersState, seat: int | None) -> str:
        return PreppersVerdict(state, seat, self._category_names, self._scenario_names).text()

    def tell(self, event: Event, seat: int | None) -> str:
        match event.kind:
            case events.LAID_OUT:
                return f"{self._card_name(event.subject)} is laid out."
            case events.TURNED_UP:
                return f"{does(event.seat, seat, 'turn')} up {self._card_name(event.subject)}."
            case events.TOOK:
                return f"{does(event.seat, seat, 'take')} {self._card_name(event.subject)}."
            case events.PREPPING_ENDED:
                return "The shelves are bare. Now to settle how the world ends."
            case events.DISCARDED:
                return f"{does(event.seat, seat, 'discard')} {self._scenario_names[event.subject]}."
        return f"The world ends: {self._scenario_names[event.subject]}."

    def _card_name(self, card: int) -> str:
        category = self._category_names[self._components.category_of[card]]
        return f"{category} {self._components.value_of[card]}"
