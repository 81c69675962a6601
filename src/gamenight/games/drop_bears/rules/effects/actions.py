"""Effects on a Camper's turn and its actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, members_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import actions, events, terms
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    CamperEffect,
    Effect,
    MemberEffect,
    repeat,
)
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def _is_a_campers_turn(night: Night) -> bool:
    """Whether Action Points are being spent. A Companion's are fixed by its program."""
    actor = night.turn.actor
    return (
        actor != NOBODY and not night.turn.is_over and not night.campers[actor].profile.is_companion
    )


def is_stopped_by_a_bear(night: Night, aim: Aim, tile: i64) -> bool:
    """Whether a Bear, on the user's tile or on this one, stops an effect from working there."""
    is_near = night.has_bear(tile) or night.has_bear(aim.use.origin(night))
    return is_near and night.box.rulings.bears_stop_work_by_effects


@final
class GainActionPoints(Effect):
    """Change the Action Points of the turn that is being taken."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def _change(self, night: Night, aim: Aim) -> i64:
        if not _is_a_campers_turn(night):
            return 0
        return max(self.amount.of(night, aim), -night.turn.ap)

    def can_act(self, night: Night, aim: Aim) -> bool:
        return self._change(night, aim) != 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        change = self._change(night, aim)
        if change:
            night.turn.ap += change
            night.tell(events.AP, night.campers[night.turn.actor], night.turn.ap, change)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.action_points(self._change(appraiser.night, aim))

    def sets_the_scene(self) -> bool:
        return True

    def kept_for(self) -> float:
        return 0.8


@final
class AllowRepeat(Effect):
    """Let each of a set of actions be taken so many more times this turn, at its usual cost."""

    def __init__(self, some_actions: i64, times: i64) -> None:
        self.actions = some_actions
        self.times = times

    def can_act(self, night: Night, aim: Aim) -> bool:
        return _is_a_campers_turn(night)

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        for action in members_of(self.actions):
            night.turn.allow_repeat(action, self.times)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.repeating(self.actions)


def _best_action(appraiser: Appraiser, camper: Camper, some_actions: i64) -> float:
    best = 0.0
    for action in members_of(some_actions):
        if actions.obstacle(appraiser.night, camper, action) == actions.POSSIBLE:
            best = max(best, appraiser.action(camper, action))
    return best


@final
class GrantAction(CamperEffect):
    """Take one of a set of actions at once, so many times. It is free, and may be a repeat."""

    def __init__(self, some_actions: i64, amount: Amount) -> None:
        self.actions = some_actions
        self.amount = amount

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        for action in range(i64(terms.ACTION_COUNT)):
            is_granted = contains(self.actions, action)
            if is_granted and actions.obstacle(night, camper, action) == actions.POSSIBLE:
                return night.hunt.can_be_fled_by(camper)
        return False

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if night.hunt.can_be_fled_by(camper):
            step = actions.FreeAction(camper.number, self.actions)
            repeat(night, step, self.amount.of(night, aim, camper))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        return _best_action(appraiser, camper, self.actions)

    def kept_for(self) -> float:
        return 0.8


@final
class EndTurn(Effect):
    """End the turn that is being taken, once this power is done."""

    def can_act(self, night: Night, aim: Aim) -> bool:
        return night.turn.actor != NOBODY and not night.turn.is_over

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        night.turn.is_over = True

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.action_points(-appraiser.night.turn.ap)

    def kept_for(self) -> float:
        return 0.0


@final
class Wake(MemberEffect):
    """Wake a sleeper, with no roll."""

    def __init__(self) -> None:
        super().__init__(terms.SLEEPERS)

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        sleeper = night.sleeper_marked(member)
        if sleeper is None or aim.use.user == NOBODY:
            return False
        return not is_stopped_by_a_bear(night, aim, sleeper.tile)

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        night.push(WakeOne(aim.use.user, member))

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        sleeper = appraiser.night.sleeper_marked(member)
        return 0.0 if sleeper is None else appraiser.waking(sleeper)

    def kept_for(self) -> float:
        return 1.2


@final
class WakeOne(PendingStep):
    """Wake one sleeper. Its cards are shared out before the next is woken."""

    def __init__(self, who: i64, mark: i64) -> None:
        super().__init__(who)
        self.mark = mark

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        sleeper = night.sleeper_marked(self.mark)
        if sleeper is not None:
            actions.wake(night, night.campers[self.who], sleeper.profile.number)


@final
class MakeExpert(CamperEffect):
    """Hand a Camper the Survival Expert's token. The turns of this phase keep their order."""

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return night.expert != camper.number

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if night.expert != camper.number:
            night.expert = camper.number
            night.tell(events.BECAME_EXPERT, camper)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        return 0.0
