"""Wounds, Heart Rate and Survival Points; unconsciousness and death."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules.components import CamperProfile
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

# How a night ends
UNDECIDED: Final = 0
RESCUED: Final = 1
TOLL_TOO_HIGH: Final = 2
COMPANION_DIED: Final = 3
TOO_FEW_POINTS: Final = 4
SLEEPERS_TIPPED_THE_TOLL: Final = 5
COMPANION_NEVER_WOKE: Final = 6


def adjust(night: Night, camper: Camper, track: i64, amount: i64) -> None:
    """Change a Camper's Wounds, Heart Rate or Survival Points, but never to below 0."""
    if track == terms.SP:
        change = max(amount, -camper.sp)
        camper.sp += change
        if change:
            night.tell(events.SP, camper, camper.sp, change)
    elif track == terms.WOUNDS:
        suffer(night, camper, amount, 0)
    else:
        suffer(night, camper, 0, amount)


def suffer(night: Night, camper: Camper, wounds: i64, hr: i64) -> None:
    """Change Wounds and Heart Rate at once, never to below 0. Death prevails over fainting."""
    wounds, hr = max(wounds, -camper.wounds), max(hr, -camper.hr)
    camper.wounds += wounds
    camper.hr += hr
    if wounds:
        night.tell(events.WOUNDS, camper, camper.wounds, wounds)
    if hr:
        night.tell(events.HR, camper, camper.hr, hr)
    if camper.wounds >= camper.profile.lethal:
        die(night, camper)
    elif camper.hr >= camper.profile.faint_at:
        faint(night, camper)


def calm_to_just_below_panic(night: Night, camper: Camper) -> None:
    suffer(night, camper, 0, min(camper.profile.panic_at - 1 - camper.hr, 0))


@final
class TakeDamage(PendingStep):
    """All the damage that is coming to the Campers lands at the same time."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for camper in night.in_order():
            wounds, hr = max(camper.coming_wounds, 0), max(camper.coming_hr, 0)
            camper.coming_wounds = camper.coming_hr = 0
            if camper.is_active and (wounds or hr):
                suffer(night, camper, wounds, hr)


def faint(night: Night, camper: Camper) -> None:
    sleeper = Sleeper(camper.profile, camper.tile, camper.cards.to_list())
    night.sleepers = [*night.sleepers, sleeper]
    night.tell(events.FAINTED, camper, camper.tile)
    camper.leave()
    night.drop_steps_of(camper)


def die(night: Night, camper: Camper) -> None:
    _count_death(night, camper.profile, camper.cards.to_list())
    night.fallen = [*night.fallen, Sleeper(camper.profile, camper.tile, [])]
    night.tell(events.DIED, camper, camper.tile, night.toll)
    camper.leave()
    night.drop_steps_of(camper)


def kill_sleeper(night: Night, sleeper: Sleeper, how: str, bear: i64) -> None:
    """Kill an unconscious Camper. Nobody spawns, since its player already has a new Camper."""
    night.remove_sleeper(sleeper)
    _count_death(night, sleeper.profile, sleeper.cards)
    night.tell_of_sleeper(how, sleeper, bear, night.toll)


def _count_death(night: Night, profile: CamperProfile, cards: list[int]) -> None:
    """Discard the dead Camper's cards, raise the Death Toll, and see if the game is lost."""
    for card in cards:
        night.discards.add(card)
    night.toll += 1
    night.deaths = [*night.deaths, profile]
    if profile.is_companion:
        night.ending = COMPANION_DIED
    else:
        night.dead.add(profile.number)
        if night.toll > night.box.players and night.ending == UNDECIDED:
            night.ending = TOLL_TOO_HIGH
