"""Solving a pack in another process, while a game goes on in this one."""

import multiprocessing
from contextlib import suppress
from multiprocessing.process import BaseProcess

from gamenight.game import Game
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.workers import deaf_to_ctrl_c, give_way, start_worker


def solve_meanwhile(game: Game) -> BaseProcess:
    """The tables reach this process through the cache. The work ends if this process does."""
    context = multiprocessing.get_context("spawn")
    solving = context.Process(target=_solve, args=[recipe_for(game)], daemon=True)
    with deaf_to_ctrl_c():
        solving.start()
    return solving


def _solve(recipe: Recipe) -> None:
    start_worker(give_way)
    with suppress(MemoryError):  # the next hint says so
        recipe.game().solver.solve()
