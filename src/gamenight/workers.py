"""Worker processes that end promptly, and never outlive the command that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from itertools import count, islice
from typing import TypeVar

from gamenight.common.cores import usable_cores as usable_cores
from gamenight.common.errors import GamenightError

MOST_WORKERS = 60  # Windows can wait on no more
QUEUED_A_WORKER = 4

Task = TypeVar("Task")
Ticket = TypeVar("Ticket")
Outcome = TypeVar("Outcome")


class WorkerDied(GamenightError):
    pass


def worker_count(asked: int | None) -> int:
    return min(asked or usable_cores(), MOST_WORKERS)


def _nothing() -> None:
    pass


def in_order(
    submit: Callable[[Task], Ticket],
    result_of: Callable[[Ticket], Outcome],
    tasks: Iterable[Task],
    queued: int,
) -> Iterator[Outcome]:
    """Each task's outcome. Few are queued at a time, so memory stays flat."""
    tasks = iter(tasks)
    pending = deque(map(submit, islice(tasks, queued)))
    while pending:
        outcome = result_of(pending.popleft())
        pending.extend(map(submit, islice(tasks, 1)))
        yield outcome


class Pool:
    def __init__(self, workers: int) -> None:
        spawning = multiprocessing.get_context("spawn")
        self.executor = ProcessPoolExecutor(workers, spawning, start_worker)
        self.is_busy = False
        self._queued = QUEUED_A_WORKER * workers

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        submitted = count()

        def submit(task: Task) -> Future[Outcome]:
            # The first tasks start the workers, which inherit the deafness.
            with deaf_to_ctrl_c() if next(submitted) < self._queued else nullcontext():
                return self.executor.submit(work, task)

        self.is_busy = True
        try:
            yield from in_order(submit, Future.result, tasks, self._queued)
        except BrokenProcessPool:
            raise WorkerDied(
                "a worker process died, perhaps for lack of memory. Try again with fewer --workers."
            ) from None
        self.is_busy = False


@contextmanager
def processes(workers: int) -> Iterator[Pool]:
    """Leaving the block drops the work in hand."""
    strangers = set(multiprocessing.active_children())
    pool = Pool(workers)
    try:
        yield pool
    finally:
        with deaf_to_ctrl_c():
            if pool.is_busy:
                for worker in set(multiprocessing.active_children()) - strangers:
                    worker.terminate()
            pool.executor.shutdown()


def in_processes(
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    workers: int,
) -> Generator[Outcome, None, None]:
    """Close the generator to stop early."""
    with processes(workers) as pool:
        yield from pool.map(work, tasks)


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def start_worker(prepare: Callable[[], None] = _nothing) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not inherit it
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    prepare()


def give_way() -> None:
    """Let other processes have the processor first."""
    if sys.platform != "win32":
        os.nice(5)  # any more, and a busy computer would starve it


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
