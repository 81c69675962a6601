"""A sensible way to play Survival Park: size up where each move leads, and look no further."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.survival_park.components import (
    DRIVE,
    ESCAPE,
    GATE_COST,
    HIDE,
    PHONE,
    PICK_UP,
    Park,
)
from gamenight.games.survival_park.rules import PLAYER, ParkState

TRIES: Final = 12  # of each move, to average over what might be drawn

W: Final[list[float]] = [
    0.3,
    0.3,
    0.5,
    0.6,
    0.2,
    0.3,
    1.0,
    0.5,
    0.5,
    0.3,
    0.6,
    0.3,
    0.4,
    0.5,
    0.5,
    1.0,
    0.8,
    0.5,
]

DEAD: Final = -40.0
RESCUED: Final = 40.0


@final
class ParkHeuristic(Heuristic):
    def __init__(self, park: Park) -> None:
        self._park = park
        # By area and by objectives held: the health that the best way on is likely to cost.
        self._cost_after: list[list[float]] = [[] for _ in park.areas]
        for area in range(len(park.areas)):
            self._plan_route(area)

    def _plan_route(self, area: i64) -> list[float]:
        if not self._cost_after[area]:
            self._cost_after[area] = [
                min(
                    self._cost_from(road.to, max(held, road.gate))
                    + float(GATE_COST * max(road.gate - held, 0))
                    for road in self._park.areas[area].roads
                )
                for held in range(PHONE + 1)
            ]
        return self._cost_after[area]

    def _cost_from(self, area: i64, objectives: i64) -> float:
        """The likely cost of an area not yet dealt, and of all that follows it."""
        if area == self._park.heliport:
            return 0.0
        after = self._plan_route(area)
        sectors = float(self._park.areas[area].sectors)
        cost = sectors * W[16] + after[objectives]
        if self._offers_objective(area, objectives):
            cost -= min(1.0, W[17] * sectors / 4) * (after[objectives] - after[objectives + 1])
        return cost

    def _offers_objective(self, area: i64, objectives: i64) -> bool:
        side = self._park.areas[area].side
        for card in range(self._park.cards):
            if objectives < PHONE and self._park.face(side, card).holds == objectives + 1:
                return True
        return False

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        before = cast(ParkState, world)
        total = 0.0
        for _ in range(TRIES):
            after = before.sample(PLAYER, chance)
            after.apply(PLAYER, move, chance)
            total += self._worth(after, after.area != before.area)
        return total / TRIES

    def _worth(self, state: ParkState, is_new_area: bool) -> float:
        """What a position is worth, in points of health."""
        if not state.waiting():
            return RESCUED + float(state.health) if state.winners() else DEAD
        supplies = (
            float(state.health)
            + W[0] * float(state.ammo)
            + W[1] * float(state.fuel)
            + W[2] * float(state.hideouts)
        )
        if is_new_area:  # its deal is luck, and would only blur the comparison
            return supplies - self._cost_from(state.area, state.objectives)
        worth = supplies - self._cost_after[state.area][state.objectives]
        if state.row.size == 0:
            return worth
        return worth - self._danger_in_row(state) + self._hope_of_objective(state)

    def _danger_in_row(self, state: ParkState) -> float:
        danger = W[3] * float(state.row.size) - W[11] * float(state.hand.size)
        for place in range(1, state.row.size):
            danger += W[4] * float(state.face(state.row.at(place)).damage)
        if state.deck.size == 0:
            danger += W[5] * float(self._park.exhaustion_damage)
        # The first sector hurts unless the hand has an answer to it.
        exposure = W[6]
        for place in range(state.hand.size):
            action = state.face(state.hand.at(place)).action
            if state.obstacle(action) is None:
                is_delay = action == HIDE or (action == ESCAPE and not state.at_last_sector())
                is_free = action <= PICK_UP or action == DRIVE
                exposure = min(exposure, W[7] if is_delay else 0.0 if is_free else W[9])
            if action == ESCAPE and not state.at_last_sector():
                danger -= W[12]
        if exposure == W[6] and state.damage() >= state.health:
            return danger - DEAD / 2
        return danger + exposure * (float(state.damage()) + W[8])

    def _hope_of_objective(self, state: ParkState) -> float:
        """A share of the gate that the next objective would open, while it lies in the row."""
        if state.objectives == PHONE:
            return 0.0
        after = self._cost_after[state.area]
        saving = after[state.objectives] - after[state.objectives + 1]
        for place in range(state.row.size):
            if state.face(state.row.at(place)).holds == state.objectives + 1:
                if state.card_with(PICK_UP) < 0:
                    return W[13] * saving
                return (W[15] if place == 0 else W[10]) * saving
        return W[14] * 0.2 * saving
