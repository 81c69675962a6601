"""The Drop Bears' movement: spawning, choosing a target, walking and dropping."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, has_several, set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import attacks, conditions, events, harm, reactions, terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Priority
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

EARLY_RANGE: Final = 1
LATE_RANGE: Final = 2

# Why a target was chosen: the number of the priority that settled it, or one of these.
ONLY_ONE: Final = 3
NEAREST: Final = 4
LAST_IN_TURN_ORDER: Final = 5


def spawn(night: Night, tile: i64, profile: i64, chance: Chance) -> None:
    """Add a Bear, unless there is already one for each player. `NOBODY` asks for a random one."""
    if len(night.bears) < night.box.players and night.bear_deck.size:
        if profile == NOBODY:
            profile = chance.pick(night.bear_deck)
        night.bear_deck.remove(profile)
        bear = Bear(night.box.bear_profiles[profile], tile)
        night.bears.append(bear)
        night.tell_of_bear(events.BEAR_SPAWNED, bear)


def walking_range(phase: i64) -> i64:
    """How many tiles a Bear on the Map can walk in a phase."""
    return i64(LATE_RANGE) if phase > terms.LAST_EARLY_PHASE else i64(EARLY_RANGE)


def in_reach(night: Night, bear: Bear) -> i64:
    """The set of Campers that a Bear could pick. From the trees it reaches every tile.

    A Camper who is already with a Bear is never picked.
    """
    tiles = night.map.placed
    if bear.tile != IN_THE_TREES:
        tiles = night.map.within(bear.tile, walking_range(night.phase))
    without_bears = difference(tiles, night.tiles_with_bears())
    return difference(night.campers_on(without_bears), night.hunt.spared)


def choose_target(night: Night, bear: Bear, eligible: i64) -> tuple[i64, i64]:
    """The Camper that a Bear picks, and the reason. Each priority narrows the field in turn."""
    origin = i64(BASE_CAMP) if bear.tile == IN_THE_TREES else bear.tile
    reason: i64 = ONLY_ONE
    if has_several(eligible) and night.box.nearest_first and bear.tile != IN_THE_TREES:
        eligible = _best(night, eligible, Priority(terms.DISTANCE, terms.ANY_TYPE, -1), origin)
        reason = NEAREST
    for number in range(len(bear.profile.priorities)):
        if has_several(eligible):
            eligible = _best(night, eligible, bear.profile.priorities[number], origin)
            reason = number
    if has_several(eligible):
        reason = LAST_IN_TURN_ORDER
    target: i64 = NOBODY
    for camper in night.in_order():
        if camper.is_in(eligible):
            target = camper.number
    return target, reason


def _best(night: Night, eligible: i64, priority: Priority, origin: i64) -> i64:
    """Those of a set of Campers who best match a priority. If nobody matches it, they all tie."""
    best: i64 = 0
    most: i64 = 0
    for camper in night.campers:
        if camper.is_in(eligible):
            count = conditions.measure(night, camper, priority.measure, priority.card_type, origin)
            if best == 0 or count * priority.sign > most:
                best, most = 0, count * priority.sign
            if count * priority.sign == most:
                best |= set_of(camper.number)
    return best


@final
class ActivateBear(PendingStep):
    """One Bear's turn. It attacks any Campers on its tile, or else looks for prey."""

    def __init__(self, bear: i64) -> None:
        super().__init__(NOBODY)
        self.bear = bear

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.begin_turn(NOBODY)
        night.hunt = attacks.Hunt(self.bear)
        tile = night.bears[self.bear].tile
        has_company = tile != IN_THE_TREES and night.campers_on(set_of(tile)) != 0
        night.push(attacks.EndHunt(NOBODY))
        night.push(attacks.Attack(NOBODY) if has_company else ChoosePrey(NOBODY))


@final
class ChoosePrey(PendingStep):
    """The Bear picks a Camper in reach. If there is none, it goes back to the trees."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        bear = night.bears[night.hunt.bear]
        near = in_reach(night, bear)
        for camper in night.campers:
            if camper.is_in(near) and conditions.use_modifier(night, camper, terms.UNTARGETABLE):
                night.hunt.spared |= set_of(camper.number)
        eligible = difference(near, night.hunt.spared)
        if eligible == 0:
            night.tell_of_bear(events.FOUND_NOBODY, bear)
            bear.tile = IN_THE_TREES
            return
        target, reason = choose_target(night, bear, eligible)
        night.tell(events.TARGETED, night.campers[target], bear.profile.number, reason)
        night.then(
            [reactions.ReactionWindow(terms.BEAR_TARGETED, set_of(target)), BearArrives(target)]
        )


@final
class BearArrives(PendingStep):
    """The Bear moves straight to its target's tile, and attacks.

    If the target has got away, the Bear chooses again.
    """

    def __init__(self, target: i64) -> None:
        super().__init__(NOBODY)
        self.target = target

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear == NOBODY:
            return
        bear, target = night.bears[night.hunt.bear], night.campers[self.target]
        is_hidden = target.is_active and conditions.modifier(night, target, terms.UNTARGETABLE) > 0
        if is_hidden or not target.is_in(in_reach(night, bear)):
            night.push(ChoosePrey(NOBODY))
            return
        drops = bear.tile == IN_THE_TREES
        bear.tile = target.tile
        how = events.DROPPED if drops else events.WALKED
        night.tell_of_bear(how, bear)
        for sleeper in night.sleepers:
            if sleeper.tile == bear.tile:
                harm.kill_sleeper(night, sleeper, events.EATEN, bear.profile.number)
        night.push(attacks.Attack(NOBODY))
        if drops:
            night.push(attacks.UseBearAbility(terms.ON_DROP))
