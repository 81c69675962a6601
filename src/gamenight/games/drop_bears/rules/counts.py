"""Things that an effect can count. Conditions and amounts are both made of these."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, size_of
from gamenight.games.drop_bears.rules import measures
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import BASE_CAMP
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


class Count:
    """A number that is read off the table. A question of yes or no counts as 1 or 0."""

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        """The number, for the Camper whom an effect is about to affect."""
        raise NotImplementedError


@final
class Measure(Count):
    """A measure of the Camper, or the sum of that measure over other Campers."""

    def __init__(self, what: i64, card_type: i64, whose: Selector | None) -> None:
        self.what = what
        self.card_type = card_type
        self.whose = whose

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        if self.whose is None:
            return measures.measure(night, camper, self.what, self.card_type, BASE_CAMP)
        total: i64 = 0
        counted = self.whose.find(night, aim)
        for other in night.campers:
            if other.is_in(counted):
                total += measures.measure(night, other, self.what, self.card_type, BASE_CAMP)
        return total


@final
class HowMany(Count):
    """How many things a selector finds."""

    def __init__(self, selector: Selector) -> None:
        self.selector = selector

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return size_of(self.selector.find(night, aim))


@final
class IconsHere(Count):
    """How many of an icon the Camper's tile has."""

    def __init__(self, icon: i64) -> None:
        self.icon = icon

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return night.map.icons(camper.tile, self.icon)


@final
class BearHere(Count):
    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return i64(night.has_bear(camper.tile))


@final
class Phase(Count):
    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return night.phase


@final
class DeathToll(Count):
    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return night.toll


@final
class ActionPointsLeft(Count):
    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return night.turn.ap if night.turn.actor == camper.number else i64(0)


@final
class HasTaken(Count):
    """Whether an action has been taken in this turn."""

    def __init__(self, action: i64) -> None:
        self.action = action

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return i64(contains(night.turn.taken, self.action))


@final
class Faces(Count):
    """How many of the Attack dice on the table show a face."""

    def __init__(self, face: i64) -> None:
        self.face = face

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return night.roll.count_of(self.face)


@final
class Pips(Count):
    """What the effect's own D6 showed, or else what the one on the table shows."""

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        roll = night.roll
        return aim.pips or (roll.pips() if roll.dice and roll.is_d6() else i64(0))


@final
class RolledFor(Count):
    """Whether the dice on the table were rolled for one of a set of purposes."""

    def __init__(self, purposes: i64) -> None:
        self.purposes = purposes

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return i64(night.roll.is_on_the_table() and contains(self.purposes, night.roll.purpose))


@final
class Outcome(Count):
    """Whether the D6 on the table is a success or, if that is what is asked, a failure."""

    def __init__(self, is_a_success: bool) -> None:
        self.is_a_success = is_a_success

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        roll = night.roll
        return i64(roll.dice > 0 and roll.is_a_test() and roll.succeeds() == self.is_a_success)


@final
class ThatMany(Count):
    """The amount of what is being answered, such as the wounds that were taken."""

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return aim.use.moment.amount


@final
class IsAbout(Count):
    """Whether what is being answered is about this icon or this gait."""

    def __init__(self, subject: i64) -> None:
        self.subject = subject

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        return i64(aim.use.moment.subject == self.subject)


@final
class IsAboutACard(Count):
    """Whether what is being answered is about a card of a type."""

    def __init__(self, card_type: i64) -> None:
        self.card_type = card_type

    def of(self, night: Night, aim: Aim, camper: Camper) -> i64:
        card = aim.use.moment.subject
        return i64(card != NOBODY and night.box.is_of_type(card, self.card_type))


@final
class Amount:
    """How much an effect does: `plus`, and `times` for each of a count, or a table on a D6."""

    def __init__(self, plus: i64) -> None:
        self.plus = plus
        self.count: Count | None = None
        self.times: i64 = 1
        self.most: i64 = 99  # of the count
        self.table: list[int] = []

    def of(self, night: Night, aim: Aim, camper: Camper | None = None) -> i64:
        """The amount for one Camper. Before its die is rolled, a table gives its furthest entry."""
        if self.table:
            return self.table[aim.pips - 1] if aim.pips else max(self.table, key=abs)
        if self.count is None:
            return self.plus
        counted = self.count.of(night, aim, camper or aim.chooser(night) or night.campers[0])
        return self.plus + self.times * min(counted, self.most)
