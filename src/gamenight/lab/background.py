"""Solving a pack in another process, while a game goes on in this one."""

import multiprocessing

from gamenight.engine.game import Game
from gamenight.engine.registry import Recipe, recipe_for
from gamenight.lab.workers import give_way, start_worker


def solve_meanwhile(game: Game) -> None:
    """The tables reach this process through the cache. The work ends if this process does."""
    context = multiprocessing.get_context("spawn")
    context.Process(target=_solve, args=[recipe_for(game)], daemon=True).start()


def _solve(recipe: Recipe) -> None:
    start_worker(give_way)
    recipe.game().solver().solve()
