"""Survival Park's `Solver`, which `gamenight solve`, the `perfect` bot and hints use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.games.survival_park.ai.solver import cache, size
from gamenight.games.survival_park.ai.solver.area import SolvedPosition
from gamenight.games.survival_park.ai.solver.gauges import gauges_of
from gamenight.games.survival_park.ai.solver.report import SolverReport, report_on
from gamenight.games.survival_park.ai.solver.whole_map import WholeMap
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.moves import road_move
from gamenight.games.survival_park.rules.state import PLAYER, ParkState, unplayed
from gamenight.hooks.solver import Progress, Solver, unwatched

if TYPE_CHECKING:
    from rich.console import RenderableType

_TIE = 3e-7  # chances this close are equal; the tables round at about a third of it
_FLAVOUR_KEYS = {
    "name": True,
    "about": True,
    "areas": {"__all__": {"text", "image", "wording"}},
    "cards": {"__all__": {"image", "wording"}},
}


class ParkSolver(Solver):
    """Solves the map once, or reads its tables from a file, and then answers for any position."""

    def __init__(self, game: Game) -> None:
        pack, park = cast(ParkPack, game.pack), cast(ParkState, game.unplayed).park
        self._pack = pack
        self._park = park
        self.whole_map = WholeMap(park)
        # Hard differs from Normal only in where on the tables it starts.
        options = [park.exhaustion_damage, park.most_health]
        components = pack.model_dump(exclude=cast(Any, _FLAVOUR_KEYS))
        self.file_name = cache.name_for([game.rules_version, components, options])
        self._is_solved = False
        self._latest: SolvedPosition | None = None

    def check_size(self) -> None:
        size.check_size(self._park, self.whole_map.areas_in_reach())

    def is_solved(self) -> bool:
        if not self._is_solved and (tables := cache.read(self.file_name)) is not None:
            self.whole_map.on_entering, self._is_solved = tables, True
        return self._is_solved

    def solve(self, progress: Progress = unwatched) -> None:
        if not self.is_solved():
            self.check_size()
            self.whole_map.solve(progress)
            cache.save(self.file_name, self.whole_map.on_entering)
            self._is_solved = True

    def win_chance(self) -> float:
        self.solve()
        return float(self.whole_map.on_entering[0][gauges_of(unplayed(self._park))])

    def chances(self, world: State) -> dict[int, float]:
        self.solve()
        state, whole_map = cast(ParkState, world), self.whole_map
        if state.row.size == 0:
            return {
                road_move(self._park, road.to): float(whole_map.by_road(road)[gauges_of(state)])
                for road in self._park.areas[state.area].roads
            }
        if self._latest is None or not self._latest.chances(state):
            on_leaving = whole_map.on_leaving(state.area)
            self._latest = SolvedPosition(whole_map.planner(state.area), state, on_leaving)
        chances, legal = self._latest.chances(state), empty_row()
        state.add_legal_moves(PLAYER, legal)
        return {move: chances[move] for move in legal.to_list()}

    def best_moves(self, world: State) -> list[int]:
        """The best moves. Among equals, those that pass the most sectors, so that play goes on."""
        chances = self.chances(world)
        best = max(chances.values())
        as_good = best if best == 1 else best - _TIE  # a sure win is never risked
        tied = [move for move in chances if chances[move] >= as_good]
        onward = {move: advance for move in tied if (advance := _advance(world, move))[0] > 0}
        return [move for move in onward if onward[move] == max(onward.values())] or tied

    def report(self) -> dict[str, Any]:
        return dict(report_on(self._pack, self.whole_map, self.win_chance()))

    def draw(self, solved: dict[str, Any]) -> RenderableType:
        from gamenight.games.survival_park.ai.solver import report_tables  # Rich is slow to import

        return report_tables.draw(cast(SolverReport, solved))


def _advance(world: State, move: int) -> tuple[int, int]:
    """How many sectors a move passes, and the health that it leaves."""
    before, after = cast(ParkState, world), cast(ParkState, world.copy())
    after.apply(PLAYER, move, RandomChance(0))
    if after.health == 0:
        return 0, 0
    passed = before.row.size - after.row.size if after.area == before.area else 1
    return passed, after.health
