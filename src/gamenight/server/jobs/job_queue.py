"""`JobQueue`, which keeps track of one kind of slow job: hints, reviews, prints and so on."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Generic, NamedTuple, TypeVar

from gamenight.server.errors import TooMany, Unavailable
from gamenight.workers import WorkerDied

Result = TypeVar("Result")


class JobKey(NamedTuple):
    """What a job is for. Requests with equal keys share one job."""

    subject: Hashable
    owner: str | None = None  # a table or a pack, which may have only one unfinished job
    lane: str = ""  # each lane has the queue's whole limit, so a slow one holds up no other


class JobQueue(Generic[Result]):
    """A bounded number of unfinished jobs, and the results of the latest finished ones.

    A job goes on when the request that started it has gone, so a page can ask again for it.
    A job that fails is started afresh by the next request, unless `keeps_errors` says that the
    error is its result. A worker's death never is.
    """

    def __init__(
        self,
        name: str,
        plural: str,
        most_unfinished: int,
        most_kept: int = 0,
        keeps_errors: bool = False,
    ) -> None:
        self._name, self._plural = name, plural  # for messages
        self._most_unfinished = most_unfinished
        self._most_kept = most_kept
        self._keeps_errors = keeps_errors
        # Both have the oldest first.
        self._unfinished: dict[JobKey, asyncio.Task[Result]] = {}
        self._finished: dict[JobKey, asyncio.Task[Result]] = {}

    def start(
        self, key: JobKey, work: Callable[[], Coroutine[None, None, Result]]
    ) -> asyncio.Task[Result]:
        """Find the key's job, or start it. Raises `TooMany` if there is no room for it."""
        if task := self._unfinished.get(key) or self._finished.get(key):
            return task
        if sum(other.lane == key.lane for other in self._unfinished) >= self._most_unfinished:
            raise TooMany(f"The server has too many {self._plural} waiting. Try again in a moment.")
        task = self._unfinished[key] = asyncio.create_task(work())
        task.add_done_callback(lambda _: self._keep_the_result(key))
        return task

    async def result(
        self, key: JobKey, work: Callable[[], Coroutine[None, None, Result]], wait: float | None
    ) -> Result | None:
        """Start the job if need be, and wait for it. Returns None if `wait` seconds pass first.

        A job's exception is raised here.
        """
        if earlier := self._in_the_way_of(key):
            await asyncio.wait([earlier], timeout=wait)
            return None
        task = self.start(key, work)
        await asyncio.wait([task], timeout=wait)
        if not task.done():
            return None
        if isinstance(task.exception(), WorkerDied):
            self.forget(key)
            raise Unavailable(
                f"The process that was making the {self._name} died, perhaps for lack of memory. "
                "Try again."
            )
        if task.exception() and not self._keeps_errors:
            self.forget(key)
        return task.result()

    def kept_result(self, key: JobKey) -> Result | None:
        """The key's result if it is ready. This starts nothing."""
        task = self._finished.get(key)
        return task.result() if task and not task.exception() else None

    def jobs_ahead_of(self, owner: str) -> int:
        """How many unfinished jobs were started before the owner's; 0 if it has none."""
        owners = [key.owner for key in self._unfinished]
        return owners.index(owner) if owner in owners else 0

    def forget(self, key: JobKey) -> None:
        """Drop a finished job's result, so that the next request does the work again."""
        self._finished.pop(key, None)

    def cancel_all(self) -> None:
        for task in self._unfinished.values():
            task.cancel()

    def _in_the_way_of(self, key: JobKey) -> asyncio.Task[Result] | None:
        """Another job of the same owner, which must finish before this one may start."""
        if key.owner is None or key in self._unfinished or key in self._finished:
            return None
        unfinished = self._unfinished.items()
        return next((task for other, task in unfinished if other.owner == key.owner), None)

    def _keep_the_result(self, key: JobKey) -> None:
        task = self._unfinished.pop(key)
        if task.cancelled():
            return
        task.exception()  # or else asyncio would log one that no request comes back for
        self._finished[key] = task
        if len(self._finished) > self._most_kept:
            del self._finished[next(iter(self._finished))]
