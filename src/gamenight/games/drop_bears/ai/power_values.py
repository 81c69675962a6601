"""What a card or an ability is worth, judged from its effects alone."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from gamenight.engine.bit_sets import members_of, set_of
from gamenight.games.drop_bears.ai import (
    card_values,
    later_values,
    modifier_values,
    moment_values,
    roll_values,
    threats,
)
from gamenight.games.drop_bears.ai.evaluation import Worth, supposing
from gamenight.games.drop_bears.rules import attacks, cards, powers, terms
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.dice import Roll
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import Effect, total_worth
from gamenight.games.drop_bears.rules.effects.lasting import Later, Modify
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.moments import Happen, Moment
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY


def best_gain(worth: Worth, power: Power, moment: Moment, involved: i64 = terms.EVERYBODY) -> float:
    """What a power gains on its best target, before it is paid for."""
    best = 0.0
    for aim in powers.aims(worth.night, worth.camper, power, moment, involved):
        best = max(best, of_effects(worth, power.effects, aim))
    return best


def price_of_using(worth: Worth, power: Power) -> float:
    """A power's cheapest cost, and what its cards or a charge are worth."""
    price = worth.cheapest(power) + 0.01
    if worth.camper.is_collapsing:  # its cards are about to be lost anyway
        return price
    if power.is_discarded:
        is_in_the_way = cards.room_for(worth.night, worth.camper) == 0
        return price + card_values.keeping(worth, power) * (0.6 if is_in_the_way else 1.0)
    if power.charges:
        return price + card_values.keeping(worth, power) / float(power.charges + 1)
    return price


def of_effects(worth: Worth, effects: list[Effect], aim: Aim) -> float:
    """What some effects would gain, summed over their targets."""
    return total_worth(PowerAppraiser(worth), effects, aim)


@final
class PowerAppraiser(Appraiser):
    """Answers the questions that effects ask, with the prices of the Camper who decides."""

    def __init__(self, worth: Worth) -> None:
        super().__init__(worth.night, worth.point, worth.card)
        self.worth = worth

    def at(self, night: Night) -> Appraiser:
        return PowerAppraiser(self.worth.at(night))

    def after(self, effect: Effect, aim: Aim) -> Appraiser:
        return PowerAppraiser(supposing(self.worth, effect, aim))

    def holding(self, camper: Camper, card: i64) -> float:
        return card_values.holding(self.worth, camper, card)

    def tracks(self, camper: Camper, wounds: i64, hr: i64) -> float:
        return -self.worth.suffering(camper, float(wounds), float(hr))

    def facing_dice(self, camper: Camper, count: i64) -> float:
        return -self.worth.dice(camper, count)

    def avoiding_the_attack(self, camper: Camper) -> float:
        return threats.attack_at_hand(self.worth, camper)

    def sparing(self, camper: Camper) -> float:
        return threats.sparing(self.worth, set_of(camper.number))

    def changing_the_attack(self, extra_dice: i64) -> float:
        twin = self.night.copy()
        twin.hunt.extra_dice += extra_dice
        victims = attacks.victims(twin)
        if victims == 0:  # it has yet to arrive
            return -0.27 * float(extra_dice) * self.avoiding_the_attack(self.worth.camper)
        now = threats.attack_on(self.worth, victims)
        return now - threats.attack_on(self.worth.at(twin), victims)

    def dice_lying(self, roll: Roll) -> float:
        now = roll_values.of_roll(self, self.worth, self.night.roll)
        return roll_values.of_roll(self, self.worth, roll) - now

    def best_reroll(self) -> float:
        return roll_values.best_reroll(self, self.worth)

    def action(self, camper: Camper, action: i64) -> float:
        gain = self.worth.of(camper).action(action)
        return gain + self._getting_away(camper) if action <= terms.RUN else gain

    def action_points(self, extra: i64) -> float:
        turn = self.night.turn
        if turn.actor == NOBODY:
            return 0.0
        actor = self.worth.of(self.night.campers[turn.actor])
        # More points can wait until those in hand are spent, unless they make a Heal possible.
        if extra > 0 and turn.ap >= 2:
            return 0.0
        if extra > 0 and turn.ap == 1:
            return max(actor.paid_action(terms.HEAL, 1 + extra) - actor.rest_of_the_turn(1), 0.0)
        return actor.rest_of_the_turn(turn.ap + extra) - actor.rest_of_the_turn(turn.ap)

    def repeating(self, some_actions: i64) -> float:
        twin = self.night.copy()
        for action in members_of(some_actions):
            twin.turn.allow_repeat(action)
        actor, ap = self.worth.of(self.night.campers[twin.turn.actor]), twin.turn.ap
        return actor.at(twin).rest_of_the_turn(ap) - actor.rest_of_the_turn(ap)

    def waking(self, sleeper: Sleeper) -> float:
        return self.worth.waking(sleeper.profile)

    def covering_a_value(self, tile: i64) -> float:
        return self.worth.value_covered(tile)

    def walking(self, camper: Camper, gait: i64, steps: i64) -> float:
        return self.worth.of(camper).moving(gait, steps) + self._getting_away(camper)

    def jumping(self, camper: Camper, tile: i64, gait: i64) -> float:
        return self.worth.of(camper).jumping(tile, gait) + self._getting_away(camper)

    def _getting_away(self, camper: Camper) -> float:
        """The gain from leaving the tile of an attack that has yet to be rolled."""
        is_a_victim = self.night.hunt.bear != NOBODY and camper.is_in(attacks.victims(self.night))
        return 0.7 * self.avoiding_the_attack(camper) if is_a_victim else 0.0

    def moving_a_bear(self, bear: i64, tile: i64) -> float:
        return threats.moving_a_bear(self.worth, bear, tile)

    def modifying(self, effect: Modify, aim: Aim) -> float:
        return modifier_values.modifying(self, self.worth, effect, aim)

    def cancelling(self, happen: Happen) -> float:
        return moment_values.cancelling(self.worth, happen.occasion, happen.moment)

    def leaving_for_later(self, effect: Later, aim: Aim) -> float:
        return later_values.leaving_for_later(self, self.worth, effect, aim)
