"""Solves one area, either for a player who enters it or from a position inside it."""

from collections.abc import Callable

import numpy as np

from gamenight.engine.state import NO_MOVE
from gamenight.games.survival_park.ai.solver import gauges
from gamenight.games.survival_park.ai.solver.gauges import Chances, GaugeEffect, GaugeSettings
from gamenight.games.survival_park.ai.solver.graph import AreaSandbox, PositionGraph
from gamenight.games.survival_park.ai.solver.plan import NodeBlock, SweepPlan
from gamenight.games.survival_park.ai.solver.positions import position_of
from gamenight.games.survival_park.ai.solver.sweep import Sweep
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.rules.state import ParkState


class AreaPlanner:
    """Makes plans for the areas that share a side and a length, since their cards play alike."""

    def __init__(self, park: Park, area: int) -> None:
        self.sandbox = AreaSandbox(park, area)
        self._effects: dict[int, GaugeEffect] = {NO_MOVE: gauges.no_effect(park)}

    def plan(self, first_positions: list[int]) -> SweepPlan:
        """A plan for these positions, and for all that can follow from them."""
        graph = PositionGraph(self.sandbox, first_positions)
        for kind, (position, move) in graph.examples.items():
            if kind not in self._effects:
                self._effects[kind] = gauges.effect_of(self.sandbox, position, move)
        return SweepPlan(graph, self._effects)


class AreaSolver:
    """Solves an area for every deal with which it can begin."""

    def __init__(self, planner: AreaPlanner) -> None:
        deals = planner.sandbox.deals()
        self._deals = len(deals)  # the deals are the graph's first nodes
        self._plan = planner.plan(deals)

    def on_entering(
        self, settings: GaugeSettings, on_leaving: Chances, progress: Callable[[float], None]
    ) -> Chances:
        """The win chance at each setting of the gauges, as the mean over every deal."""
        totals = np.zeros(on_leaving.shape)
        blocks = len(settings.layers) * len(self._plan.blocks[max(self._plan.blocks)])
        readings = Sweep(self._plan, settings, on_leaving).readings(self._total_of_the_deals)
        for done, (layer, total) in enumerate(readings, 1):
            totals[layer] += total
            progress(done / blocks)
        means = (totals / self._deals).astype(np.float32)
        return np.minimum(means, gauges.ALL_BUT_SURE, out=means, where=totals < self._deals)

    def _total_of_the_deals(self, block: NodeBlock, chances: Chances) -> Chances:
        dealt = chances.take(np.flatnonzero(block.nodes < self._deals), axis=1)
        total: Chances = dealt.sum(axis=1, dtype=np.float64)
        return total


class SolvedPosition:
    """The win chances of one position, and of those that follow before its row gets shorter."""

    def __init__(self, planner: AreaPlanner, state: ParkState, on_leaving: Chances) -> None:
        self._area = state.area
        self._supplies = gauges.supplies_of(state)
        self._plan = plan = planner.plan([position_of(state)])
        [self._block] = plan.blocks[state.row.size]
        sweep = Sweep(plan, gauges.settings_of(state), on_leaving)
        self._chances = dict(sweep.readings(lambda _, chances: chances[:, :, 0].copy()))

    def chances(self, state: ParkState) -> dict[int, float]:
        """The win chance after each move that the cards allow; empty for a state not covered."""
        node = self._plan.graph.node_of.get(position_of(state))
        layer, health, supplies = gauges.gauges_of(state)
        table = self._chances.get(layer, np.empty(0))
        if (state.area, supplies) != (self._area, self._supplies) or health >= len(table):
            return {}
        block = self._block
        is_its_link = self._plan.sources[block.links] == node
        chances = table.take(block.needs[is_its_link] + health * block.height, mode="clip")
        moves = np.asarray(self._plan.graph.moves)[block.links[is_its_link]]
        return dict(zip(moves.tolist(), chances.tolist(), strict=True))
