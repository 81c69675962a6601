"""What `gamenight solve` says of each area, for a player who still has the starting supplies.

Each list of figures is by health, from 1.
"""

from typing import TypedDict

import numpy as np

from gamenight.games.survival_park.ai.solver.gauges import Chances, layer_for, supplies_of
from gamenight.games.survival_park.ai.solver.whole_map import WholeMap
from gamenight.games.survival_park.pack.parts import HELIPORT
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.state import unplayed

_TIE = 1e-6


class ArrivalReport(TypedDict):
    """The win chance at each level of health, on arriving with these objectives."""

    objectives: int
    win_chance: list[float]


class DepartureReport(TypedDict):
    """The best road, and each road's win chance, at each level of health."""

    objectives: int
    best_road: list[str | None]
    roads: dict[str, list[float]]


class AreaReport(TypedDict):
    """One area, with an entry for each number of objectives that a player can have there."""

    id: str
    arriving: list[ArrivalReport]
    leaving: list[DepartureReport]


class SolverReport(TypedDict):
    """What `gamenight solve --json` prints of a solved pack."""

    win_chance: float
    supplies: dict[str, int]
    health: list[int]
    areas: list[AreaReport]


def report_on(pack: ParkPack, whole_map: WholeMap, win_chance: float) -> SolverReport:
    park, start = whole_map.park, unplayed(whole_map.park)
    places = [*(area.id for area in pack.areas), HELIPORT]

    def by_health(table: Chances, objectives: int) -> list[float]:
        layer = layer_for(start.hideouts, objectives)
        return [float(chance) for chance in table[layer, 1:, supplies_of(start)]]

    def leaving(area: int, objectives: int) -> DepartureReport:
        roads = {
            places[road.to]: by_health(whole_map.by_road(road), objectives)
            for road in park.areas[area].roads
        }
        return {"objectives": objectives, "best_road": _best_roads(roads), "roads": roads}

    areas: list[AreaReport] = [
        {
            "id": places[area],
            "arriving": [
                {"objectives": held, "win_chance": by_health(whole_map.on_entering[area], held)}
                for held in sorted(whole_map.arriving[area])
            ],
            "leaving": [leaving(area, held) for held in sorted(whole_map.leaving[area])],
        }
        for area in sorted(whole_map.areas_in_reach())
    ]
    supplies = {"hideouts": start.hideouts, "ammo": start.ammo, "fuel": start.fuel}
    return {
        "win_chance": win_chance,
        "supplies": supplies,
        "health": list(range(1, park.most_health + 1)),
        "areas": areas,
    }


def _best_roads(roads: dict[str, list[float]]) -> list[str | None]:
    """The best road at each health: None where every road loses, and the first of any that tie."""
    chances = np.array(list(roads.values()))
    first_best = (chances >= chances.max(axis=0) - _TIE).argmax(axis=0)
    return [
        list(roads)[road] if chance > 0 else None
        for road, chance in zip(first_best, chances.max(axis=0), strict=True)
    ]
