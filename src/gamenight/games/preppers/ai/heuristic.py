"""The rule of thumb by which the `greedy` bot plays Preppers."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.preppers.rules.components import PreppersComponents
from gamenight.games.preppers.rules.state import PreppersState
from gamenight.games.preppers.rules.stockpile import Stockpile


@final
class PreppersHeuristic(Heuristic):
    """Takes the card that adds most on average, and discards the player's own worst scenario."""

    def __init__(self, components: PreppersComponents) -> None:
        self._components = components
        self._summed_multipliers = vec[i64]([0] * components.category_count)
        for scenario in range(components.scenario_count):
            for category in range(components.category_count):
                self._summed_multipliers[category] += components.multiplier(scenario, category)

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        stockpile = cast(PreppersState, world).stockpiles[seat]
        if self._components.is_take(move):
            return self.average_gain(stockpile, move)
        return -float(stockpile.score(self._components.scenario_discarded_by(move)))

    def average_gain(self, stockpile: Stockpile, card: i64) -> float:
        """What a card adds to a stockpile's score, averaged over all the scenarios."""
        components = self._components
        category = components.category_of[card]
        gain = components.value_of[card] * self._summed_multipliers[category]
        if stockpile.is_missing(category):
            gain += components.missing_penalty * components.scenario_count
        return float(gain) / float(components.scenario_count)
