"""The rules of Preppers: the prepping stage, the scenario stage and the scoring stage."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.events import NO_SEAT
from gamenight.engine.pieces import Pile, Row, empty_pile, empty_row
from gamenight.engine.state import State
from gamenight.games.preppers.rules.components import Box

PREPPING: Final = 0
SCENARIOS: Final = 1
SCORING: Final = 2

# Events. The subject is a card for the first three, and a scenario for the last two.
LAID_OUT: Final = "laid-out"
TURNED_UP: Final = "turned-up"
TOOK: Final = "took"
PREPPING_ENDED: Final = "prepping-ended"
DISCARDED: Final = "discarded"
WORLD_ENDED: Final = "world-ended"


@final
class Stockpile:
    """One player's cards, with a running count and total for each category."""

    def __init__(self, box: Box, cards: Pile, held: vec[i64], worth: vec[i64]) -> None:
        self.box = box
        self.cards = cards
        self.held = held
        self.worth = worth

    def add(self, card: i64) -> None:
        category = self.box.category_of[card]
        self.cards.add(card)
        self.held[category] += 1
        self.worth[category] += self.box.value_of[card]

    def points(self, scenario: i64, category: i64) -> i64:
        """The cards' values times the scenario's multiplier, or the penalty for having none."""
        if self.held[category] == 0:
            return -self.box.missing_penalty
        return self.worth[category] * self.box.multiplier(scenario, category)

    def score(self, scenario: i64) -> i64:
        total: i64 = 0
        for category in range(self.box.categories):
            total += self.points(scenario, category)
        return total

    def copy(self) -> "Stockpile":
        return Stockpile(self.box, self.cards.copy(), self.held[:], self.worth[:])


@final
class PreppersState(State):
    def __init__(
        self,
        box: Box,
        deck: Pile,
        to_turn_up: i64,
        market: Row,
        scenarios: Row,
        stockpiles: list[Stockpile],
    ) -> None:
        super().__init__()
        self.box = box
        self.deck = deck
        # A short game stops drawing early, which deals the same as a smaller, random deck.
        self.to_turn_up = to_turn_up
        self.market = market  # the face-up stockpile cards
        self.scenarios = scenarios
        self.stockpiles = stockpiles
        self.stage: i64 = PREPPING
        self.turn: i64 = 0

    def set_up(self, chance: Chance) -> None:
        while self.market.size < self.box.face_up and self.to_turn_up > 0:
            self.events.tell(LAID_OUT, NO_SEAT, self.turn_up(chance))
        self.begin_turn(chance)

    def waiting(self) -> i64:
        if self.stage == SCORING:
            return 0
        return 1 << self.turn

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        if self.stage == PREPPING:
            moves.add_distinct(self.market)  # identical cards are one move
        else:
            for place in range(self.scenarios.size):
                moves.add(self.box.discard_move(self.scenarios.at(place)))

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        if self.stage == PREPPING:
            self.take(move)
        else:
            self.discard(self.box.scenario_in(move))
        self.turn = (self.turn + 1) % self.box.players
        self.begin_turn(chance)

    def begin_turn(self, chance: Chance) -> None:
        """A prepping turn opens with one more face-up card. A stage ends when its cards do."""
        if self.to_turn_up > 0:
            self.events.tell(TURNED_UP, self.turn, self.turn_up(chance))
        if self.stage == PREPPING and self.market.size == 0:
            self.stage = SCENARIOS
            self.events.tell(PREPPING_ENDED, NO_SEAT)
        if self.stage == SCENARIOS and self.scenarios.size == 1:
            self.stage = SCORING
            self.events.tell(WORLD_ENDED, NO_SEAT, self.end_of_the_world())
            self.events.reveal()

    # The prepping stage

    def turn_up(self, chance: Chance) -> i64:
        card = chance.draw(self.deck)
        self.to_turn_up -= 1
        self.market.add(card)
        return card

    def take(self, card: i64) -> None:
        self.market.remove(card)
        self.stockpiles[self.turn].add(card)
        self.events.tell(TOOK, self.turn, card)

    # The scenario stage

    def discard(self, scenario: i64) -> None:
        self.scenarios.remove(scenario)
        self.events.tell(DISCARDED, self.turn, scenario)

    # The scoring stage

    def end_of_the_world(self) -> i64:
        return self.scenarios.at(0)

    def score(self, seat: i64) -> i64:
        return self.stockpiles[seat].score(self.end_of_the_world())

    def winners(self) -> i64:
        """The highest score wins, and a tie is shared."""
        best = self.score(0)
        seats: i64 = 1
        for seat in range(1, self.box.players):
            score = self.score(seat)
            if score > best:
                best, seats = score, 0
            if score == best:
                seats |= 1 << seat
        return seats

    def copy(self) -> "PreppersState":
        twin = PreppersState(
            self.box,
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
        """Every take is made in the open, so a player with a good memory has nothing to guess."""
        return self.copy()


def unplayed(box: Box, deck: Pile, cards_in_play: i64) -> PreppersState:
    scenarios = empty_row(box.scenarios)
    for scenario in range(box.scenarios):
        scenarios.add(scenario)
    nothing = vec[i64]([0] * box.categories)
    empty = Stockpile(box, empty_pile(box.card_names), nothing, nothing)
    stockpiles = [empty.copy() for _ in range(box.players)]
    return PreppersState(box, deck, cards_in_play, empty_row(), scenarios, stockpiles)
