"""When a card, a combination or an ability can be used, and on whom or what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, contains_all, members_of, set_of
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    conditions,
    costs,
    modifiers,
    stats,
    terms,
    timings,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import Aim, aim_of_a_camper
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects.base import any_can_act
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.moments import ANY_TIME, Moment
from gamenight.games.drop_bears.rules.terms import EVERYBODY
from gamenight.games.drop_bears.rules.timings import Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

FREE_ACTION_GUARD: Final = 50  # in one turn or activation, so that no pack can loop for ever


def offer_powers(
    night: Night, camper: Camper, timing: Timing, moment: Moment, involved: i64, moves: Row
) -> None:
    """Add a move for each power of this timing that the Camper can use now.

    `involved` is the set of Campers to whom the moment is happening. On a turn it is everybody.
    """
    if camper.has_panicked or camper.profile.is_companion:
        return
    held = camper.kinds_held() & night.box.cards_at[timing.number]
    if held and not modifiers.value(night, camper, stats.NO_CARDS):
        for power in night.box.by_timing[timing.number]:
            is_held = contains_all(held, power.part_set)
            if is_held and can_use(night, camper, power, moment, involved):
                moves.add(night.box.moves.play + power.number)
    if night.turn.actor == camper.number:
        ability = camper.profile.abilities[0][0]
        if ability.timing is timing and can_use(night, camper, ability, moment, involved):
            moves.add(numbers.ABILITY)


def power_for(night: Night, camper: Camper, move: i64) -> Power:
    """The card, combination or ability that a move uses."""
    if move == numbers.ABILITY:
        return camper.profile.abilities[0][0]
    return night.box.powers[move - night.box.moves.play]


def can_use(
    night: Night, camper: Camper, power: Power, moment: Moment = ANY_TIME, involved: i64 = EVERYBODY
) -> bool:
    if night.free_actions >= FREE_ACTION_GUARD or not can_afford(night, camper, power):
        return False
    if not has_a_use_left(night, camper, power):
        return False
    own = aim_of_a_camper(camper, power, moment)
    among = _may_target(night, own, involved)
    if power.target == terms.SELF:
        return camper.is_in(among) and _could_act(night, power, own)
    for aim in _in_range(night, camper, own, among):  # noqa: SIM110, since a generator is slow
        if _could_act(night, power, aim):
            return True
    return False


def can_afford(night: Night, camper: Camper, power: Power) -> bool:
    for cost in power.costs:
        if costs.can_pay(night, camper, cost, power.parts):
            return True
    return not power.costs


def has_a_use_left(night: Night, camper: Camper, power: Power) -> bool:
    if not power.parts:
        return not modifiers.value(night, camper, stats.NO_ABILITY)
    sets = camper.sets_of(power)
    if sets == 0 or (power.charges and using.charges_left(night, camper, power) <= 0):
        return False
    if power.uses == 0 or not camper.used:
        return True
    return camper.used.count(power.number) < power.uses * sets


def aims(
    night: Night, camper: Camper, power: Power, moment: Moment = ANY_TIME, involved: i64 = EVERYBODY
) -> list[Aim]:
    """One aim for each target on which a power could do something, if its condition holds."""
    own = aim_of_a_camper(camper, power, moment)
    among = _may_target(night, own, involved)
    return [aim for aim in _in_range(night, camper, own, among) if _could_act(night, power, aim)]


def _may_target(night: Night, own: Aim, involved: i64) -> i64:
    """The Campers among whom a power finds its target. There are none unless it is due."""
    power = own.use.power
    own.use.them = involved
    if power.happens_to is not None and not power.happens_to.catches(night, own):
        return 0
    if not conditions.holds(night, own, power.when):
        return 0
    # If it says whose moment it answers, its target may be anybody.
    return i64(EVERYBODY) if power.happens_to is not None or power.answers_for_anybody else involved


def _could_act(night: Night, power: Power, aim: Aim) -> bool:
    """A power that starts by choosing something needs something to choose."""
    if power.effects[0].is_a_choice_of_target():
        return power.effects[0].can_act(night, aim)
    return any_can_act(night, power.effects, aim)


def _in_range(night: Night, camper: Camper, own: Aim, involved: i64) -> list[Aim]:
    """If the target is a Bear, a tile or a sleeper, effects on Campers go to the user."""
    use, power = own.use, own.use.power
    if power.target == terms.SELF:
        return [own] if camper.is_in(involved) else []
    tiles = night.map.within(camper.tile, power.range)
    near = night.campers_on(tiles) & involved
    if near == 0:
        return []
    if power.target == terms.ALL_CAMPERS:
        return [Aim(use, near)]
    if power.target == terms.A_CAMPER:
        return [Aim(use, set_of(c.number), set_of(c.tile)) for c in night.campers if c.is_in(near)]
    if power.target == terms.A_TILE:
        return [Aim(use, own.campers, set_of(tile)) for tile in members_of(tiles)]
    found: list[Aim] = []
    if power.target == terms.A_SLEEPER:
        for sleeper in night.sleepers:
            if contains(tiles, sleeper.tile):
                found.append(Aim(use, own.campers, set_of(sleeper.tile)))
                found[-1].sleepers, found[-1].last_picked = set_of(sleeper.mark), terms.SLEEPERS
    else:
        for bear in _bears(night, power, tiles):
            found.append(Aim(use, own.campers))
            found[-1].bears, found[-1].last_picked = set_of(bear), terms.BEARS
    return found


def _bears(night: Night, power: Power, tiles: i64) -> list[int]:
    """The Bears that a power can target. While a Bear hunts or attacks, it is the only one."""
    if power.timing is timings.TARGETING.before or power.timing is timings.ATTACK.before:
        return [night.hunt.bear]
    return [
        place
        for place, bear in enumerate(night.bears)
        if bear.tile != IN_THE_TREES and contains(tiles, bear.tile)
    ]
