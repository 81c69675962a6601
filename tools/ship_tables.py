"""Solves Survival Park's shipped pack for each preset, and writes the tables into the package.

`make tables` runs it.
"""

from pathlib import Path

import gamenight
from gamenight.games.survival_park.ai.solver import cache
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.terminal.progress import progress_bar

FOLDER = (
    Path(__file__).parents[1] / "src/gamenight/games/survival_park/ai/solver" / cache.SHIPPED.name
)

if __name__ == "__main__":
    solvers = [
        gamenight.load(SurvivalPark.id, **preset.options).solver for preset in SurvivalPark.presets
    ]
    for old in FOLDER.glob("*.npz"):
        old.unlink()
    for name, solver in {solver.file_name: solver for solver in solvers}.items():
        with progress_bar(f"Solving {name}") as progress:
            solver.whole_map.solve(progress)
        cache.write(FOLDER, name, solver.whole_map.on_entering)
