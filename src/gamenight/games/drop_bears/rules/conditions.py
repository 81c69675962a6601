"""Questions about a Camper: its measures, the conditions that it meets, and its modifiers.

A modifier is a lasting effect, such as +1 to Endeavour rolls this turn.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains_all, set_of, size_of
from gamenight.games.drop_bears.rules import cards, terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Condition, Power
from gamenight.games.drop_bears.rules.figures import Camper

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def measure(night: Night, camper: Camper, what: i64, card_type: i64, origin: i64) -> i64:
    """Count something of a Camper's, such as its wounds or its distance from `origin`."""
    if what == terms.WOUNDS:
        return camper.wounds
    if what == terms.HR:
        return camper.hr
    if what == terms.SP:
        return camper.sp
    if what == terms.CARDS:
        return cards.count_of_type(night.box, camper.cards, card_type)
    if what == terms.COMPANY:
        return size_of(night.campers_on(set_of(camper.tile))) - 1
    if what == terms.DISTANCE:
        return night.map.distance(origin, camper.tile)
    return i64(camper.number == night.expert)


def holds(night: Night, camper: Camper, condition: Condition | None) -> bool:
    """Whether a condition is true of a Camper. Having no condition counts as true."""
    if condition is None:
        return True
    if condition.test <= terms.NONE_OF:
        holding: i64 = 0
        for part in condition.parts:
            holding += i64(holds(night, camper, part))
        if condition.test == terms.ALL_OF:
            return holding == len(condition.parts)
        return holding > 0 if condition.test == terms.ANY_OF else holding == 0
    return condition.least <= _count_for(night, camper, condition) <= condition.most


def campers_meeting(night: Night, campers: i64, condition: Condition | None) -> i64:
    """Those of a set of Campers for whom a condition holds."""
    found: i64 = 0
    for camper in night.campers:
        if camper.is_in(campers) and holds(night, camper, condition):
            found |= set_of(camper.number)
    return found


def _count_for(night: Night, camper: Camper, condition: Condition) -> i64:
    if condition.test == terms.IS_LATE:
        return i64(night.is_late())
    if condition.test == terms.TILE_HAS:
        return night.map.icons(camper.tile, condition.what)
    if condition.test == terms.WITH_BEAR:
        return i64(night.has_bear(camper.tile))
    if condition.test == terms.ROLLED:
        return night.roll.count_of(condition.what)
    return measure(night, camper, condition.what, terms.ANY_TYPE, BASE_CAMP)


def kinds_held(camper: Camper) -> i64:
    """The set of the kinds of card that a Camper holds."""
    held: i64 = 0
    for place in range(camper.cards.size):
        held |= set_of(camper.cards.at(place))
    return held


def sets_held(camper: Camper, power: Power) -> i64:
    """How many times over the Camper has a power's cards."""
    sets: i64 = cards.INVENTORY_LIMIT
    for part in power.parts:
        copies: i64 = 0
        for place in range(camper.cards.size):
            copies += i64(camper.cards.at(place) == part)
        sets = min(sets, copies // i64(power.parts.count(part)))
    return sets


def modifier(night: Night, camper: Camper, what: i64) -> i64:
    """The sum of a Camper's modifiers of one kind, from powers used and from cards held."""
    total: i64 = 0
    for effect in camper.modifiers:
        if effect.what == what:
            total += effect.amount
    held = kinds_held(camper)
    for power in night.box.by_timing[terms.PASSIVE]:
        if contains_all(held, power.part_set):
            for effect in power.effects:
                if effect.what == what and holds(night, camper, power.when):
                    total += effect.amount * sets_held(camper, power)
    return total


def use_modifier(night: Night, camper: Camper, what: i64) -> i64:
    """The same sum as `modifier`, but it uses up those that last only for one use."""
    total = modifier(night, camper, what)
    if camper.modifiers:
        camper.modifiers = [
            e for e in camper.modifiers if e.what != what or e.detail != terms.NEXT_USE
        ]
    return total


def end_modifiers(camper: Camper, lasting: i64) -> None:
    """Remove a Camper's modifiers that have this duration."""
    if camper.modifiers:
        camper.modifiers = [effect for effect in camper.modifiers if effect.detail != lasting]
