"""Conditions, each of which asks whether a count lies between two bounds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Count
from gamenight.games.drop_bears.rules.figures import Camper

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

NO_LIMIT: Final = 99_999


@final
class Condition:
    """A test of a Camper's situation."""

    def __init__(self, count: Count, least: i64 = 1, most: i64 = NO_LIMIT) -> None:
        self.count = count
        self.least = least
        self.most = most

    def holds(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return self.least <= self.count.of(night, aim, camper) <= self.most


@final
class Holding(Count):
    """How many of some conditions hold. Its bounds make it "all of", "any of" or "none of"."""

    def __init__(self, parts: list[Condition]) -> None:
        self.parts = parts

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        holding: i64 = 0
        for part in self.parts:
            holding += i64(part.holds(night, aim, camper))
        return holding


def holds(night: Night, aim: Aim, condition: Condition | None) -> bool:
    """Whether a condition is true of whoever makes an aim's choices. Having none counts as true."""
    if condition is None:
        return True
    chooser = aim.chooser(night)
    return chooser is not None and condition.holds(night, aim, chooser)


def narrow(night: Night, aim: Aim, condition: Condition | None) -> bool:
    """Keep those of a new aim's Campers for whom a condition holds, and say whether it is met."""
    if condition is None or aim.campers & night.campers_on(night.map.placed) == 0:
        return holds(night, aim, condition)
    aim.campers = campers_meeting(night, aim, condition)
    return aim.campers != 0


def campers_meeting(night: Night, aim: Aim, condition: Condition | None) -> i64:
    """Those of an aim's Campers for whom a condition holds."""
    found: i64 = 0
    for camper in night.campers:
        if camper.is_in(aim.campers) and (condition is None or condition.holds(night, aim, camper)):
            found |= set_of(camper.number)
    return found
