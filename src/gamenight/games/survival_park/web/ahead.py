"""What the map has in store, in a few words for the screen on which the map is not shown."""

from typing import NamedTuple

from gamenight.common.text import counted, titled
from gamenight.games.survival_park.pack.parts import HELIPORT, Objective
from gamenight.games.survival_park.view.distances import roads_away
from gamenight.games.survival_park.view.names import HELIPORT_NAME
from gamenight.games.survival_park.view.types import ParkView


class Ahead(NamedTuple):
    """The nearest gate that is still locked. If there is none, it is the heliport."""

    gate: Objective | None
    cost: int  # in health
    name: str
    where: str
    caption: str


def what_lies_ahead(view: ParkView) -> Ahead | None:
    """None once the game is over."""
    if view["over"]:
        return None
    distances = roads_away(view["map"], view["area"])
    roads_from = {area["id"]: area["roads"] for area in view["map"]}
    for place, distance in distances.items():
        roads = roads_from.get(place, [])
        locked = [(road["cost"], road["gate"]) for road in roads if road["cost"] and road["gate"]]
        if locked:
            cost, gate = min(locked)
            can_be_passed_by = distance == 0 and len(locked) < len(roads)
            where = "on a road ahead" if can_be_passed_by else _where(distance)
            name = f"{titled(gate)} gate"
            caption = f"The nearest locked gate is {where}: the {name}, which costs {cost} health"
            return Ahead(gate, cost, name, where, f"{caption} to force.")
    where = _where(distances[HELIPORT] - 1)
    caption = f"No locked gate is left. By the shortest way, the {HELIPORT_NAME} is {where}."
    return Ahead(None, 0, HELIPORT_NAME, where, caption)


def _where(areas_between: int) -> str:
    return f"after {counted(areas_between, 'more area')}" if areas_between else "just ahead"
