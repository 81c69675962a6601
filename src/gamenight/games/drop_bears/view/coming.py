"""The harm that is on its way: each victim's true total, and what each Attack die adds to it."""

from itertools import takewhile
from typing import Final

from gamenight.engine.events import Event
from gamenight.games.drop_bears.rules import dice, events, harm
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.foresight import Foresight, foresee, passing_move
from gamenight.games.drop_bears.view.types import ComingHarm, Harm

# Harm after one of these is no longer part of the same blow.
_NEW_BUSINESS: Final = frozenset(
    {
        events.PHASE_BEGAN,
        events.PANICKED,
        events.SPAWNED,
        events.TARGETED,
        events.ATTACKED,
        events.FOUND_NOBODY,
    }
)


def first_part(story: list[Event]) -> list[Event]:
    """A story up to where a panic, a new Camper, another attack or a new phase takes over."""
    return list(takewhile(lambda event: event.kind not in _NEW_BUSINESS, story))


def harm_in(story: list[Event], profile: int) -> Harm:
    """The wounds and the Heart Rate that one Camper gains in a story."""
    total = Harm(wounds=0, hr=0)
    for event in story:
        if event.actor == profile and event.amount > 0:
            if event.kind == events.WOUNDS:
                total["wounds"] += event.amount
            elif event.kind == events.HR:
                total["hr"] += event.amount
    return total


def coming_harm(night: Night, ahead: Foresight) -> list[ComingHarm]:
    """What each victim of the pending damage suffers if nobody does anything more.

    It is empty if no damage is pending, or if a roll or a choice has still to settle it.
    """
    if not (harm.is_damage_coming(night) and ahead.has_landed):
        return []
    blow = _this_blow(ahead.story)
    fates = {fate.profile: fate.kind for fate in ahead.fates}
    under_the_dice = 0 if night.roll.is_d6() else night.roll.affected
    found: list[ComingHarm] = []
    for camper in night.campers:
        total = harm_in(blow, camper.profile.number)
        if camper.is_in(under_the_dice) or (camper.is_active and any(total.values())):
            found.append(
                {"camper": camper.number, **total, "fate": fates.get(camper.profile.number)}
            )
    return found


def _this_blow(story: list[Event]) -> list[Event]:
    """The first part of a story, without any later step of a Run or a program."""
    later = (events.ENTERED, events.ACTED, events.USED)
    blow, has_hurt = [], False
    for event in first_part(story):
        if has_hurt and event.kind in later:
            break
        has_hurt = has_hurt or event.kind in (events.WOUNDS, events.HR)
        blow.append(event)
    return blow


def meanings(night: Night, ahead: Foresight) -> list[Harm] | None:
    """What each Attack die adds to a victim's total, found by trying the roll without it.

    The victim is whoever decides, or else the first. There is none once the dice have been read.
    """
    roll = night.roll
    is_unread = any(isinstance(step, dice.ReadAttackDice) for step in night.stack)
    victims = [camper for camper in night.campers if camper.is_in(roll.affected)]
    if roll.is_d6() or not is_unread or not victims or passing_move(night) is None:
        return None
    victim = night.decider() if night.decider() in victims else victims[0]
    whole = _total(ahead, victim.profile.number)
    faces = [dice.face_in(roll.faces, die) for die in range(roll.dice)]
    by_face: dict[int, Harm] = {}
    for face in set(faces):
        rest = _total(foresee(_without_a_die(night, faces.index(face))), victim.profile.number)
        if whole is None or rest is None:
            return None
        by_face[face] = Harm(wounds=whole["wounds"] - rest["wounds"], hr=whole["hr"] - rest["hr"])
    return [by_face[face].copy() for face in faces]


def _total(ahead: Foresight, profile: int) -> Harm | None:
    return harm_in(_this_blow(ahead.story), profile) if ahead.has_landed else None


def _without_a_die(night: Night, die: int) -> Night:
    """A copy of the night in which the last die has taken this one's place."""
    twin, roll, last = night.copy(), night.roll, night.roll.dice - 1
    faces = roll.with_face(die, dice.face_in(roll.faces, last), 0).faces
    twin.roll = dice.Roll(roll.purpose, roll.affected, roll.needed, last, faces, 0)
    return twin
