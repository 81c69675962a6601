"""Effects that are made of others, and the one that cancels what is about to happen."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import (
    contains,
    difference,
    members_of,
    set_of,
    size_of,
)
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import conditions, dice, harm, moments, reactions, selectors
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import DropBearsBox, Power
from gamenight.games.drop_bears.rules.conditions import Condition
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    Effect,
    any_can_act,
    steps_for,
    total_kept_for,
    total_worth,
)
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


class Compound(Effect):
    """An effect that goes on to one of two lists of effects."""

    def __init__(self, then: list[Effect], otherwise: list[Effect]) -> None:
        self.then = then
        self.otherwise = otherwise

    def can_act(self, night: Night, aim: Aim) -> bool:
        return any_can_act(night, self.then, aim) or any_can_act(night, self.otherwise, aim)

    def kept_for(self) -> float:
        return max(total_kept_for(self.then), total_kept_for(self.otherwise))

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        for effect in self.then + self.otherwise:
            effect.register(box, power, on)


@final
class Choose(Compound):
    """A player chooses between two lists. The second may be empty."""

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None and (self.otherwise or self.can_act(night, aim)):
            night.push(ChooseBranch(chooser.number, self, aim))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        first = total_worth(appraiser, self.then, aim)
        return max(first, total_worth(appraiser, self.otherwise, aim))


@final
class ChooseBranch(PendingStep):
    """A player takes one of the branches of a choice."""

    def __init__(self, who: i64, effect: Choose, aim: Aim) -> None:
        super().__init__(who)
        self.effect = effect
        self.aim = aim

    def offer(self, night: Night, moves: Row) -> None:
        moves.add(numbers.OPTION)
        moves.add(numbers.OPTION + 1)

    def branch(self, move: i64) -> list[Effect]:
        return self.effect.then if move == numbers.OPTION else self.effect.otherwise

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.then(steps_for(self.branch(move), self.aim))


@final
class If(Compound):
    """Send each Camper down the branch that a condition gives for it."""

    def __init__(self, when: Condition, then: list[Effect], otherwise: list[Effect]) -> None:
        super().__init__(then, otherwise)
        self.when = when

    def _branches(self, night: Night, aim: Aim) -> list[tuple[list[Effect], Aim]]:
        if aim.campers == 0:
            return [(self.then if conditions.holds(night, aim, self.when) else self.otherwise, aim)]
        passing = conditions.campers_meeting(night, aim, self.when)
        failing = difference(conditions.campers_meeting(night, aim, None), passing)
        branches: list[tuple[list[Effect], Aim]] = []
        for effects, campers in ((self.then, passing), (self.otherwise, failing)):
            if campers:
                branches.append((effects, aim.copy()))
                branches[-1][1].campers = campers
        return branches

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        for effects, narrowed in self._branches(night, aim)[::-1]:
            night.then(steps_for(effects, narrowed))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        total = 0.0
        for effects, narrowed in self._branches(appraiser.night, aim):
            total += total_worth(appraiser, effects, narrowed)
        return total


@final
class RollD6(Compound):
    """Roll a D6, which may be re-rolled. Either branch can read what it shows."""

    def __init__(self, needed: i64, then: list[Effect], otherwise: list[Effect]) -> None:
        super().__init__(then, otherwise)
        self.needed = needed  # or 0, if it cannot fail

    def can_act(self, night: Night, aim: Aim) -> bool:
        """A roll with no branches is made by hand, only to see what it shows."""
        if not self.then or super().can_act(night, aim):
            return True
        for pips in range(1, 7):  # an amount may depend on what the die shows
            effects, rolled = self.branch(aim, pips)
            if any_can_act(night, effects, rolled):
                return True
        return False

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser, affected = aim.chooser(night), aim.campers
        if chooser is not None and (aim.use.user != NOBODY or affected == 0):
            affected |= set_of(chooser.number)
        if affected:
            step = ReadD6(self, aim)
            reactions.roll_d6(night, dice.FOR_EFFECT, affected, self.needed, step, chance)

    def branch(self, aim: Aim, pips: i64) -> tuple[list[Effect], Aim]:
        """The effects that a roll leads to, and their aim."""
        rolled = aim.copy()
        rolled.pips = pips
        return (self.then if pips >= self.needed else self.otherwise), rolled

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        total = 0.0
        for pips in range(1, 7):
            effects, rolled = self.branch(aim, pips)
            total += total_worth(appraiser, effects, rolled)
        return total / 6.0


@final
class ReadD6(PendingStep):
    """Take one of the branches of a roll, once nobody wants to re-roll its die."""

    def __init__(self, effect: RollD6, aim: Aim) -> None:
        super().__init__(aim.use.user)
        self.effect = effect
        self.aim = aim

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        effects, aim = self.effect.branch(self.aim, night.roll.pips())
        dice.clear_early(night, chance)  # what follows may concern the dice that lay there before
        night.then(steps_for(effects, aim))


@final
class Select(Compound):
    """Aim some effects at what a selector finds, or make its tiles the goal of a move."""

    def __init__(self, selector: Selector, then: list[Effect], is_goal: bool = False) -> None:
        super().__init__(then, [])
        self.selector = selector
        self.is_goal = is_goal

    def aimed(self, night: Night, aim: Aim, members: i64) -> Aim:
        if not self.is_goal:
            return aim.at(self.selector.kind, members)
        heading = aim.copy()
        heading.goal = selectors.tiles_of(night, self.selector.kind, members)
        return heading

    def candidates(self, night: Night, aim: Aim) -> list[int]:
        """What the selector finds that the effects could act on."""
        return [
            member
            for member in members_of(self.selector.find(night, aim))
            if any_can_act(night, self.then, self.aimed(night, aim, set_of(member)))
        ]

    def is_a_choice_of_target(self) -> bool:
        return self.selector.chosen > 0

    def can_act(self, night: Night, aim: Aim) -> bool:
        if self.selector.chosen:
            return len(self.candidates(night, aim)) > 0
        found = self.selector.find(night, aim)
        return found != 0 and any_can_act(night, self.then, self.aimed(night, aim, found))

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if self.selector.chosen == 0:
            self.go_on(night, aim, self.selector.find(night, aim))
        elif chooser is not None:
            night.push(Pick(chooser.number, self, aim, 0))

    def go_on(self, night: Night, aim: Aim, members: i64) -> None:
        if members:
            night.then(steps_for(self.then, self.aimed(night, aim, members)))

    def worth_on(self, appraiser: Appraiser, aim: Aim, members: i64) -> float:
        return total_worth(appraiser, self.then, self.aimed(appraiser.night, aim, members))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        night = appraiser.night
        if self.selector.chosen == 0:
            return self.worth_on(appraiser, aim, self.selector.find(night, aim))
        each = [self.worth_on(appraiser, aim, set_of(one)) for one in self.candidates(night, aim)]
        best = sorted(each, reverse=True)[: self.selector.chosen]
        return best[0] + sum([gain for gain in best[1:] if gain > 0.0])  # only one must be picked

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        super().register(box, power, self.selector)


@final
class Pick(PendingStep):
    """A player picks whom or what an effect goes to. After the first, it may stop."""

    def __init__(self, who: i64, effect: Select, aim: Aim, picked: i64) -> None:
        super().__init__(who)
        self.effect = effect
        self.aim = aim
        self.picked = picked  # a set

    def offer(self, night: Night, moves: Row) -> None:
        for member in self.effect.candidates(night, self.aim):
            if not contains(self.picked, member):
                moves.add(night.move_naming(self.effect.selector.kind, member))
        if self.picked:
            moves.add(night.box.moves.decline)

    def member_named(self, night: Night, move: i64) -> i64:
        kind, found = self.effect.selector.kind, self.effect.selector.find(night, self.aim)
        return next(each for each in members_of(found) if night.move_naming(kind, each) == move)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        picked = self.picked
        if move != NO_MOVE and move != night.box.moves.decline:
            picked |= set_of(self.member_named(night, move))
            if size_of(picked) < self.effect.selector.chosen:
                night.push(Pick(self.who, self.effect, self.aim, picked))
                return
        self.effect.go_on(night, self.aim, picked)


@final
class Cancel(Effect):
    """What was about to happen does not. The effects beside this one happen instead."""

    def can_act(self, night: Night, aim: Aim) -> bool:
        return moments.pending(night, aim.use.moment) is not None

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        happen = moments.pending(night, aim.use.moment)
        if happen is not None:
            moments.cancel(night, happen)
            if happen.who != NOBODY:
                harm.step_back_from(night, night.campers[happen.who], happen.occasion)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        happen = moments.pending(appraiser.night, aim.use.moment)
        return 0.0 if happen is None else appraiser.cancelling(happen)

    def kept_for(self) -> float:
        return 1.6
