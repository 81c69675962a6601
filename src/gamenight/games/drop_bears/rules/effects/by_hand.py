"""Settling a card by hand: the players do what its wording says, from a menu of small steps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import DropBearsBox, Power
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    Effect,
    steps_for,
)
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.step import PendingStep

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
    """A player takes one more step from the menu, or says that the card is settled."""

    def __init__(self, who: i64, aim: Aim, steps_left: i64) -> None:
        super().__init__(who)
        self.aim = aim
        self.steps_left = steps_left

    def offer(self, night: Night, moves: Row) -> None:
        steps = night.box.hand_steps
        for number in range(len(steps) if self.steps_left else i64(0)):
            if steps[number].can_act(night, self.aim):
                moves.add(night.box.moves.hand + number)
        moves.add(night.box.moves.done)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != night.box.moves.done:
            number = move - night.box.moves.hand
            night.tell(events.BY_HAND, night.campers[self.who], number)
            night.push(SettleByHand(self.who, self.aim, self.steps_left - 1))
            night.then(steps_for([night.box.hand_steps[number]], self.aim))
