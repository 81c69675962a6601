"""One player's stockpile, and how it is scored."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.pieces import Pile, empty_pile
from gamenight.games.preppers.rules.components import PreppersComponents


@final
class Stockpile:
    """One player's cards, with a running count and total value for each category."""

    def __init__(
        self, components: PreppersComponents, cards: Pile, counts: vec[i64], totals: vec[i64]
    ) -> None:
        self.components = components
        self.cards = cards
        self.counts = counts
        self.totals = totals

    def add(self, card: i64) -> None:
        category = self.components.category_of[card]
        self.cards.add(card)
        self.counts[category] += 1
        self.totals[category] += self.components.value_of[card]

    def is_missing(self, category: i64) -> bool:
        """Whether it holds no card of a category."""
        return self.counts[category] == 0

    def points(self, scenario: i64, category: i64) -> i64:
        """What one category scores: its total times its multiplier, or the penalty if missing."""
        if self.is_missing(category):
            return -self.components.missing_penalty
        return self.totals[category] * self.components.multiplier(scenario, category)

    def score(self, scenario: i64) -> i64:
        """What the whole stockpile scores if this scenario ends the world."""
        total: i64 = 0
        for category in range(self.components.category_count):
            total += self.points(scenario, category)
        return total

    def copy(self) -> "Stockpile":
        return Stockpile(self.components, self.cards.copy(), self.counts[:], self.totals[:])


def empty_stockpile(components: PreppersComponents) -> Stockpile:
    zeros = vec[i64]([0] * components.category_count)
    return Stockpile(components, empty_pile(components.card_names), zeros, zeros[:])
