"""Sending a game's work to a worker process, where an exception in that game's code is caught."""

import faulthandler
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from gamenight.engine.history import History
from gamenight.engine.replay import states_through
from gamenight.engine.seat import MatchState, Seat
from gamenight.game import Game
from gamenight.plugins.errors import broken_game, catch_plugin_errors, is_ours
from gamenight.plugins.games import find_game
from gamenight.workers import Pool, WorkerDied

Result = TypeVar("Result")


def new_pool(workers: int = 1, jobs_per_worker: int | None = None) -> Pool:
    """A pool whose workers let the server have the processor first."""
    return Pool(workers, low_priority=True, jobs_per_worker=jobs_per_worker)


async def run_in(
    pool: Pool, game_id: str, work: Callable[[], Result], seconds: int | None = None
) -> Result:
    """Run picklable work in the pool. A worker that takes over `seconds` ends, as if it died."""
    return await pool.run(_worker_boundary, game_id, work, seconds)


class GamePools:
    """The pools for one kind of job. Our games share one, and every other game has its own.

    So another package's game that hangs or crashes holds up no other game.
    """

    def __init__(self, workers: int = 1) -> None:
        self.shared = new_pool(workers)
        self._plugin_pools: dict[str, Pool] = defaultdict(new_pool)

    async def run(self, game_id: str, work: Callable[[], Result], plugin_seconds: int) -> Result:
        """Run the work in the game's pool. Only another package's game has a time limit."""
        module = find_game(game_id).__module__
        if is_ours(module):
            return await run_in(self.shared, game_id, work)
        try:
            return await run_in(self._plugin_pools[game_id], game_id, work, plugin_seconds)
        except WorkerDied:
            cause = f"it crashed, or took over {plugin_seconds} seconds, twice"
            raise broken_game(game_id, module, cause) from None

    def close(self) -> None:
        for pool in (self.shared, *self._plugin_pools.values()):
            pool.close()


def lane_of(game: Game) -> str:
    """A job queue's lane for the game. Games that share a pool share a lane."""
    return "" if is_ours(game.__module__) else game.id


# These run in a worker.


def _worker_boundary(game_id: str, work: Callable[[], Result], seconds: int | None) -> Result:
    if seconds:  # after which the worker writes where it was to the log, and ends
        faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        with catch_plugin_errors(find_game(game_id)):
            return work()
    finally:
        if seconds:
            faulthandler.cancel_dump_traceback_later()


def seat_after(game: Game, history: History, seat: int) -> Seat:
    """A seat at the end of a history. It is quick to make, but its view has no log."""
    *_, state = states_through(game, history)
    return Seat(MatchState(game, state), seat)
