"""Solving a pack in another process, while a game goes on in this one."""

from concurrent.futures import Future

from gamenight.game import Game
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.workers import Pool


class BackgroundSolve:
    """A solve that begins at once. Its tables reach this process through the solver's cache."""

    def __init__(self, game: Game) -> None:
        self._pool = Pool(low_priority=True, jobs_per_worker=1)
        self._job: Future[None] = self._pool.start(_solve, recipe_for(game))

    def has_ended(self) -> bool:
        """Whether it has finished or failed. The solver's cache shows which."""
        return self._job.done()

    def stop(self) -> None:
        """Call this before the command ends, or Python waits for the solve."""
        self._pool.close()


def _solve(recipe: Recipe) -> None:
    recipe.game().solver.solve()
