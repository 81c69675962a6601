"""A Drop Bear's attack: the chance to Escape, the dice, and the Bear's Late abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    conditions,
    costs,
    dice,
    events,
    powers,
    reactions,
    terms,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class Hunt:
    """The state of the Bear that is acting just now. Only one Bear acts at a time."""

    def __init__(self, bear: i64) -> None:
        self.bear = bear  # its place among those in play; nobody once it has been sent away
        self.spared: i64 = 0  # the Campers that it has been turned away from
        self.panicker: i64 = NOBODY  # who provoked this attack by panicking onto the Bear
        self.fled_by: i64 = 0  # the Campers who have escaped
        self.extra_dice: i64 = 0
        self.splash: i64 = 0  # how many tiles away the attack also hits

    def can_be_fled_by(self, camper: Camper) -> bool:
        return camper.number != self.panicker

    def copy(self) -> Hunt:
        twin = Hunt(self.bear)
        twin.spared = self.spared
        twin.panicker = self.panicker
        twin.fled_by = self.fled_by
        twin.extra_dice = self.extra_dice
        twin.splash = self.splash
        return twin


def victims(night: Night) -> i64:
    """The set of Campers that the attack would hit as things stand."""
    if night.hunt.bear == NOBODY:
        return 0
    tiles = night.map.within(night.bears[night.hunt.bear].tile, night.hunt.splash)
    return difference(night.campers_on(tiles), night.hunt.fled_by)


def dice_in_attack(night: Night) -> i64:
    """How many dice the attacking Bear rolls, with every modifier."""
    count = night.bears[night.hunt.bear].profile.dice + night.hunt.extra_dice
    hit = victims(night)
    for camper in night.campers:
        if camper.is_in(hit):
            count += conditions.modifier(night, camper, terms.DICE_MODIFIER)
    return max(0, min(count, dice.MOST_DICE))


def send_to_the_trees(night: Night, bear: Bear) -> None:
    if night.hunt.bear != NOBODY and night.bears[night.hunt.bear] is bear:
        night.hunt.bear = NOBODY
    bear.tile = IN_THE_TREES
    night.tell_of_bear(events.TO_TREES, bear)


@final
class Provoke(PendingStep):
    """If a Camper has panicked onto a Bear, that Bear attacks. The Camper cannot Escape."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for number in range(len(night.bears)):
            if night.bears[number].tile == night.campers[self.who].tile:
                night.hunt = Hunt(number)
                night.hunt.panicker = self.who
                night.then([Attack(NOBODY), EndHunt(NOBODY)])


@final
class EndHunt(PendingStep):
    """The Bear has finished acting."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.hunt = Hunt(NOBODY)


@final
class Attack(PendingStep):
    """Start an attack. Reactions come first, then the chances to Escape, and then the dice."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        threatened = victims(night)
        if threatened:
            night.tell_of_bear(events.ATTACKED, night.bears[night.hunt.bear])
            steps: list[PendingStep] = [reactions.ReactionWindow(terms.BEFORE_ATTACK, threatened)]
            steps += [OfferEscape(c.number) for c in night.in_order() if c.is_in(threatened)]
            steps += [
                AfterTheEscapes(NOBODY),
                UseBearAbility(terms.BEFORE_ATTACK),
                RollAttack(NOBODY),
            ]
            night.then(steps)


@final
class OfferEscape(PendingStep):
    """One of the attack's victims may pay the Escape Cost, and step away alone."""

    def offer(self, night: Night, moves: Row) -> None:
        camper = night.campers[self.who]
        can_flee = camper.is_in(victims(night)) and night.hunt.can_be_fled_by(camper)
        if can_flee and night.has_way_out(camper):
            escape = night.bears[night.hunt.bear].profile.escape
            costs.offer_costs(night, camper, escape, [], numbers.ESCAPE, moves)
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE and move != night.box.moves.decline:
            camper = night.campers[self.who]
            escape(night, camper)
            cost = night.bears[night.hunt.bear].profile.escape[move - numbers.ESCAPE]
            costs.pay(night, camper, cost, [])


def escape(night: Night, camper: Camper) -> None:
    """Take a Camper out of the attack, and have it step off the tile."""
    night.hunt.fled_by |= set_of(camper.number)
    night.tell(events.ESCAPED, camper, night.bears[night.hunt.bear].profile.number)
    night.walk(camper, terms.SCOUTING, 1)


@final
class AfterTheEscapes(PendingStep):
    """A Bear from which every victim has escaped goes back to the trees."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear != NOBODY and night.hunt.fled_by and victims(night) == 0:
            send_to_the_trees(night, night.bears[night.hunt.bear])


@final
class RollAttack(PendingStep):
    """Roll the Attack dice once. The whole total hits every victim."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        hit = victims(night)
        if hit == 0:
            return
        dice.throw(night, dice.FOR_ATTACK, hit, 0, dice_in_attack(night), chance)
        for camper in night.campers:
            if camper.is_in(hit):
                conditions.use_modifier(night, camper, terms.DICE_MODIFIER)
        night.push(UseBearAbility(terms.AFTER_ATTACK))
        reactions.land_the_damage(night, hit)
        night.then(
            [
                reactions.ReactionWindow(terms.AFTER_ROLL, hit),
                UseBearAbility(terms.AFTER_ROLL),
                UseBearAbility(terms.PER_FACE),
                dice.ReadAttackDice(NOBODY),
            ]
        )


@final
class UseBearAbility(PendingStep):
    """Apply the Bear's abilities that have this timing. They work only in the Late Stage."""

    def __init__(self, timing: i64) -> None:
        super().__init__(NOBODY)
        self.timing = timing

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if not night.is_late() or night.hunt.bear == NOBODY:
            return
        bear = night.bears[night.hunt.bear]
        effects: list[PendingStep] = []
        for power in bear.profile.abilities:
            if power.timing == self.timing:
                affected = conditions.campers_meeting(night, victims(night), power.when)
                use = powers.PowerUse(NOBODY, affected, bear.tile, bear.profile.number)
                times = night.roll.count_of(power.face) if self.timing == terms.PER_FACE else i64(1)
                if use.campers and times:
                    night.announce(
                        events.BEAR_ABILITY, power.number, bear.profile.number, bear.tile
                    )
                    effects += night.steps_for(power.effects, use, self.timing) * times
        night.then(effects)
