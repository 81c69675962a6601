"""The cards of one game of Preppers, as the rules read them."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Box:
    """What never changes. Identical stockpile cards are one kind, numbered category by category."""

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
        self.card_names = card_names
        self.kinds: i64 = len(card_names)
        self.category_of = vec[i64](category_of)
        self.value_of = vec[i64](value_of)
        self.scenarios: i64 = len(multipliers)
        self.categories: i64 = len(multipliers[0])
        self._multipliers = vec[i64]([times for scenario in multipliers for times in scenario])
        self.face_up = face_up
        self.missing_penalty = missing_penalty
        self.players = players

    def multiplier(self, scenario: i64, category: i64) -> i64:
        return self._multipliers[scenario * self.categories + category]

    # A move that takes a card is that card's number. The discards are numbered after those.

    def discard_move(self, scenario: i64) -> i64:
        return self.kinds + scenario

    def is_take(self, move: i64) -> bool:
        return move < self.kinds

    def scenario_in(self, move: i64) -> i64:
        return move - self.kinds
