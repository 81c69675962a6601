"""Works out the win chance of every position of a plan, at every setting that can occur."""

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
    GaugeSettings,
)
from gamenight.games.survival_park.ai.solver.plan import (
    BufferRead,
    ChanceBuffer,
    NodeBatch,
    NodeBlock,
    SweepPlan,
)

_SETTLED = 1e-7  # circles are solved when no chance rises by more
_MOST_THREADS = 4
_LAYERS_KEPT = OBJECTIVES + 1  # Hide leads furthest down, by OBJECTIVES layers

# Takes what its caller wants from a solved block's table, which is by health, line and supplies.
BlockReader = Callable[[NodeBlock, Chances], Chances]


class Sweep:
    """Solves a plan's blocks: the lowest layer first, and in each the shortest rows first."""

    def __init__(self, plan: SweepPlan, start: GaugeSettings, on_leaving: Chances) -> None:
        self._plan = plan
        self._on_leaving = on_leaving
        self._longest = max(plan.blocks)
        self._settings = _settings_by_length(plan, start)
        self._supplies = {n: sorted(settings.supplies) for n, settings in self._settings.items()}
        self._supplies[0] = list(range(SUPPLIES))
        self._buffers = {
            buffer: np.zeros(
                (_LAYERS_KEPT if buffer.spans_layers else 1, *self._shape(buffer.length, slots)),
                np.float32,
            )
            for buffer, slots in plan.buffers.items()
        }
        self._scratch = threading.local()

    def readings(self, read: BlockReader) -> Iterator[tuple[int, Chances]]:
        """Solve every block. For each of the longest rows, yield its layer and its reading."""
        blocks, settings = self._plan.blocks, self._settings

        def work(layer: int, length: int, block: NodeBlock) -> Chances | None:
            chances = self._work_out(layer, length, block)
            return read(block, chances) if length == self._longest else None

        with ThreadPoolExecutor(min(usable_cores(), _MOST_THREADS)) as threads:
            for layer, length in sorted((layer, n) for n in blocks for layer in settings[n].layers):
                map_blocks = threads.map if len(blocks[length]) > 1 else map
                for reading in map_blocks(partial(work, layer, length), blocks[length]):
                    if reading is not None:
                        yield layer, reading

    def _shape(self, length: int, lines: int) -> tuple[int, int, int]:
        return self._settings[length].health + 1, lines, len(self._supplies[length])

    def _scratch_table(self, shape: tuple[int, int, int]) -> Chances:
        """A table to work in. Each thread reuses its memory, since new memory is slow to get."""
        if len(getattr(self._scratch, "memory", ())) < prod(shape):
            self._scratch.memory = np.empty(prod(shape), np.float32)
        chances: Chances = self._scratch.memory[: prod(shape)].reshape(shape)
        chances[0] = 0
        return chances

    def _buffered(self, layer: int, buffer: ChanceBuffer) -> Chances:
        """The part of a buffer that holds a layer."""
        layers = self._buffers[buffer]
        chances: Chances = layers[layer % len(layers)]
        return chances

    def _work_out(self, layer: int, length: int, block: NodeBlock) -> Chances:
        """Solve one block in one layer, from the lowest health up."""
        chances = self._scratch_table(self._shape(length, block.height))
        for read in block.reads:
            self._read_in(layer, length, read, chances[:, read.lines])
        for health in range(1, len(chances)):
            _settle(chances, health, block.before)
            if block.circling:
                _settle_circles(chances, health, block.circling)
            _settle(chances, health, block.after)
            for lines, buffer, slots in block.writes:
                chances[health].take(lines, 0, self._buffered(layer, buffer)[health, slots], "clip")
        return chances

    def _read_in(self, layer: int, length: int, read: BufferRead, into: Chances) -> None:
        """Fill lines of a table from a buffer.

        An illegal move counts as a loss. That does no harm, since no legal move is worse.
        """
        _, effect, buffer, slots = read
        new_layer = effect.layers[layer]
        supplies = [effect.supplies[each] for each in self._supplies[length]]
        if new_layer == ILLEGAL or max(supplies) == ILLEGAL:
            into[:] = 0
            return
        if buffer.length == 0:  # the move clears the area
            buffered = self._on_leaving[new_layer]
        else:
            buffered = self._buffered(new_layer, buffer)
        buffered = buffered.reshape(len(buffered), -1, buffered.shape[-1])
        known = self._supplies[buffer.length]
        if supplies == known:
            for health in range(1, len(into)):
                buffered[effect.health[health]].take(slots, 0, into[health], "clip")
            return
        columns = np.searchsorted(known, supplies)
        is_legal = np.not_equal(supplies, ILLEGAL).astype(np.float32)
        for health in range(1, len(into)):
            chances = buffered[effect.health[health]].take(slots, 0).take(columns, 1, mode="clip")
            np.multiply(chances, is_legal, out=into[health])


def _settings_by_length(plan: SweepPlan, start: GaugeSettings) -> dict[int, GaugeSettings]:
    """The settings of the gauges that can occur with each length of row."""
    settings = defaultdict(GaugeSettings, {max(plan.blocks): start})
    before = None
    while before != settings:
        before = dict(settings)
        for effect, length, new_length in plan.transitions:
            settings[new_length] = settings[new_length].including(settings[length].after(effect))
    return settings


def _settle(chances: Chances, health: int, batches: list[NodeBatch]) -> None:
    """Solve batches. A draw is worth the mean of its outcomes, and a position its best move."""
    _, height, width = chances.shape
    every_line, now = chances.reshape(-1, width), chances[health]
    for lines, are_draws, needs in batches:
        # Damage that kills leads to before the first line, and is clipped to one with no health.
        linked = every_line.take(needs + health * height, axis=0, mode="clip")
        if are_draws:
            means = np.divide(np.add.reduce(linked), len(linked), out=now[lines])
            if means.max() == 1:  # only a draw whose every outcome is sure may stay at 1
                np.minimum(means, ALL_BUT_SURE, out=means, where=linked.min(axis=0) < 1)
        else:
            np.maximum.reduce(linked, out=now[lines])


def _settle_circles(chances: Chances, health: int, batches: list[NodeBatch]) -> None:
    """Solve batches that need one another, by repeating them until nothing changes.

    The chances start at 0, so circling for ever is worth nothing.
    """
    circling = chances[health, batches[0].lines.start : batches[-1].lines.stop]
    circling[:] = 0
    while True:
        before = circling.copy()
        _settle(chances, health, batches)
        if (circling - before).max() < _SETTLED:
            return
