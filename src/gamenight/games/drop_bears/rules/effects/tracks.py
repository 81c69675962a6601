"""Effects on Wounds, Heart Rate and Survival Points, and on damage that is about to land."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.games.drop_bears.rules import events, harm, terms
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    CamperEffect,
)
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class Adjust(CamperEffect):
    """Change a track, or set it. What a Bear adds while its dice lie there joins their total."""

    def __init__(self, track: i64, amount: Amount, is_set: bool) -> None:
        self.track = track
        self.amount = amount
        self.is_set = is_set

    def _change(self, night: Night, aim: Aim, camper: Camper) -> i64:
        amount = self.amount.of(night, aim, camper)
        return amount - camper.level(self.track) if self.is_set else amount

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        change = self._change(night, aim, camper)
        return change > 0 or (change < 0 and camper.level(self.track) > 0)

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        change = self._change(night, aim, camper)
        if aim.use.power.is_a_bears and self.track != terms.SP and harm.is_damage_coming(night):
            _add_coming(camper, self.track, change)
        else:
            harm.adjust(night, camper, self.track, change)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        change = self._change(appraiser.night, aim, camper)
        if self.track == terms.SP:
            return float(max(change, -camper.sp)) * appraiser.point
        if self.track == terms.WOUNDS:
            return appraiser.tracks(camper, change, 0)
        return appraiser.tracks(camper, 0, change)

    def kept_for(self) -> float:
        return 0.0 if self.track == terms.SP else 1.2


def _coming(camper: Camper, track: i64) -> i64:
    return max(camper.coming_wounds if track == terms.WOUNDS else camper.coming_hr, 0)


def _add_coming(camper: Camper, track: i64, amount: i64) -> None:
    if track == terms.WOUNDS:
        camper.coming_wounds += amount
    else:
        camper.coming_hr += amount


def _worth_of_coming(appraiser: Appraiser, camper: Camper, track: i64, change: i64) -> float:
    """What is gained if the damage that is coming to a Camper changes."""
    wounds, hr = _coming(camper, terms.WOUNDS), _coming(camper, terms.HR)
    before = appraiser.tracks(camper, wounds, hr)
    if track == terms.WOUNDS:
        return appraiser.tracks(camper, wounds + change, hr) - before
    return appraiser.tracks(camper, wounds, hr + change) - before


class OnComingDamage(CamperEffect):
    """An effect on so much of the damage that is coming, or on all of it, to one track or both."""

    def __init__(self, tracks: list[int], amount: Amount | None) -> None:
        self.tracks = tracks
        self.amount = amount

    def share(self, night: Night, aim: Aim, camper: Camper, track: i64) -> i64:
        coming = _coming(camper, track)
        if self.amount is None:
            return coming
        return max(min(self.amount.of(night, aim, camper), coming), 0)

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return any(self.share(night, aim, camper, track) for track in self.tracks)

    def kept_for(self) -> float:
        return 1.6


@final
class Prevent(OnComingDamage):
    """Take away some of the damage that is coming."""

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        for track in self.tracks:
            prevented = self.share(night, aim, camper, track)
            if prevented:
                _add_coming(camper, track, -prevented)
                night.tell(events.PREVENTED, camper, track, prevented)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        total = 0.0
        for track in self.tracks:
            prevented = self.share(appraiser.night, aim, camper, track)
            total += _worth_of_coming(appraiser, camper, track, -prevented)
        return total


@final
class TakeHarm(OnComingDamage):
    """The user takes damage in another Camper's place."""

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        is_another = aim.use.user != NOBODY and aim.use.user != camper.number
        return is_another and super().can_act_on(night, aim, camper)

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        for track in self.tracks if self.can_act_on(night, aim, camper) else []:
            taken, user = self.share(night, aim, camper, track), night.campers[aim.use.user]
            if taken:
                _add_coming(camper, track, -taken)
                _add_coming(user, track, taken)
                night.tell(events.PREVENTED, camper, track, taken)
                night.tell(events.WORSENED, user, track, taken)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        total, user = 0.0, appraiser.night.campers[aim.use.user]
        for track in self.tracks:
            taken = self.share(appraiser.night, aim, camper, track)
            total += _worth_of_coming(appraiser, camper, track, -taken)
            total += _worth_of_coming(appraiser, user, track, taken)
        return total


@final
class AddHarm(CamperEffect):
    """Add to the damage that is about to land."""

    def __init__(self, track: i64, amount: Amount) -> None:
        self.track = track
        self.amount = amount

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return harm.is_damage_coming(night) and self.amount.of(night, aim, camper) > 0

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if self.can_act_on(night, aim, camper):
            added = self.amount.of(night, aim, camper)
            _add_coming(camper, self.track, added)
            night.tell(events.WORSENED, camper, self.track, added)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        added = self.amount.of(appraiser.night, aim, camper)
        return _worth_of_coming(appraiser, camper, self.track, added)


@final
class CancelPanic(CamperEffect):
    """Lower the Heart Rate to just below the red zone."""

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        harm.calm_to_just_below_panic(night, camper)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        return appraiser.tracks(camper, 0, min(camper.profile.panic_at - 1 - camper.hr, 0))

    def kept_for(self) -> float:
        return 1.6
