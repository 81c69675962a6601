"""`Effect`, the base of all that a power can do, and the step that applies one."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import lowest_in, members_of, without_lowest
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.aims import Aim
    from gamenight.games.drop_bears.rules.components import DropBearsBox, Power
    from gamenight.games.drop_bears.rules.selectors import Selector
    from gamenight.games.drop_bears.rules.state import Night


class Effect:
    """One thing that a power does. It never changes, and it can be applied at any time."""

    text: str = ""  # as a card would print it

    def can_act(self, night: Night, aim: Aim) -> bool:
        """Whether it could change anything. A power with no such effect cannot be used."""
        return True

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        """Do it, or push the steps that will. Where it cannot act, it does nothing."""
        raise NotImplementedError

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        """What a bot expects to gain by it now, in Survival Points."""
        raise NotImplementedError

    def kept_for(self) -> float:
        """How much a bot wants to save a card with it for a better moment. An unknown card is 1."""
        return 0.2

    def sets_the_scene(self) -> bool:
        """Whether a bot must suppose it done, to judge the effects after it."""
        return False

    def is_a_choice_of_target(self) -> bool:
        return False

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        """Tell the box of any timing that it waits for, and any number that it changes."""


class CamperEffect(Effect):
    """An effect that goes to each of its aim's Campers."""

    def can_act(self, night: Night, aim: Aim) -> bool:
        for camper in night.campers:
            if camper.is_in(aim.campers) and self.can_act_on(night, aim, camper):
                return True
        return False

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        # Backwards, so that the steps that it pushes are done in turn order.
        for camper in reversed(night.in_order()):
            if camper.is_in(aim.campers):
                self.apply_to(night, aim, camper)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        total = 0.0
        for camper in appraiser.night.campers:
            if camper.is_in(aim.campers) and self.can_act_on(appraiser.night, aim, camper):
                total += self.worth_to(appraiser, aim, camper)
        return total

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return True

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        raise NotImplementedError

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        raise NotImplementedError


class MemberEffect(Effect):
    """An effect that goes to each of its aim's Bears, sleepers or tiles that it can act on."""

    def __init__(self, kind: i64) -> None:
        self.kind = kind

    def can_act(self, night: Night, aim: Aim) -> bool:
        members = aim.members(night, self.kind)
        while members and not self.can_act_on(night, aim, lowest_in(members)):
            members = without_lowest(members)
        return members != 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        for member in members_of(aim.members(night, self.kind)):
            if self.can_act_on(night, aim, member):
                self.apply_to(night, aim, member, chance)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        total = 0.0
        for member in members_of(aim.members(appraiser.night, self.kind)):
            if self.can_act_on(appraiser.night, aim, member):
                total += self.worth_to(appraiser, aim, member)
        return total

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        raise NotImplementedError

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        raise NotImplementedError

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        raise NotImplementedError


@final
class ApplyEffect(PendingStep):
    """Carry out one effect of a power."""

    def __init__(self, effect: Effect, aim: Aim) -> None:
        super().__init__(aim.use.user)
        self.effect = effect
        self.aim = aim

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        self.effect.apply(night, self.aim, chance)


def steps_for(effects: list[Effect], aim: Aim) -> list[PendingStep]:
    return [ApplyEffect(effect, aim) for effect in effects]


def repeat(night: Night, step: PendingStep, times: i64) -> None:
    for _ in range(times):
        night.push(step)


def any_can_act(night: Night, effects: list[Effect], aim: Aim) -> bool:
    for effect in effects:  # noqa: SIM110, since a generator is slow here
        if effect.can_act(night, aim):
            return True
    return False


def total_worth(appraiser: Appraiser, effects: list[Effect], aim: Aim) -> float:
    total = 0.0
    for effect in effects:
        if effect.can_act(appraiser.night, aim):
            total += effect.worth(appraiser, aim)
            if effect.sets_the_scene() and effect is not effects[-1]:
                appraiser = appraiser.after(effect, aim)
    return total


def total_kept_for(effects: list[Effect]) -> float:
    total = 0.0
    for effect in effects:
        total += effect.kept_for()
    return total
