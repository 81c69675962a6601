"""What the Bears are likely to cost the group: in the attack under way, and when they next act."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, difference, set_of, size_of
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import attacks, bears, modifiers, stats, terms
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY

_PRIORITIES_HOLD: Final = 0.7  # the chance that a Bear picks whom it would pick just now
_STAYS: Final = 0.5  # the chance that a Camper who can still move is caught by a Bear on the Map
_BLOCKING: Final = 0.3  # the cost of a Bear on the tile of a Camper who has yet to act


def has_yet_to_move(worth: Worth, camper: Camper) -> bool:
    """Whether a Camper can still take an action before the Bears next act."""
    night = worth.night
    if not terms.is_campers_phase(night.phase):
        return night.hunt.bear == NOBODY
    actor, places = night.turn.actor, len(night.campers)
    if actor == camper.number:
        return night.turn.ap > 0 and not night.turn.is_over and not camper.profile.is_companion
    place = (camper.number - night.expert) % places
    return actor == NOBODY or place > (actor - night.expert) % places


def can_wait(worth: Worth) -> bool:
    """Whether it is the decider's turn, and it will be asked again after its next action."""
    return worth.night.turn.actor == worth.camper.number and has_yet_to_move(worth, worth.camper)


def attack_at_hand(worth: Worth, camper: Camper) -> float:
    """The likely cost to a Camper of the attack that the acting Bear has yet to roll."""
    night = worth.night
    if night.hunt.bear == NOBODY or night.hunt.has_rolled:
        return 0.0
    bear = night.bears[night.hunt.bear]
    if not camper.is_in(attacks.victims(night)):
        return worth.attack(camper, bear)
    ferocity = worth.lore.ferocity(bear.profile, night.is_late(), False)
    return worth.mauling(camper, attacks.dice_in_attack(night), ferocity)


def attack_on(worth: Worth, campers: i64) -> float:
    """The same, summed over a set of Campers."""
    total = 0.0
    for camper in worth.night.campers:
        if camper.is_in(campers):
            total += attack_at_hand(worth, camper)
    return total


def odds_of_a_visit(worth: Worth, bear: i64, start: i64, spared: i64 = 0) -> list[float]:
    """For each Camper, the chance that a Bear which sets out from a tile attacks it."""
    night, odds = worth.night, [0.0] * len(worth.night.campers)
    hunter = night.bears[bear]
    there = i64(0) if start == IN_THE_TREES else night.campers_on(set_of(start))
    eligible = there or difference(_in_reach(worth, hunter, start), spared)
    if eligible == 0:
        return odds
    picked = there or _likely_prey(night, Bear(hunter.profile, start), eligible)
    is_now = night.hunt.bear == bear
    sure = 1.0 if is_now else _PRIORITIES_HOLD
    for camper in night.campers:
        if camper.is_in(eligible):
            chance = (1.0 - sure) / float(size_of(eligible))
            if camper.is_in(picked):
                chance += sure / float(size_of(picked))
            for victim in night.campers:
                if victim.is_active and victim.tile == camper.tile:
                    may_leave = start != IN_THE_TREES and has_yet_to_move(worth, victim)
                    odds[victim.number] += chance * (_STAYS if may_leave else 1.0)
    return odds


def _likely_prey(night: Night, bear: Bear, eligible: i64) -> i64:
    """Whom a Bear would pick as things stand, but for the Expert's token, which moves first."""
    expert = night.expert
    if terms.is_campers_phase(night.phase):
        night.expert = (expert + 1) % len(night.campers)
    picked = bears.narrow_the_field(night, bear, eligible)[0]
    night.expert = expert
    return picked


def _in_reach(worth: Worth, bear: Bear, start: i64) -> i64:
    night = worth.night
    tiles = night.map.placed
    if start != IN_THE_TREES:
        tiles = night.map.within(start, bears.reach_of(night, bear, worth.bears_phase))
    for other in night.bears:
        if other is not bear and other.tile != IN_THE_TREES:
            tiles = difference(tiles, set_of(other.tile))
    found = night.campers_on(tiles)
    for camper in night.campers:
        if camper.is_in(found) and modifiers.value(night, camper, stats.UNTARGETABLE):
            found = difference(found, set_of(camper.number))
    return found


def menace(worth: Worth, bear: i64, start: i64, spared: i64 = 0) -> float:
    """The likely cost of a Bear's next activation, if it sets out from a tile or the trees."""
    night, total = worth.night, 0.0
    odds = odds_of_a_visit(worth, bear, start, spared)
    for camper in night.campers:
        if odds[camper.number] > 0.0:
            cost = worth.attack_from(camper, night.bears[bear], start == IN_THE_TREES)
            total += odds[camper.number] * cost
    return total


def of_every_bear(worth: Worth) -> float:
    """The likely cost of all the Bears' next activations."""
    total = 0.0
    for bear in range(len(worth.night.bears)):
        total += menace(worth, bear, worth.night.bears[bear].tile)
    return total


def sparing(worth: Worth, campers: i64) -> float:
    """The gain if the acting Bear must pick somebody else, who may be less able to bear it."""
    night, hunt = worth.night, worth.night.hunt
    if hunt.bear == NOBODY:
        return 0.0
    start = night.bears[hunt.bear].tile
    instead = menace(worth, hunt.bear, start, hunt.spared | campers)
    return menace(worth, hunt.bear, start, hunt.spared) - instead


def moving_a_bear(worth: Worth, bear: i64, tile: i64) -> float:
    """The gain from a Bear being on another tile, or in the trees."""
    night, hunt = worth.night, worth.night.hunt
    start, gain = night.bears[bear].tile, 0.0
    for sleeper in night.sleepers:
        if sleeper.tile == tile:
            gain -= worth.losing_a_sleeper(sleeper)
    victims = attacks.victims(night) if hunt.bear == bear and not hunt.has_rolled else i64(0)
    if victims:
        instead = i64(0) if tile == IN_THE_TREES else night.campers_on(set_of(tile))
        return gain + attack_on(worth, victims) - attack_on(worth, instead)
    if hunt.bear == bear and not hunt.has_rolled and tile == IN_THE_TREES:
        return menace(worth, bear, start, hunt.spared)  # it gives up this hunt
    if night.phase == terms.PHASES and hunt.bear >= bear and hunt.has_rolled:
        return gain  # it will not act again
    for camper in night.campers:
        if camper.is_active and has_yet_to_move(worth, camper):
            gain += _BLOCKING * (float(camper.tile == start) - float(camper.tile == tile))
    return gain + menace(worth, bear, start) - menace(worth, bear, tile)


def odds_on_a_tile(worth: Worth, bear: i64, tile: i64) -> float:
    """The chance that a Bear enters a tile when it next acts."""
    night, start = worth.night, worth.night.bears[bear].tile
    there = night.campers_on(set_of(tile))
    if there == 0 or contains(night.tiles_with_bears(), tile):
        return 0.0
    return odds_of_a_visit(worth, bear, start)[night.first_of(there).number]
