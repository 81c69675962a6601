"""Solves the whole map from the heliport backwards. Only the gauges carry over between areas."""

from collections.abc import Iterator
from graphlib import TopologicalSorter

import numpy as np

from gamenight.engine.chance import RandomChance
from gamenight.games.survival_park.ai.solver import gauges
from gamenight.games.survival_park.ai.solver.area import AreaPlanner, AreaSolver
from gamenight.games.survival_park.ai.solver.gauges import (
    LEVELS,
    OBJECTIVES,
    SUPPLIES,
    Chances,
    GaugeSettings,
)
from gamenight.games.survival_park.ai.solver.size import positions_in
from gamenight.games.survival_park.rules.components import NOTHING, PHONE, Park, Road
from gamenight.games.survival_park.rules.state import unplayed
from gamenight.hooks.solver import Progress


class WholeMap:
    """The win chance on entering each area, at every setting of the gauges."""

    def __init__(self, park: Park) -> None:
        self.park = park
        # By area, and then by the gauges. The heliport comes last.
        self.on_entering = np.stack([gauges.empty_table(park)] * (park.heliport + 1))
        self.on_entering[park.heliport, :, 1:] = 1
        self._planners: dict[tuple[int, int], AreaPlanner] = {}
        onward = {n: [road.to for road in area.roads] for n, area in enumerate(park.areas)}
        self._last_first = list(TopologicalSorter(onward).static_order())[1:]
        # How many objectives a player can have, as each area begins and ends.
        self.arriving: list[set[int]] = [{NOTHING}, *(set() for _ in park.areas)]
        self.leaving: list[set[int]] = [set() for _ in park.areas]
        for area in reversed(self._last_first):
            self._follow_the_objectives(area)

    def _follow_the_objectives(self, area: int) -> None:
        """Work out the objectives with which a player can leave an area, and enter the next."""
        park, held = self.park, self.leaving[area]
        lying_here = {park.half(park.areas[area].side, card).holds for card in range(park.cards)}
        held |= self.arriving[area]
        for objectives in range(PHONE):
            if objectives in held and objectives + 1 in lying_here:
                held.add(objectives + 1)
        for road in park.areas[area].roads:
            self.arriving[road.to] |= {max(objectives, road.gate) for objectives in held}

    def areas_in_reach(self) -> list[int]:
        """The areas that some way from the start leads to, each after all that lie beyond it."""
        return [area for area in self._last_first if self.arriving[area]]

    def planner(self, area: int) -> AreaPlanner:
        kind = self.park.areas[area].side, self.park.areas[area].sectors
        if kind not in self._planners:
            self._planners[kind] = AreaPlanner(self.park, area)
        return self._planners[kind]

    def solve(self, progress: Progress) -> None:
        """Fill in `on_entering`."""
        park, areas = self.park, self.areas_in_reach()
        work = [
            positions_in(park.cards, park.areas[area].sectors) * len(self.leaving[area])
            for area in areas
        ]
        solvers: dict[AreaPlanner, AreaSolver] = {}
        for number, area in enumerate(areas):

            def report_progress(share: float, number: int = number) -> None:
                progress((sum(work[:number]) + share * work[number]) / sum(work))

            planner = self.planner(area)
            if planner not in solvers:
                solvers[planner] = AreaSolver(planner)
            self.on_entering[area] = solvers[planner].on_entering(
                self._settings(area), self.on_leaving(area), report_progress
            )
            if all(self.planner(later) is not planner for later in areas[number + 1 :]):
                del solvers[planner]  # its plan takes much memory

    def _settings(self, area: int) -> GaugeSettings:
        """The settings of the gauges that can occur in an area."""
        layers = (gauges.layer_for(h, o) for h in range(LEVELS) for o in self.leaving[area])
        return GaugeSettings(frozenset(layers), self.park.most_health, frozenset(range(SUPPLIES)))

    def on_leaving(self, area: int) -> Chances:
        """The win chances of a player who has cleared an area, and takes its best road."""
        by_each_road = [self.by_road(road) for road in self.park.areas[area].roads]
        best: Chances = np.max(by_each_road, axis=0)
        return best

    def by_road(self, road: Road) -> Chances:
        """The win chances of a player who is about to take a road."""
        chances, beyond = gauges.empty_table(self.park), self.on_entering[road.to]
        for objectives, health, new_objectives, new_health in self._passages(road):
            layer, new_layer = gauges.layer_for(0, objectives), gauges.layer_for(0, new_objectives)
            chances[layer::OBJECTIVES, health] = beyond[new_layer::OBJECTIVES, new_health]
        return chances

    def _passages(self, road: Road) -> Iterator[tuple[int, int, int, int]]:
        """Yield each setting of the objectives and health before a road, and then both after it."""
        any_deal = RandomChance(0)
        for objectives in range(OBJECTIVES):
            for health in range(1, self.park.most_health + 1):
                state = unplayed(self.park)
                state.objectives, state.health = objectives, health
                state.travel(road, any_deal)
                yield objectives, health, state.objectives, state.health
