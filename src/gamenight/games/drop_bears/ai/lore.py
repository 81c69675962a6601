"""What a bot works out once about a pack: what each card is for, and how each Bear hurts."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains_all
from gamenight.games.drop_bears.ai.foresight import Ferocity, ferocity_of
from gamenight.games.drop_bears.ai.stat_rates import rate_of
from gamenight.games.drop_bears.rules import terms, timings
from gamenight.games.drop_bears.rules.components import BearProfile, DropBearsBox, Power
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.actions import AllowRepeat
from gamenight.games.drop_bears.rules.effects.base import Effect, total_kept_for
from gamenight.games.drop_bears.rules.effects.flow import Compound
from gamenight.games.drop_bears.rules.effects.lasting import Modify
from gamenight.games.drop_bears.rules.effects.tracks import Adjust, CancelPanic


def needs_a_person(power: Power) -> bool:
    """Whether a power, or every way to pay for it, is settled by hand."""
    for cost in power.costs:
        if cost.by_hand is None:
            return power.is_by_hand
    return power.is_by_hand or len(power.costs) > 0


@final
class Purpose:
    """What a power is good for, whatever the position."""

    def __init__(self, power: Power) -> None:
        self.heals: i64 = 0  # the most wounds that it removes
        self.calms: i64 = 0
        self.prepares = False  # for an action, and so must be used before it
        self.each_time = 0.0  # what a passive power gains
        self.a_round = 0.0
        self._read(power, power.effects)
        self.is_passive = power.timing is timings.PASSIVE
        is_an_answer = not self.is_passive and power.timing is not timings.OWN_TURN
        # A card is saved for its best effect. The others seldom have their best moment with it.
        best = max([effect.kept_for() for effect in power.effects]) if power.effects else 0.5
        self.in_cards = best + 0.25 * max(total_kept_for(power.effects) - best, 0.0)
        self.guards = is_an_answer and self.in_cards > 1.0 and not self.calms
        if self.calms and not self.heals and not is_an_answer:
            self.in_cards *= 0.5  # a Rest does nearly as much
        if needs_a_person(power):
            self.in_cards = 0.2
        elif power.effects and power.parts and not power.is_discarded:
            self.in_cards = max(self.in_cards, 1.6)
        self.combinations: list[Power] = []  # that a card is a part of
        self.sides: list[Power] = []  # what a card also does while it is held

    def _read(self, power: Power, effects: list[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, Compound):
                self._read(power, effect.then + effect.otherwise)
            elif isinstance(effect, Adjust) and effect.track != terms.SP:
                relief = 3 - _usual(effect.amount) if effect.is_set else -_usual(effect.amount)
                if effect.track == terms.WOUNDS:
                    self.heals = max(self.heals, relief)
                else:
                    self.calms = max(self.calms, relief)
            elif isinstance(effect, CancelPanic):
                self.calms = max(self.calms, 1)
            elif isinstance(effect, AllowRepeat):
                self.prepares = True
            elif isinstance(effect, Modify):
                rate, amount = rate_of(effect.stat), _usual(effect.amount)
                gain = rate.gain_between(
                    rate.usual, amount + (i64(0) if effect.is_set else rate.usual)
                )
                self.each_time += gain
                self.a_round += gain * rate.a_round
                self.prepares = self.prepares or (rate.actions != 0 and gain > 0.0)


def _usual(amount: Amount) -> i64:
    """An amount, if its die shows 4 or its count comes to 1."""
    if amount.table:
        return i64(amount.table[3])
    return amount.plus if amount.count is None else amount.plus + amount.times


@final
class Lore:
    """The purpose of each power of one box, and the ferocity of each of its Bears."""

    def __init__(self, box: DropBearsBox) -> None:
        self.box = box
        self.purposes = [Purpose(power) for power in box.powers]
        designs, in_the_deck = len(box.card_types), box.deck.kinds()
        self.combinations = [
            power
            for power in box.powers[designs:]
            if len(power.parts) > 1
            and contains_all(in_the_deck, power.part_set)
            and not needs_a_person(power)
        ]
        for combination in self.combinations:
            for card in sorted(set(combination.parts)):
                self.purposes[card].combinations.append(combination)
        for power in box.powers[designs:]:
            if len(power.parts) == 1:
                self.purposes[power.parts[0]].sides.append(power)
        self._ferocities: list[Ferocity | None] = [None] * (4 * len(box.bear_profiles))

    def ferocity(self, bear: BearProfile, is_late: bool, drops: bool) -> Ferocity:
        place = 4 * bear.number + 2 * i64(is_late) + i64(drops)
        found = self._ferocities[place]
        if found is None:
            found = self._ferocities[place] = ferocity_of(self.box, bear, is_late, drops)
        return found
