"""What a number in the rules comes to, after lasting effects and passive powers.

All additions count first. An effect that sets the number then overrules them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.games.drop_bears.rules import aims, conditions, events, lasting, selectors, terms
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.lasting import Lasting
from gamenight.games.drop_bears.rules.moments import ANY_TIME
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.terms import NOTHING

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class Passive:
    """A change that holds while a card is held, or while a Bear has its Late abilities."""

    def __init__(self, power: Power, on: Selector | None, amount: Amount, is_set: bool) -> None:
        self.power = power
        self.on = on  # none, for its holder, or for the Bear and the Campers on its tile
        self.amount = amount
        self.is_set = is_set

    def is_only_for_its_holder(self, stat: Stat) -> bool:
        return self.on is None and not self.power.is_a_bears and stat.kind == terms.CAMPERS

    def reached(self, night: Night, aim: Aim, kind: i64, members: i64) -> i64:
        """Those of a set of Campers or Bears whose number it changes now."""
        if self.on is None:
            members &= aim.members(night, kind)
        elif self.on.kind == kind:
            members &= self.on.find(night, aim)
        else:
            members = selectors.standing_on(night, kind, members, self.on.find(night, aim))
        when = self.power.when
        if members == 0 or when is None:
            return members
        if self.power.is_a_bears and kind == terms.CAMPERS:  # a Bear's condition is about each one
            return conditions.campers_meeting(night, aim.at(kind, members), when)
        return members if conditions.holds(night, aim, when) else i64(0)


def value(night: Night, camper: Camper, stat: Stat, usual: i64 = 0) -> i64:
    """What one of a Camper's numbers comes to."""
    return value_for(night, set_of(camper.number), stat, usual, False)


def use(night: Night, camper: Camper, stat: Stat, usual: i64 = 0) -> i64:
    """The same as `value`, but it spends a charge of everything that changed the number."""
    return value_for(night, set_of(camper.number), stat, usual, True)


def value_for(night: Night, members: i64, stat: Stat, usual: i64, is_used: bool) -> i64:
    """What a number comes to for a set of Campers, or of Bears. Each effect counts once."""
    return _changed(night, members, stat, usual, is_used) if night.box.changes(stat) else usual


def _changed(night: Night, members: i64, stat: Stat, usual: i64, is_used: bool) -> i64:
    added: i64 = 0
    fixed: i64 = NOTHING
    counted: Lasting | None = None
    for effect in night.lasting:
        if effect.stat is stat and effect.has_begun() and _lies_on(night, effect, stat, members):
            if effect.is_set:
                fixed = effect.amount
            elif counted is None or not _are_of_one_use(counted, effect):
                added += effect.amount
            counted = effect
            if is_used:
                lasting.spend_a_charge(night, effect)
    for passive in night.box.passives[stat.number]:
        power = passive.power
        for holder in range(len(night.bears) if power.is_a_bears else len(night.campers)):
            if passive.is_only_for_its_holder(stat) and not contains(members, holder):
                continue
            sets = _sets_in_force(night, power, holder)
            if sets == 0:
                continue
            aim = _aim_of(night, power, holder)
            reached = passive.reached(night, aim, stat.kind, members)
            if reached == 0 or (stat.is_a_flag and added > 0):  # one copy is enough for a flag
                continue
            affected = night.first_of(reached) if stat.kind == terms.CAMPERS else None
            amount = passive.amount.of(night, aim, affected)
            if passive.is_set or stat.is_a_flag:
                sets = 1
            if passive.is_set:
                fixed = max(amount, 0)
            else:
                added += amount * sets
            for _ in range(sets if is_used and power.charges else i64(0)):
                wear(night, night.campers[holder], power)
    return usual + added if fixed == NOTHING else fixed


def _lies_on(night: Night, effect: Lasting, stat: Stat, members: i64) -> bool:
    """Whether a lasting effect is on any of a set of figures, or on a tile under one."""
    if effect.kind == terms.TILES:
        members = selectors.tiles_of(night, stat.kind, members)
    return contains(members, effect.host)


def _are_of_one_use(one: Lasting, other: Lasting) -> bool:
    """One use puts its copies on all its hosts at once, so they stand side by side in the list."""
    return one.effect is other.effect and one.aim.use is other.aim.use and one.host != other.host


def _sets_in_force(night: Night, power: Power, holder: i64) -> i64:
    if power.is_a_bears:
        return i64(night.is_late() and power in night.bears[holder].profile.abilities)
    return night.campers[holder].sets_of(power)


def _aim_of(night: Night, power: Power, holder: i64) -> Aim:
    if not power.is_a_bears:
        return aims.aim_of_a_camper(night.campers[holder], power, ANY_TIME)
    tile = night.bears[holder].tile
    victims = i64(0) if tile == IN_THE_TREES else night.campers_on(set_of(tile))
    return aims.aim_of_a_bear(holder, power, ANY_TIME, victims)


def wear(night: Night, holder: Camper, power: Power) -> None:
    """Spend one of a held power's charges. With the last, its cards are discarded."""
    holder.wear = [*holder.wear, power.number]
    if holder.wear.count(power.number) >= power.charges:
        holder.wear = [worn for worn in holder.wear if worn != power.number]
        for card in power.parts if holder.sets_of(power) else []:
            holder.cards.remove(card)
            night.discards.add(card)
            night.tell(events.RAN_OUT, holder, card)
