"""The events at which a browser pauses to show the table."""

from gamenight.engine.events import Event
from gamenight.games.drop_bears.rules import events, terms

_SCENES = {
    events.PHASE_BEGAN,
    events.BEAR_SPAWNED,
    events.TARGETED,
    events.DROPPED,
    events.WALKED,
    events.TO_TREES,
    events.FOUND_NOBODY,
    events.EATEN,
    events.BEAR_ABILITY,
    events.FIRED,
    events.CANCELLED,
    events.SKIPPED,
    events.BY_HAND,
    events.TURNED,
    events.TURNED_D6,
    events.ROLLED,
    events.REROLLED,
    events.ROLLED_D6,
    events.REROLLED_D6,
    events.PANICKED,
    events.FAINTED,
    events.DIED,
}


def is_a_scene(event: Event) -> bool:
    is_a_panicked_step = event.kind == events.ENTERED and event.amount == terms.PANICKING
    is_harm = event.kind in (events.WOUNDS, events.HR) and event.amount > 0
    return is_a_panicked_step or is_harm or event.kind in _SCENES
