"""The questions that are not worth asking, because no other answer could do any good.

That is found by trying the other answers. Where a trial cannot tell, the question is asked.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Final, NamedTuple

from gamenight.engine.pieces import empty_row
from gamenight.games.drop_bears.rules import (
    costs,
    dice,
    events,
    harm,
    lasting,
    phases,
    powers,
    reactions,
    solo,
    terms,
    turn,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.effects.base import any_can_act
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.dice import Reroll
from gamenight.games.drop_bears.rules.effects.flow import ChooseBranch, ReadD6
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.view.foresight import foresee
from gamenight.games.drop_bears.view.futures import Unforeseeable, could_happen, futures

_ABOUT_DICE_OR_TRACKS: Final = {events.TURNED, events.WOUNDS, events.HR, events.SP}
_IDLE: Final = {events.ACTED, events.USED, events.AP, events.DISCARDED}
_MOST_MOVES_COMBINED: Final = 3


def answer(night: Night) -> int | None:
    """The move that answers the pending question, if it is a routine one."""
    step, answers, moves = night.stack[-1], night.answers.to_list(), night.box.moves
    if isinstance(step, reactions.React | dice.FreeReroll):
        only_rerolls = all(_is_a_reroll(night, move) for move in answers if move != moves.decline)
        return moves.decline if only_rerolls and not _could_be_better(night) else None
    if isinstance(step, turn.TakeTurn) and numbers.END in answers:
        return None if _has_something_to_do(night, _MOST_MOVES_COMBINED) else numbers.END
    if isinstance(step, solo.Program) and moves.done in answers:
        return moves.done if _is_ready_to_start(night, step) else None
    return _only_useful_branch(night, step) if isinstance(step, ChooseBranch) else None


def _only_useful_branch(night: Night, choice: ChooseBranch) -> int | None:
    """The one effect of a played "Choose one" that can act. A forced choice is always asked."""
    power, branches = choice.aim.use.power, [numbers.OPTION, numbers.OPTION + 1]
    is_played_for_it = power.effects == [choice.effect] and not (
        power.is_a_bears or power.is_automatic
    )
    if not (is_played_for_it and choice.effect.otherwise):
        return None
    useful = [move for move in branches if any_can_act(night, choice.branch(move), choice.aim)]
    return useful[0] if len(useful) == 1 else None


# Dice


class _Outcome(NamedTuple):
    """What comes of a roll."""

    standing: list[int]  # every Camper's tracks and cards, with higher always better
    happenings: Counter[tuple[str, int, int]]  # all else


def _is_a_reroll(night: Night, move: int) -> bool:
    """Whether a move re-rolls a die, or uses a card or an ability that does nothing else."""
    if numbers.REROLL_D6 <= move < numbers.REROLL + terms.FACE_COUNT:
        return True
    power = powers.power_for(night, night.decider(), move)
    return all(isinstance(effect, Reroll) for effect in power.effects)


def _could_be_better(night: Night) -> bool:
    roll = night.roll
    if roll.is_d6() and not roll.is_a_test():
        return True  # which way to run is for the player to judge
    if any(isinstance(step, SettleByHand) for step in night.stack):
        return True  # only the card's wording says what the roll means
    is_a_success = _is_a_success(night)
    try:
        kept = _outcome(night, roll)
        others = (_outcome(night, other) for other in _other_rolls(night))
        return any(
            _gains(other, kept) or (not is_a_success and _differs_for_the_good(other, kept))
            for other in others
        )
    except Unforeseeable:
        return True


def _is_a_success(night: Night) -> bool:
    """Whether the D6 shows what a Camper rolled it for. A Bear's success is not one."""
    roll = night.roll
    if roll.purpose != dice.FOR_EFFECT:
        return roll.is_a_test() and roll.succeeds()
    reader = next(step for step in reversed(night.stack) if isinstance(step, ReadD6))
    return roll.needed > 0 and roll.succeeds() and not reader.aim.use.power.is_a_bears


def _other_rolls(night: Night) -> Iterator[dice.Roll]:
    """Every way that the dice could lie after all the re-rolls that are left."""
    roll = night.roll
    fresh = [die for die in range(roll.dice) if not roll.is_rerolled(die)]
    pile = night.box.d6 if roll.is_d6() else night.box.attack_die
    for faces in combinations_with_replacement(sorted(set(pile.to_list())), len(fresh)):
        other = roll
        for die, face in zip(fresh, faces, strict=True):
            other = other.with_face(die, face, roll.rerolled)
        yield other


def _outcome(night: Night, roll: dice.Roll) -> _Outcome:
    """What would come of these dice if everybody let them stand."""
    clearing = max(n for n, step in enumerate(night.stack) if isinstance(step, dice.ClearDice))
    later = {id(step) for step in night.stack[:clearing]}
    night = night.copy()
    night.roll = roll
    after = next(futures(night, night.box.moves.decline, lambda step: id(step) in later))
    standing = []
    for camper in after.campers:
        wounds, hr = camper.wounds + camper.coming_wounds, camper.hr + camper.coming_hr
        standing += [-wounds, -hr, camper.sp, camper.cards.size]
    heard = (event for event in after.events.heard if event.kind not in _ABOUT_DICE_OR_TRACKS)
    return _Outcome(standing, Counter((each.kind, each.actor, each.subject) for each in heard))


def _gains(outcome: _Outcome, than: _Outcome) -> bool:
    return any(new > old for new, old in zip(outcome.standing, than.standing, strict=True))


def _differs_for_the_good(other: _Outcome, kept: _Outcome) -> bool:
    """Whether other dice might spare the Campers something, or bring something at no cost."""
    return bool(kept.happenings - other.happenings) or (
        other.happenings != kept.happenings and not _gains(kept, other)
    )


# The end of a turn


def _has_something_to_do(night: Night, moves_left: int) -> bool:
    """Whether any move but ending the turn does anything, alone or with others after it."""
    answers = empty_row()
    night.stack[-1].offer(night, answers)
    moves = [move for move in answers.to_list() if move != numbers.END]
    if moves and (numbers.TRADE in moves or not moves_left):
        return True

    def is_worth_it(after: Night) -> bool:
        return _has_changed(night, after) or _has_something_to_do(after, moves_left - 1)

    return any(could_happen(night, move, _is_a_turn, is_worth_it, False) for move in moves)


def _is_a_turn(step: PendingStep) -> bool:
    return isinstance(step, turn.TakeTurn | phases.BeginTurn | phases.BearsPhase)


def _has_changed(before: Night, after: Night) -> bool:
    """Whether a move has done more than cost something, or change a number for this turn."""
    if after.ending != harm.UNDECIDED or after.stack[-1] is not before.stack[-1]:
        return True
    for event in after.events.heard:
        if event.kind not in _IDLE and not (event.kind == events.SP and event.amount < 0):
            return True
    return any(
        left.stat is None or left.duration > lasting.THIS_TURN
        for left in after.lasting
        if left not in before.lasting
    )


# The start of a program


def _is_ready_to_start(night: Night, program: solo.Program) -> bool:
    """Whether no ability could be added, and the program holds nothing to be warned of."""
    done = night.box.moves.done
    if any(
        _could_be_used(night, program, move) for move in night.answers.to_list() if move != done
    ):
        return False
    return not foresee(night, done).has_a_warning()


def _could_be_used(night: Night, program: solo.Program, ability: int) -> bool:
    """Whether an ability that is laid last might be carried out, and not skipped."""
    if not _could_pay_for(night, program, ability):
        return False
    night, last = night.copy(), solo.PerformToken(program.who, ability)
    night.stack[-1:] = [last, program]

    def is_usable(after: Night) -> bool:
        variants = empty_row()
        if after.ending == harm.UNDECIDED and after.stack[-1] is last:
            last.offer(after, variants)
        return variants.size > 0

    done = night.box.moves.done
    return could_happen(night, done, lambda step: step is last or _is_a_turn(step), is_usable)


def _could_pay_for(night: Night, program: solo.Program, ability: int) -> bool:
    """Whether the Companion has the points, or might get them. This saves trying every new tile."""
    companion = night.campers[program.who]
    automatic = (power for powers in night.box.automatic for power in powers)
    if (
        any(token == terms.ENDEAVOUR or solo.is_ability(token) for token in program.tokens)
        or any(camper.sets_of(power) for power in automatic for camper in night.campers)
        or any(left.stat is None for left in night.lasting)
    ):
        return True
    variants = companion.profile.abilities[ability - numbers.PLAN_ABILITY]
    prices = (
        min((costs.points_for(night, companion, cost) for cost in variant.costs), default=0)
        for variant in variants
    )
    return min(prices) <= companion.sp
