"""One area solved: on entering it, or from a position inside it."""

from collections.abc import Callable

import numpy as np

from gamenight.engine.state import NO_MOVE
from gamenight.games.survival_park.ai.solver import gauges
from gamenight.games.survival_park.ai.solver.gauges import Chances, Effect, Reach
from gamenight.games.survival_park.ai.solver.graph import Graph, Workbench
from gamenight.games.survival_park.ai.solver.plan import Block, Plan
from gamenight.games.survival_park.ai.solver.positions import position_of
from gamenight.games.survival_park.ai.solver.sweep import Sweep
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.rules.state import ParkState


class Planner:
    """For the areas that have one side and one length, whose cards all go the same ways."""

    def __init__(self, park: Park, area: int) -> None:
        self.bench = Workbench(park, area)
        self._effects: dict[int, Effect] = {NO_MOVE: gauges.no_effect(park)}

    def plan(self, first_positions: list[int]) -> Plan:
        graph = Graph(self.bench, first_positions)
        for kind, (position, move) in graph.examples.items():
            if kind not in self._effects:
                self._effects[kind] = gauges.effect_of(self.bench, position, move)
        return Plan(graph, self._effects)


class WholeArea:
    def __init__(self, planner: Planner) -> None:
        deals = planner.bench.deals()
        self._deals = len(deals)  # they are the first nodes
        self._plan = planner.plan(deals)

    def on_entering(
        self, reach: Reach, on_leaving: Chances, progress: Callable[[float], None]
    ) -> Chances:
        """The mean over every deal."""
        totals = np.zeros(on_leaving.shape)
        blocks = len(reach.layers) * len(self._plan.blocks[max(self._plan.blocks)])
        readings = Sweep(self._plan, reach, on_leaving).readings(self._total_of_the_deals)
        for done, (layer, total) in enumerate(readings, 1):
            totals[layer] += total
            progress(done / blocks)
        means = (totals / self._deals).astype(np.float32)
        return np.minimum(means, gauges.ALL_BUT_SURE, out=means, where=totals < self._deals)

    def _total_of_the_deals(self, block: Block, chances: Chances) -> Chances:
        dealt = chances.take(np.flatnonzero(block.nodes < self._deals), axis=1)
        total: Chances = dealt.sum(axis=1, dtype=np.float64)
        return total


class FromHere:
    """All that can follow from one position before its row gets shorter."""

    def __init__(self, planner: Planner, state: ParkState, on_leaving: Chances) -> None:
        self._area = state.area
        self._supplies = gauges.supplies_of(state)
        self._plan = plan = planner.plan([position_of(state)])
        [self._block] = plan.blocks[state.row.size]
        sweep = Sweep(plan, gauges.only_those_of(state), on_leaving)
        self._chances = dict(sweep.readings(lambda _, chances: chances[:, :, 0].copy()))

    def chances(self, state: ParkState) -> dict[int, float]:
        """For each move that the cards allow. There are none if the state is not covered."""
        node = self._plan.graph.node_of.get(position_of(state))
        layer, health, supplies = gauges.gauges_of(state)
        table = self._chances.get(layer, np.empty(0))
        if (state.area, supplies) != (self._area, self._supplies) or health >= len(table):
            return {}
        block = self._block
        own = self._plan.sources[block.links] == node
        chances = table.take(block.needs[own] + health * block.height, mode="clip")
        moves = np.asarray(self._plan.graph.moves)[block.links[own]]
        return dict(zip(moves.tolist(), chances.tolist(), strict=True))
