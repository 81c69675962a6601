"""How the search plays ahead in Survival Park, and the features that its network reads.

The weights in `weights.json` depend on the order of the features. After changing one, run `make
weights`.
"""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Pile, Row
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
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
    CardHalf,
    Park,
)
from gamenight.games.survival_park.rules.moves import NO_CARD
from gamenight.games.survival_park.rules.state import PLAYER, ParkState
from gamenight.hooks.neural_network import Network
from gamenight.hooks.rollout import Guide

_ACTIONS: Final = DRIVE + 1
# The network reads damage and gates as shares of the rulebook's.
_MOST_DAMAGE: Final = 4
_USUAL_GATE: Final = 6
_TRIES: Final = 3  # of each move, to average over what might be drawn


@final
class ParkGuide(Guide):
    """Searches within one area, and judges each position at the tree's edge with a network."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.heuristic, game.cooperative)
        park = cast(ParkState, game.unplayed).park
        self.network = Network(game.fitted("ai/weights.json"))
        self._heuristic = cast(ParkHeuristic, game.heuristic)
        self._any_deal = RandomChance(0)
        self._side_features = [_features_of_a_side(park, side) for side in range(INSIDE + 1)]
        self._onward_features: dict[int, list[float]] = {}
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
        _describe_the_gauges(state, network)
        self._describe_the_map(state)
        if not is_new:
            _describe_the_hand(state, network)
            _describe_the_row(state, network)
        return network.win_chance()

    def _by_the_best_road(self, state: ParkState) -> float:
        """The win chance at a fork, for a player who takes the best road."""
        best = 0.0
        for road in state.park.areas[state.area].roads:
            after = state.copy()
            after.travel(road, self._any_deal)
            best = max(best, self.win_chance(after, PLAYER))
        return best

    def _describe_the_map(self, state: ParkState) -> None:
        network, area, objectives = self.network, state.area, state.objectives
        for length in range(2, 6):
            network.tell_whether(state.row.size >= length)
        network.tell(self._heuristic.cost_after(area, objectives) / FULL_HEALTH)
        network.tell(self._heuristic.cost_after(area, PHONE) / FULL_HEALTH)
        network.tell(self._heuristic.objective_worth(area, objectives) / _USUAL_GATE)
        for feature in self._side_features[state.side]:
            network.tell(feature)
        for feature in self._features_onward(state.park, area, objectives):
            network.tell(feature)

    def _features_onward(self, park: Park, area: i64, objectives: i64) -> list[float]:
        """Features of the way ahead, as the mean over an area's roads.

        They are the gates to pay, the sectors to cross, the sectors in which the next objective may
        lie, and then the features of those sectors' cards.
        """
        key = area * (PHONE + 1) + objectives
        if key not in self._onward_features:
            features = [0.0] * (3 + len(self._side_features[0]))
            for road in park.areas[area].roads:
                share = 1.0 / float(len(park.areas[area].roads))
                features[0] += share * float(road.cost(objectives)) / _USUAL_GATE
                if road.to != park.heliport:
                    beyond = park.areas[road.to]
                    sectors = float(beyond.sectors) / 10.0
                    worth = self._heuristic.objective_worth(road.to, objectives)
                    may_find_objective = road.gate <= objectives and worth != 0.0
                    own = [0.0, sectors, sectors if may_find_objective else 0.0]
                    own += [sectors * feature for feature in self._side_features[beyond.side]]
                    further = self._features_onward(park, road.to, max(objectives, road.gate))
                    features = [
                        features[n] + share * (own[n] + further[n]) for n in range(len(features))
                    ]
            self._onward_features[key] = [min(feature, 3.0) for feature in features]
        return self._onward_features[key]


def _features_of_a_side(park: Park, side: i64) -> list[float]:
    """One side's mean damage, and its shares of medkits, of all holdings and of each action."""
    halves = [park.half(side, card) for card in range(park.cards)]
    totals = [sum([half.damage for half in halves]) / 2]
    totals += [2.0 * len([half for half in halves if half.holds == MEDKIT])]
    totals += [float(len([half for half in halves if half.holds != NOTHING]))]
    totals += [
        3.0 * len([half for half in halves if half.action == action]) for action in range(_ACTIONS)
    ]
    return [total / len(halves) for total in totals]


def _describe_the_gauges(state: ParkState, network: Network) -> None:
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


def _describe_the_hand(state: ParkState, network: Network) -> None:
    """Give the network the features of the hand, and of the deck as far as the player knows it."""
    deck = state.last_sector_may_be() if state.face_down and not state.reshuffled else state.deck
    for size in range(2):
        network.tell_whether(state.hand.size == size)
    for size in range(3):
        network.tell_whether(state.deck.size == size)
    in_the_deck = [0] * _ACTIONS
    if state.deck.size > 0:
        for card in range(state.park.cards):
            in_the_deck[state.half(card).action] += deck.counts[card]
    for action in range(i64(_ACTIONS)):
        is_held = state.card_with(action) != NO_CARD
        network.tell_whether(is_held)
        network.tell_whether(is_held and state.obstacle(action) is None)
        network.tell_share(in_the_deck[action], deck.size)
    _describe_a_draw_from(deck, state, network)


def _describe_the_row(state: ParkState, network: Network) -> None:
    first, row = state.first_sector(), state.row
    network.tell_share(state.damage(), _MOST_DAMAGE)
    network.tell_whether(state.damage() >= state.health)
    network.tell_whether(first.dinosaur == COMPSOGNATHUS)
    network.tell_whether(state.obstacle(SHOOT) is None)
    for item in range(i64(MEDKIT), ALL_TERRAIN + 1):
        network.tell_share(state.gain_from(item) if first.holds == item else i64(0), 2)
    _describe_a_sector(first, state, network)
    if row.size > 1:
        _describe_a_draw_from(state.last_sector_may_be(), state, network)
    for place in range(1, row.size - 1):
        half = state.half(row.at(place))
        network.tell_share(half.damage, _MOST_DAMAGE)
        _describe_a_sector(half, state, network)


def _describe_a_sector(half: CardHalf, state: ParkState, network: Network) -> None:
    network.tell_whether(half.holds > PHONE)
    network.tell_whether(_is_the_next_objective(half, state))
    for action in range(i64(_ACTIONS)):
        network.tell_whether(half.action == action)


def _describe_a_draw_from(cards: Pile, state: ParkState, network: Network) -> None:
    """Give the network the mean damage of some cards, and their share of items and objectives."""
    damage, items, objectives = i64(0), i64(0), i64(0)
    for card in range(state.park.cards):
        if cards.counts[card]:
            damage += state.half(card).damage
            items += i64(state.half(card).holds > PHONE)
            objectives += i64(_is_the_next_objective(state.half(card), state))
    network.tell_share(damage, _MOST_DAMAGE * cards.size)
    network.tell_share(items, cards.size)
    network.tell_share(objectives, cards.size)


def _is_the_next_objective(half: CardHalf, state: ParkState) -> bool:
    return half.holds <= PHONE and state.can_collect(half.holds)
