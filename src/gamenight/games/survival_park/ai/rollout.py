"""How the search plays ahead in Survival Park: as far as its tree goes, within one area."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Pile, Row
from gamenight.engine.state import NO_MOVE, State
from gamenight.games.survival_park.ai.heuristic import ParkHeuristic
from gamenight.games.survival_park.rules.components import (
    ALL_TERRAIN,
    COMPSOGNATHUS,
    DRIVE,
    FULL_GAUGE,
    FULL_HEALTH,
    INSIDE,
    MEDKIT,
    NOTHING,
    PHONE,
    SHOOT,
    Face,
    Park,
)
from gamenight.games.survival_park.rules.moves import UNNAMED
from gamenight.games.survival_park.rules.state import PLAYER, ParkState
from gamenight.hooks.neural_network import Network
from gamenight.hooks.rollout import Guide

_ACTIONS: Final = DRIVE + 1
# The network reads damage and gates as shares of the rulebook's.
_MOST_DAMAGE: Final = 4
_USUAL_GATE: Final = 6
_TRIES: Final = 3


@final
class ParkGuide(Guide):
    def __init__(self, park: Park, heuristic: ParkHeuristic, network: Network) -> None:
        super().__init__(heuristic, True)
        self.network = network
        self._map = heuristic
        self._any_deal = RandomChance(0)
        self._sides = [_facts_of_a_side(park, side) for side in range(INSIDE + 1)]
        self._ways_on: dict[int, list[float]] = {}
        self.usual_sims = 15_000
        self.trust = 2.0
        self.exploration = 0.1
        self.visits_to_expand = 2
        self.model_error = 0.1

    def rate(self, world: State, seat: i64, move: i64, chance: RandomChance) -> float:
        total = 0.0
        for _ in range(_TRIES):
            after = world.sample(PLAYER, chance)
            after.apply(PLAYER, move, chance)
            total += self.win_chance(after, PLAYER)
        return total / _TRIES

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        return NO_MOVE

    def horizon(self, world: State) -> i64:
        return cast(ParkState, world).area

    def is_at(self, world: State, horizon: i64) -> bool:
        return cast(ParkState, world).area != horizon

    def estimate(self, world: State, seat: i64) -> float:
        state, network = cast(ParkState, world), self.network
        if state.row.size == 0:
            return self._by_the_best_road(state)
        # A new area's deal is luck, and would only blur a comparison of the ways into it.
        is_new = state.discards.size == 0 and not state.reshuffled
        network.begin()
        network.tell_whether(is_new)
        _tell_of_the_gauges(state, network)
        self._tell_of_the_map(state)
        if not is_new:
            _tell_of_the_hand(state, network)
            _tell_of_the_row(state, network)
        return network.win_chance()

    def _by_the_best_road(self, state: ParkState) -> float:
        best = 0.0
        for road in state.park.areas[state.area].roads:
            after = state.copy()
            after.travel(road, self._any_deal)
            best = max(best, self.win_chance(after, PLAYER))
        return best

    def _tell_of_the_map(self, state: ParkState) -> None:
        network, area, objectives = self.network, state.area, state.objectives
        for length in range(2, 6):
            network.tell_whether(state.row.size >= length)
        network.tell(self._map.cost_after(area, objectives) / FULL_HEALTH)
        network.tell(self._map.cost_after(area, PHONE) / FULL_HEALTH)
        network.tell(self._map.saving(area, objectives) / _USUAL_GATE)
        for fact in self._sides[state.side]:
            network.tell(fact)
        for fact in self._way_on(state.park, area, objectives):
            network.tell(fact)

    def _way_on(self, park: Park, area: i64, objectives: i64) -> list[float]:
        """On average over the roads: the gates to pay, the sectors to cross, and their cards."""
        key = area * (PHONE + 1) + objectives
        if key not in self._ways_on:
            facts = [0.0] * (3 + len(self._sides[0]))
            for road in park.areas[area].roads:
                share = 1.0 / float(len(park.areas[area].roads))
                facts[0] += share * float(road.cost(objectives)) / _USUAL_GATE
                if road.to != park.heliport:
                    beyond = park.areas[road.to]
                    sectors = float(beyond.sectors) / 10.0
                    is_a_chance = road.gate <= objectives and self._map.saving(road.to, objectives)
                    own = [0.0, sectors, sectors if is_a_chance else 0.0]
                    own += [sectors * fact for fact in self._sides[beyond.side]]
                    further = self._way_on(park, road.to, max(objectives, road.gate))
                    facts = [facts[n] + share * (own[n] + further[n]) for n in range(len(facts))]
            self._ways_on[key] = [min(fact, 3.0) for fact in facts]
        return self._ways_on[key]


def _facts_of_a_side(park: Park, side: i64) -> list[float]:
    faces = [park.face(side, card) for card in range(park.cards)]
    totals = [sum([face.damage for face in faces]) / 2]
    totals += [2.0 * len([f for f in faces if f.holds == MEDKIT])]
    totals += [float(len([f for f in faces if f.holds != NOTHING]))]
    totals += [3.0 * len([f for f in faces if f.action == action]) for action in range(_ACTIONS)]
    return [total / len(faces) for total in totals]


def _tell_of_the_gauges(state: ParkState, network: Network) -> None:
    for enough in (2, 4, _USUAL_GATE + 1, FULL_HEALTH):
        network.tell_share(state.health, enough)
    network.tell_whether(state.health > state.park.amounts.gate_cost)
    network.tell_share(state.gain_from(MEDKIT), 2)
    for gauge in (state.hideouts, state.ammo, state.fuel):
        network.tell_share(gauge, 2)
        network.tell_share(gauge, FULL_GAUGE)
    network.tell_share(PHONE - state.objectives, PHONE)
    network.tell_whether(state.park.exhaustion_damage > 0)
    network.tell_share(state.park.cards - 6, 4)


def _tell_of_the_hand(state: ParkState, network: Network) -> None:
    """And of the deck, as far as the player knows it."""
    deck = state.last_sector_may_be() if state.face_down and not state.reshuffled else state.deck
    for size in range(2):
        network.tell_whether(state.hand.size == size)
    for size in range(3):
        network.tell_whether(state.deck.size == size)
    in_the_deck = [0] * _ACTIONS
    for card in range(state.park.cards):
        in_the_deck[state.face(card).action] += deck.counts[card] * i64(state.deck.size > 0)
    for action in range(i64(_ACTIONS)):
        is_held = state.card_with(action) != UNNAMED
        network.tell_whether(is_held)
        network.tell_whether(is_held and state.obstacle(action) is None)
        network.tell_share(in_the_deck[action], deck.size)
    _tell_of_a_draw_from(deck, state, network)


def _tell_of_the_row(state: ParkState, network: Network) -> None:
    first, row = state.first(), state.row
    network.tell_share(state.damage(), _MOST_DAMAGE)
    network.tell_whether(state.damage() >= state.health)
    network.tell_whether(first.dinosaur == COMPSOGNATHUS)
    network.tell_whether(state.obstacle(SHOOT) is None)
    for item in range(i64(MEDKIT), ALL_TERRAIN + 1):
        network.tell_share(state.gain_from(item) if first.holds == item else i64(0), 2)
    _tell_of_a_sector(first, state, network)
    if row.size > 1:
        _tell_of_a_draw_from(state.last_sector_may_be(), state, network)
    for place in range(1, row.size - 1):
        face = state.face(row.at(place))
        network.tell_share(face.damage, _MOST_DAMAGE)
        _tell_of_a_sector(face, state, network)


def _tell_of_a_sector(face: Face, state: ParkState, network: Network) -> None:
    network.tell_whether(face.holds > PHONE)
    network.tell_whether(_is_the_next_objective(face, state))
    for action in range(i64(_ACTIONS)):
        network.tell_whether(face.action == action)


def _tell_of_a_draw_from(cards: Pile, state: ParkState, network: Network) -> None:
    damage, items, objectives = i64(0), i64(0), i64(0)
    for card in range(state.park.cards):
        if cards.counts[card]:
            damage += state.face(card).damage
            items += i64(state.face(card).holds > PHONE)
            objectives += i64(_is_the_next_objective(state.face(card), state))
    network.tell_share(damage, _MOST_DAMAGE * cards.size)
    network.tell_share(items, cards.size)
    network.tell_share(objectives, cards.size)


def _is_the_next_objective(face: Face, state: ParkState) -> bool:
    return face.holds <= PHONE and state.is_wanted(face.holds)
