"""Settling a card by hand: the players do what its wording says, from a menu of small steps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import DropBearsBox, Power
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import Effect, steps_for
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


MOST_STEPS: Final = 20  # for one use


@final
class ByHand(Effect):
    """Open the menu. Each of its steps is an ordinary effect, so none can break a rule."""

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None:
            night.push(SettleByHand(chooser.number, aim, MOST_STEPS))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return 0.0  # a bot cannot read the wording

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        power.is_by_hand = True


@final
class SettleByHand(PendingStep):
    """A player takes one more step from the menu, or says that the card is settled.

    A Bear's wording is nobody's own. Whoever gets it may pass it on untouched, as a bot must.
    """

    def __init__(self, who: i64, aim: Aim, steps_left: i64, passed: i64 = 0) -> None:
        super().__init__(who)
        self.aim = aim
        self.steps_left = steps_left
        self.passed = passed  # the set of seats that have passed it on

    def next_to_ask(self, night: Night) -> Camper | None:
        """Whom it would be passed on to, if it can be."""
        if self.aim.use.user != NOBODY or self.steps_left < MOST_STEPS:
            return None
        return night.first_not_seated_in(self.passed | set_of(night.campers[self.who].seat))

    def offer(self, night: Night, moves: Row) -> None:
        steps = night.box.hand_steps
        for number in range(len(steps) if self.steps_left else i64(0)):
            if steps[number].can_act(night, self.aim):
                moves.add(night.box.moves.hand + number)
        moves.add(night.box.moves.done)
        if self.next_to_ask(night) is not None:
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        other = self.next_to_ask(night)
        if move == night.box.moves.decline and other is not None:
            passed = self.passed | set_of(night.campers[self.who].seat)
            night.push(SettleByHand(other.number, self.aim, self.steps_left, passed))
        elif move != night.box.moves.done:
            number, aim = move - night.box.moves.hand, self.aim.copy()
            aim.settler = self.who
            night.tell(events.BY_HAND, night.campers[self.who], number)
            night.push(SettleByHand(self.who, self.aim, self.steps_left - 1))
            night.then(steps_for([night.box.hand_steps[number]], aim))
