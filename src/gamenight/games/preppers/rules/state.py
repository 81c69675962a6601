"""The rules of Preppers: the prepping stage, the scenario stage and the scoring stage."""

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.events import NO_ONE, NO_SEAT
from gamenight.engine.pieces import Pile, Row, empty_row
from gamenight.engine.state import State
from gamenight.games.preppers.rules import events
from gamenight.games.preppers.rules.components import PreppersComponents
from gamenight.games.preppers.rules.stockpile import Stockpile, empty_stockpile

# The stages of a game
PREPPING: Final = 0
SCENARIOS: Final = 1
SCORING: Final = 2


@final
class PreppersState(State):
    """A game of Preppers as it stands, and the rules by which it goes on."""

    def __init__(
        self,
        components: PreppersComponents,
        deck: Pile,
        to_turn_up: i64,
        market: Row,
        scenarios: Row,
        stockpiles: list[Stockpile],
    ) -> None:
        super().__init__()
        self.components = components
        self.deck = deck
        # A short game stops drawing early, which deals the same as a smaller, random deck.
        self.to_turn_up = to_turn_up
        self.market = market  # the face-up stockpile cards
        self.scenarios = scenarios  # those that are still face up
        self.stockpiles = stockpiles
        self.stage: i64 = PREPPING
        self.turn: i64 = 0  # the seat that is to move

    def set_up(self, chance: Chance) -> None:
        while self.market.size < self.components.face_up and self.to_turn_up > 0:
            self.events.tell(events.LAID_OUT, NO_SEAT, self.turn_up(chance), place=events.MARKET)
        self.begin_turn(chance)

    def waiting(self) -> i64:
        if self.stage == SCORING:
            return NO_ONE
        return set_of(self.turn)

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        if self.stage == PREPPING:
            moves.add_distinct(self.market)  # identical cards are one move
        else:
            for place in range(self.scenarios.size):
                moves.add(self.components.discard_move(self.scenarios.at(place)))

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        if self.stage == PREPPING:
            self.take(move)
        else:
            self.discard(self.components.scenario_discarded_by(move))
        self.turn = (self.turn + 1) % self.components.players
        self.begin_turn(chance)

    def begin_turn(self, chance: Chance) -> None:
        """Turn up a card if the deck has one, and go on to the next stage if this one is over."""
        if self.to_turn_up > 0:
            self.events.tell(events.TURNED_UP, self.turn, self.turn_up(chance), place=events.MARKET)
        if self.stage == PREPPING and self.market.size == 0:
            self.stage = SCENARIOS
            self.events.tell(events.PREPPING_ENDED, NO_SEAT)
        if self.stage == SCENARIOS and self.scenarios.size == 1:
            self.stage = SCORING
            last = self.end_of_the_world()
            self.events.tell(events.WORLD_ENDED, NO_SEAT, last, place=events.FACE_UP_SCENARIOS)
            self.events.reveal()

    # The prepping stage

    def turn_up(self, chance: Chance) -> i64:
        """Draw a card into the market, and return it."""
        card = chance.draw(self.deck)
        self.to_turn_up -= 1
        self.market.add(card)
        return card

    def take(self, card: i64) -> None:
        self.market.remove(card)
        self.stockpiles[self.turn].add(card)
        self.events.tell(events.TOOK, self.turn, card, place=events.STOCKPILE)

    # The scenario stage

    def discard(self, scenario: i64) -> None:
        self.scenarios.remove(scenario)
        self.events.tell(events.DISCARDED, self.turn, scenario, place=events.DISCARD_PILE)

    # The scoring stage

    def end_of_the_world(self) -> i64:
        """The scenario that is left when all the others have been discarded."""
        return self.scenarios.at(0)

    def score(self, seat: i64) -> i64:
        return self.stockpiles[seat].score(self.end_of_the_world())

    def winners(self) -> i64:
        """The highest score wins, and a tie is shared."""
        best = self.score(0)
        seats = set_of(0)
        for seat in range(1, self.components.players):
            score = self.score(seat)
            if score > best:
                best, seats = score, set_of(seat)
            elif score == best:
                seats |= set_of(seat)
        return seats

    def copy(self) -> "PreppersState":
        twin = PreppersState(
            self.components,
            self.deck.copy(),
            self.to_turn_up,
            self.market.copy(),
            self.scenarios.copy(),
            [stockpile.copy() for stockpile in self.stockpiles],
        )
        twin.stage = self.stage
        twin.turn = self.turn
        return twin

    def sample(self, seat: i64, chance: Chance) -> "PreppersState":
        """A plain copy. Every take is made in the open, so a seat has nothing to guess."""
        return self.copy()


def unplayed_state(components: PreppersComponents, deck: Pile, cards_in_play: i64) -> PreppersState:
    """The table before the set-up, with every scenario face up and no card drawn."""
    scenarios = empty_row(components.scenario_count)
    for scenario in range(components.scenario_count):
        scenarios.add(scenario)
    stockpiles = [empty_stockpile(components) for _ in range(components.players)]
    return PreppersState(components, deck, cards_in_play, empty_row(), scenarios, stockpiles)
