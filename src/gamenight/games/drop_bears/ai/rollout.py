"""How the search plays ahead in Drop Bears: by the heuristic, until the Bears have moved."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.games.drop_bears.ai import card_values, threats
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.ai.heuristic import DropBearsHeuristic, follows_a_wording, rating
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.dice import CRITICAL_WOUNDS
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.hooks.neural_network import Network
from gamenight.hooks.rollout import Guide

_STEPS: Final = 4  # of Wounds or Heart Rate that are told apart


@final
class DropBearsGuide(Guide):
    """Plays greedily to the next Campers' phase, where a neural network judges the position."""

    def __init__(self, heuristic: DropBearsHeuristic, network: Network) -> None:
        super().__init__(heuristic, True)
        self.greedy = heuristic
        self.network = network
        self.usual_sims = 1500
        self.breadth = 6
        self.tolerance = 50.0
        self.trust = 0.1
        self.exploration = 0.1
        self.visits_to_expand = 8
        self.model_error = 0.03

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        best, highest = moves.at(0), -1e9
        worth = self.greedy.worth_in(cast(Night, world))
        for place in range(moves.size):
            gain = rating(worth, moves.at(place))
            if gain > highest:
                best, highest = moves.at(place), gain
        return best

    def can_judge(self, world: State, seat: i64, move: i64) -> bool:
        return not follows_a_wording(cast(Night, world), move)

    def horizon(self, world: State) -> i64:
        """The number of the next Campers' phase."""
        phase = cast(Night, world).phase
        return phase + 1 + phase % 2

    def is_at(self, world: State, horizon: i64) -> bool:
        return cast(Night, world).phase >= horizon

    def estimate(self, world: State, seat: i64) -> float:
        night, network = cast(Night, world), self.network
        network.begin()
        worth = self.greedy.worth_in(night)
        _tell_of_the_night(worth, network)
        _tell_of_the_campers(worth, [c for c in night.campers if _is_up(c, False)], network)
        _tell_of_the_campers(worth, [c for c in night.campers if _is_up(c, True)], network)
        _tell_of_the_danger(worth, network)
        return network.win_chance()


def make_guide(game: Game) -> Guide:
    """The guide for a game, with the network that comes with it."""
    return DropBearsGuide(
        cast(DropBearsHeuristic, game.heuristic), Network(game.fitted("ai/weights.json"))
    )


def _is_up(camper: Camper, is_companion: bool) -> bool:
    return camper.is_active and camper.profile.is_companion == is_companion


def _tell_of_the_night(worth: Worth, network: Network) -> None:
    """Give the network the facts about the clock, the score, the Bears and the stack."""
    night, players, spare = worth.night, worth.night.box.players, worth.spare
    for phase in range(3, terms.PHASES, 2):
        network.tell_whether(night.phase >= phase)
    for count in range(1, 4):
        network.tell_whether(players > count)
    network.tell(float(max(min(spare, 16), -16)) / 8.0)
    for least in range(-2, 4):
        network.tell_whether(spare >= least)
    for deaths in range(3):
        network.tell_whether(players - night.toll <= deaths)
        network.tell_whether(players - night.toll - len(night.sleepers) < deaths)
    on_the_map, dice = i64(0), i64(0)
    for bear in night.bears:
        on_the_map += i64(bear.tile != IN_THE_TREES)
        dice += bear.profile.dice
    network.tell_share(on_the_map, len(night.bears))
    network.tell(float(dice) / float(3 * max(len(night.bears), 1)))
    network.tell_share(night.map.tiles_left(), 30)
    _tell_of_the_sleepers(night, network)


def _tell_of_the_danger(worth: Worth, network: Network) -> None:
    """Give the network what differs between packs and difficulties, and the effects in play."""
    night, box, die = worth.night, worth.night.box, worth.night.box.attack_die
    wounds = die.counts[terms.WOUND_FACE] + CRITICAL_WOUNDS * die.counts[terms.CRITICAL_FACE]
    a_die = float(wounds) / float(die.size)
    network.tell(a_die)
    network.tell_share(die.counts[terms.HR_FACE], die.size)
    in_play, to_come, arrivals = 0.0, 0.0, i64(0)
    for bear in night.bears:
        in_play += float(bear.profile.dice) * a_die
        in_play += worth.lore.ferocity(bear.profile, True, True).wounds
    for profile in box.bear_profiles:
        to_come += float(profile.dice * night.bear_deck.counts[profile.number]) * a_die
    for phase in range(night.phase + 1, terms.PHASES + 1):
        arrivals += box.spawns[phase]
    arrivals = min(arrivals, box.players - len(night.bears))
    campers = float(len(night.campers))
    network.tell(in_play / (3.0 * campers))
    network.tell(in_play * worth.rounds_left / (15.0 * campers))
    network.tell(float(arrivals) * to_come / (3.0 * campers * float(max(night.bear_deck.size, 1))))
    network.tell(min(threats.of_every_bear(worth) / (4.0 * campers), 2.0))
    helping, hindering = i64(0), i64(0)
    for left in night.lasting:
        hindering += i64(left.aim.use.power.is_a_bears)
        helping += i64(not left.aim.use.power.is_a_bears)
    network.tell_share(helping, 4)
    network.tell_share(hindering, 4)


def _tell_of_the_sleepers(night: Night, network: Network) -> None:
    nearness, companion = 0.0, 0.0
    for sleeper in night.sleepers:
        nearest: i64 = 9
        for camper in night.campers:
            if camper.is_active:
                nearest = min(nearest, night.map.distance(camper.tile, sleeper.tile))
        nearness += 1.0 / float(1 + nearest)
        companion += float(sleeper.profile.is_companion)
    network.tell_share(len(night.sleepers), 2)
    network.tell(nearness)
    network.tell(companion)


def _tell_of_the_campers(prices: Worth, campers: list[Camper], network: Network) -> None:
    """Give the network the facts about some Campers. Each fact is their mean."""
    night = prices.night
    for steps in range(1, _STEPS + 1):
        dying, panicking = i64(0), i64(0)
        for camper in campers:
            dying += i64(camper.profile.lethal - camper.wounds <= steps)
            panicking += i64(camper.profile.panic_at - camper.hr <= steps)
        network.tell_share(dying, len(campers))
        network.tell_share(panicking, len(campers))
    wounds = hr = at_stake = cards = kept = threat = prospects = company = nearby = 0.0
    for camper in campers:
        worth, hurt = prices.of(camper), float(camper.wounds) / float(camper.profile.lethal)
        wounds += hurt
        hr += float(camper.hr) / float(camper.profile.panic_at)
        at_stake += hurt * float(camper.sp) / 4.0
        cards += float(camper.cards.size) / 4.0
        for place in range(camper.cards.size):
            kept += card_values.keeping(worth, night.box.powers[camper.cards.at(place)]) / 4.0
        threat += worth.threat(set_of(camper.tile), 0) / 4.0
        prospects += worth.prospects(camper.tile)
        company += float(night.others_with(camper) != 0)
        nearby += float(night.has_bear(camper.tile))
    for total in (wounds, hr, at_stake, cards, kept, threat, prospects, company, nearby):
        network.tell(total / float(max(len(campers), 1)))
