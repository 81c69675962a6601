"""How far each place on the island lies from the player."""

from collections import deque

from gamenight.games.survival_park.pack.parts import HELIPORT
from gamenight.games.survival_park.view.types import AreaView


def roads_away(areas: list[AreaView], start: str) -> dict[str, int]:
    """The fewest roads to each place that can be reached, by its id, with the nearest first."""
    onward = {area["id"]: area["roads"] for area in areas}
    onward[HELIPORT] = []
    distances, unexplored = {start: 0}, deque([start])
    while unexplored:
        place = unexplored.popleft()
        for road in onward[place]:
            if road["to"] not in distances:
                distances[road["to"]] = distances[place] + 1
                unexplored.append(road["to"])
    return distances
