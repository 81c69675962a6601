"""Effects on the hunt and the attack of the Bear that is acting."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import attacks
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    CamperEffect,
    Effect,
)
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class Retarget(CamperEffect):
    """The Bear may not pick these Campers in this activation."""

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        night.hunt.spared |= set_of(camper.number)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        return appraiser.sparing(camper)

    def kept_for(self) -> float:
        return 1.6


@final
class FreeEscape(CamperEffect):
    """Escape without paying the Escape Cost."""

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return attacks.has_a_way_to_flee(night, camper)

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if attacks.can_flee(night, camper):
            attacks.escape(night, camper)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        return appraiser.avoiding_the_attack(camper)

    def kept_for(self) -> float:
        return 1.6


def _has_yet_to_roll(night: Night) -> bool:
    return night.hunt.bear != NOBODY and not night.hunt.has_rolled


@final
class AddDice(Effect):
    """Change how many dice the Bear rolls in this attack."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def can_act(self, night: Night, aim: Aim) -> bool:
        return _has_yet_to_roll(night)

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        night.hunt.extra_dice += self.amount.of(night, aim)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.changing_the_attack(self.amount.of(appraiser.night, aim))

    def kept_for(self) -> float:
        return 1.6


@final
class Splash(Effect):
    """This attack also hits every Camper within so many tiles."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def can_act(self, night: Night, aim: Aim) -> bool:
        return _has_yet_to_roll(night)

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        night.hunt.splash = max(night.hunt.splash, self.amount.of(night, aim))

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return -1.0
