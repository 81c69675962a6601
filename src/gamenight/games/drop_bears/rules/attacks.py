"""A Drop Bear's attack: the chance to Escape, the dice, and the Bear's Late abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    aims,
    conditions,
    costs,
    dice,
    events,
    modifiers,
    moments,
    reactions,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects.base import steps_for
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.rules.timings import Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

# Why an attack hits a Camper
ON_ITS_TILE: Final = 0
SPLASHED: Final = 1
PANICKED_ONTO_IT: Final = 2


@final
class Hunt:
    """The state of the Bear that is acting just now. Only one Bear acts at a time."""

    def __init__(self, bear: i64) -> None:
        self.bear = bear  # its place among those in play; nobody once it has been sent away
        self.prey: i64 = NOBODY  # whom it picked
        self.reason: i64 = 0  # why, as in `bears.py`
        self.spared: i64 = 0  # the Campers that it has been turned away from
        self.panicker: i64 = NOBODY  # who provoked this attack by panicking onto the Bear
        self.fled_by: i64 = 0  # the Campers who have escaped
        self.extra_dice: i64 = 0
        self.has_rolled = False
        self.splash: i64 = 0  # how many tiles away the attack also hits

    def can_be_fled_by(self, camper: Camper) -> bool:
        return camper.number != self.panicker

    def copy(self) -> Hunt:
        twin = Hunt(self.bear)
        twin.prey = self.prey
        twin.reason = self.reason
        twin.spared = self.spared
        twin.panicker = self.panicker
        twin.fled_by = self.fled_by
        twin.extra_dice = self.extra_dice
        twin.has_rolled = self.has_rolled
        twin.splash = self.splash
        return twin


def victims(night: Night) -> i64:
    """The set of Campers that the attack would hit as things stand."""
    if night.hunt.bear == NOBODY or night.bears[night.hunt.bear].tile == IN_THE_TREES:
        return 0
    tiles = night.map.within(night.bears[night.hunt.bear].tile, night.hunt.splash)
    return difference(night.campers_on(tiles), night.hunt.fled_by)


def why_hit(night: Night, camper: Camper) -> i64:
    if camper.number == night.hunt.panicker:
        return PANICKED_ONTO_IT
    return i64(ON_ITS_TILE) if camper.tile == night.bears[night.hunt.bear].tile else i64(SPLASHED)


def dice_in_attack(night: Night, is_rolled: bool = False) -> i64:
    """How many dice the attacking Bear rolls, with every modifier. Rolling them spends charges."""
    bear, hit = night.hunt.bear, victims(night)
    count = night.bears[bear].profile.dice + night.hunt.extra_dice
    count = modifiers.value_for(night, set_of(bear), stats.BEAR_DICE, count, is_rolled)
    if night.box.rulings.dice_change_counts_once:
        count = modifiers.value_for(night, hit, stats.DICE, count, is_rolled)
    else:
        for camper in night.campers:
            if camper.is_in(hit):
                count = modifiers.value_for(
                    night, set_of(camper.number), stats.DICE, count, is_rolled
                )
    return max(0, min(count, dice.MOST_DICE))


def has_a_way_to_flee(night: Night, camper: Camper) -> bool:
    is_forbidden = modifiers.value(night, camper, stats.NO_ESCAPE) > 0
    return night.hunt.can_be_fled_by(camper) and night.has_way_out(camper) and not is_forbidden


def can_flee(night: Night, camper: Camper) -> bool:
    """Whether a Camper is one of the attack's victims, and has a way to Escape."""
    return camper.is_in(victims(night)) and has_a_way_to_flee(night, camper)


def send_to_the_trees(night: Night, place: i64) -> None:
    """Send the Bear that has this place among those in play back to the trees."""
    bear = night.bears[place]
    moments.has_happened(night, timings.RETREAT, terms.EVERYBODY, place, bear.tile)
    if night.hunt.bear == place:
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
            moments.happen(night, timings.ATTACK, PressTheAttack(threatened), chance, threatened)


@final
class PressTheAttack(PendingStep):
    """Nobody has stopped the attack, so each victim may Escape before the dice are rolled."""

    def __init__(self, threatened: i64) -> None:
        super().__init__(NOBODY)
        self.threatened = threatened

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear == NOBODY:
            return
        # A power may have moved the Bear onto other Campers, or one of them onto the Bear.
        tile = night.bears[night.hunt.bear].tile
        night.push(RollAttack(NOBODY))
        push_abilities(night, timings.ATTACK.before)
        night.push(AfterTheEscapes(NOBODY))
        for camper in reversed(night.in_order()):
            if camper.is_in(self.threatened) or (camper.is_active and camper.tile == tile):
                night.push(OfferEscape(camper.number))


@final
class OfferEscape(PendingStep):
    """One of the attack's victims may pay the Escape Cost, and step away alone."""

    def offer(self, night: Night, moves: Row) -> None:
        camper = night.campers[self.who]
        if can_flee(night, camper):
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
    moments.has_happened(night, timings.ESCAPE, set_of(camper.number))
    night.walk(camper, terms.SCOUTING, 1)


@final
class AfterTheEscapes(PendingStep):
    """A Bear from which every victim has escaped goes back to the trees."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear != NOBODY and night.hunt.fled_by and victims(night) == 0:
            send_to_the_trees(night, night.hunt.bear)


@final
class RollAttack(PendingStep):
    """Roll the Attack dice once. The whole total hits every victim."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        hit = victims(night)
        if hit == 0:
            return
        bear = night.bears[night.hunt.bear].profile.number
        for camper in night.campers:
            if camper.is_in(hit):
                night.tell(events.HIT, camper, bear, why_hit(night, camper))
        dice.throw(night, dice.FOR_ATTACK, hit, 0, dice_in_attack(night, True), chance)
        night.hunt.has_rolled = True
        moments.has_happened(night, timings.ATTACK, hit)
        # The step that is pushed last is done first.
        push_abilities(night, timings.ATTACK.after)
        reactions.land_the_damage(night, hit)
        night.push(dice.ReadAttackDice(NOBODY))
        push_abilities(night, timings.PER_FACE)
        push_abilities(night, timings.ROLL.after)
        reactions.offer_rerolls(night, hit)


def push_abilities(night: Night, timing: Timing) -> None:
    """Make the attacking Bear's abilities of one timing the next to happen, if it has any."""
    profile = night.bears[night.hunt.bear].profile
    has_any = profile.drop is not None and timing is timings.DROP.after
    if night.is_late():
        for power in profile.abilities:
            has_any |= power.timing is timing
    if has_any:
        night.push(UseBearAbility(timing))


@final
class UseBearAbility(PendingStep):
    """Apply the attacking Bear's abilities that have this timing, in the Late Stage.

    Its way of dropping comes first, and works all night.
    """

    def __init__(self, timing: Timing) -> None:
        super().__init__(NOBODY)
        self.timing = timing

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear == NOBODY:
            return
        profile = night.bears[night.hunt.bear].profile
        steps: list[PendingStep] = []
        if profile.drop is not None and self.timing is timings.DROP.after:
            steps += _steps_of(night, profile.drop)
        if night.is_late():
            for power in profile.abilities:
                if power.timing is self.timing:
                    steps += _steps_of(night, power)
        night.then(steps)


def _steps_of(night: Night, power: Power) -> list[PendingStep]:
    """The steps of an ability of the attacking Bear, on the victims who meet its condition."""
    bear, hit = night.bears[night.hunt.bear], victims(night)
    aim = aims.aim_of_a_bear(night.hunt.bear, power, moments.moment_of(night, hit), hit)
    if power.happens_to is not None:
        if not power.happens_to.catches(night, aim):
            return []
        aim.campers = aim.use.them
    aim.campers = conditions.campers_meeting(night, aim, power.when)
    times = night.roll.count_of(power.face) if power.timing is timings.PER_FACE else i64(1)
    if aim.campers == 0 or times == 0:
        return []
    night.announce(events.BEAR_ABILITY, power.number, bear.profile.number, bear.tile)
    return steps_for(power.effects, aim) * times
