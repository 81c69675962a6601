"""Encodes what a seat knows of Preppers as a tensor, for learning agents."""

from typing import cast, final

from mypy_extensions import i64

from gamenight.engine.encoding import Encoding, Tensor, largest
from gamenight.engine.state import State
from gamenight.games.preppers.rules.state import SCORING, PreppersState


@final
class PreppersEncoding(Encoding):
    """The parts of the tensor. Where a part has a row for each player, the seat's own is first."""

    def __init__(self, unplayed: PreppersState, open_stockpiles: bool) -> None:
        super().__init__()
        components, cards = unplayed.components, unplayed.to_turn_up
        copies = largest(unplayed.deck)
        deck_total = sum([components.value_of[card] for card in unplayed.deck.to_list()])
        category_total = deck_total // components.category_count
        self._open_stockpiles = open_stockpiles
        self.stage = self.part("stage", SCORING + 1)
        self.turn = self.part("turn", components.players)
        self.deck = self.part("deck", most=cards)
        self.market = self.part("market", components.distinct_cards, most=copies)
        self.scenarios = self.part("scenarios", components.scenario_count)
        self.sizes = self.part("stockpile_sizes", components.players, most=cards)
        self.cards = self.part(
            "stockpiles", components.players, components.distinct_cards, most=copies
        )
        self.worth = self.part(
            "worth", components.players, components.category_count, most=category_total
        )

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        game = cast(PreppersState, state)
        players = game.components.players
        out.add(self.stage, game.stage)
        out.add(self.turn, (game.turn - seat) % players)
        out.add(self.deck, amount=game.to_turn_up)
        out.add_each(self.market, game.market)
        out.add_each(self.scenarios, game.scenarios)
        for row in range(players):
            stockpile = game.stockpiles[(seat + row) % players]
            out.add(self.sizes, row, stockpile.cards.size)
            if row == 0 or self._open_stockpiles or game.stage == SCORING:
                out.add_pile(self.cards, stockpile.cards, row)
                for category in range(game.components.category_count):
                    out.add(self.worth, category, stockpile.totals[category], row)
