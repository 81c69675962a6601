import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest

import gamenight
from gamenight.workers import in_processes
from tests.helpers import python

pytestmark = pytest.mark.slow


def test_outcomes_come_in_order_and_few_tasks_are_queued():
    tasks = iter(range(0, -100, -1))
    with closing(in_processes(abs, tasks, 2)) as outcomes:
        assert [next(outcomes) for _ in range(20)] == list(range(20))
        assert next(tasks) > -30


def test_stopping_early_does_not_wait_for_the_work_in_hand():
    with closing(in_processes(time.sleep, [0, 3600, 3600], 2)) as outcomes:
        next(outcomes)
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    with pytest.raises(gamenight.GamenightError, match="a worker process died"):
        list(in_processes(os._exit, [1], 2))


@pytest.mark.skipif(os.name == "nt", reason="needs Unix signals")
@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_no_worker_outlives_the_parent(how):
    script = (
        "import os, time; from gamenight.workers import in_processes\n"
        "try:\n"
        "    for _ in in_processes(time.sleep, [0, 3600, 3600], 2): print(flush=True)\n"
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
