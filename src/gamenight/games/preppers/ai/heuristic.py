"""A sensible way to play Preppers without looking ahead."""

from typing import cast, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.preppers.rules.components import Box
from gamenight.games.preppers.rules.state import PreppersState, Stockpile


@final
class PreppersHeuristic(Heuristic):
    """Take the card that adds most on average. Discard your own worst scenario."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._summed_multipliers = vec[i64]([0] * box.categories)
        for scenario in range(box.scenarios):
            for category in range(box.categories):
                self._summed_multipliers[category] += box.multiplier(scenario, category)

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        stockpile = cast(PreppersState, world).stockpiles[seat]
        if self._box.is_take(move):
            return self.average_gain(stockpile, move)
        return -float(stockpile.score(self._box.scenario_in(move)))

    def average_gain(self, stockpile: Stockpile, card: i64) -> float:
        """What a card adds to a score, averaged over the scenarios."""
        box = self._box
        category = box.category_of[card]
        gain = box.value_of[card] * self._summed_multipliers[category]
        if stockpile.held[category] == 0:
            gain += box.missing_penalty * box.scenarios
        return float(gain) / float(box.scenarios)
