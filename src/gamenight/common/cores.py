"""How much of the machine this process may use."""

import os
import sys


def usable_cores() -> int:
    """The number of cores that we may use. A container may allow fewer than the machine has."""
    if sys.version_info >= (3, 13):
        return os.process_cpu_count() or 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
