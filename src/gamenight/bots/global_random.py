"""Lending the global generators, `random`'s and NumPy's, to somebody's bot with a seed of ours."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_ONE_AT_A_TIME = threading.RLock()  # the threads of a Dask worker share them


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """The program around the bot gets its own numbers back, as if none had been drawn."""
    import numpy as np  # which is slow to import

    with _ONE_AT_A_TIME:
        pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(pythons)
            np.random.set_state(numpys)
