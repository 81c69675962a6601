"""Lays any map out in ranks, or rows, from the start at the top to the heliport at the foot."""

from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import pairwise
from math import sin
from statistics import fmean
from typing import NamedTuple

from gamenight.games.survival_park.pack.parts import HELIPORT

Point = tuple[int, int]
# Each area's id with its roads, and for each road its destination and its gate.
RoadGraph = tuple[tuple[str, tuple[tuple[str, str | None], ...]], ...]

LEAST_WIDTH, LEAST_HEIGHT = 344, 600
_AREA_WIDTH, _LANE_WIDTH = 122, 30
_STEP, _GATE_STEP = 70, 100  # from one rank to the next, without and with a gate
_SHORE, _TOP, _FOOT = 28, 58, 66  # the margins
_MEANDER = 20  # how far a rank may wander from the middle
_SWEEPS = 3  # how often the ranks are untangled, down and then up


class _Stop(NamedTuple):
    """An area, or a lane, which is where the roads to an area cross a rank on their way."""

    rank: int
    area: str
    is_lane: bool = False
    gate: str | None = None


class RoadLayout(NamedTuple):
    """Where each place lies, and the points that each road passes through."""

    width: int
    height: int
    places: dict[str, Point]
    routes: dict[tuple[str, str], list[Point]]


def lay_out_roads(graph: RoadGraph) -> RoadLayout:
    stops = _ranked(graph)
    routes = {
        (area, to): [
            stops[area],
            *(_Stop(rank, to, True, gate) for rank in range(stops[area].rank + 1, stops[to].rank)),
            stops[to],
        ]
        for area, roads in graph
        for to, gate in roads
    }
    ranks = _untangled(list(routes.values()))
    gated = {stops[to].rank for _, roads in graph for to, gate in roads if gate}
    steps = [_GATE_STEP if rank in gated else _STEP for rank in range(1, len(ranks))]
    height = max(LEAST_HEIGHT, _TOP + sum(steps) + _FOOT)
    stretch = min((height - _TOP - _FOOT) / sum(steps), 2)
    top = (height + _TOP - _FOOT - sum(steps) * stretch) / 2
    rank_widths = [sum(map(_stop_width, rank)) for rank in ranks]
    width = max(LEAST_WIDTH, max(rank_widths) + 2 * _SHORE)
    points: dict[_Stop, Point] = {}
    for number, (rank, rank_width) in enumerate(zip(ranks, rank_widths, strict=True)):
        spare = (width - rank_width) / 2
        x = spare + min(spare - _SHORE, _MEANDER) * sin(number * 1.9 - 1.6)
        for stop in rank:
            points[stop] = (
                round(x + _stop_width(stop) / 2),
                round(top + sum(steps[:number]) * stretch),
            )
            x += _stop_width(stop)
    return RoadLayout(
        width,
        height,
        {area: points[stop] for area, stop in stops.items()},
        {road: [points[stop] for stop in route] for road, route in routes.items()},
    )


def _stop_width(stop: _Stop) -> int:
    return _LANE_WIDTH if stop.is_lane else _AREA_WIDTH


def _ranked(graph: RoadGraph) -> dict[str, _Stop]:
    """Give each area its rank. It lies as far from the heliport as its longest way there."""
    onward = {area: [to for to, _ in roads] for area, roads in graph}
    onward[HELIPORT] = []
    to_go: dict[str, int] = {}
    for area in TopologicalSorter(onward).static_order():
        to_go[area] = max((to_go[to] + 1 for to in onward[area]), default=0)
    furthest = max(to_go.values())
    return {area: _Stop(furthest - to_go[area], area) for area in onward}


def _untangled(routes: list[list[_Stop]]) -> list[list[_Stop]]:
    """The stops of each rank, in an order in which few roads cross.

    Each stop moves towards its neighbours in the rank before, and then towards those in the rank
    after.
    """
    ranks: list[list[_Stop]] = [[] for _ in range(max(r[-1].rank for r in routes) + 1)]
    before: dict[_Stop, list[_Stop]] = defaultdict(list)
    after: dict[_Stop, list[_Stop]] = defaultdict(list)
    for start, end in dict.fromkeys(pair for route in routes for pair in pairwise(route)):
        before[end].append(start)
        after[start].append(end)
    across: dict[_Stop, float] = {}
    for stop in dict.fromkeys(stop for route in routes for stop in route):
        ranks[stop.rank].append(stop)
        across[stop] = 0
    for order, neighbours in [(ranks, before), (ranks[::-1], after)] * _SWEEPS:
        for rank in order:
            rank.sort(key=lambda stop: fmean(across[n] for n in neighbours[stop] or [stop]))
            across |= {stop: (place + 0.5) / len(rank) for place, stop in enumerate(rank)}
    return ranks
