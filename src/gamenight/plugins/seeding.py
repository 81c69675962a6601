"""Seeding the generators that somebody's bot draws from, and leaving no trace on any other code."""

import inspect
import random
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_ONE_AT_A_TIME = threading.RLock()  # the threads of a Dask worker share them
_BITS = 32  # the most that NumPy's older generators take


@contextmanager
def seeded(seed: int, modules: Collection[str], classes: Iterable[type] = ()) -> Iterator[None]:
    """For the bot that these are of. The program around it gets its own numbers back."""
    import numpy as np  # which is slow to import

    seeds = random.Random(f"own {seed}")
    holders = [*filter(None, map(sys.modules.get, modules)), *classes]
    with _ONE_AT_A_TIME, ExitStack() as undo:
        for generator in (random, np.random):
            _lend(generator, seed, undo)
        # One that outlives a game would make it depend on which games its worker played before.
        for value in [value for holder in holders for value in vars(holder).values()]:
            if type(value) in (random.Random, np.random.Generator, np.random.RandomState):
                _lend(value, seeds.getrandbits(_BITS), undo)
        _seed_new_generators(seeds, {_package_of(module) for module in modules}, undo)
        yield


def _lend(generator: Any, seed: int, undo: ExitStack) -> None:  # noqa: ANN401
    if hasattr(generator, "getstate"):
        undo.callback(generator.setstate, generator.getstate())
        generator.seed(seed)
    elif hasattr(generator, "get_state"):
        undo.callback(generator.set_state, generator.get_state(legacy=False))
        generator.seed(seed)
    else:
        bits = generator.bit_generator
        undo.callback(setattr, bits, "state", bits.state)
        bits.state = type(bits)(seed).state


def _seed_new_generators(seeds: random.Random, packages: set[str], undo: ExitStack) -> None:
    """`random.Random()` and `default_rng()` ask the system for a seed. The bot's get ours."""
    from numpy.random import bit_generator

    thread = threading.get_ident()
    pythons, numpys = random.Random.seed, vars(bit_generator)["randbits"]

    def is_the_bots() -> bool:
        """A library's own generator, such as the one that names temporary files, is not."""
        return threading.get_ident() == thread and _package_of(_caller()) in packages

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:  # noqa: ANN401
        pythons(self, seeds.getrandbits(128) if a is None and is_the_bots() else a, version)

    def randbits(bits: int) -> int:
        return seeds.getrandbits(bits) if is_the_bots() else int(numpys(bits))

    for owner, name, ours in ((random.Random, "seed", seed), (bit_generator, "randbits", randbits)):
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, ours)


def _caller() -> str:
    """The module that is making a generator."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") in (__name__, random.__name__):
        frame = frame.f_back
    return str(frame and frame.f_globals.get("__name__"))


def _package_of(module: str) -> str:
    return module.partition(".")[0]
