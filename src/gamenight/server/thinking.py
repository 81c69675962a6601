"""Bots think in worker processes, so that none holds up a table."""

import os

from gamenight.bots.registry import USUAL_SECONDS, make_bot
from gamenight.engine.chance import seed_or_random
from gamenight.engine.registry import Recipe
from gamenight.engine.replay import History
from gamenight.server.pools import Pool, game_from, seat_after

_MOST_WORKERS = 3


class Thinkers:
    def __init__(self) -> None:
        self.pool = Pool(min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS))

    async def choose(self, bot: str, recipe: Recipe, history: History, seat: int) -> str:
        """The longer the queue, the less time a search gets, so that no table waits for long."""
        seconds = USUAL_SECONDS / (1 + self.pool.jobs // self.pool.workers)
        seed = seed_or_random(None)
        return await self.pool.run(_choose, bot, seed, seconds, recipe, history, seat)


def _choose(
    bot: str, seed: int, seconds: float, recipe: Recipe, history: History, seat: int
) -> str:
    return make_bot(bot, seed, seconds=seconds).choose(seat_after(game_from(recipe), history, seat))
