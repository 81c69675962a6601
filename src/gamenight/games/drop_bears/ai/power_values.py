"""What a card or an ability is worth, judged from its effects alone."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import empty_row
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import (
    actions,
    costs,
    dice,
    modifiers,
    powers,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.dice import Roll
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import Effect, total_kept_for, total_worth
from gamenight.games.drop_bears.rules.effects.lasting import Later, Modify
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper, Sleeper
from gamenight.games.drop_bears.rules.moments import Happen, Moment
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOBODY


def best_use(worth: Worth, power: Power, moment: Moment, involved: i64 = terms.EVERYBODY) -> float:
    """What a power gains on its best target, less its cheapest cost and its cards."""
    best = -99.0
    for aim in powers.aims(worth.night, worth.camper, power, moment, involved):
        best = max(best, of_effects(worth, power.effects, aim))
    cheapest = 99.0 if power.costs else 0.0
    for cost in power.costs:
        if costs.can_pay(worth.night, worth.camper, cost, power.parts):
            cheapest = min(cheapest, worth.price(cost))
    return best - cheapest - (keeping(worth, power) if power.is_discarded else 0.01)


def keeping(worth: Worth, power: Power) -> float:
    """What it is worth to keep a card. One that guards or heals is saved for a bad moment."""
    if power.timing is timings.PASSIVE:
        return worth.card * 1.6
    return worth.card * (total_kept_for(power.effects) if power.effects else 0.5)


def of_effects(worth: Worth, effects: list[Effect], aim: Aim) -> float:
    """What some effects would gain, summed over their targets."""
    return total_worth(PowerAppraiser(worth), effects, aim)


@final
class PowerAppraiser(Appraiser):
    """Answers the questions that effects ask, with the prices of the Camper who decides."""

    def __init__(self, worth: Worth) -> None:
        super().__init__(worth.night, worth.point, worth.card)
        self.worth = worth

    def _for(self, camper: Camper) -> Worth:
        return self.worth if camper is self.worth.camper else Worth(self.night, camper)

    def tracks(self, camper: Camper, wounds: i64, hr: i64) -> float:
        return -self.worth.harm(camper, float(wounds), float(hr))

    def facing_dice(self, camper: Camper, count: i64) -> float:
        return -self.worth.dice(camper, count)

    def avoiding_the_attack(self, camper: Camper) -> float:
        bear = self.night.hunt.bear
        return 0.0 if bear == NOBODY else self.worth.attack(camper, self.night.bears[bear])

    def changing_the_attack(self, extra_dice: i64) -> float:
        return -0.27 * float(extra_dice) * self.avoiding_the_attack(self.worth.camper)

    def dice_lying(self, roll: Roll) -> float:
        return _of_roll(self.worth, roll) - _of_roll(self.worth, self.night.roll)

    def best_reroll(self) -> float:
        rerolls, best = empty_row(), 0.0
        self.night.roll.offer_rerolls(rerolls)
        for place in range(rerolls.size):
            best = max(best, of_reroll(self.worth, rerolls.at(place)))
        return best

    def action(self, camper: Camper, action: i64) -> float:
        return self._for(camper).action(action)

    def action_points(self, extra: i64) -> float:
        return _of_another_action(self.worth, extra) if extra > 0 else 0.3 * float(extra)

    def waking(self, sleeper: Sleeper) -> float:
        return 1.5 * self.worth.endeavour(sleeper.tile)

    def covering_a_value(self, tile: i64) -> float:
        return self.worth.value_covered(tile)

    def walking(self, camper: Camper, gait: i64, steps: i64) -> float:
        return self._for(camper).moving(gait, steps)

    def jumping(self, camper: Camper, tile: i64, gait: i64) -> float:
        worth = self._for(camper)
        return worth.entering(tile, gait) + worth.staying(tile) - worth.staying(camper.tile)

    def moving_a_bear(self, bear: i64, tile: i64) -> float:
        # A Bear that is sent up the trees only drops again.
        return self.avoiding_the_attack(self.worth.camper) if self.night.hunt.bear == bear else 0.0

    def after(self, effect: Effect, aim: Aim) -> Appraiser:
        return self

    def holding(self, camper: Camper, card: i64) -> float:
        return keeping(self.worth, self.night.box.powers[card])

    def sparing(self, camper: Camper) -> float:
        return 0.4 * self.avoiding_the_attack(camper)

    def repeating(self, some_actions: i64) -> float:
        return 0.0

    def modifying(self, effect: Modify, aim: Aim) -> float:
        total, amount = 0.0, effect.amount.of(self.night, aim)
        for host in effect.hosts(self.night, aim) if effect.kind == terms.CAMPERS else []:
            total += _of_modifier(self.worth, effect.stat, amount, self.night.campers[host])
        return total

    def cancelling(self, happen: Happen) -> float:
        return 1.0

    def leaving_for_later(self, effect: Later, aim: Aim) -> float:
        return 0.5 * total_worth(self, effect.then, aim)


def _of_another_action(worth: Worth, extra: i64) -> float:
    """What the best action would gain, of those that extra Action Points allow."""
    night, best = worth.night, 0.0
    for action in range(i64(terms.ACTION_COUNT)):
        is_now_in_reach = night.turn.ap < actions.cost_of(action) <= night.turn.ap + extra
        is_possible = actions.obstacle(night, worth.camper, action) == actions.POSSIBLE
        if is_now_in_reach and is_possible and night.turn.allowed[action]:
            best = max(best, worth.action(action))
    return best


def _of_modifier(worth: Worth, stat: Stat, amount: i64, camper: Camper) -> float:
    night = worth.night
    if modifiers.value(night, camper, stat):
        return 0.0
    if stat is stats.UNTARGETABLE or stat is stats.DICE:
        is_final = night.turn.ap == 0 or camper.profile.is_companion
        if not is_final or (stat is stats.UNTARGETABLE and night.has_bear(camper.tile)):
            return 0.0
        danger = worth.threat(set_of(camper.tile), 0)
        for bear in night.bears:
            if bear.tile == IN_THE_TREES:
                danger += worth.attack(camper, bear) / float(len(night.campers))
        return danger * (0.7 if stat is stats.UNTARGETABLE else -0.27 * float(amount))
    if stat is stats.HEAL and night.turn.ap >= 2 and not night.has_bear(camper.tile):
        return worth.harm(camper, -1.0, 0.0) - worth.harm(camper, -1.0 - float(amount), 0.0)
    return 0.3 * worth.endeavour(camper.tile) if stat is stats.ENDEAVOUR else 0.0


def of_reroll(worth: Worth, move: i64) -> float:
    """What a re-roll gains on average."""
    night, roll = worth.night, worth.night.roll
    die = roll.fresh_die(move)
    faces = night.box.d6 if roll.is_d6() else night.box.attack_die
    mean = 0.0
    for face in range(len(faces.counts)):
        mean += float(faces.counts[face]) * _of_roll(worth, roll.with_face(die, face, 0))
    return mean / float(faces.size) - _of_roll(worth, roll)


def _of_roll(worth: Worth, roll: Roll) -> float:
    """What the dice are worth as they lie."""
    night, camper = worth.night, worth.camper
    if not roll.is_d6():
        total = 0.0
        for victim in night.campers:
            if victim.is_in(roll.affected):
                total -= worth.harm(victim, float(roll.wounds()), float(roll.hr()))
        return total
    if roll.purpose == dice.FOR_PANIC or roll.purpose == dice.FOR_SPAWN:
        onto = night.map.beside(camper.tile, roll.faces)
        if onto == NO_TILE:
            return worth.entering_the_unknown(terms.RUNNING)
        return worth.entering(onto, terms.RUNNING) - worth.threat(set_of(onto), 0)
    success = 1.0 if roll.purpose == dice.FOR_EFFECT else 1.4 * worth.endeavour(camper.tile)
    return success if roll.pips() >= roll.needed else 0.0
