"""Rolling and re-rolling the D6 and the Attack dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

MOST_DICE: Final = 8
REROLL_COST: Final = 1
_BITS_A_DIE: Final = 3

# What a roll is for. The last two use Attack dice.
FOR_ENDEAVOUR: Final = 0
FOR_WAKING: Final = 1
FOR_PANIC: Final = 2
FOR_SPAWN: Final = 3
FOR_EFFECT: Final = 4
FOR_HOSTILE: Final = 5
FOR_ATTACK: Final = 6


def face_in(faces: i64, die: i64) -> i64:
    return (faces >> (die * _BITS_A_DIE)) & ((1 << _BITS_A_DIE) - 1)


@final
class Roll:
    """Dice on the table. It never changes. The faces of a D6 count from 0."""

    def __init__(
        self, purpose: i64, affected: i64, needed: i64, dice: i64, faces: i64, rerolled: i64
    ) -> None:
        self.purpose = purpose
        self.affected = affected
        self.needed = needed  # the least that a D6 must show to succeed, or 0
        self.dice = dice
        self.faces = faces
        self.rerolled = rerolled

    def is_d6(self) -> bool:
        return self.purpose < FOR_HOSTILE

    def pips(self) -> i64:
        return self.faces + 1

    def count_of(self, face: i64) -> i64:
        count: i64 = 0
        if not self.is_d6():
            for die in range(self.dice):
                count += i64(face_in(self.faces, die) == face)
        return count

    def wounds(self) -> i64:
        return self.count_of(terms.WOUND_FACE) + 2 * self.count_of(terms.CRITICAL_FACE)

    def hr(self) -> i64:
        return self.count_of(terms.HR_FACE)

    def with_face(self, die: i64, face: i64, rerolled: i64) -> Roll:
        faces = self.faces ^ ((face_in(self.faces, die) ^ face) << (die * _BITS_A_DIE))
        return Roll(self.purpose, self.affected, self.needed, self.dice, faces, rerolled)

    def fresh_die(self, move: i64) -> i64:
        """A die that the move names, and that has not been re-rolled yet."""
        for die in range(self.dice):
            is_named = self.is_d6() or face_in(self.faces, die) == move - numbers.REROLL
            if is_named and not (self.rerolled >> die) & 1:
                return die
        return terms.NOTHING

    def has_fresh_die(self) -> bool:
        return self.rerolled != (1 << self.dice) - 1

    def offer_rerolls(self, moves: Row) -> None:
        first = i64(numbers.REROLL_D6) if self.is_d6() else i64(numbers.REROLL)
        for move in range(first, first + (i64(1) if self.is_d6() else i64(terms.FACE_COUNT))):
            if self.fresh_die(move) != terms.NOTHING:
                moves.add(move)


def no_roll() -> Roll:
    return Roll(FOR_EFFECT, 0, 0, 0, 0, 0)


def throw(
    night: Night, purpose: i64, affected: i64, needed: i64, dice: i64, chance: Chance
) -> None:
    """The dice stay on the table until the steps that are pushed after this are done."""
    night.push(ClearDice(night.roll))
    die = night.box.d6 if purpose < FOR_HOSTILE else night.box.attack_die
    faces: i64 = 0
    for nth in range(dice):
        faces |= chance.pick(die) << (nth * _BITS_A_DIE)
    night.roll = Roll(purpose, affected, needed, dice, faces, 0)
    if night.roll.is_d6():
        night.tell(events.ROLLED_D6, night.first_of(affected), faces, purpose)
    else:
        night.announce(events.ROLLED, faces, dice)


def reroll(night: Night, camper: Camper, move: i64, chance: Chance) -> None:
    """Each die only once, and the new result stands."""
    roll = night.roll
    die = roll.fresh_die(move)
    face = chance.pick(night.box.d6 if roll.is_d6() else night.box.attack_die)
    night.roll = roll.with_face(die, face, roll.rerolled | (1 << die))
    kind = events.REROLLED_D6 if roll.is_d6() else events.REROLLED
    night.tell(kind, camper, night.roll.faces, roll.dice)


@final
class ClearDice(PendingStep):
    """Rolls can nest, so this brings back the one before."""

    def __init__(self, before: Roll) -> None:
        super().__init__(NOBODY)
        self.before = before

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.roll = self.before


def clear_early(night: Night, chance: Chance) -> None:
    """For the step that reads a roll, under which that roll's `ClearDice` lies."""
    night.stack.pop().resolve(night, NO_MOVE, chance)


@final
class FreeReroll(PendingStep):
    def offer(self, night: Night, moves: Row) -> None:
        night.roll.offer_rerolls(moves)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != night.box.moves.decline:
            reroll(night, night.campers[self.who], move, chance)


@final
class ReadAttackDice(PendingStep):
    """Everybody that the dice affect has the whole total coming."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for camper in night.campers:
            if camper.is_in(night.roll.affected):
                camper.coming_wounds += night.roll.wounds()
                camper.coming_hr += night.roll.hr()
