"""Rolling and re-rolling the D6 and the Attack dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_below, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import events, lasting, modifiers, stats, terms
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

MOST_DICE: Final = 8
REROLL_COST: Final = 1
CRITICAL_WOUNDS: Final = 2
_BITS_A_DIE: Final = 3
_ONE_DIE: Final = 0b111

# What a roll is for. The last two use Attack dice.
FOR_ENDEAVOUR: Final = 0
FOR_WAKING: Final = 1
FOR_PANIC: Final = 2
FOR_SPAWN: Final = 3
FOR_EFFECT: Final = 4
FOR_HOSTILE: Final = 5
FOR_ATTACK: Final = 6


def face_in(faces: i64, die: i64) -> i64:
    """What one die shows. For speed, the faces of a whole roll are packed into one integer."""
    return (faces >> (die * _BITS_A_DIE)) & _ONE_DIE


def _with_face(faces: i64, die: i64, face: i64) -> i64:
    """Packed faces in which one die has been turned to a face."""
    shift = die * _BITS_A_DIE
    return (faces & ~(_ONE_DIE << shift)) | (face << shift)


@final
class Roll:
    """The dice that lie on the table. A roll never changes. The faces of a D6 count from 0."""

    def __init__(
        self, purpose: i64, affected: i64, needed: i64, dice: i64, faces: i64, rerolled: i64
    ) -> None:
        self.purpose = purpose
        self.affected = affected  # a set of Campers
        self.needed = needed  # the least that a D6 must show to succeed, or 0
        self.dice = dice
        self.faces = faces
        self.rerolled = rerolled  # a set of dice

    def is_on_the_table(self) -> bool:
        return self.affected != 0

    def is_d6(self) -> bool:
        return self.purpose < FOR_HOSTILE

    def is_a_test(self) -> bool:
        """Whether this is a D6 that succeeds or fails, and not one that picks a direction."""
        return self.is_d6() and self.purpose != FOR_PANIC and self.purpose != FOR_SPAWN

    def pips(self) -> i64:
        """What the D6 shows, from 1 to 6."""
        return self.faces + 1

    def succeeds(self) -> bool:
        return self.pips() >= self.needed

    def count_of(self, face: i64) -> i64:
        count: i64 = 0
        if not self.is_d6():
            for die in range(self.dice):
                count += i64(face_in(self.faces, die) == face)
        return count

    def wounds(self) -> i64:
        return self.count_of(terms.WOUND_FACE) + CRITICAL_WOUNDS * self.count_of(
            terms.CRITICAL_FACE
        )

    def hr(self) -> i64:
        return self.count_of(terms.HR_FACE)

    def with_face(self, die: i64, face: i64, rerolled: i64) -> Roll:
        """A roll like this one, but with one die turned to a face."""
        faces = _with_face(self.faces, die, face)
        return Roll(self.purpose, self.affected, self.needed, self.dice, faces, rerolled)

    def fresh_die(self, move: i64) -> i64:
        """The first die that a re-roll move could mean and that has not been re-rolled yet."""
        for die in range(self.dice):
            is_named = self.is_d6() or face_in(self.faces, die) == move - numbers.REROLL
            if is_named and not self.is_rerolled(die):
                return die
        return terms.NOTHING

    def is_rerolled(self, die: i64) -> bool:
        return contains(self.rerolled, die)

    def has_fresh_die(self) -> bool:
        return self.rerolled != set_below(self.dice)

    def offer_rerolls(self, moves: Row) -> None:
        """Add a move for each face that can still be re-rolled."""
        if self.is_d6():
            if self.has_fresh_die():
                moves.add(numbers.REROLL_D6)
            return
        for move in range(i64(numbers.REROLL), numbers.REROLL + terms.FACE_COUNT):
            if self.fresh_die(move) != terms.NOTHING:
                moves.add(move)


def no_roll() -> Roll:
    """The roll that stands for no dice on the table."""
    return Roll(FOR_EFFECT, 0, 0, 0, 0, 0)


def throw(
    night: Night, purpose: i64, affected: i64, needed: i64, dice: i64, chance: Chance
) -> None:
    """Roll some dice.

    They stay on the table until the steps that are pushed after this are done.
    """
    night.push(ClearDice(night.roll))
    die = night.box.d6 if purpose < FOR_HOSTILE else night.box.attack_die
    faces: i64 = 0
    for nth in range(dice):
        faces = _with_face(faces, nth, chance.pick(die))
    night.roll = Roll(purpose, affected, needed, dice, faces, 0)
    if night.roll.is_d6():
        night.tell(events.ROLLED_D6, night.first_of(affected), faces, purpose)
    else:
        night.announce(events.ROLLED, faces, dice)


def reroll(night: Night, camper: Camper, move: i64, chance: Chance) -> None:
    """Re-roll one die. The new result stands, since no die is re-rolled twice."""
    roll_again(night, night.roll.fresh_die(move), chance)
    tell_of_rerolling(night, camper)


def roll_again(night: Night, die: i64, chance: Chance) -> None:
    roll = night.roll
    face = chance.pick(night.box.d6 if roll.is_d6() else night.box.attack_die)
    night.roll = roll.with_face(die, face, roll.rerolled | set_of(die))


def tell_of_rerolling(night: Night, camper: Camper) -> None:
    roll = night.roll
    kind = events.REROLLED_D6 if roll.is_d6() else events.REROLLED
    night.tell(kind, camper, roll.faces, roll.dice)


def is_settled(night: Night) -> bool:
    """Whether Attack dice lie on the table whose harm has been counted, so that they are final."""
    if night.roll.is_d6():
        return False
    for place in range(len(night.stack) - 1, -1, -1):
        step = night.stack[place]
        if isinstance(step, ReadAttackDice):
            return False
        if isinstance(step, ClearDice):
            break
    return True


def turn_die(night: Night, die: i64, face: i64) -> None:
    """Turn one of the dice on the table to a face."""
    night.roll = night.roll.with_face(die, face, night.roll.rerolled)


def tell_of_turning(night: Night) -> None:
    roll = night.roll
    night.announce(events.TURNED_D6 if roll.is_d6() else events.TURNED, roll.faces, roll.dice)


@final
class ClearDice(PendingStep):
    """Take a roll off the table. Rolls can nest, so this brings back the one before it."""

    def __init__(self, before: Roll) -> None:
        super().__init__(NOBODY)
        self.before = before

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.roll = self.before
        if self.before.is_d6():  # or no roll; only Attack dice below it have harm still to do
            lasting.end_all(night, lasting.THIS_ROLL)


def clear_early(night: Night, chance: Chance) -> None:
    """Take the roll off the table now. Its `ClearDice` step must be on top of the stack."""
    night.stack.pop().resolve(night, NO_MOVE, chance)


@final
class FreeReroll(PendingStep):
    """The Camper may re-roll one die without paying."""

    def offer(self, night: Night, moves: Row) -> None:
        night.roll.offer_rerolls(moves)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != night.box.moves.decline:
            reroll(night, night.campers[self.who], move, chance)


@final
class ReadAttackDice(PendingStep):
    """Add the whole total of the Attack dice to the coming damage of each Camper affected."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for camper in night.campers:
            if camper.is_in(night.roll.affected):
                camper.coming_wounds += _harm(night, camper, terms.WOUND_FACE, stats.WOUND_FACE, 1)
                camper.coming_wounds += _harm(
                    night, camper, terms.CRITICAL_FACE, stats.CRITICAL_FACE, CRITICAL_WOUNDS
                )
                camper.coming_hr += _harm(night, camper, terms.HR_FACE, stats.HEART_FACE, 1)


def _harm(night: Night, camper: Camper, face: i64, stat: Stat, usual: i64) -> i64:
    """What all the dice that show one face do to a Camper."""
    count = night.roll.count_of(face)
    return count * max(modifiers.use(night, camper, stat, usual), 0) if count else i64(0)
