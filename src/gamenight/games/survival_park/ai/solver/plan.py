"""An area's graph, cut into blocks and sorted so that whole arrays can be worked out at once.

A block holds rows of one length, with all that end alike together. A move that only hurts, and
leaves the row as long as it was, stays inside its block. Any other leads to a shorter row or a
lower layer, which is known by then, and its win chance is fetched from a shelf.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from gamenight.games.survival_park.ai.solver.gauges import Effect, Numbers
from gamenight.games.survival_park.ai.solver.graph import Graph
from gamenight.games.survival_park.ai.solver.positions import BETWEEN, LENGTH

_NODES_IN_A_BLOCK = 10_000  # about; more would not stay in the processor's cache
_NODES_IN_A_BATCH = 1000
_PHASE = 1000  # depths
# Several facts are packed into one number, so that NumPy can sort by them all. Each is below:
_LENGTHS = 8
_DEGREES = 16


class Shelf(NamedTuple):
    length: int  # of the rows on it
    is_kept: bool  # for later layers


class Fetch(NamedTuple):
    """Lines of a block that are filled from a shelf, as they stand after some effect."""

    lines: slice
    effect: Effect
    shelf: Shelf
    slots: Numbers


class Store(NamedTuple):
    lines: Numbers
    shelf: Shelf
    slots: slice


class Batch(NamedTuple):
    """Nodes with equally many links, of which none needs another at the same health."""

    lines: slice
    are_draws: bool
    needs: Numbers  # by link and node: a line, less the block's height for each point of damage


class Block(NamedTuple):
    """It is worked out as a table with a line for each node, and for each thing fetched."""

    nodes: Numbers  # by line
    height: int
    fetches: list[Fetch]
    before: list[Batch]
    circling: list[Batch]  # they need one another, which happens only on Easy
    after: list[Batch]
    stores: list[Store]
    links: Numbers
    needs: Numbers  # for each of those links


class Plan:
    def __init__(self, graph: Graph, effect_of_kind: dict[int, Effect]) -> None:
        self.graph = graph
        self.sources, self._targets = np.asarray(graph.sources), np.asarray(graph.targets)
        self._are_draws = np.asarray(graph.is_draw).astype(bool)
        positions = np.asarray(graph.positions)
        self._lengths = positions >> LENGTH
        self._in_order = np.argsort(positions, kind="stable")

        self._effects = list(dict.fromkeys(effect_of_kind.values()))
        numbers = np.zeros(max(effect_of_kind) + 2, np.int64)  # the last is for a draw's kind, -1
        for kind, effect in effect_of_kind.items():
            numbers[kind] = self._effects.index(effect)
        self._effect_numbers = numbers[np.asarray(graph.kinds)]
        facts = [(e.only_hurts(), e.keeps_the_layer(), e.damage()) for e in self._effects]
        only_hurts, keeps_the_layer, self._damage = np.array(facts)[self._effect_numbers].T
        from_length, to_length = self._lengths[self.sources], self._lengths[self._targets]
        self._is_fetched = (only_hurts == 0) | (from_length != to_length)

        # Each effect, with the lengths of row between which it is met.
        shape = (len(self._effects), _LENGTHS, _LENGTHS)
        met = np.unique(np.ravel_multi_index((self._effect_numbers, from_length, to_length), shape))
        crossings = np.transpose(np.unravel_index(met, shape)).tolist()
        self.crossings = [(self._effects[number], start, end) for number, start, end in crossings]

        self.shelves: dict[Shelf, int] = {}  # how many slots each has
        self._slots: dict[bool, Numbers] = {}
        for is_kept in (False, True):
            self._give_slots(self._is_fetched & (keeps_the_layer != is_kept), is_kept)

        is_free = ~self._is_fetched & (self._damage == 0)
        self._depths = _depths(self.sources[is_free], self._targets[is_free], len(positions))
        self._degrees = np.bincount(self.sources, minlength=len(positions))
        self._first_links = np.zeros(len(positions), np.int64)
        self._links_by_source = np.argsort(self.sources, kind="stable")
        self._first_links[1:] = np.cumsum(self._degrees)[:-1]
        self.blocks: dict[int, list[Block]] = defaultdict(list)
        for nodes in _grouped(self._in_order, positions):
            if length := int(self._lengths[nodes[0]]):
                self.blocks[length].append(self._block(nodes, length))

    def _give_slots(self, links: Numbers, is_kept: bool) -> None:
        self._slots[is_kept] = slots = np.full(len(self._lengths), -1)
        wanted = self._in_order[np.isin(self._in_order, self._targets[links], kind="table")]
        for length in np.unique(self._lengths[wanted]).tolist():
            nodes = wanted[self._lengths[wanted] == length]
            slots[nodes] = np.arange(len(nodes))
            self.shelves[Shelf(length, is_kept)] = len(nodes)

    def _block(self, nodes: Numbers, length: int) -> Block:
        sorts = (self._depths[nodes] * 2 + self._are_draws[nodes]) * _DEGREES + self._degrees[nodes]
        nodes, sorts = nodes[np.argsort(sorts, kind="stable")], np.sort(sorts)
        degrees = self._degrees[nodes]
        starts = np.concatenate([[0], np.cumsum(degrees)])
        onward = np.repeat(self._first_links[nodes] - starts[:-1], degrees)
        links = self._links_by_source[onward + np.arange(starts[-1])]

        is_fetched = self._is_fetched[links]
        fetches, fetched_lines = self._fetches(links[is_fetched], len(nodes))
        height = fetches[-1].lines.stop if fetches else len(nodes)
        line_of = np.empty(len(self._lengths), np.int64)
        line_of[nodes] = np.arange(len(nodes))
        needs = line_of[self._targets[links]] - self._damage[links] * height
        needs[is_fetched] = fetched_lines

        phases: list[list[Batch]] = [[], [], []]
        for lines in _runs(sorts, _NODES_IN_A_BATCH):
            node = nodes[lines.start]
            by_node = needs[starts[lines.start] : starts[lines.stop]].reshape(-1, degrees[lines][0])
            batch = Batch(lines, bool(self._are_draws[node]), np.ascontiguousarray(by_node.T))
            phases[self._depths[node] // _PHASE].append(batch)
        stores = []
        for is_kept, slots in self._slots.items():
            shelved = nodes[slots[nodes] >= 0]
            if len(shelved):
                shelved, first = shelved[np.argsort(slots[shelved])], slots[shelved].min()
                place = slice(first, first + len(shelved))
                stores.append(Store(line_of[shelved], Shelf(length, is_kept), place))
        return Block(nodes, height, fetches, phases[0], phases[1], phases[2], stores, links, needs)

    def _fetches(self, links: Numbers, first_line: int) -> tuple[list[Fetch], Numbers]:
        """With the line that each link gets. Links with one effect and one target share it."""
        targets, count = self._targets[links], len(self._lengths)
        sorts = self._effect_numbers[links] * _LENGTHS + self._lengths[targets]
        wanted, lines = np.unique(sorts * count + targets, return_inverse=True)
        fetches = []
        for run in _runs(wanted // count, _NODES_IN_A_BATCH):
            number, length = divmod(int(wanted[run.start]) // count, _LENGTHS)
            effect = self._effects[number]
            shelf = Shelf(length, not effect.keeps_the_layer())
            slots = self._slots[shelf.is_kept][wanted[run] % count]
            place = slice(first_line + run.start, first_line + run.stop)
            fetches.append(Fetch(place, effect, shelf, slots))
        return fetches, first_line + lines


def _runs(sorted_numbers: Numbers, longest: int) -> list[slice]:
    """The stretches of equal numbers, with the long ones cut up."""
    _, starts, counts = np.unique(sorted_numbers, return_index=True, return_counts=True)
    return [
        slice(start, min(start + longest, first + count))
        for first, count in zip(starts.tolist(), counts.tolist(), strict=True)
        for start in range(first, first + count, longest)
    ]


def _grouped(nodes: Numbers, positions: Numbers) -> list[Numbers]:
    """The nodes of each block, from all of them in the order of their positions."""
    _, starts = np.unique(positions[nodes] >> BETWEEN, return_index=True)
    sorts = (positions[nodes[starts]] >> LENGTH) * len(nodes) + starts // _NODES_IN_A_BLOCK
    return np.split(nodes, starts[np.flatnonzero(np.diff(sorts)) + 1])


def _depths(sources: Numbers, targets: Numbers, count: int) -> Numbers:
    """An order in which each node follows those that it needs, in three phases.

    The first needs no circle, the second is the circles, and no circle needs the third.
    """
    depths = np.full(count, -1)
    sources, targets = _peel(sources, targets, depths, range(_PHASE))
    _peel(targets, sources, depths, range(3 * _PHASE - 1, 0, -1))
    depths[depths < 0] = _PHASE
    return depths


def _peel(
    sources: Numbers, targets: Numbers, depths: Numbers, order: range
) -> tuple[Numbers, Numbers]:
    """Give depths to nodes that are the source of no link, until there are none. Links remain."""
    for depth in order:
        is_ready = depths < 0
        is_ready[sources] = False
        if not is_ready.any():
            break
        depths[is_ready] = depth
        remains = ~is_ready[targets]
        sources, targets = sources[remains], targets[remains]
    return sources, targets
