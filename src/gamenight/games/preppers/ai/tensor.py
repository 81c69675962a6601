"""A seat's tensor in Preppers. Rows of players start with its own."""

from typing import cast, final

from mypy_extensions import i64

from gamenight.engine.encoding import Encoding, Tensor, largest
from gamenight.engine.state import State
from gamenight.games.preppers.rules.state import SCORING, PreppersState


@final
class PreppersEncoding(Encoding):
    def __init__(self, unplayed: PreppersState, open_stockpiles: bool) -> None:
        super().__init__()
        box, cards, copies = unplayed.box, unplayed.to_turn_up, largest(unplayed.deck)
        worth = sum([box.value_of[card] for card in unplayed.deck.to_list()]) // box.categories
        self._open_stockpiles = open_stockpiles
        self.stage = self.part("stage", SCORING + 1)
        self.turn = self.part("turn", box.players)
        self.deck = self.part("deck", most=cards)
        self.market = self.part("market", box.kinds, most=copies)
        self.scenarios = self.part("scenarios", box.scenarios)
        self.sizes = self.part("stockpile_sizes", box.players, most=cards)
        self.cards = self.part("stockpiles", box.players, box.kinds, most=copies)
        self.worth = self.part("worth", box.players, box.categories, most=worth)

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        table = cast(PreppersState, state)
        players = table.box.players
        out.add(self.stage, table.stage)
        out.add(self.turn, (table.turn - seat) % players)
        out.add(self.deck, amount=table.to_turn_up)
        out.add_each(self.market, table.market)
        out.add_each(self.scenarios, table.scenarios)
        for row in range(players):
            stockpile = table.stockpiles[(seat + row) % players]
            out.add(self.sizes, row, stockpile.cards.size)
            if row == 0 or self._open_stockpiles or table.stage == SCORING:
                out.add_pile(self.cards, stockpile.cards, row)
                for category in range(table.box.categories):
                    out.add(self.worth, category, stockpile.worth[category], row)
