"""Using a power: choosing its target, paying for it, and what each effect does."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    cards,
    conditions,
    costs,
    dice,
    events,
    harm,
    powers,
    reactions,
    terms,
    tiles,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import CompiledEffect, Power
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

_ANY_ROLL: Final = 6  # meets every value of an Endeavour


def use(night: Night, camper: Camper, power: Power, involved: i64) -> None:
    """Start to use a card, a combination or an ability."""
    night.free_actions += 1
    night.tell(events.USED, camper, power.number)
    if power.is_discarded:
        night.push(DiscardPlayedCards(len(power.parts)))
    night.push(ChooseTarget(camper.number, power, powers.aims(night, camper, power, involved)))
    if power.is_discarded:
        for card in power.parts:
            camper.cards.remove(card)
            night.resolving.add(card)
    elif power.parts:
        camper.used = [*camper.used, power.number]


@final
class DiscardPlayedCards(PendingStep):
    """Discard the cards that were played, now that their effects are done."""

    def __init__(self, count: i64) -> None:
        super().__init__(NOBODY)
        self.count = count

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for _ in range(self.count):
            night.discards.add(night.resolving.take(night.resolving.size - 1))


@final
class ChooseTarget(PendingStep):
    """The user of a power chooses its target. Then it pays, and the effects happen."""

    def __init__(self, who: i64, power: Power, aims: list[powers.PowerUse]) -> None:
        super().__init__(who)
        self.power = power
        self.aims = aims

    def offer(self, night: Night, moves: Row) -> None:
        if len(self.aims) > 1:
            for aim in self.aims:
                moves.add(self._move_for(night, aim))

    def _move_for(self, night: Night, aim: powers.PowerUse) -> i64:
        first, target = night.box.moves, self.power.target
        if target == terms.A_SLEEPER:
            return first.camper + aim.subject
        if target == terms.A_BEAR:
            return first.bear + aim.subject
        if target == terms.A_TILE:
            return first.tile + aim.tile
        return first.camper + night.first_of(aim.campers).profile.number

    def aim_for(self, night: Night, move: i64) -> powers.PowerUse:
        """The target that a move names, or the only one if there was no choice."""
        if move != NO_MOVE:
            for aim in self.aims:
                if self._move_for(night, aim) == move:
                    return aim
        return self.aims[0]

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        power = self.power
        night.then(steps_for(power.effects, self.aim_for(night, move), power.timing))
        if power.costs:
            night.push(
                costs.ChooseCost(self.who, power.costs, [] if power.is_discarded else power.parts)
            )


def steps_for(
    effects: list[CompiledEffect], aim: powers.PowerUse, timing: i64
) -> list[PendingStep]:
    return [ApplyEffect(effect, aim, timing) for effect in effects]


@final
class ApplyEffect(PendingStep):
    """Carry out one effect of a power."""

    def __init__(self, effect: CompiledEffect, aim: powers.PowerUse, timing: i64) -> None:
        super().__init__(aim.user)
        self.effect = effect
        self.aim = aim
        self.timing = timing

    def offer(self, night: Night, moves: Row) -> None:
        if self.effect.verb == terms.CHOOSE:
            moves.add(numbers.OPTION)
            moves.add(numbers.OPTION + 1)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        effect, aim = self.effect, self.aim
        if effect.verb == terms.CHOOSE:
            self.branch(night, move == numbers.OPTION, aim)
        elif effect.verb == terms.IF:
            self._split(night)
        elif effect.verb == terms.ROLL:
            affected = aim.campers if aim.user == NOBODY else aim.campers | set_of(aim.user)
            reactions.roll_d6(night, dice.FOR_EFFECT, affected, effect.amount, ReadD6(self), chance)
        elif effect.verb >= terms.ADD_DICE:
            _change_the_attack(night, effect)
        elif not self._once(night, chance):
            for camper in night.in_order()[::-1]:
                if camper.is_in(aim.campers):
                    self._for_camper(night, camper)

    def branch(self, night: Night, is_first: bool, aim: powers.PowerUse) -> None:
        """Go on to the effect's `then` list, or to its `otherwise` list."""
        effects = self.effect.then if is_first else self.effect.otherwise
        night.then(steps_for(effects, aim, self.timing))

    def _split(self, night: Night) -> None:
        """Send each target of an `if` down the branch that the condition gives for it."""
        still_here = self.aim.campers & night.campers_on(night.map.placed)
        passing = conditions.campers_meeting(night, still_here, self.effect.when)
        failing = difference(still_here, passing)
        if failing:
            self.branch(night, False, self.aim.on(failing))
        if passing:
            self.branch(night, True, self.aim.on(passing))

    def _once(self, night: Night, chance: Chance) -> bool:
        """Apply an effect that happens once, however many Campers are targets.

        Returns False, and does nothing, for any other effect.
        """
        effect, aim, verb, tile_map = self.effect, self.aim, self.effect.verb, night.map
        if verb == terms.TO_TREES:
            for bear in night.bears:
                if bear.profile.number == aim.subject:
                    attacks.send_to_the_trees(night, bear)
            return True
        if aim.user == NOBODY:
            return False
        user, tile = night.campers[aim.user], aim.target_tile(night)
        if verb == terms.GAIN_AP:
            night.turn.ap += effect.amount
        elif verb == terms.ALLOW_REPEAT:
            night.turn.allow_repeat(effect.what)
        elif verb == terms.WAKE:
            actions.wake(night, user, aim.subject)
        elif verb == terms.PEEK:
            tiles.peek(night, user, effect.amount, chance)
        elif verb == terms.PLACE_TILES:
            _repeat(night, tiles.DrawTile(aim.user, tile), effect.amount)
        elif verb == terms.PLACE_CAMPFIRE:
            if tile_map.can_light_fire(tile):
                tile_map.light_fire(tile)
                night.tell_at(events.LIT_FIRE, user, tile)
        elif verb == terms.REFRESH:
            if tile_map.can_refresh(tile, effect.what):
                tile_map.refresh(tile, effect.what)
                night.tell_at(events.REFRESHED, user, tile, effect.what)
        elif verb == terms.COVER_VALUE:
            actions.cover(night, user, tile, _ANY_ROLL, chance)
        elif verb == terms.REROLL:
            _repeat(night, dice.FreeReroll(aim.user), effect.amount)
        else:
            return False
        return True

    def _for_camper(self, night: Night, camper: Camper) -> None:
        effect, verb, who = self.effect, self.effect.verb, camper.number
        if verb == terms.ADJUST:
            self._adjust(night, camper)
        elif verb == terms.DRAW:
            night.push(cards.DrawAndKeep(who, effect.amount, effect.detail))
        elif verb == terms.RECOVER:
            night.push(cards.RecoverCard(who, effect.what))
        elif verb == terms.DISCARD:
            if who == self.who or not camper.profile.is_companion:  # it has nothing to be robbed of
                _repeat(night, cards.DiscardCard(who, effect.what, []), effect.amount)
        elif verb == terms.GIVE:
            _repeat(night, cards.GiveCard(self.who, who), effect.amount)
        elif verb == terms.GRANT:
            night.push(actions.FreeAction(who, effect.what))
        elif verb == terms.MOVE:
            if powers.could_act_on(night, effect, self.aim, camper):
                night.push(tiles.Walk(who, effect.what, effect.amount))
        elif verb == terms.PREVENT:
            _prevent(night, camper, effect)
        elif verb == terms.FREE_ESCAPE:
            is_threatened = camper.is_in(attacks.victims(night))
            if is_threatened and powers.could_act_on(night, effect, self.aim, camper):
                attacks.escape(night, camper)
        elif verb == terms.RETARGET:
            night.hunt.spared |= set_of(who)
        elif verb == terms.CANCEL_PANIC:
            harm.calm_to_just_below_panic(night, camper)
        else:
            camper.modifiers = [*camper.modifiers, effect]

    def _adjust(self, night: Night, camper: Camper) -> None:
        """Change a track.

        What a Bear adds while its dice lie on the table joins the attack's total.
        """
        effect = self.effect
        is_mid_attack = self.timing == terms.AFTER_ROLL or self.timing == terms.PER_FACE
        if self.who != NOBODY or not is_mid_attack or effect.what == terms.SP:
            harm.adjust(night, camper, effect.what, effect.amount)
        elif effect.what == terms.WOUNDS:
            camper.coming_wounds += effect.amount
        else:
            camper.coming_hr += effect.amount


@final
class ReadD6(PendingStep):
    """Take one of the branches of a `roll` effect, once nobody wants to re-roll its die."""

    def __init__(self, rolled_for: ApplyEffect) -> None:
        super().__init__(rolled_for.who)
        self.rolled_for = rolled_for

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        is_a_success = night.roll.pips() >= night.roll.needed
        dice.clear_early(night, chance)  # what follows may concern the dice that lay there before
        self.rolled_for.branch(night, is_a_success, self.rolled_for.aim)


def _repeat(night: Night, step: PendingStep, times: i64) -> None:
    for _ in range(times):
        night.push(step)


def _prevent(night: Night, camper: Camper, effect: CompiledEffect) -> None:
    if effect.what == terms.WOUNDS:
        prevented = max(min(effect.amount, camper.coming_wounds), 0)
        camper.coming_wounds -= prevented
    else:
        prevented = max(min(effect.amount, camper.coming_hr), 0)
        camper.coming_hr -= prevented
    if prevented:
        night.tell(events.PREVENTED, camper, effect.what, prevented)


def _change_the_attack(night: Night, effect: CompiledEffect) -> None:
    if effect.verb == terms.ADD_DICE:
        night.hunt.extra_dice += effect.amount
    elif effect.verb == terms.SPLASH:
        night.hunt.splash = max(night.hunt.splash, effect.amount)
    else:
        for die in range(night.roll.dice):
            if dice.face_in(night.roll.faces, die) == effect.what:
                night.roll = night.roll.with_face(die, effect.detail, night.roll.rerolled)
