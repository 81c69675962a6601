"""Where the action is: who is acting, whom a Bear has picked, and what the map looks at."""

from typing import NamedTuple

from gamenight.engine.view import View
from gamenight.games.drop_bears.rules import events

_LAST_RESTS = {events.DIED: "fallen", events.FAINTED: "sleepers"}


class Spotlight(NamedTuple):
    """Campers and Bears are given by their places in the view."""

    event: str  # the kind of the scene's event, or "" outside a scene
    camper: int | None
    bear: int | None
    prey: int | None
    tile: str | None
    drawers: set[int]  # the seats that have just drawn from the deck


def spotlight_on(view: View) -> Spotlight:
    line = view["log"][-1] if not view["waiting"] and not view["over"] else None
    event, hunt = line["kind"] if line else "", view["hunt"] or {}
    camper = _actor(view, line)
    bear, prey = hunt.get("bear"), hunt.get("target")
    if event == events.TARGETED:
        prey = camper
    elif line and event in (events.BEAR_SPAWNED, events.TO_TREES):
        bear = _named(dict(enumerate(view["bears"])), line["text"])
    tile = None
    if camper is not None:
        tile = view["campers"][camper]["tile"]
    elif event in _LAST_RESTS and view[_LAST_RESTS[event]]:
        tile = view[_LAST_RESTS[event]][-1]["tile"]
    elif bear is not None:
        tile = view["bears"][bear]["tile"]
    latest = [each for each in view["log"] if each["step"] == view["step"]]
    drawers = {each["seat"] for each in latest if each["kind"] == events.DREW}
    tile = (view["question"] or {}).get("beside", tile)
    return Spotlight(event, camper, bear, prey, tile, drawers)


def is_choosing_a_direction(view: View, light: Spotlight) -> bool:
    """The die of a panic stays on the table while the Camper bolts, but then points nowhere."""
    if not view["roll"] or view["roll"]["purpose"] not in ("panic", "spawn"):
        return False
    question = view["question"] or {}
    is_open = question.get("timing") == "after-roll" or question.get("kind") == "reroll"
    return is_open or light.event in (events.ROLLED_D6, events.REROLLED_D6)


def _actor(view: View, line: View | None) -> int | None:
    if line is None:
        deciding: int | None = view["deciding"]
        return deciding
    present = {n: camper for n, camper in enumerate(view["campers"]) if camper["name"]}
    if line["seat"] is not None:
        return _named({n: c for n, c in present.items() if c["seat"] == line["seat"]}, line["text"])
    return next(iter(view["roll"]["campers"]), None) if view["roll"] else None


def _named(figures: dict[int, View], text: str) -> int | None:
    named = [n for n, figure in figures.items() if figure["name"] in text]
    return max(named, key=lambda n: len(figures[n]["name"]), default=None)
