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
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from gamenight.engine.errors import GamenightError

MOST_WORKERS = 60  # Windows can wait on no more
_QUEUED_A_WORKER = 4

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def in_processes(
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    workers: int,
    prepare: Callable[[], None],
) -> Generator[Outcome, None, None]:
    """Each task's outcome, in order. Few are queued at a time, so memory stays flat.

    Each worker calls `prepare` once. Close the generator to stop early.
    """
    strangers = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), start_worker, (prepare,)
    )
    tasks = iter(tasks)
    pending: deque[Future[Outcome]] = deque()
    try:
        with deaf_to_ctrl_c():  # the first tasks start the workers, which inherit this
            pending += (pool.submit(work, t) for t in islice(tasks, _QUEUED_A_WORKER * workers))
        while pending:
            yield pending[0].result()
            pending.popleft()
            pending += (pool.submit(work, task) for task in islice(tasks, 1))
    except BrokenProcessPool:
        raise GamenightError(
            "a worker process died, perhaps for lack of memory. Try again with fewer --workers."
        ) from None
    finally:
        with deaf_to_ctrl_c():
            if pending:
                for worker in set(multiprocessing.active_children()) - strangers:
                    worker.terminate()
            pool.shutdown()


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


def start_worker(prepare: Callable[[], None] = lambda: None) -> None:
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
