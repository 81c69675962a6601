"""Worker processes, which give way to the server and are replaced if they die."""

import asyncio
import faulthandler
import multiprocessing
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar, TypeVarTuple

from gamenight.engine.history import History
from gamenight.engine.replay import states_through
from gamenight.engine.seat import MatchState, Seat
from gamenight.game import Game
from gamenight.plugins.errors import broken_game, is_ours
from gamenight.plugins.games import find_game
from gamenight.workers import give_way, start_worker

Answer = TypeVar("Answer")
Given = TypeVarTuple("Given")


class Pool:
    """A worker starts when it is first needed."""

    def __init__(self, workers: int = 1, jobs_a_worker: int | None = None) -> None:
        self.workers = workers
        self.jobs = 0  # running or queued
        self._jobs_a_worker = jobs_a_worker
        self._executor = self._new_executor()

    async def run(self, work: Callable[[*Given], Answer], *given: *Given) -> Answer:
        """A job whose worker dies is given to a new one, once."""
        self.jobs += 1
        try:
            return await self._try(work, *given)
        except BrokenProcessPool:
            return await self._try(work, *given)
        finally:
            self.jobs -= 1

    async def _try(self, work: Callable[[*Given], Answer], *given: *Given) -> Answer:
        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(work, *given))
        except BrokenProcessPool:
            if executor is self._executor:
                self._executor = self._new_executor()
            raise

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self.workers,
            multiprocessing.get_context("spawn"),
            start_worker,
            (give_way,),
            max_tasks_per_child=self._jobs_a_worker,
        )


class GamePools:
    """One pool for our games. Each other game has its own, so one that hangs holds up no other."""

    def __init__(self, workers: int = 1) -> None:
        self.ours = Pool(workers)
        self._guests: dict[str, Pool] = defaultdict(Pool)

    def __iter__(self) -> Iterator[Pool]:
        return iter([self.ours, *self._guests.values()])

    def of(self, game_id: str) -> Pool:
        return self.ours if is_ours(find_game(game_id).__module__) else self._guests[game_id]

    async def run(
        self, game_id: str, guests_seconds: int, work: Callable[[*Given], Answer], *given: *Given
    ) -> Answer:
        pool = self.of(game_id)
        if pool is self.ours:
            return await pool.run(work, *given)
        try:
            return await pool.run(within, guests_seconds, partial(work, *given))
        except BrokenProcessPool:
            cause = f"it crashed, or took over {guests_seconds} seconds, twice"
            raise broken_game(game_id, find_game(game_id).__module__, cause) from None


def close(*pools: Pool) -> None:
    """At once: no worker has anything that must be saved."""
    for worker in multiprocessing.active_children():
        worker.terminate()
    for pool in pools:
        pool._executor.shutdown(cancel_futures=True)


# In a worker


def within(seconds: int, work: Callable[[], Answer]) -> Answer:
    """After that, the worker writes where it was to the log, and ends."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return work()
    finally:
        faulthandler.cancel_dump_traceback_later()


def seat_after(game: Game, history: History, seat: int) -> Seat:
    *_, state = states_through(game, history)
    return Seat(MatchState(game, state), seat)
