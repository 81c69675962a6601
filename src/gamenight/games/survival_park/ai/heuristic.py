"""The `greedy` bot's way to play: rate the position after each move, and look no further."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.survival_park.rules.components import (
    ESCAPE,
    HIDE,
    PHONE,
    PICK_UP,
    SHOOT,
    Park,
    Road,
)
from gamenight.games.survival_park.rules.moves import NO_CARD
from gamenight.games.survival_park.rules.state import PLAYER, ParkState

TRIES: Final = 12  # of each move, to average over what might be drawn

# What things are worth in points of health, fitted by simulation on two packs.
WIN: Final = 40.0
AMMO: Final = 0.6
FUEL: Final = 0.2
HIDEOUT: Final = 0.15
CARD_IN_HAND: Final = 0.35
ESCAPE_IN_RESERVE: Final = 1.25  # it is the cheap way past the last sector
SECTOR_IN_ROW: Final = 0.9
SECTOR_NOT_DEALT: Final = 0.7
EMPTY_DECK: Final = 0.5
DELAY: Final = 0.7  # what a turn spent on the first sector costs, beside its damage

# How many times the first sector is likely to hurt, by the best answer in the hand.
HITS_WITH_NO_ANSWER: Final = 1.5
HITS_AFTER_STALLING: Final = 0.85
HITS_WITH_SHOOT: Final = 0.2

# The chance of getting the next objective, by where it lies.
IN_REACH: Final = 0.95  # first in the row, with Pick Up in the hand
IN_SIGHT: Final = 0.45  # further on, with Pick Up in the hand
NO_PICK_UP: Final = 0.25
OUT_OF_SIGHT: Final = 0.07
IN_A_SECTOR_NOT_DEALT: Final = 0.06


@final
class ParkHeuristic(Heuristic):
    """Rates a position in points of health: the gauges and cards, less the dangers ahead."""

    def __init__(self, park: Park) -> None:
        self._park = park
        self._onward_costs: list[list[float]] = [[] for _ in park.areas]

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        before = cast(ParkState, world)
        total = 0.0
        for _ in range(TRIES):
            after = before.sample(PLAYER, chance)
            after.apply(PLAYER, move, chance)
            total += self._worth(after, is_new_area=after.area != before.area)
        return total / TRIES

    def _worth(self, state: ParkState, is_new_area: bool) -> float:
        """The rating of a position."""
        if not state.waiting():
            return WIN + float(state.health) if state.winners() else -WIN
        supplies = float(state.health) + HIDEOUT * float(state.hideouts)
        supplies += AMMO * float(state.ammo) + FUEL * float(state.fuel)
        if is_new_area:  # its deal is luck, and would only blur the comparison
            return supplies - self._cost_from(state.area, state.objectives)
        worth = supplies - self.cost_after(state.area, state.objectives)
        if state.row.size > 0:
            worth += self._worth_of_cards(state) - self._danger_in_front(state)
            worth += self._hope_of_objective(state) * self.objective_worth(
                state.area, state.objectives
            )
        return worth

    # This area

    def _worth_of_cards(self, state: ParkState) -> float:
        worth = CARD_IN_HAND * float(state.hand.size) - SECTOR_IN_ROW * float(state.row.size)
        if state.card_with(ESCAPE) != NO_CARD and not state.at_last_sector():
            worth += ESCAPE_IN_RESERVE
        if state.deck.size == 0:
            worth -= EMPTY_DECK * float(self._park.exhaustion_damage)
        return worth

    def _danger_in_front(self, state: ParkState) -> float:
        """The health that the first sector is likely to cost, given the cards in the hand."""
        hits = HITS_WITH_NO_ANSWER
        for place in range(state.hand.size):
            action = state.half(state.hand.at(place)).action
            if state.obstacle(action) is not None:
                continue
            if action == HIDE or (action == ESCAPE and not state.at_last_sector()):
                hits = min(hits, HITS_AFTER_STALLING)
            else:
                hits = min(hits, HITS_WITH_SHOOT if action == SHOOT else 0.0)
        if hits == HITS_WITH_NO_ANSWER and state.damage() >= state.health:
            return WIN
        return hits * (float(state.damage()) + DELAY)

    def _hope_of_objective(self, state: ParkState) -> float:
        """The rough chance of picking up the next objective in this area."""
        for place in range(state.row.size):
            if state.half(state.row.at(place)).holds == state.objectives + 1:
                if state.card_with(PICK_UP) == NO_CARD:
                    return NO_PICK_UP
                return IN_REACH if place == 0 else IN_SIGHT
        return OUT_OF_SIGHT

    # The rest of the map

    def cost_after(self, area: i64, objectives: i64) -> float:
        """The health that the best way on from an area is likely to cost."""
        if not self._onward_costs[area]:
            roads = self._park.areas[area].roads
            self._onward_costs[area] = [
                min([self._cost_by(road, held) for road in roads]) for held in range(PHONE + 1)
            ]
        return self._onward_costs[area][objectives]

    def _cost_by(self, road: Road, objectives: i64) -> float:
        """The likely cost of a road's gate, and of all that follows it."""
        return float(road.cost(objectives)) + self._cost_from(road.to, max(objectives, road.gate))

    def _cost_from(self, area: i64, objectives: i64) -> float:
        """The likely cost of an area not yet dealt, and of all that follows it."""
        if area == self._park.heliport:
            return 0.0
        each_sector = SECTOR_NOT_DEALT - IN_A_SECTOR_NOT_DEALT * self.objective_worth(
            area, objectives
        )
        sectors = float(self._park.areas[area].sectors)
        return sectors * each_sector + self.cost_after(area, objectives)

    def objective_worth(self, area: i64, objectives: i64) -> float:
        """The health that finding the next objective in an area saves; 0 if no card has it."""
        side = self._park.areas[area].side
        for card in range(self._park.cards):
            if objectives < PHONE and self._park.half(side, card).holds == objectives + 1:
                return self.cost_after(area, objectives) - self.cost_after(area, objectives + 1)
        return 0.0
