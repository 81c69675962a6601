"""What points, harm and costs come to for one Camper just now, in Survival Points."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.ai.foresight import Ferocity
from gamenight.games.drop_bears.ai.lore import Lore
from gamenight.games.drop_bears.rules import (
    bears,
    costs,
    dice,
    modifiers,
    stats,
    terms,
)
from gamenight.games.drop_bears.rules.components import CamperProfile, Cost, Power
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper, Sleeper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.terms import NOBODY

_PANIC: Final = 2.0
_CARD: Final = 0.45
_PLAIN: Final = Ferocity()


class Prices:
    """The prices that do not depend on the Map, for one Camper in one position."""

    def __init__(self, lore: Lore, night: Night, camper: Camper) -> None:
        self.lore = lore
        self.night = night
        self.camper = camper
        self.rounds_left = float((terms.PHASES + 1 - night.phase) // 2)  # of the Bears' phases
        is_hunting = night.hunt.bear != NOBODY and not night.hunt.has_rolled
        self.bears_phase = night.phase if is_hunting else night.next_bears_phase()
        self.range = bears.walking_range(night.next_bears_phase())
        self.spare = self._spare_points()
        self.point = self._point()  # the price of one Survival Point
        self.card = _CARD * min(1.0, 0.2 + self.rounds_left / 3.0)  # the price of one card

    def _number(self, stat: Stat, usual: i64) -> i64:
        """What one of this Camper's numbers comes to."""
        return max(modifiers.value(self.night, self.camper, stat, usual), 0)

    def _spare_points(self) -> i64:
        """How far above the target the group will be at dawn, if nobody dies or spends."""
        night = self.night
        spare = night.points() - night.box.target
        for phase in range(night.phase + 1, terms.PHASES):
            spare += night.box.income[phase] * len(night.campers)
        return spare

    def _point(self) -> float:
        """What one Survival Point is worth. It is cheap while the group has some to spare."""
        cushion = float(self.spare) / (
            1.0 + 0.25 * self.rounds_left * float(self.night.box.players)
        )
        return 3.0 if self.spare <= 0 else max(0.35, 1.6 - 0.45 * cushion)

    def spending(self, points: i64) -> float:
        """The cost of spending points. Dipping below the target costs more late in the night."""
        short = float(points - max(self.spare, 0)) if 0 <= self.spare < points else 0.0
        return float(points) * self.point + short * 10.0 / max(self.rounds_left, 1.0)

    # Harm

    def loss(self, camper: Camper) -> float:
        """The cost of a Camper's dying or fainting."""
        night = self.night
        if camper.profile.is_companion or night.toll + len(night.sleepers) >= night.box.players:
            return 16.0
        return 4.0 + float(camper.sp) * max(self.point, 0.8)

    def _state(self, camper: Camper, wounds: float, hr: float) -> float:
        """The cost of a Camper's having these wounds and this Heart Rate."""
        profile, loss = camper.profile, self.loss(camper)
        if wounds >= float(profile.lethal) or hr >= float(profile.faint_at):
            return loss
        hurt, shaken = (
            max(wounds, 0.0) / float(profile.lethal),
            max(hr, 0.0) / float(profile.panic_at),
        )
        danger = min(0.85, 0.25 + 0.2 * self.rounds_left)
        fear = _PANIC + 0.1 * loss if shaken >= 1.0 else (0.9 + 0.04 * loss) * shaken * shaken
        return min(loss, loss * danger * hurt * (0.4 + 0.6 * hurt) + fear)

    def harm(self, camper: Camper, wounds: float, hr: float) -> float:
        """The cost of more wounds and Heart Rate. For healing it is below zero."""
        before_wounds, before_hr = float(camper.wounds), float(camper.hr)
        after = self._state(camper, before_wounds + wounds, before_hr + hr)
        return after - self._state(camper, before_wounds, before_hr)

    def suffering(self, camper: Camper, wounds: float, hr: float) -> float:
        """The same as `harm`, once the Camper's modifiers have lessened it or made it worse."""
        if wounds > 0.0:
            wounds = self._taken(camper, stats.WOUNDS_TAKEN, wounds)
        if hr > 0.0:
            hr = self._taken(camper, stats.HR_TAKEN, hr)
        return self.harm(camper, wounds, hr)

    def _taken(self, camper: Camper, stat: Stat, amount: float) -> float:
        if not self.night.box.changes(stat):
            return amount
        whole = i64(int(amount + 0.999))
        taken = max(modifiers.value(self.night, camper, stat, whole), 0)
        return amount * float(taken) / float(max(whole, 1))

    def dice(self, camper: Camper, count: i64) -> float:
        """The likely cost of facing so many Attack dice."""
        return 0.0 if count <= 0 else self.mauling(camper, count, _PLAIN)

    def mauling(self, camper: Camper, count: i64, ferocity: Ferocity) -> float:
        """The likely cost of so many dice, and of what a Bear adds to them."""
        a_die = self._on_a_die(camper, terms.WOUND_FACE, stats.WOUND_FACE, 1)
        a_die += self._on_a_die(
            camper, terms.CRITICAL_FACE, stats.CRITICAL_FACE, dice.CRITICAL_WOUNDS
        )
        wounds = max(float(count) * a_die + ferocity.wounds, 0.0)
        hr = float(count) * self._on_a_die(camper, terms.HR_FACE, stats.HEART_FACE, 1) + ferocity.hr
        spread = min(wounds, 0.4 + 0.25 * float(count))
        worse = self.suffering(camper, wounds + spread, hr + min(0.4, 3.0 * max(hr, 0.0)))
        robbed = min(ferocity.points, float(camper.sp)) * self.point
        robbed += min(ferocity.cards, float(camper.cards.size)) * self.card
        return 0.5 * (worse + self.suffering(camper, wounds - spread, hr)) + robbed

    def _on_a_die(self, camper: Camper, face: i64, stat: Stat, usual: i64) -> float:
        """The mean harm of one die, from one of its faces."""
        die = self.night.box.attack_die
        harm = max(modifiers.value(self.night, camper, stat, usual), 0)
        return float(die.counts[face] * harm) / float(die.size)

    def attack(self, camper: Camper, bear: Bear) -> float:
        """The likely cost of a Bear's next attack, from where it is."""
        return self.attack_from(camper, bear, bear.tile == IN_THE_TREES)

    def attack_from(self, camper: Camper, bear: Bear, drops: bool) -> float:
        night, count = self.night, bear.profile.dice
        if night.box.changes(stats.BEAR_DICE):
            place = set_of(night.bears.index(bear))
            start, bear.tile = bear.tile, camper.tile  # it meets what lies on its victim's tile
            count = modifiers.value_for(night, place, stats.BEAR_DICE, count, False)
            bear.tile = start
        count = max(0, min(modifiers.value(night, camper, stats.DICE, count), dice.MOST_DICE))
        is_late = self.bears_phase > terms.LAST_EARLY_PHASE
        return self.mauling(camper, count, self.lore.ferocity(bear.profile, is_late, drops))

    def waking(self, sleeper: CamperProfile) -> float:
        """The gain from waking a sleeper, who would otherwise die at dawn."""
        is_the_last_straw = self.night.toll + len(self.night.sleepers) > self.night.box.players
        return 13.0 if sleeper.is_companion or is_the_last_straw else 4.5

    def losing_a_sleeper(self, sleeper: Sleeper) -> float:
        """The cost of a sleeper's being eaten, when it might yet have been woken."""
        is_fatal = sleeper.profile.is_companion or self.night.toll >= self.night.box.players
        return 16.0 if is_fatal else 2.5

    # Costs

    def price(self, cost: Cost) -> float:
        """The cost of paying for a power or an Escape."""
        total = self.spending(costs.points_for(self.night, self.camper, cost))
        total += float(cost.cards) * self.card
        total += self.harm(self.camper, float(cost.wounds), float(cost.hr))
        if cost.wound_other == 0:
            return total
        wounding = 99.0
        for other in self.night.campers:
            if other.is_in(self.night.others_with(self.camper)):
                wounding = min(wounding, self.suffering(other, float(cost.wound_other), 0.0))
        return total + 1.5 * wounding

    def cheapest(self, power: Power) -> float:
        """The price of the cheapest way to pay for a power, of those that a bot can read."""
        least = 99.0 if power.costs else 0.0
        for cost in power.costs:
            if cost.by_hand is None and costs.can_pay(self.night, self.camper, cost, power.parts):
                least = min(least, self.price(cost))
        return least
