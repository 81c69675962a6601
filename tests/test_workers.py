import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import gamenight
from gamenight.workers import Pool, WorkerDied
from tests.helpers import python

pytestmark = pytest.mark.slow


def test_outcomes_come_in_order_and_few_tasks_are_queued():
    tasks = iter(range(0, -100, -1))
    with Pool(2) as pool:
        outcomes = pool.map(abs, tasks)
        assert [next(outcomes) for _ in range(20)] == list(range(20))
        assert next(tasks) > -30


def test_stopping_early_does_not_wait_for_the_work_in_hand():
    others = set(multiprocessing.active_children())
    with Pool(2) as pool:
        next(pool.map(time.sleep, [0, 3600, 3600]))
    assert set(multiprocessing.active_children()) <= others


def test_closing_a_pool_ends_its_own_workers_and_no_others():
    closed = Pool()
    stuck = closed.start(time.sleep, 3600)
    with Pool() as other:
        worker = other.start(os.getpid).result()
        closed.close()
        assert stuck.done()
        assert other.start(os.getpid).result() == worker


def test_a_worker_that_dies_is_replaced():
    with Pool() as pool:
        with pytest.raises(WorkerDied):
            asyncio.run(pool.run(os._exit, 1))
        assert asyncio.run(pool.run(abs, -3)) == 3
        assert pool.jobs == 0


@pytest.mark.skipif(os.name == "nt", reason="needs Unix priorities")
def test_a_pool_of_low_priority_gives_way():
    with Pool(low_priority=True) as pool:
        assert pool.start(os.nice, 0).result() == min(os.nice(0) + 5, 19)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(gamenight.GamenightError, match="a worker process died"), Pool(2) as pool:
        list(pool.map(os._exit, [1]))


@pytest.mark.skipif(os.name == "nt", reason="needs Unix signals")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_parent(how):
    script = (
        "import os, time; from gamenight.workers import Pool\n"
        "try:\n"
        "    with Pool(2) as pool:\n"
        "        for _ in pool.map(time.sleep, [0, 3600, 3600]): print(flush=True)\n"
        "except KeyboardInterrupt: pass"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        try:
            parent.stdout.readline()
            if how == "kill":
                parent.kill()
            else:
                os.killpg(parent.pid, signal.SIGINT)
            # The workers share these pipes, which close only when the last of them has gone.
            assert b"Traceback" not in parent.communicate(timeout=60)[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@pytest.mark.skipif(sys.platform != "linux", reason="needs what taskset does")
def test_a_command_that_is_held_to_one_core_has_one_worker():
    script = (
        "import os; from gamenight.workers import worker_count\n"
        "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"
        "print(worker_count(None), worker_count(3))"
    )
    assert python("-c", script).split() == ["1", "3"]
