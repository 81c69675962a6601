"""What the dice on the table are worth as they lie, and what a re-roll would gain."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.ai.foresight import depth_of, play_down_to
from gamenight.games.drop_bears.rules import actions, dice, harm, modifiers, stats, tiles, timings
from gamenight.games.drop_bears.rules.dice import Roll
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import total_worth
from gamenight.games.drop_bears.rules.effects.flow import ReadD6
from gamenight.games.drop_bears.rules.effects.lasting import Later
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY, NOTHING
from gamenight.games.drop_bears.rules.timings import Timing

_HARM: Final = [
    stats.HEART_FACE,
    stats.WOUND_FACE,
    stats.CRITICAL_FACE,
    stats.WOUNDS_TAKEN,
    stats.HR_TAKEN,
]


def best_reroll(appraiser: Appraiser, worth: Worth) -> float:
    rerolls, best = empty_row(), 0.0
    worth.night.roll.offer_rerolls(rerolls)
    for place in range(rerolls.size):
        best = max(best, of_reroll(appraiser, worth, rerolls.at(place)))
    return best


def of_reroll(appraiser: Appraiser, worth: Worth, move: i64) -> float:
    """What a re-roll gains on average."""
    night, roll = worth.night, worth.night.roll
    die = roll.fresh_die(move)
    faces = night.box.d6 if roll.is_d6() else night.box.attack_die
    now, gain = of_roll(appraiser, worth, roll), 0.0
    for face in range(len(faces.counts)):
        if faces.counts[face] and face != dice.face_in(roll.faces, die):
            turned = of_roll(appraiser, worth, roll.with_face(die, face, roll.rerolled))
            gain += float(faces.counts[face]) * (turned - now)
    return gain / float(faces.size)


def of_roll(appraiser: Appraiser, worth: Worth, roll: Roll) -> float:
    """What the group would gain if the dice on the table lay like this."""
    if not roll.is_d6():
        return _of_attack_dice(worth, roll)
    night = worth.night
    clearing = depth_of(night, dice.ClearDice)
    reader = night.stack[clearing + 1] if clearing + 1 < len(night.stack) else None
    if isinstance(reader, tiles.ForcedMove):
        mover = worth.of(night.campers[reader.who])
        return mover.forced_move(roll.faces, reader.gait, reader.steps)
    if isinstance(reader, actions.ReadEndeavourRoll) and roll.succeeds():
        if reader.sleeper == NOBODY:
            return worth.of(night.campers[reader.who]).value_covered(reader.tile)
        return worth.waking(night.box.profiles[reader.sleeper])
    if isinstance(reader, ReadD6):
        twin = night.copy()
        twin.stack = night.stack[: clearing + 1]
        dice.clear_early(twin, RandomChance(0))
        effects, aim = reader.effect.branch(reader.aim, roll.pips())
        return total_worth(appraiser.at(twin), effects, aim)
    return 0.0


def _of_attack_dice(worth: Worth, roll: Roll) -> float:
    night = worth.night
    if not _is_plain(night) and depth_of(night, dice.ReadAttackDice) != NOTHING:
        twin = night.copy()
        twin.roll = roll
        return _playing_out(worth, twin, depth_of(night, dice.ClearDice))
    total = 0.0
    for victim in night.campers:
        if victim.is_in(roll.affected):
            total -= worth.harm(victim, float(roll.wounds()), float(roll.hr()))
    return total


def _is_plain(night: Night) -> bool:
    """Whether the Attack dice will do just what they show."""
    bear = night.hunt.bear if night.roll.purpose == dice.FOR_ATTACK else i64(NOBODY)
    if bear != NOBODY and night.is_late() and night.bears[bear].profile.abilities:
        return False
    for stat in _HARM:
        if modifiers.value_for(night, night.roll.affected, stat, 1, False) != 1:
            return False
        if modifiers.value_for(night, night.roll.affected, stat, 2, False) != 2:  # if it is set
            return False
    for timing in (timings.ROLL.after, timings.DAMAGE.before, timings.WOUNDS.before):
        if night.box.has_triggers_at(timing) and _may_go_off(night, timing):
            return False
    return True


def _may_go_off(night: Night, timing: Timing) -> bool:
    for power in night.box.automatic[timing.number]:
        for camper in night.campers:
            if camper.sets_of(power):
                return True
    for left in night.lasting:
        effect = left.effect
        if isinstance(effect, Later) and effect.timing is timing:
            return True
    return False


def of_coming_damage(worth: Worth) -> float:
    """What the group loses by the damage that is on its way, if nobody does anything."""
    depth = depth_of(worth.night, harm.TakeDamage)
    return 0.0 if depth == NOTHING else _playing_out(worth, worth.night.copy(), depth)


def _playing_out(worth: Worth, twin: Night, depth: i64) -> float:
    """What the group gains once a copy of the night has got down to a place in its stack."""
    play_down_to(twin, depth, RandomChance(0))
    total = 0.0
    for camper in worth.night.campers:
        after = twin.campers[camper.number]
        if camper.is_active and after.is_active:
            wounds, hr = float(after.wounds - camper.wounds), float(after.hr - camper.hr)
            total += float(after.sp - camper.sp) * worth.point
            total += float(after.cards.size - camper.cards.size) * worth.card
            total -= worth.harm(camper, wounds, hr)
        elif camper.is_active:
            total -= worth.harm(camper, float(camper.profile.lethal), 0.0)
    return total
