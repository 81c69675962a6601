"""Where the action is: who is acting, whom a Bear has picked, and what the map looks at."""

from typing import NamedTuple

from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.view.types import DropBearsLogLine, DropBearsView, campers_in_play


class Spotlight(NamedTuple):
    """What the table draws attention to. Campers and Bears are given by their places."""

    event: str  # the kind of the scene's event, or "" outside a scene
    camper: int | None
    bear: int | None
    prey: int | None
    tile: str | None
    drawers: set[int | None]  # the seats that have just drawn from the deck


def spotlight_on(view: DropBearsView) -> Spotlight:
    is_a_scene = not view["waiting"] and not view["over"]
    line = view["log"][-1] if is_a_scene else None
    event = line["kind"] if line else ""
    camper = _acting_camper(view, line) if line else view["deciding"]
    hunt = view["hunt"]
    bear, prey = (hunt["bear"], hunt["target"]) if hunt else (None, None)
    if event == events.TARGETED:
        prey = camper
    elif line and event in (events.BEAR_SPAWNED, events.TO_TREES, events.FOUND_NOBODY):
        bear = next(n for n, each in enumerate(view["bears"]) if each["name"] == line["bear"])
    latest = (each for each in view["log"] if each["step"] == view["step"])
    drawers = {each["seat"] for each in latest if each["kind"] == events.DREW}
    return Spotlight(event, camper, bear, prey, _tile_in_focus(view, line, camper, bear), drawers)


def direction_rolled(view: DropBearsView, light: Spotlight) -> int | None:
    """What the D6 shows, while it is choosing a direction.

    The die of a panic stays on the table while the Camper runs, but then it points nowhere.
    """
    roll, question, dice = view["roll"], view["question"], view["dice"]
    if not roll or not dice or roll["purpose"] not in ("panic", "spawn"):
        return None
    can_change = question is not None and (
        question["kind"] in ("reroll", "number")
        or (question["kind"] == "react" and question["timing"] == "after-roll")
    )
    is_new = light.event in (events.ROLLED_D6, events.REROLLED_D6, events.TURNED_D6)
    return int(dice[0]) if can_change or is_new else None


def _acting_camper(view: DropBearsView, line: DropBearsLogLine) -> int | None:
    """The Camper that a scene is about. For a roll of Attack dice, that is the first victim."""
    if line["actor"] is None:
        return next(iter(view["roll"]["campers"]), None) if view["roll"] else None
    return next(
        (n for n, each in enumerate(view["campers"]) if each["name"] == line["actor"]), None
    )


def _tile_in_focus(
    view: DropBearsView, line: DropBearsLogLine | None, camper: int | None, bear: int | None
) -> str | None:
    if view["question"] and "beside" in view["question"]:
        return view["question"]["beside"]
    if camper is not None:
        return campers_in_play(view)[camper]["tile"]
    if line and line["kind"] in (events.DIED, events.FAINTED):
        return line["place"]
    return None if bear is None else view["bears"][bear]["tile"]
