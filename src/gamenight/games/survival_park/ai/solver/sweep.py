"""Working out the win chance of every position of a plan, at every setting that can occur."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import prod

import numpy as np

from gamenight.common.cores import usable_cores
from gamenight.games.survival_park.ai.solver.gauges import (
    ALL_BUT_SURE,
    ILLEGAL,
    OBJECTIVES,
    SUPPLIES,
    Chances,
    Reach,
)
from gamenight.games.survival_park.ai.solver.plan import Batch, Block, Fetch, Plan, Shelf

_SETTLED = 1e-7
_MOST_THREADS = 4
_LAYERS_KEPT = OBJECTIVES + 1  # Hide leads furthest back

# What to keep of a block's table, which is by health, line and supplies.
Reading = Callable[[Block, Chances], Chances]


class Sweep:
    def __init__(self, plan: Plan, start: Reach, on_leaving: Chances) -> None:
        self._plan = plan
        self._on_leaving = on_leaving
        self._longest = max(plan.blocks)
        self._reach = _reach_by_length(plan, start)
        self._supplies = {n: sorted(reach.supplies) for n, reach in self._reach.items()}
        self._supplies[0] = list(range(SUPPLIES))
        self._shelves = {
            shelf: np.zeros(
                (_LAYERS_KEPT if shelf.is_kept else 1, *self._shape(shelf.length, slots)),
                np.float32,
            )
            for shelf, slots in plan.shelves.items()
        }
        self._desks = threading.local()

    def readings(self, read: Reading) -> Iterator[tuple[int, Chances]]:
        """One for each layer and each block of the longest rows."""
        blocks, reach = self._plan.blocks, self._reach

        def work(layer: int, length: int, block: Block) -> Chances | None:
            chances = self._work_out(layer, length, block)
            return read(block, chances) if length == self._longest else None

        with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as threads:
            for layer, length in sorted((layer, n) for n in blocks for layer in reach[n].layers):
                each = threads.map if len(blocks[length]) > 1 else map
                for reading in each(partial(work, layer, length), blocks[length]):
                    if reading is not None:
                        yield layer, reading

    def _shape(self, length: int, lines: int) -> tuple[int, int, int]:
        return self._reach[length].health + 1, lines, len(self._supplies[length])

    def _blank(self, shape: tuple[int, int, int]) -> Chances:
        """Each thread reuses its memory, which the system is slow to hand out."""
        if len(getattr(self._desks, "room", ())) < prod(shape):
            self._desks.room = np.empty(prod(shape), np.float32)
        chances: Chances = self._desks.room[: prod(shape)].reshape(shape)
        chances[0] = 0
        return chances

    def _shelved(self, layer: int, shelf: Shelf) -> Chances:
        layers = self._shelves[shelf]
        chances: Chances = layers[layer % len(layers)]
        return chances

    def _work_out(self, layer: int, length: int, block: Block) -> Chances:
        chances = self._blank(self._shape(length, block.height))
        for fetch in block.fetches:
            self._fetch(layer, length, fetch, chances[:, fetch.lines])
        for health in range(1, len(chances)):
            _settle(chances, health, block.before)
            if block.circling:
                _settle_circles(chances, health, block.circling)
            _settle(chances, health, block.after)
            for lines, shelf, slots in block.stores:
                chances[health].take(lines, 0, self._shelved(layer, shelf)[health, slots], "clip")
        return chances

    def _fetch(self, layer: int, length: int, fetch: Fetch, into: Chances) -> None:
        """An illegal move counts as a loss, which the player can always better or match."""
        _, effect, shelf, slots = fetch
        new_layer = effect.layers[layer]
        supplies = [effect.supplies[each] for each in self._supplies[length]]
        if new_layer == ILLEGAL or max(supplies) == ILLEGAL:
            into[:] = 0
            return
        shelved = self._shelved(new_layer, shelf) if shelf.length else self._on_leaving[new_layer]
        shelved = shelved.reshape(len(shelved), -1, shelved.shape[-1])
        known = self._supplies[shelf.length]
        if supplies == known:
            for health in range(1, len(into)):
                shelved[effect.health[health]].take(slots, 0, into[health], "clip")
            return
        columns = np.searchsorted(known, supplies)
        is_legal = np.not_equal(supplies, ILLEGAL).astype(np.float32)
        for health in range(1, len(into)):
            chances = shelved[effect.health[health]].take(slots, 0).take(columns, 1, mode="clip")
            np.multiply(chances, is_legal, out=into[health])


def _reach_by_length(plan: Plan, start: Reach) -> dict[int, Reach]:
    reach = defaultdict(Reach, {max(plan.blocks): start})
    before = None
    while before != reach:
        before = dict(reach)
        for effect, length, new_length in plan.crossings:
            reach[new_length] = reach[new_length].including(reach[length].after(effect))
    return reach


def _settle(chances: Chances, health: int, batches: list[Batch]) -> None:
    """A draw is worth the mean of its outcomes, and a position its best move."""
    _, height, width = chances.shape
    every_line, now = chances.reshape(-1, width), chances[health]
    for lines, are_draws, needs in batches:
        # Damage that kills leads to before the first line, and is clipped to one with no health.
        linked = every_line.take(needs + health * height, axis=0, mode="clip")
        if are_draws:
            means = np.divide(np.add.reduce(linked), len(linked), out=now[lines])
            if means.max() == 1:  # which rounding must not give
                np.minimum(means, ALL_BUT_SURE, out=means, where=linked.min(axis=0) < 1)
        else:
            np.maximum.reduce(linked, out=now[lines])


def _settle_circles(chances: Chances, health: int, batches: list[Batch]) -> None:
    """Rising from 0 gives circling for ever its worth, which is none."""
    circling = chances[health, batches[0].lines.start : batches[-1].lines.stop]
    circling[:] = 0
    while True:
        before = circling.copy()
        _settle(chances, health, batches)
        if (circling - before).max() < _SETTLED:
            return
