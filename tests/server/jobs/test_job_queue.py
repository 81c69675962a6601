import asyncio

import pytest

from gamenight.server.errors import TooMany, Unavailable
from gamenight.server.jobs.job_queue import JobKey, JobQueue
from gamenight.workers import WorkerDied


class Work:
    """A job that finishes once it may, and gives the number of times that it has been started."""

    def __init__(self):
        self.starts = 0
        self.may_finish = asyncio.Event()

    async def __call__(self):
        self.starts += 1
        number = self.starts
        await self.may_finish.wait()
        return number


def queue_of(most_unfinished=2, most_kept=2):
    return JobQueue("hint", "hints", most_unfinished, most_kept)


def test_asking_again_joins_the_same_job_and_then_gets_its_kept_result():
    async def scenario():
        queue, work, key = queue_of(), Work(), JobKey("a")
        assert await queue.result(key, work, wait=0) is None
        assert queue.kept_result(key) is None
        work.may_finish.set()
        assert [await queue.result(key, work, wait=None) for _ in range(2)] == [1, 1]
        assert queue.kept_result(key) == 1

    asyncio.run(scenario())


def test_a_full_lane_refuses_a_new_job_and_leaves_the_other_lanes_open():
    async def scenario():
        queue, work = queue_of(most_unfinished=1), Work()
        queue.start(JobKey("a"), work)
        with pytest.raises(TooMany, match="too many hints waiting"):
            queue.start(JobKey("b"), work)
        work.may_finish.set()
        assert await queue.result(JobKey("b", lane="another game"), work, wait=None) == 2

    asyncio.run(scenario())


def test_an_owners_second_job_waits_for_its_first():
    async def scenario():
        queue, work = queue_of(most_unfinished=3), Work()
        first, second = JobKey(1, owner="table"), JobKey(2, owner="table")
        for key in (first, second, JobKey(1, owner="another")):
            await queue.result(key, work, wait=0)
        assert (work.starts, queue.jobs_ahead_of("another")) == (2, 1)
        work.may_finish.set()
        await queue.result(first, work, wait=None)
        assert await queue.result(second, work, wait=None) == 3

    asyncio.run(scenario())


@pytest.mark.parametrize(("most_kept", "kept"), [(0, [None] * 3), (2, [None, 2, 3])])
def test_only_the_latest_results_are_kept(most_kept, kept):
    async def scenario():
        queue, work, keys = queue_of(most_kept=most_kept), Work(), list(map(JobKey, "abc"))
        work.may_finish.set()
        assert [await queue.result(key, work, wait=None) for key in keys] == [1, 2, 3]
        assert [queue.kept_result(key) for key in keys] == kept

    asyncio.run(scenario())


def test_a_job_whose_worker_died_says_so_and_is_started_afresh():
    async def dying():
        raise WorkerDied("a worker died.")

    async def scenario():
        queue, work = queue_of(), Work()
        with pytest.raises(Unavailable, match="making the hint died"):
            await queue.result(JobKey("a"), dying, wait=None)
        work.may_finish.set()
        assert await queue.result(JobKey("a"), work, wait=None) == 1

    asyncio.run(scenario())


@pytest.mark.parametrize(("keeps_errors", "starts"), [(False, 2), (True, 1)])
def test_a_job_that_raised_is_run_again_unless_errors_are_kept(keeps_errors, starts):
    started = []

    async def failing():
        started.append(True)
        raise ValueError("too long")

    async def scenario():
        queue = JobQueue("check", "checks", 1, 1, keeps_errors)
        for _ in range(2):
            with pytest.raises(ValueError, match="too long"):
                await queue.result(JobKey("a"), failing, wait=None)

    asyncio.run(scenario())
    assert len(started) == starts
