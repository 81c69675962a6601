"""Effects that go off by themselves: held cards, effects left for later, and Bears' abilities.

None is set off again by its own consequences, and each counts against the guard on free actions.
So every chain of them ends.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import (
    aims,
    conditions,
    events,
    lasting,
    powers,
    reactions,
    selectors,
    terms,
    timings,
    using,
)
from gamenight.games.drop_bears.rules.aims import Aim, PowerUse
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects.base import steps_for
from gamenight.games.drop_bears.rules.effects.lasting import Later
from gamenight.games.drop_bears.rules.lasting import Lasting
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NO_TILE, NOBODY
from gamenight.games.drop_bears.rules.timings import Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def open_window(night: Night, timing: Timing, moment: Moment) -> None:
    """Let powers answer a moment. Automatic ones go first, but they wait for any re-rolls."""
    window = reactions.ReactionWindow(timing, moment, moment.campers)
    if night.phase == 0 or not night.box.has_triggers_at(timing):
        night.push(window)
    elif timing is timings.ROLL.after:
        night.then([window, FindTriggers(timing, moment)])
    else:
        night.then([FindTriggers(timing, moment), window])


@final
class FindTriggers(PendingStep):
    """Line up all that might go off at a moment. Each looks again when its time comes."""

    def __init__(self, timing: Timing, moment: Moment) -> None:
        super().__init__(NOBODY)
        self.timing = timing
        self.moment = moment

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        timing, moment = self.timing, self.moment
        found: list[PendingStep] = []
        for effect in night.lasting:
            later = effect.effect
            if isinstance(later, Later) and later.timing is timing and effect.has_begun():
                found.append(FireLater(timing, moment, effect, later))
        for camper in night.in_order():
            for power in night.box.automatic[timing.number]:
                for _ in range(camper.sets_of(power)):
                    found.append(FireHeld(timing, moment, camper.number, power))
        if night.is_late() and timing not in timings.IN_AN_ATTACK:
            for bear in range(len(night.bears)):
                for power in night.bears[bear].profile.abilities:
                    if power.timing is timing:
                        found.append(FireBearAbility(timing, moment, bear, power))
        night.then(found)


class Trigger(PendingStep):
    """One effect that may go off. `source`, `use` and `host` tell it from every other."""

    def __init__(
        self, timing: Timing, moment: Moment, source: object, use: PowerUse | None, host: i64
    ) -> None:
        super().__init__(NOBODY)
        self.timing = timing
        self.moment = moment
        self.source = source
        self.use = use  # that left it, if it was left for later
        self.host = host

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        is_due = night.free_actions < powers.FREE_ACTION_GUARD and not self._is_going_off(night)
        involved = reactions.still_involved(night, self.timing, self.moment.campers)
        if is_due and reactions.is_open(night, self.timing, self.moment, involved):
            night.push(EndOfChain(self))
            self.fire(night, involved)

    def _is_going_off(self, night: Night) -> bool:
        for step in night.stack:
            if isinstance(step, EndOfChain):
                cause = step.cause
                if (
                    cause.source is self.source
                    and cause.use is self.use
                    and cause.host == self.host
                ):
                    return True
        return False

    def fire(self, night: Night, involved: i64) -> None:
        """Push its effects, if the moment concerns it."""
        raise NotImplementedError


@final
class EndOfChain(PendingStep):
    """Lies under all that a trigger leads to, and so shows that it is still going off."""

    def __init__(self, cause: Trigger) -> None:
        super().__init__(NOBODY)
        self.cause = cause

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        pass


@final
class FireHeld(Trigger):
    """A card that works by itself while it is held."""

    def __init__(self, timing: Timing, moment: Moment, host: i64, power: Power) -> None:
        super().__init__(timing, moment, power, None, host)
        self.power = power

    def fire(self, night: Night, involved: i64) -> None:
        holder, power = night.campers[self.host], self.power
        if holder.is_active and powers.can_use(night, holder, power, self.moment, involved):
            using.use(night, holder, powers.aims(night, holder, power, self.moment, involved))


@final
class FireLater(Trigger):
    """An effect that was left on a Camper, a Bear or a tile."""

    def __init__(self, timing: Timing, moment: Moment, left: Lasting, later: Later) -> None:
        super().__init__(timing, moment, later, left.aim.use, left.host)
        self.left = left
        self.later = later

    def fire(self, night: Night, involved: i64) -> None:
        left, later = lasting.as_it_stands(night, self.left), self.later
        if left is None:
            return
        power, aim = left.aim.use.power, left.aim.at(left.kind, set_of(left.host))
        aim.use = PowerUse(power, left.owner, self.moment)
        if power.is_a_bears:
            aim.target = None  # its victims are those whom it meets now
        aim.use.host_kind, aim.use.host, aim.use.them = left.kind, left.host, involved
        if not _concerns(night, self.timing, aim, later.happens_to):
            return
        if left.kind != terms.CAMPERS:
            aim.campers = _campers_met(night, aim.use)
        if conditions.narrow(night, aim, later.when):
            night.free_actions += 1
            night.announce(events.FIRED, power.number, 0, aim.use.origin(night))
            lasting.spend_a_charge(night, left)
            night.then(steps_for(later.then, aim))


@final
class FireBearAbility(Trigger):
    """A Late ability that is no part of the Bear's attack."""

    def __init__(self, timing: Timing, moment: Moment, bear: i64, power: Power) -> None:
        super().__init__(timing, moment, power, None, bear)
        self.power = power

    def fire(self, night: Night, involved: i64) -> None:
        power, bear = self.power, night.bears[self.host]
        aim = aims.aim_of_a_bear(self.host, power, self.moment, 0)
        aim.use.them = involved
        if not _concerns(night, self.timing, aim, power.happens_to):
            return
        aim.campers = _campers_met(night, aim.use)
        if conditions.narrow(night, aim, power.when):
            night.free_actions += 1
            night.announce(events.BEAR_ABILITY, power.number, bear.profile.number, bear.tile)
            night.then(steps_for(power.effects, aim))


def _concerns(night: Night, timing: Timing, aim: Aim, happens_to: Selector | None) -> bool:
    """Whether a moment concerns a use's host. One that is about nothing concerns every host."""
    use, moment = aim.use, aim.use.moment
    if happens_to is not None:
        return happens_to.catches(night, aim)
    if use.host_kind == terms.CAMPERS:
        return contains(use.them, use.host)
    if use.host_kind == terms.BEARS and moment.bear != NOBODY:
        return moment.bear == use.host
    if moment.tile == NO_TILE:  # but a Bear that acts in the trees is on no host's tile
        return timing is not timings.ACTIVATION.before and timing is not timings.ACTIVATION.after
    return moment.tile == selectors.tile_of(night, use.host_kind, use.host)


def _campers_met(night: Night, use: PowerUse) -> i64:
    """The Campers that a Bear's or a tile's effect goes to: the moment's, or else those there."""
    if use.them != EVERYBODY:
        return use.them
    return night.campers_on(selectors.tiles_of(night, use.host_kind, set_of(use.host)))
