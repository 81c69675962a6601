"""The same order of sets on every run, so that a seed repeats a bot that goes through one.

Python draws that order as it starts, so the command starts again with it fixed.
"""

import os
import signal
import sys

_AS_ON_A_DASK_WORKER = "6640"


def fix_the_order_of_sets() -> None:
    """Before anything is read or written. Workers inherit it."""
    words = sys.argv[1:]
    is_this_process = sys.orig_argv[-len(words) :] == words  # and not a call from another program
    if not is_this_process or os.environ.get("PYTHONHASHSEED") == _AS_ON_A_DASK_WORKER:
        return
    os.environ["PYTHONHASHSEED"] = _AS_ON_A_DASK_WORKER
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # whose exec would hand the prompt back at once
        import subprocess

        signal.signal(signal.SIGINT, lambda number, frame: None)  # the new one answers Ctrl-C
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
