"""Asking a bot for its move. Bots think in worker processes, so that none holds up a table."""

import time
from collections import defaultdict
from functools import lru_cache, partial

from gamenight.bots.builtin import BaseBot
from gamenight.bots.registry import STRONG, USUAL_SECONDS, is_plugin_bot, make_bot, plugin_bots_for
from gamenight.common.cores import usable_cores
from gamenight.common.text import quoted
from gamenight.engine.chance import seed_or_random
from gamenight.engine.history import History
from gamenight.engine.replay import match_after
from gamenight.plugins.errors import BrokenBot
from gamenight.plugins.game_setup import Recipe
from gamenight.server import limits
from gamenight.server.jobs.pools import GamePools, new_pool, run_in, seat_after
from gamenight.workers import Pool, WorkerDied

_MOST_WORKERS = 3
_SHARED_SECONDS = 0.25  # of search, which the tables that share a worker divide among them
_LEAST_SECONDS = 0.02  # of search for one move
_ACTIVE_SECONDS = 5  # for which a table counts as searching, after its last search
_PLUGIN_BOTS_KEPT = 16  # objects, in one worker


class BotPool:
    """The worker processes in which the bots of every table choose their moves."""

    def __init__(self) -> None:
        self._pools = GamePools(min(max(usable_cores() - 1, 1), _MOST_WORKERS))
        # Another package's bot has a process of its own, so that it can hold up no other bot.
        self._plugin_bot_pools: dict[str, Pool] = defaultdict(new_pool)
        self._last_searches: dict[str, float] = {}  # the time, by table

    def close(self) -> None:
        self._pools.close()
        for pool in self._plugin_bot_pools.values():
            pool.close()

    async def choose(
        self, table_id: str, bot: str, recipe: Recipe, history: History, seat: int
    ) -> str:
        """The name of the move that the bot makes for the seat, at the end of the history."""
        if is_plugin_bot(bot):
            return await self._ask_a_plugin_bot(table_id, bot, recipe, history, seat)
        seconds = self._search_seconds(table_id) if bot == STRONG else 0
        work = partial(_our_bots_move, bot, seed_or_random(None), seconds, recipe, history, seat)
        return await self._pools.run(recipe.id, work, limits.SECONDS_FOR_A_PLUGIN_MOVE)

    async def _ask_a_plugin_bot(
        self, table_id: str, bot: str, recipe: Recipe, history: History, seat: int
    ) -> str:
        if bot not in plugin_bots_for(recipe.id):
            raise BrokenBot(f"the bot {quoted(bot)} is no longer installed.")
        seconds = limits.SECONDS_FOR_A_PLUGIN_MOVE
        work = partial(_plugin_bots_move, table_id, bot, recipe, history, seat)
        try:
            return await run_in(self._plugin_bot_pools[bot], recipe.id, work, seconds)
        except WorkerDied:
            raise BrokenBot(
                f"the bot {quoted(bot)} crashed, or took over {seconds} seconds, twice."
            ) from None

    def _search_seconds(self, table_id: str) -> float:
        """How long `strong` may search. It is less while there are more tables than workers."""
        now = time.monotonic()
        searches = self._last_searches.items()
        self._last_searches = {id: at for id, at in searches if at > now - _ACTIVE_SECONDS}
        self._last_searches[table_id] = now
        tables_per_worker = len(self._last_searches) / self._pools.shared.workers
        if tables_per_worker <= 1:
            return USUAL_SECONDS
        return max(_SHARED_SECONDS / tables_per_worker, _LEAST_SECONDS)


# These run in a worker.


def _our_bots_move(
    bot: str, seed: int, seconds: float, recipe: Recipe, history: History, seat: int
) -> str:
    game = recipe.shared_game()
    return make_bot(bot, seed, seconds=seconds).choose(seat_after(game, history, seat))


def _plugin_bots_move(table_id: str, bot: str, recipe: Recipe, history: History, seat: int) -> str:
    match = match_after(recipe.shared_game(), history)  # a whole match, since it may read the log
    return _plugin_bot(table_id, bot, seat).choose(match.seat(seat))


@lru_cache(maxsize=_PLUGIN_BOTS_KEPT)
def _plugin_bot(table_id: str, bot: str, seat: int) -> BaseBot:
    """One object for each seat, so that the bot can remember things from move to move."""
    return make_bot(bot, None)
