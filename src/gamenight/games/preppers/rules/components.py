"""The cards of one game of Preppers, as the numbers that the rules read."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64


@final
class PreppersComponents:
    """All that never changes during a game. `pack/compile.py` makes it from a pack.

    Categories and scenarios are numbered in the pack's order. Stockpile cards are numbered
    category by category, and identical cards share one number.
    """

    def __init__(
        self,
        *,
        card_names: list[str],
        category_of: list[i64],
        value_of: list[i64],
        multipliers: list[list[i64]],
        face_up: i64,
        missing_penalty: i64,
        players: i64,
    ) -> None:
        self.card_names = card_names  # as a record names the draws
        self.distinct_cards: i64 = len(card_names)
        self.category_of = vec[i64](category_of)
        self.value_of = vec[i64](value_of)
        self.scenario_count: i64 = len(multipliers)
        self.category_count: i64 = len(multipliers[0])
        self._multipliers = vec[i64]([times for scenario in multipliers for times in scenario])
        self.face_up = face_up  # the cards that are laid out before the first turn
        self.missing_penalty = missing_penalty  # the points lost for each empty category
        self.players = players

    def multiplier(self, scenario: i64, category: i64) -> i64:
        return self._multipliers[scenario * self.category_count + category]

    # A move that takes a card is that card's number. The discards are numbered after those.

    def is_take(self, move: i64) -> bool:
        return move < self.distinct_cards

    def discard_move(self, scenario: i64) -> i64:
        """The move that discards a scenario."""
        return self.distinct_cards + scenario

    def scenario_discarded_by(self, move: i64) -> i64:
        return move - self.distinct_cards
