"""Fixing `PYTHONHASHSEED`, so that a seed also repeats a bot that iterates over a set.

Python settles the order of sets as it starts, so the command starts itself again.
"""

import os
import signal
import sys

_HASH_SEED = "6640"  # the one that Dask gives its workers


def fix_the_order_of_sets() -> None:
    """Restart this command with the fixed seed. Call it before anything is read or written."""
    words = sys.argv[1:]
    is_this_process = sys.orig_argv[-len(words) :] == words  # and not a call from another program
    if not is_this_process or os.environ.get("PYTHONHASHSEED") == _HASH_SEED:
        return
    os.environ["PYTHONHASHSEED"] = _HASH_SEED
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # exec there would hand the prompt back at once
        import subprocess

        signal.signal(signal.SIGINT, lambda number, frame: None)  # the new one answers Ctrl-C
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
