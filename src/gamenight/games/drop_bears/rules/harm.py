"""Wounds, Heart Rate and Survival Points; unconsciousness and death."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import (
    events,
    lasting,
    modifiers,
    moments,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules.components import CamperProfile
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.timings import Occasion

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
        if change > 0:
            moments.has_happened(night, timings.POINTS, set_of(camper.number), amount=change)
    elif track == terms.WOUNDS:
        suffer(night, camper, amount, 0)
    else:
        suffer(night, camper, 0, amount)


def suffer(night: Night, camper: Camper, wounds: i64, hr: i64) -> None:
    """Change Wounds and Heart Rate, unless a power stops that."""
    if not night.box.watches_tracks:
        _land(night, camper, wounds, hr)
        return
    who, hr, wounds = camper.number, max(hr, -camper.hr), max(wounds, -camper.wounds)
    if hr:
        occasion, step = _occasion(terms.HR, hr), Suffer(who, 0, hr)
        night.push(moments.would(night, occasion, step, set_of(who), amount=abs(hr)))
    if wounds:
        occasion, step = _occasion(terms.WOUNDS, wounds), Suffer(who, wounds, 0)
        night.push(moments.would(night, occasion, step, set_of(who), amount=abs(wounds)))


def _occasion(track: i64, change: i64) -> Occasion:
    if track == terms.WOUNDS:
        return timings.WOUNDS if change > 0 else timings.HEALING
    return timings.HR if change > 0 else timings.CALMING


@final
class Suffer(PendingStep):
    """A change to a Camper's tracks that nobody has cancelled."""

    def __init__(self, who: i64, wounds: i64, hr: i64) -> None:
        super().__init__(who)
        self.wounds = wounds
        self.hr = hr

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        _land(night, night.campers[self.who], self.wounds, self.hr)


def _land(night: Night, camper: Camper, wounds: i64, hr: i64) -> None:
    if wounds > 0:
        wounds = max(modifiers.use(night, camper, stats.WOUNDS_TAKEN, wounds), 0)
    if hr > 0:
        hr = max(modifiers.use(night, camper, stats.HR_TAKEN, hr), 0)
    change_tracks(night, camper, wounds, hr)


def change_tracks(night: Night, camper: Camper, wounds: i64, hr: i64) -> None:
    """Move the markers for Wounds and Heart Rate at once. Each stops at the ends of its track."""
    wounds, hr = max(wounds, -camper.wounds), max(hr, -camper.hr)
    camper.wounds = min(camper.wounds + wounds, camper.profile.lethal)
    camper.hr = min(camper.hr + hr, camper.profile.faint_at)
    who = set_of(camper.number)
    if wounds:
        night.tell(events.WOUNDS, camper, camper.wounds, wounds)
        moments.has_happened(night, _occasion(terms.WOUNDS, wounds), who, amount=abs(wounds))
    if hr:
        night.tell(events.HR, camper, camper.hr, hr)
        moments.has_happened(night, _occasion(terms.HR, hr), who, amount=abs(hr))
    _collapse_if_spent(night, camper)


def calm_to_just_below_panic(night: Night, camper: Camper) -> None:
    change_tracks(night, camper, 0, min(camper.profile.panic_at - 1 - camper.hr, 0))


@final
class TakeDamage(PendingStep):
    """All the damage that is coming to the Campers lands at the same time.

    If it interrupts an earlier blow, the harm of that one's other victims waits for its own turn.
    """

    def __init__(self, victims: i64) -> None:
        super().__init__(terms.NOBODY)
        self.victims = victims

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        # If powers can answer, each Camper's harm is a step, and the last one pushed goes first.
        for camper in night.in_order()[::-1] if night.box.watches_tracks else night.in_order():
            wounds, hr = max(camper.coming_wounds, 0), max(camper.coming_hr, 0)
            if (wounds or hr) and not camper.is_in(self.victims) and is_damage_coming(night):
                continue
            camper.coming_wounds = camper.coming_hr = 0
            if camper.is_active and (wounds or hr):
                suffer(night, camper, wounds, hr)


def is_damage_coming(night: Night) -> bool:
    return any(isinstance(step, TakeDamage) for step in night.stack)


def _collapse_if_spent(night: Night, camper: Camper) -> None:
    """A Camper at the end of a track dies or faints. Death prevails over fainting."""
    dies = camper.wounds >= camper.profile.lethal
    if camper.is_collapsing or not (dies or camper.hr >= camper.profile.faint_at):
        return
    occasion, who = timings.DEATH if dies else timings.FAINTING, camper.number
    if night.box.listens_to(occasion.before):
        camper.is_collapsing = True
        saved = PullThrough(who, dies)
        night.push(moments.would(night, occasion, Collapse(who, dies), set_of(who), instead=saved))
    elif dies:
        die(night, camper)
    else:
        faint(night, camper)


@final
class Collapse(PendingStep):
    """A Camper dies or faints, unless a power has moved its marker back in time."""

    def __init__(self, who: i64, dies: bool) -> None:
        super().__init__(who)
        self.dies = dies

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        camper.is_collapsing = False
        is_dead = camper.wounds >= camper.profile.lethal
        if self.dies and is_dead:
            die(night, camper)
        elif not self.dies and not is_dead and camper.hr >= camper.profile.faint_at:
            faint(night, camper)
        else:
            _collapse_if_spent(night, camper)


@final
class PullThrough(PendingStep):
    """A Camper whose death or fainting is cancelled stays one space short of it."""

    def __init__(self, who: i64, from_death: bool) -> None:
        super().__init__(who)
        self.from_death = from_death

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        camper.is_collapsing = False
        step_back_from(night, camper, timings.DEATH if self.from_death else timings.FAINTING)


def step_back_from(night: Night, camper: Camper, cancelled: Occasion) -> None:
    """Put a marker just short of a death, a faint or a panic that has been cancelled.

    This is done at once, so that a card's later effects count from there, and again afterwards.
    """
    if cancelled is timings.DEATH:
        change_tracks(night, camper, -i64(camper.wounds == camper.profile.lethal), 0)
    elif cancelled is timings.FAINTING:
        change_tracks(night, camper, 0, -i64(camper.hr == camper.profile.faint_at))
    elif cancelled is timings.PANIC:
        calm_to_just_below_panic(night, camper)


def faint(night: Night, camper: Camper) -> None:
    sleeper = Sleeper(camper.profile, camper.tile, camper.cards.to_list())
    night.sleepers = [*night.sleepers, sleeper]
    night.tell(events.FAINTED, camper, camper.tile)
    _take_out(night, camper, timings.FAINTING)


def die(night: Night, camper: Camper) -> None:
    _count_death(night, camper.profile, camper.cards.to_list())
    night.fallen = [*night.fallen, Sleeper(camper.profile, camper.tile, [])]
    night.tell(events.DIED, camper, camper.tile, night.toll)
    _take_out(night, camper, timings.DEATH)


def _take_out(night: Night, camper: Camper, occasion: Occasion) -> None:
    camper.leave()
    lasting.disown(night, camper.number)
    night.drop_steps_of(camper)
    if night.box.has_triggers_at(occasion.after):
        night.push(EndItsEffects(camper.number))
    else:
        lasting.end_all_on(night, terms.CAMPERS, camper.number)
    moments.has_happened(night, occasion, set_of(camper.number))


@final
class EndItsEffects(PendingStep):
    """End the effects on a Camper who has died or fainted, once those that awaited it are done."""

    def __init__(self, camper: i64) -> None:
        super().__init__(terms.NOBODY)
        self.camper = camper

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        lasting.end_all_on(night, terms.CAMPERS, self.camper)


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
