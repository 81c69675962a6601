"""Effects on the dice that lie on the table, and dice that an effect rolls against a Camper."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import dice, reactions
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    Effect,
    repeat,
)
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOTHING

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


_D6_FACES: Final = 6


@final
class Reroll(Effect):
    """Re-roll dice without paying. No die is re-rolled twice."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def can_act(self, night: Night, aim: Aim) -> bool:
        return night.roll.has_fresh_die() and not dice.is_settled(night)

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None:
            repeat(night, dice.FreeReroll(chooser.number), self.amount.of(night, aim))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.best_reroll()

    def kept_for(self) -> float:
        return 1.6


@final
class RerollAll(Effect):
    """Re-roll every die, or every Attack die that shows a face. Nobody is asked."""

    def __init__(self, face: i64) -> None:
        self.face = face  # or nothing, for any

    def _dice(self, roll: dice.Roll) -> list[int]:
        found: list[int] = []
        for die in range(roll.dice):
            shows_it = not roll.is_d6() and dice.face_in(roll.faces, die) == self.face
            if (shows_it or self.face == NOTHING) and not roll.is_rerolled(die):
                found.append(die)
        return found

    def can_act(self, night: Night, aim: Aim) -> bool:
        return len(self._dice(night.roll)) > 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser, rolled = aim.chooser(night), self._dice(night.roll)
        if chooser is not None and rolled:
            for die in rolled:
                dice.roll_again(night, die, chance)
            dice.tell_of_rerolling(night, chooser)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        roll, box = appraiser.night.roll, appraiser.night.box
        faces = (box.d6 if roll.is_d6() else box.attack_die).to_list()
        total = 0.0
        for die in self._dice(roll):
            for face in faces:
                total += appraiser.dice_lying(roll.with_face(die, face, roll.rerolled))
        return total / float(len(faces))

    def kept_for(self) -> float:
        return 1.6


@final
class TurnDice(Effect):
    """Turn Attack dice to a face: all that show a given face, or so many that are chosen."""

    def __init__(self, face: i64, into: i64, amount: Amount | None) -> None:
        self.face = face  # or nothing, for any
        self.into = into
        self.amount = amount

    def turnable(self, roll: dice.Roll) -> list[int]:
        """The dice that it could turn."""
        found: list[int] = []
        for die in range(i64(0) if roll.is_d6() else roll.dice):
            face = dice.face_in(roll.faces, die)
            if face != self.into and self.face in (NOTHING, face):
                found.append(die)
        return found

    def can_act(self, night: Night, aim: Aim) -> bool:
        return len(self.turnable(night.roll)) > 0 and not dice.is_settled(night)

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if self.amount is None and self.can_act(night, aim):
            for die in self.turnable(night.roll):
                dice.turn_die(night, die, self.into)
            dice.tell_of_turning(night)
        elif self.amount is not None and chooser is not None:
            repeat(night, ChooseDie(chooser.number, self), self.amount.of(night, aim))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        roll = appraiser.night.roll
        worst_first = sorted([(-dice.face_in(roll.faces, die), die) for die in self.turnable(roll)])
        if self.amount is not None:
            worst_first = worst_first[: max(self.amount.of(appraiser.night, aim), 0)]
        for _, die in worst_first:
            roll = roll.with_face(die, self.into, roll.rerolled)
        return appraiser.dice_lying(roll)

    def kept_for(self) -> float:
        return 1.6


@final
class ChooseDie(PendingStep):
    """A player says which Attack die is turned, by the face that it shows."""

    def __init__(self, who: i64, effect: TurnDice) -> None:
        super().__init__(who)
        self.effect = effect

    def offer(self, night: Night, moves: Row) -> None:
        faces = {dice.face_in(night.roll.faces, die) for die in self.effect.turnable(night.roll)}
        for face in sorted(faces):
            moves.add(numbers.DIE + face)

    def roll_after(self, night: Night, move: i64) -> dice.Roll:
        """How the dice will lie after one of its moves."""
        roll, face = night.roll, move - numbers.DIE
        die = next(d for d in self.effect.turnable(roll) if dice.face_in(roll.faces, d) == face)
        return roll.with_face(die, self.effect.into, roll.rerolled)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            night.roll = self.roll_after(night, move)
            dice.tell_of_turning(night)


@final
class ChangeD6(Effect):
    """Add to the D6 on the table, set it, or with no amount let a player set it. It stays a D6."""

    def __init__(self, amount: Amount | None, is_set: bool) -> None:
        self.amount = amount
        self.is_set = is_set

    def _faces(self, night: Night, aim: Aim) -> list[int]:
        """The other faces that the die could come to show."""
        roll = night.roll
        if not (roll.dice and roll.is_d6()):
            return []
        if self.amount is None:
            return [face for face in range(_D6_FACES) if face != roll.faces]
        pips = self.amount.of(night, aim) + (i64(0) if self.is_set else roll.pips())
        face = max(1, min(pips, _D6_FACES)) - 1
        return [] if face == roll.faces else [face]

    def can_act(self, night: Night, aim: Aim) -> bool:
        return len(self._faces(night, aim)) > 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser, faces = aim.chooser(night), self._faces(night, aim)
        if chooser is not None and faces:
            night.push(ChooseNumber(chooser.number, faces))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        roll, faces = appraiser.night.roll, self._faces(appraiser.night, aim)
        return max([appraiser.dice_lying(roll.with_face(0, face, roll.rerolled)) for face in faces])

    def kept_for(self) -> float:
        return 1.2


@final
class ChooseNumber(PendingStep):
    """A player says which face the D6 is turned to."""

    def __init__(self, who: i64, faces: list[int]) -> None:
        super().__init__(who)
        self.faces = faces

    def offer(self, night: Night, moves: Row) -> None:
        for face in self.faces:
            moves.add(numbers.NUMBER + face)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        dice.turn_die(night, 0, move - numbers.NUMBER)
        dice.tell_of_turning(night)


@final
class FaceAttackDice(Effect):
    """Roll Attack dice once, as for a Hostile Environment. The total hits each Camper."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        victims, count = (
            aim.campers & night.campers_on(night.map.placed),
            self.amount.of(night, aim),
        )
        if victims and count > 0:
            reactions.roll_against(night, dice.FOR_HOSTILE, victims, count, chance)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        total, count = 0.0, self.amount.of(appraiser.night, aim)
        for camper in appraiser.night.campers:
            if camper.is_in(aim.campers):
                total += appraiser.facing_dice(camper, count)
        return total

    def kept_for(self) -> float:
        return 0.0
