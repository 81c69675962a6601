"""An area's graph, cut into blocks and sorted so that whole arrays can be worked out at once.

A block holds positions whose rows have one length, and rows that end alike share a block. A move
that only hurts, and leaves the row as long as it was, stays inside its block. Any other move leads
to a shorter row or a lower layer. Those have been solved already, and their win chances are read
from a buffer.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from gamenight.games.survival_park.ai.solver.gauges import GaugeEffect, Numbers
from gamenight.games.survival_park.ai.solver.graph import PositionGraph
from gamenight.games.survival_park.ai.solver.positions import LENGTH_SHIFT, MIDDLE_SHIFT

_NODES_IN_A_BLOCK = 10_000  # about; more would not stay in the processor's cache
_NODES_IN_A_BATCH = 1000
_PHASE = 1000  # how many depths each phase has; see `_depths`
# NumPy sorts by several keys when they are packed into one number. These are the keys' bounds.
_LENGTHS = 8
_DEGREES = 16  # a node's degree is the number of links that leave it


class ChanceBuffer(NamedTuple):
    """Names a store of win chances that later blocks read. Each position in it has a slot."""

    length: int  # of the rows in it
    spans_layers: bool  # whether higher layers read it, and not only shorter rows


class BufferRead(NamedTuple):
    """Lines of a block that are filled from a buffer, at the settings that an effect leads to."""

    lines: slice
    effect: GaugeEffect
    buffer: ChanceBuffer
    slots: Numbers


class BufferWrite(NamedTuple):
    """Lines of a block that are copied to a buffer once they are solved."""

    lines: Numbers
    buffer: ChanceBuffer
    slots: slice


class NodeBatch(NamedTuple):
    """Nodes that are solved together. They have equally many links, and do not need one another."""

    lines: slice
    are_draws: bool
    needs: Numbers  # by link and node: a line, less the block's height for each point of damage


class NodeBlock(NamedTuple):
    """Nodes that are solved in one table, with a line for each node and for each chance read in."""

    nodes: Numbers  # by line
    height: int
    reads: list[BufferRead]
    before: list[NodeBatch]
    circling: list[NodeBatch]  # they need one another, which happens only on Easy
    after: list[NodeBatch]
    writes: list[BufferWrite]
    links: Numbers
    needs: Numbers  # for each of those links


class SweepPlan:
    """The blocks of a graph by the length of their rows, and the buffers between them."""

    def __init__(self, graph: PositionGraph, effect_of_kind: dict[int, GaugeEffect]) -> None:
        self.graph = graph
        self.sources, self._targets = np.asarray(graph.sources), np.asarray(graph.targets)
        self._are_draws = np.asarray(graph.is_draw).astype(bool)
        positions = np.asarray(graph.positions)
        self._lengths = _row_lengths(positions)
        self._in_order = np.argsort(positions, kind="stable")

        # Each link's effect on the gauges, and whether its chance must be read from a buffer.
        self._effects = list(dict.fromkeys(effect_of_kind.values()))
        numbers = np.zeros(max(effect_of_kind) + 2, np.int64)  # the last is for a draw's kind, -1
        for kind, effect in effect_of_kind.items():
            numbers[kind] = self._effects.index(effect)
        self._effect_numbers = numbers[np.asarray(graph.kinds)]
        facts = [(e.only_hurts(), e.keeps_the_layer(), e.damage()) for e in self._effects]
        only_hurts, keeps_the_layer, self._damage = np.array(facts)[self._effect_numbers].T
        from_length, to_length = self._lengths[self.sources], self._lengths[self._targets]
        self._is_read = (only_hurts == 0) | (from_length != to_length)

        # Each effect, with the lengths of row between which it is met.
        shape = (len(self._effects), _LENGTHS, _LENGTHS)
        met = np.unique(np.ravel_multi_index((self._effect_numbers, from_length, to_length), shape))
        transitions = np.transpose(np.unravel_index(met, shape)).tolist()
        self.transitions = [
            (self._effects[number], start, end) for number, start, end in transitions
        ]

        self.buffers: dict[ChanceBuffer, int] = {}  # how many slots each has
        self._slots: dict[bool, Numbers] = {}
        for spans_layers in (False, True):
            self._give_slots(self._is_read & (keeps_the_layer != spans_layers), spans_layers)

        # A link that costs no health needs its target solved first, at the same health.
        is_free = ~self._is_read & (self._damage == 0)
        self._depths = _depths(self.sources[is_free], self._targets[is_free], len(positions))
        self._degrees = np.bincount(self.sources, minlength=len(positions))
        self._first_links = np.zeros(len(positions), np.int64)
        self._links_by_source = np.argsort(self.sources, kind="stable")
        self._first_links[1:] = np.cumsum(self._degrees)[:-1]
        self.blocks: dict[int, list[NodeBlock]] = defaultdict(list)
        for nodes in _grouped(self._in_order, positions):
            if length := int(self._lengths[nodes[0]]):
                self.blocks[length].append(self._block(nodes, length))

    def _give_slots(self, links: Numbers, spans_layers: bool) -> None:
        """Give a slot in a buffer to the target of each of these links."""
        self._slots[spans_layers] = slots = np.full(len(self._lengths), -1)
        wanted = self._in_order[np.isin(self._in_order, self._targets[links], kind="table")]
        for length in np.unique(self._lengths[wanted]).tolist():
            nodes = wanted[self._lengths[wanted] == length]
            slots[nodes] = np.arange(len(nodes))
            self.buffers[ChanceBuffer(length, spans_layers)] = len(nodes)

    def _block(self, nodes: Numbers, length: int) -> NodeBlock:
        """Sort some nodes into batches, and work out the line that each of their links needs."""
        # A batch's nodes share their depth, whether they are draws, and their degree.
        depths_and_kinds = self._depths[nodes] * 2 + self._are_draws[nodes]
        sort_keys = depths_and_kinds * _DEGREES + self._degrees[nodes]
        nodes, sort_keys = nodes[np.argsort(sort_keys, kind="stable")], np.sort(sort_keys)
        degrees = self._degrees[nodes]
        starts = np.concatenate([[0], np.cumsum(degrees)])
        offsets = np.repeat(self._first_links[nodes] - starts[:-1], degrees)
        links = self._links_by_source[offsets + np.arange(starts[-1])]  # node by node

        is_read = self._is_read[links]
        reads, read_lines = self._reads(links[is_read], len(nodes))
        height = reads[-1].lines.stop if reads else len(nodes)
        line_of = np.empty(len(self._lengths), np.int64)
        line_of[nodes] = np.arange(len(nodes))
        needs = line_of[self._targets[links]] - self._damage[links] * height
        needs[is_read] = read_lines

        phases: list[list[NodeBatch]] = [[], [], []]
        for lines in _runs(sort_keys, _NODES_IN_A_BATCH):
            node = nodes[lines.start]
            by_node = needs[starts[lines.start] : starts[lines.stop]].reshape(-1, degrees[lines][0])
            batch = NodeBatch(lines, bool(self._are_draws[node]), np.ascontiguousarray(by_node.T))
            phases[self._depths[node] // _PHASE].append(batch)
        before, circling, after = phases
        writes = self._writes(nodes, length, line_of)
        return NodeBlock(nodes, height, reads, before, circling, after, writes, links, needs)

    def _writes(self, nodes: Numbers, length: int, line_of: Numbers) -> list[BufferWrite]:
        """The writes for those of a block's nodes that have a slot in a buffer."""
        writes = []
        for spans_layers, slots in self._slots.items():
            buffered = nodes[slots[nodes] >= 0]
            if len(buffered):
                lines = line_of[buffered[np.argsort(slots[buffered])]]
                first = slots[buffered].min()
                buffer = ChanceBuffer(length, spans_layers)
                writes.append(BufferWrite(lines, buffer, slice(first, first + len(lines))))
        return writes

    def _reads(self, links: Numbers, first_line: int) -> tuple[list[BufferRead], Numbers]:
        """The reads that some links need, and the line for each link.

        Links with the same effect and the same target share a line.
        """
        targets, count = self._targets[links], len(self._lengths)
        sort_keys = self._effect_numbers[links] * _LENGTHS + self._lengths[targets]
        wanted, lines = np.unique(sort_keys * count + targets, return_inverse=True)
        reads = []
        for run in _runs(wanted // count, _NODES_IN_A_BATCH):
            number, length = divmod(int(wanted[run.start]) // count, _LENGTHS)
            effect = self._effects[number]
            buffer = ChanceBuffer(length, not effect.keeps_the_layer())
            slots = self._slots[buffer.spans_layers][wanted[run] % count]
            place = slice(first_line + run.start, first_line + run.stop)
            reads.append(BufferRead(place, effect, buffer, slots))
        return reads, first_line + lines


def _row_lengths(positions: Numbers) -> Numbers:
    return positions >> LENGTH_SHIFT


def _row_middles(positions: Numbers) -> Numbers:
    """A number for each position, which stands for its row's length and its middle cards."""
    return positions >> MIDDLE_SHIFT


def _runs(sorted_numbers: Numbers, longest: int) -> list[slice]:
    """The stretches of equal numbers, with the long ones cut up."""
    _, starts, counts = np.unique(sorted_numbers, return_index=True, return_counts=True)
    return [
        slice(start, min(start + longest, first + count))
        for first, count in zip(starts.tolist(), counts.tolist(), strict=True)
        for start in range(first, first + count, longest)
    ]


def _grouped(nodes: Numbers, positions: Numbers) -> list[Numbers]:
    """Split the nodes, which are in the order of their positions, into blocks."""
    _, starts = np.unique(_row_middles(positions[nodes]), return_index=True)
    sort_keys = _row_lengths(positions[nodes[starts]]) * len(nodes) + starts // _NODES_IN_A_BLOCK
    return np.split(nodes, starts[np.flatnonzero(np.diff(sort_keys)) + 1])


def _depths(sources: Numbers, targets: Numbers, count: int) -> Numbers:
    """Give each node a depth, which is greater than that of every node that it needs.

    The depths fall into three phases of `_PHASE` each. Nodes in the first need no circle. The
    second holds the circles. Nodes in the third are needed by no circle.
    """
    depths = np.full(count, -1)
    sources, targets = _peel(sources, targets, depths, range(_PHASE))
    _peel(targets, sources, depths, range(3 * _PHASE - 1, 0, -1))
    depths[depths < 0] = _PHASE
    return depths


def _peel(
    sources: Numbers, targets: Numbers, depths: Numbers, order: range
) -> tuple[Numbers, Numbers]:
    """Give the next depth to the nodes that are the source of no link, again and again.

    Returns the links that are left when no such node remains.
    """
    for depth in order:
        is_ready = depths < 0
        is_ready[sources] = False
        if not is_ready.any():
            break
        depths[is_ready] = depth
        remains = ~is_ready[targets]
        sources, targets = sources[remains], targets[remains]
    return sources, targets
