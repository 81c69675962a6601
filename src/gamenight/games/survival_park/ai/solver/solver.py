"""Survival Park's `Solver`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import State
from gamenight.games.survival_park.ai.solver import cache, report, size
from gamenight.games.survival_park.ai.solver.area import FromHere
from gamenight.games.survival_park.ai.solver.gauges import gauges_of
from gamenight.games.survival_park.ai.solver.whole_map import Island
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.moves import road_move
from gamenight.games.survival_park.rules.state import PLAYER, ParkState, unplayed
from gamenight.hooks.solver import Progress, Solver, unwatched

if TYPE_CHECKING:
    from rich.console import RenderableType

_AS_GOOD = 3e-7  # the tables round at about a third of this
_NO_BEARING = {"name": True, "about": True, "areas": {"__all__": {"text"}}}


class ParkSolver(Solver):
    def __init__(self, game: SurvivalPark) -> None:
        pack, park = cast(ParkPack, game.pack), game.park
        self._pack = pack
        self._park = park
        self.island = Island(park)
        # Hard differs from Normal only in where on the tables it starts.
        options = [park.exhaustion_damage, park.most_health]
        components = pack.model_dump(exclude=cast(Any, _NO_BEARING))
        self.file_name = cache.name_for([game.rules_version, components, options])
        self._is_solved = False
        self._latest: FromHere | None = None

    def check_size(self) -> None:
        size.check_size(self._park, self.island.areas_in_reach())

    def is_solved(self) -> bool:
        if not self._is_solved and (tables := cache.read(self.file_name)) is not None:
            self.island.on_entering, self._is_solved = tables, True
        return self._is_solved

    def solve(self, progress: Progress = unwatched) -> None:
        if not self.is_solved():
            self.check_size()
            self.island.solve(progress)
            cache.keep(self.file_name, self.island.on_entering)
            self._is_solved = True

    def win_chance(self) -> float:
        self.solve()
        return float(self.island.on_entering[0][gauges_of(unplayed(self._park))])

    def chances(self, world: State) -> dict[int, float]:
        self.solve()
        state, island = cast(ParkState, world), self.island
        if state.row.size == 0:
            return {
                road_move(self._park, road.to): float(island.by_road(road)[gauges_of(state)])
                for road in self._park.areas[state.area].roads
            }
        if self._latest is None or not self._latest.chances(state):
            on_leaving = island.on_leaving(state.area)
            self._latest = FromHere(island.planner(state.area), state, on_leaving)
        chances, legal = self._latest.chances(state), empty_row()
        state.add_legal_moves(PLAYER, legal)
        return {move: chances[move] for move in legal.to_list()}

    def best_moves(self, world: State) -> list[int]:
        """Of those that tie, the ones that get furthest. If none gets on, any of them may."""
        chances = self.chances(world)
        best = max(chances.values())
        as_good = best if best == 1 else best - _AS_GOOD  # a sure win is never risked
        tied = [move for move in chances if chances[move] >= as_good]
        onward = {move: headway for move in tied if (headway := _headway(world, move))[0] > 0}
        return [move for move in onward if onward[move] == max(onward.values())] or tied

    def report(self) -> dict[str, Any]:
        return {"win_chance": self.win_chance(), **report.by_area(self._pack, self.island)}

    def draw(self, solved: dict[str, Any]) -> RenderableType:
        return report.draw(solved)


def _headway(world: State, move: int) -> tuple[int, int]:
    """The sectors that a move passes, and the health that it leaves."""
    before, after = cast(ParkState, world), cast(ParkState, world.copy())
    after.apply(PLAYER, move, RandomChance(0))
    passed = before.row.size - after.row.size if after.area == before.area else 1
    return passed * (after.health > 0), after.health
