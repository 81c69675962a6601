"""Acting out of turn. Re-rolls and reactions go clockwise from the Expert, until all pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    dice,
    harm,
    modifiers,
    moments,
    powers,
    stats,
    terms,
    timings,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.rules.timings import Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def is_open(night: Night, timing: Timing, moment: Moment, involved: i64) -> bool:
    """Whether there is still anything to answer. An earlier reaction may have put a stop to it."""
    if timing.can_cancel and moments.pending(night, moment) is None:
        return False
    return involved != 0 or not _is_a_threat(timing)


def still_involved(night: Night, timing: Timing, campers: i64) -> i64:
    """Those of a moment's Campers whom it still concerns. A reaction may have saved some."""
    if not _is_a_threat(timing):
        return campers
    involved: i64 = 0
    for camper in night.campers:
        if camper.is_in(campers) and _threatens(night, timing, camper):
            involved |= set_of(camper.number)
    return involved


def _is_a_threat(timing: Timing) -> bool:
    return (
        timing is timings.ROLL.after
        or timing is timings.DAMAGE.before
        or timing is timings.TARGETING.before
        or timing is timings.ATTACK.before
        or timing is timings.PANIC.before
        or timing is timings.DEATH.before
        or timing is timings.FAINTING.before
    )


def _threatens(night: Night, timing: Timing, camper: Camper) -> bool:
    hunt = night.hunt
    if timing is timings.TARGETING.before:
        return hunt.bear != NOBODY and not camper.is_in(hunt.spared)
    if timing is timings.ATTACK.before:
        return hunt.bear != NOBODY and camper.tile == night.bears[hunt.bear].tile
    if timing is timings.DAMAGE.before:
        return camper.coming_wounds > 0 or camper.coming_hr > 0
    if timing is timings.PANIC.before:
        return camper.hr >= camper.profile.panic_at
    if timing is timings.DEATH.before:
        return camper.wounds >= camper.profile.lethal
    if timing is timings.FAINTING.before:
        return camper.hr >= camper.profile.faint_at
    return True


@final
class ReactionWindow(PendingStep):
    """A moment at which Campers may react. It asks the next one who could do something."""

    def __init__(
        self, timing: Timing, moment: Moment, involved: i64, place: i64 = 0, passes: i64 = 0
    ) -> None:
        super().__init__(NOBODY)
        self.timing = timing
        self.moment = moment
        self.involved = involved  # those of its Campers whom it still concerned when last asked
        self.place = place  # in the turn order, of the next Camper to ask
        self.passes = passes  # how many Campers have passed in a row

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        involved = still_involved(night, self.timing, self.involved)
        if not is_open(night, self.timing, self.moment, involved):
            return
        order, moves = night.in_order(), night.scratch
        for passes in range(self.passes, i64(len(order))):
            place = (self.place + passes - self.passes) % len(order)
            moves.clear()
            self.offer_reactions(night, order[place], involved, moves)
            if moves.size:
                window = ReactionWindow(self.timing, self.moment, involved, place + 1, passes + 1)
                night.push(React(order[place].number, window))
                return

    def offer_reactions(self, night: Night, camper: Camper, involved: i64, moves: Row) -> None:
        if camper.is_active and not camper.profile.is_companion:
            is_affected = self.timing is timings.ROLL.after and camper.is_in(involved)
            if is_affected and _can_pay_to_reroll(night, camper):
                night.roll.offer_rerolls(moves)
            powers.offer_powers(night, camper, self.timing, self.moment, involved, moves)


def reroll_cost(night: Night, camper: Camper) -> i64:
    """What a re-roll costs a Camper, in Survival Points."""
    return max(modifiers.value(night, camper, stats.REROLL_COST, dice.REROLL_COST), 0)


def _can_pay_to_reroll(night: Night, camper: Camper) -> bool:
    is_forbidden = modifiers.value(night, camper, stats.NO_REROLL) > 0
    return camper.sp >= reroll_cost(night, camper) and not is_forbidden


@final
class React(PendingStep):
    """One Camper may re-roll a die, use a power or pass. Then the window goes on to the next."""

    def __init__(self, who: i64, after_a_pass: ReactionWindow) -> None:
        super().__init__(who)
        self.window = after_a_pass

    def offer(self, night: Night, moves: Row) -> None:
        window = self.window
        window.offer_reactions(night, night.campers[self.who], window.involved, moves)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        window, camper, moment = self.window, night.campers[self.who], self.window.moment
        if move == night.box.moves.decline:
            night.push(window)
            return
        night.push(ReactionWindow(window.timing, moment, window.involved, window.place))
        if numbers.REROLL_D6 <= move < numbers.REROLL + terms.FACE_COUNT:
            cost = modifiers.use(night, camper, stats.REROLL_COST, dice.REROLL_COST)
            harm.adjust(night, camper, terms.SP, -max(cost, 0))
            dice.reroll(night, camper, move, chance)
        else:
            power = powers.power_for(night, camper, move)
            using.use(night, camper, powers.aims(night, camper, power, moment, window.involved))


def roll_d6(
    night: Night,
    purpose: i64,
    affected: i64,
    needed: i64,
    then: PendingStep,
    chance: Chance,
    sharing_a_failure: i64 = 0,
) -> None:
    """Roll a D6, offer re-rolls of it, and then go on to the step that reads it."""
    dice.throw(night, purpose, affected, needed, 1, chance)
    night.push(then)
    offer_rerolls(night, affected if night.roll.succeeds() else affected | sharing_a_failure)


def offer_rerolls(night: Night, affected: i64) -> None:
    """Let the Campers answer the dice that have just been rolled."""
    can_answer = moments.could_be_answered(night, timings.ROLL.after)
    for camper in night.campers:
        can_answer = can_answer or (camper.is_in(affected) and _can_pay_to_reroll(night, camper))
    if can_answer:
        night.open_window(timings.ROLL.after, moments.moment_of(night, affected))


def land_the_damage(night: Night, victims: i64) -> None:
    """Offer a last chance to prevent the coming damage, and then apply it."""
    night.push(harm.TakeDamage(victims))
    if night.box.listens_to(timings.DAMAGE.before):
        night.open_window(timings.DAMAGE.before, moments.moment_of(night, victims))


def roll_against(night: Night, purpose: i64, victims: i64, count: i64, chance: Chance) -> None:
    """Roll Attack dice that are no Bear's. The whole total hits every victim."""
    dice.throw(night, purpose, victims, 0, max(0, min(count, dice.MOST_DICE)), chance)
    land_the_damage(night, victims)
    night.push(dice.ReadAttackDice(NOBODY))
    offer_rerolls(night, victims)
