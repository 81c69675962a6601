"""`Pool`, the one way in which Gamenight runs work in other processes.

Each kind of job has a pool of its own: a study's games, the server's bots, its hints, and so on.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import count, islice
from multiprocessing.context import BaseContext, SpawnProcess
from multiprocessing.process import BaseProcess
from typing import Self, TypeVar, TypeVarTuple
from weakref import WeakSet

from gamenight.common.cores import usable_cores
from gamenight.common.errors import GamenightError

MOST_WORKERS = 60  # Windows can wait on no more
QUEUED_PER_WORKER = 4
_NICENESS = 5  # with any more, a busy computer would starve the worker
_DIED = "a worker process died, perhaps for lack of memory."

Task = TypeVar("Task")
Ticket = TypeVar("Ticket")
Outcome = TypeVar("Outcome")
Arguments = TypeVarTuple("Arguments")


class WorkerDied(GamenightError):
    """A worker process crashed or was killed before it had finished a job."""


class Pool:
    """Worker processes that start when first needed, and never outlive this process.

    `low_priority` lets other processes have the processor first. `jobs_per_worker` replaces a
    worker after that many jobs, which gives its memory back to the system. Close a pool when you
    have done with it, or use it in a `with` block.
    """

    def __init__(
        self, workers: int = 1, *, low_priority: bool = False, jobs_per_worker: int | None = None
    ) -> None:
        self.workers = workers
        self.jobs = 0  # that `run` or `map` is waiting for
        self._low_priority = low_priority
        self._jobs_per_worker = jobs_per_worker
        self._spawner = _Spawner()
        self._executor = self._new_executor()

    def _new_executor(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            self.workers,
            self._spawner,
            _prepare_worker,
            (self._low_priority,),
            max_tasks_per_child=self._jobs_per_worker,
        )

    def start(self, work: Callable[[*Arguments], Outcome], *given: *Arguments) -> Future[Outcome]:
        """Start a job, and return at once."""
        with _ignoring_ctrl_c():  # a worker that starts now inherits this
            return self._executor.submit(work, *given)

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        """Yield each task's outcome, in the tasks' order. Raise `WorkerDied` if a worker dies."""
        most_queued, submitted = QUEUED_PER_WORKER * self.workers, count()

        def submit(task: Task) -> Future[Outcome]:
            self.jobs += 1
            if next(submitted) < most_queued:  # the first tasks start the workers
                return self.start(work, task)
            return self._executor.submit(work, task)

        def result_of(future: Future[Outcome]) -> Outcome:
            outcome = future.result()
            self.jobs -= 1
            return outcome

        try:
            yield from in_order(submit, result_of, tasks, most_queued)
        except BrokenProcessPool:
            raise WorkerDied(f"{_DIED} Try again with fewer --workers.") from None

    async def run(self, work: Callable[[*Arguments], Outcome], *given: *Arguments) -> Outcome:
        """Await a job. If its worker dies a new one tries again, and then it is `WorkerDied`."""
        self.jobs += 1
        try:
            return await self._run_once(work, *given)
        except WorkerDied:
            return await self._run_once(work, *given)
        finally:
            self.jobs -= 1

    async def _run_once(self, work: Callable[[*Arguments], Outcome], *given: *Arguments) -> Outcome:
        import asyncio  # it is slow to import, and only the server needs it

        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(work, *given))
        except BrokenProcessPool:
            if executor is self._executor:  # or else another job has already replaced it
                self._executor = self._new_executor()
            raise WorkerDied(_DIED) from None

    def close(self) -> None:
        """End this pool's workers at once, and drop the work in hand."""
        for worker in self._spawner.living():
            worker.terminate()
        self._executor.shutdown(cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        """Close the pool. If `map` has finished, the workers may first flush what they wrote."""
        with _ignoring_ctrl_c():
            if self.jobs:
                self.close()
            else:
                self._executor.shutdown()


class _Spawner(BaseContext):
    """A multiprocessing context that remembers its processes, since an executor lists none."""

    def __init__(self) -> None:
        self._processes: WeakSet[BaseProcess] = WeakSet()

    def get_start_method(self, allow_none: bool = False) -> str:
        return "spawn"

    def Process(self, target: Callable[..., object], args: Iterable[object]) -> SpawnProcess:
        process = SpawnProcess(target=target, args=args)
        self._processes.add(process)
        return process

    def living(self) -> list[BaseProcess]:
        return [each for each in multiprocessing.active_children() if each in self._processes]


def worker_count(asked: int | None) -> int:
    """How many workers to use: as many as were asked for, or one for each usable core."""
    return min(asked or usable_cores(), MOST_WORKERS)


def in_order(
    submit: Callable[[Task], Ticket],
    result_of: Callable[[Ticket], Outcome],
    tasks: Iterable[Task],
    most_queued: int,
) -> Iterator[Outcome]:
    """Yield each task's outcome in turn. Few tasks are queued at a time, so memory stays flat."""
    tasks = iter(tasks)
    pending = deque(map(submit, islice(tasks, most_queued)))
    while pending:
        outcome = result_of(pending.popleft())
        pending.extend(map(submit, islice(tasks, 1)))
        yield outcome


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _prepare_worker(low_priority: bool) -> None:
    """Run first in each worker. Only the parent answers Ctrl-C, by closing the pool."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if low_priority and sys.platform != "win32":
        os.nice(_NICENESS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
