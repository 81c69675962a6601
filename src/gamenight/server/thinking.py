"""Bots think in worker processes, so that none holds up a table."""

import os
import time

from gamenight.bots.registry import STRONG, USUAL_SECONDS, make_bot
from gamenight.engine.chance import seed_or_random
from gamenight.engine.registry import Recipe
from gamenight.engine.replay import History
from gamenight.server.pools import Pool, game_from, seat_after

_MOST_WORKERS = 3
_SHARED_SECONDS = 0.25
_LEAST_SECONDS = 0.02
_LATELY = 5  # seconds


class Thinkers:
    def __init__(self) -> None:
        self.pool = Pool(min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS))
        self._searched: dict[str, float] = {}  # when each table last did

    async def choose(
        self, table_id: str, bot: str, recipe: Recipe, history: History, seat: int
    ) -> str:
        seconds = self._seconds_for(table_id) if bot == STRONG else 0
        seed = seed_or_random(None)
        return await self.pool.run(_choose, bot, seed, seconds, recipe, history, seat)

    def _seconds_for(self, table_id: str) -> float:
        """More tables than workers share the time, which leaves the processor to the server."""
        now = time.monotonic()
        self._searched = {id: at for id, at in self._searched.items() if at > now - _LATELY}
        self._searched[table_id] = now
        tables_a_worker = len(self._searched) / self.pool.workers
        if tables_a_worker <= 1:
            return USUAL_SECONDS
        return max(_SHARED_SECONDS / tables_a_worker, _LEAST_SECONDS)


def _choose(
    bot: str, seed: int, seconds: float, recipe: Recipe, history: History, seat: int
) -> str:
    return make_bot(bot, seed, seconds=seconds).choose(seat_after(game_from(recipe), history, seat))
