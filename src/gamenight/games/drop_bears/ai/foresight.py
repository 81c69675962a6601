"""Finding out what will happen by letting it happen, in a copy of the night."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance, RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import attacks, bears, dice, harm, state, terms, timings
from gamenight.games.drop_bears.rules.components import (
    BASE_CAMP,
    BearProfile,
    CamperProfile,
    DropBearsBox,
)
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NOBODY

_TRIALS: Final = 24
_ENDLESS: Final = 99  # a track that no attack reaches the end of
_POINTS: Final = 3  # that the victim of a trial has to lose


def play_down_to(night: Night, depth: i64, chance: Chance) -> None:
    """Carry out the steps from a place in the stack up, and forget those below it.

    Nobody does anything that is optional.
    """
    answers, first = empty_row(), night.box.moves
    night.stack = night.stack[depth:]
    while night.stack and night.ending == harm.UNDECIDED:
        answers.clear()
        night.stack[-1].offer(night, answers)
        move = answers.at(0) if answers.size else i64(NO_MOVE)
        if answers.place_of(first.decline) >= 0:
            move = first.decline
        elif answers.place_of(first.done) >= 0:
            move = first.done
        night.stack.pop().resolve(night, move, chance)


def depth_of(night: Night, kind: type) -> i64:
    """The place in the stack of the next pending step of a kind, or `NOTHING`."""
    for place in range(len(night.stack) - 1, -1, -1):
        if type(night.stack[place]) is kind:
            return place
    return terms.NOTHING


@final
class Ferocity:
    """What a Bear's drop and abilities add to the harm of its dice, on average."""

    def __init__(self) -> None:
        self.wounds = 0.0
        self.hr = 0.0
        self.points = 0.0  # that the victim loses
        self.cards = 0.0


def ferocity_of(box: DropBearsBox, profile: BearProfile, is_late: bool, drops: bool) -> Ferocity:
    """Measure it by attacks on a lone Camper, each beside the same dice with no ability."""
    found, chance = Ferocity(), RandomChance(0)
    if not ((drops and profile.drop is not None) or (is_late and profile.abilities)):
        return found
    for trial in range(i64(_TRIALS)):
        night = _under_a_bear(box, profile, is_late)
        victim = night.campers[0]
        held = victim.cards.size
        chance.restart(trial)
        dice.throw(night, dice.FOR_ATTACK, 0, 0, attacks.dice_in_attack(night), chance)
        plain, night.roll = night.roll, dice.no_roll()
        night.stack = [bears.BearEnters(0, BASE_CAMP, True) if drops else attacks.Attack(NOBODY)]
        if drops:
            night.bears[0].tile = IN_THE_TREES
        chance.restart(trial)
        play_down_to(night, 0, chance)
        found.wounds += float(victim.wounds - plain.wounds()) / _TRIALS
        found.hr += float(victim.hr - plain.hr()) / _TRIALS
        found.points += float(_POINTS - victim.sp) / _TRIALS
        found.cards += float(held - victim.cards.size) / _TRIALS
    return found


def _under_a_bear(box: DropBearsBox, profile: BearProfile, is_late: bool) -> Night:
    night = state.unplayed(box)
    tough = CamperProfile(0, _ENDLESS, _ENDLESS, _ENDLESS, box.profiles[0].abilities)
    night.campers[0].arrive(tough, BASE_CAMP)
    night.campers[0].sp = _POINTS
    for card_type in range(len(terms.CARD_TYPES)):  # one of each, that does nothing unasked
        for power in box.powers[: len(box.card_types)]:
            is_idle = not power.is_automatic and power.timing is not timings.PASSIVE
            if is_idle and box.card_types[power.number] == card_type:
                night.campers[0].cards.add(power.number)
                break
    night.phase = terms.LAST_EARLY_PHASE + (2 if is_late else 0)
    night.bears.append(Bear(profile, BASE_CAMP))
    night.hunt = attacks.Hunt(0)
    return night
