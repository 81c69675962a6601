"""The questions that an effect asks of a bot, to say what it is worth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.aims import Aim
    from gamenight.games.drop_bears.rules.dice import Roll
    from gamenight.games.drop_bears.rules.effects.base import Effect
    from gamenight.games.drop_bears.rules.effects.lasting import Later, Modify
    from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
    from gamenight.games.drop_bears.rules.moments import Happen
    from gamenight.games.drop_bears.rules.state import Night


class Appraiser:
    """Prices things in one position, in Survival Points. `ai/` gives the answers.

    Each method returns what the Campers would gain, which is below zero for a loss.
    """

    def __init__(self, night: Night, point: float, card: float) -> None:
        self.night = night
        self.point = point  # what one Survival Point is worth
        self.card = card  # and one unknown card

    def at(self, night: Night) -> Appraiser:
        """An appraiser of another position, for the same Camper."""
        raise NotImplementedError

    def after(self, effect: Effect, aim: Aim) -> Appraiser:
        """An appraiser of the position that an effect leaves. The effect must ask nothing."""
        raise NotImplementedError

    def holding(self, camper: Camper, card: i64) -> float:
        """From one copy of a card being in a Camper's inventory, whether or not it is there now."""
        raise NotImplementedError

    def tracks(self, camper: Camper, wounds: i64, hr: i64) -> float:
        """From a change to a Camper's Wounds and Heart Rate."""
        raise NotImplementedError

    def facing_dice(self, camper: Camper, count: i64) -> float:
        raise NotImplementedError

    def avoiding_the_attack(self, camper: Camper) -> float:
        """From not being attacked by the Bear that is acting."""
        raise NotImplementedError

    def sparing(self, camper: Camper) -> float:
        """From the Bear that is acting having to pick somebody else."""
        raise NotImplementedError

    def changing_the_attack(self, extra_dice: i64) -> float:
        raise NotImplementedError

    def dice_lying(self, roll: Roll) -> float:
        """From the dice on the table lying like this instead."""
        raise NotImplementedError

    def best_reroll(self) -> float:
        raise NotImplementedError

    def action(self, camper: Camper, action: i64) -> float:
        raise NotImplementedError

    def action_points(self, extra: i64) -> float:
        """From a change to the Action Points of the turn that is being taken."""
        raise NotImplementedError

    def repeating(self, some_actions: i64) -> float:
        """From leave to take each of a set of actions once more in this turn."""
        raise NotImplementedError

    def waking(self, sleeper: Sleeper) -> float:
        raise NotImplementedError

    def covering_a_value(self, tile: i64) -> float:
        raise NotImplementedError

    def walking(self, camper: Camper, gait: i64, steps: i64) -> float:
        """From the best walk of so many steps."""
        raise NotImplementedError

    def jumping(self, camper: Camper, tile: i64, gait: i64) -> float:
        """From entering a tile straight from where the Camper is."""
        raise NotImplementedError

    def moving_a_bear(self, bear: i64, tile: i64) -> float:
        """From a Bear being on a tile instead, or in the trees."""
        raise NotImplementedError

    def modifying(self, effect: Modify, aim: Aim) -> float:
        """From a lasting change to a number in the rules."""
        raise NotImplementedError

    def cancelling(self, happen: Happen) -> float:
        raise NotImplementedError

    def leaving_for_later(self, effect: Later, aim: Aim) -> float:
        """From effects that wait on a host for a timing."""
        raise NotImplementedError
