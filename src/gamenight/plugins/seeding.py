"""Seeding the random generators that a plugin bot uses, without disturbing any other code."""

import inspect
import random
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from gamenight.plugins.errors import package_of

_LOCK = threading.RLock()  # the threads of a Dask worker share the generators
_SEED_BITS = 32  # the most that NumPy's older generators take


@contextmanager
def seeded(seed: int, modules: Collection[str], classes: Iterable[type] = ()) -> Iterator[None]:
    """Seed, for the block, the generators that a bot's modules and classes may draw from.

    Afterwards each is put back as it was, so the program around the bot keeps its own numbers.
    """
    import numpy as np  # which is slow to import

    seeds = random.Random(f"own {seed}")
    holders = [*filter(None, map(sys.modules.get, modules)), *classes]
    with _LOCK, ExitStack() as undo:
        for generator in (random, np.random):
            _seed_until_undone(generator, seed, undo)
        # A generator that outlives a game would make each game depend on those before it.
        for value in [value for holder in holders for value in vars(holder).values()]:
            if type(value) in (random.Random, np.random.Generator, np.random.RandomState):
                _seed_until_undone(value, seeds.getrandbits(_SEED_BITS), undo)
        _seed_new_generators(seeds, {package_of(module) for module in modules}, undo)
        yield


def _seed_until_undone(generator: Any, seed: int, undo: ExitStack) -> None:  # noqa: ANN401
    """Seed any of Python's or NumPy's generators, and have `undo` restore its state."""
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
    """Give a seed from `seeds` to each `random.Random()` and `default_rng()` that the bot makes."""
    from numpy.random import bit_generator

    thread = threading.get_ident()
    original_seed, original_randbits = random.Random.seed, vars(bit_generator)["randbits"]

    def is_the_bots() -> bool:
        """Whether the bot is making the generator, and not a library such as `tempfile`."""
        return threading.get_ident() == thread and package_of(_calling_module()) in packages

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:  # noqa: ANN401
        if a is None and is_the_bots():
            a = seeds.getrandbits(128)
        original_seed(self, a, version)

    def randbits(bits: int) -> int:
        return seeds.getrandbits(bits) if is_the_bots() else int(original_randbits(bits))

    for owner, name, replacement in (
        (random.Random, "seed", seed),
        (bit_generator, "randbits", randbits),
    ):
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, replacement)


def _calling_module() -> str:
    """The name of the module that is making a generator."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") in (__name__, random.__name__):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__")) if frame else ""
