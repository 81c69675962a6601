"""Draws an island around a map: its coast, its roads and its scenery."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from math import dist, sin, sqrt
from random import Random
from typing import NamedTuple

from gamenight.games.survival_park.web.road_layout import Point, RoadGraph, lay_out_roads

_COAST_STEP = 11  # between one point of the coast and the next, from north to south
_LAND = 48  # to the north and south of an area; there is more to the east and west
_OPEN_SEA = 10
_CELL = 8  # of the grid that records which ground is taken
_PLACING_TRIES = 900
# For each kind of scenery: its symbol, its size, and how many are wanted.
_ON_LAND = [("volcano", 50, 1), ("palm", 26, 14), ("rocks", 20, 4), ("ferns", 18, 10)]
_AT_SEA = [("storm", 44, 2), ("wave", 22, 5)]


class RoadTrack(NamedTuple):
    """One road as it is drawn. Its gate, if it has one, is near its end."""

    path: str
    open_stretches: list[tuple[Point, Point]]  # clear of the areas, so they can be touched
    gate_at: Point


class Island(NamedTuple):
    """The drawing of a map. The text fields are SVG paths."""

    width: int
    height: int
    places: dict[str, Point]
    tracks: dict[tuple[str, str], RoadTrack]
    all_roads: str
    coast: str
    jungle: str
    highland: str
    scenery: list[tuple[str, int, int, int]]  # a symbol, its left, its top and its size


class _Shore(NamedTuple):
    """Where the land begins and ends at one latitude."""

    y: int
    west: float
    east: float


@lru_cache(maxsize=32)
def island(graph: RoadGraph) -> Island:
    """The island for a map. The same map always gives the same island."""
    width, height, places, routes = lay_out_roads(graph)
    stretches = list(dict.fromkeys(pair for route in routes.values() for pair in pairwise(route)))
    on_roads = [
        _point_along(*stretch, tenths / 10) for stretch in stretches for tenths in range(11)
    ]
    south = max(y for _, y in places.values())
    shores = _shores([*places.values(), *((x, y) for x, y in on_roads if y < south)], width)
    tracks = {road: _track(route) for road, route in routes.items()}
    # Scenery keeps clear of the roads, of the places with their signs, and of the gates.
    taken = {cell for x, y in on_roads for cell in _cells(x, y, 3, 3)}
    for x, y in places.values():
        taken |= _cells(x - 6, y, 32, 18) | _cells(x, y + 26, 46, 6)
    for x, y in (tracks[area, to].gate_at for area, roads in graph for to, gate in roads if gate):
        taken |= _cells(x, y, 22, 10)
    return Island(
        width,
        height,
        places,
        tracks,
        "".join(_curve(*stretch) for stretch in stretches),
        _outline(shores, 0),
        _outline(shores[1:-1], 9),
        _outline(shores[4:-4], 42),
        _scenery(shores, taken, width),
    )


def _track(route: list[Point]) -> RoadTrack:
    open_stretches = [
        (
            _point_along(start, end, 0.35 if start == route[0] else 0),
            _point_along(start, end, 0.6 if end == route[-1] else 1),
        )
        for start, end in pairwise(route)
    ]
    path = "".join(_curve(*stretch) for stretch in pairwise(route))
    return RoadTrack(path, open_stretches, _point_along(route[-2], route[-1], 0.46))


def _ends(start: Point, end: Point) -> tuple[int, int, int, int]:
    """The two ends of a stretch of road. Roads meet under an area's sign, so that more shows."""
    return start[0], start[1] + 20, end[0], end[1] + 20


def _curve(start: Point, end: Point) -> str:
    """The SVG path of one stretch of road, which is a cubic Bézier curve."""
    x, y, to_x, to_y = _ends(start, end)
    middle = (y + to_y) // 2 - 12
    return f"M{x} {y}C{x} {middle} {to_x} {middle - 12} {to_x} {to_y}"


def _point_along(start: Point, end: Point, part: float) -> Point:
    """The point that lies a part of the way along `_curve`."""
    x, y, to_x, to_y = _ends(start, end)
    middle, rest = (y + to_y) // 2 - 12, 1 - part
    a, b, c, d = rest**3, 3 * rest**2 * part, 3 * rest * part**2, part**3
    across = (a + b) * x + (c + d) * to_x
    down = a * y + b * middle + c * (middle - 12) + d * to_y
    return round(across), round(down)


def _shores(inland: list[Point], width: int) -> list[_Shore]:
    """The shores from north to south: an oval of land around every point, with rough edges."""
    north, south = min(y for _, y in inland), max(y for _, y in inland)
    random = Random(len(inland))
    at_latitude = defaultdict(list)
    for x, y in inland:
        at_latitude[y].append(x)
    outermost = {y: (min(xs), max(xs)) for y, xs in at_latitude.items()}
    # A lone chain of areas would leave a spit of land, so narrow maps get more on each side.
    filling = max(0, 130 - max(x for x, _ in inland) + min(x for x, _ in inland)) / 2
    shores = []
    for y in range(north - _LAND + 7, south + _LAND + 6, _COAST_STEP):
        spans = [
            (x, 1.7 * sqrt(_LAND**2 - (y - at - 6) ** 2))
            for at in range(y - _LAND - 5, y + _LAND - 6)
            for x in outermost.get(at, ())
        ]
        swell = min(max(min(y - north, south - y) + _LAND, 0) / 100, 1)  # the tips stay narrow
        west = min(x - reach for x, reach in spans) - swell * (filling + 16 + 15 * sin(y / 27))
        east = max(x + reach for x, reach in spans) + swell * (filling + 14 + 15 * sin(y / 21))
        west, east = max(west, _OPEN_SEA), min(east, width - _OPEN_SEA)
        shores.append(_Shore(y, west + random.uniform(0, 11), east - random.uniform(0, 11)))
    return shores


def _outline(shores: list[_Shore], inset: int) -> str:
    """The SVG path of a closed, rounded line that runs `inset` inside the shores."""
    wide = [shore for shore in shores if shore.east - shore.west > 2 * inset]
    ring = [(shore.east - inset, shore.y) for shore in wide]
    ring += [(shore.west + inset, shore.y) for shore in reversed(wide)]
    if not ring:
        return ""
    bends = [
        f"{x:.0f} {y} {(x + to_x) / 2:.0f} {(y + to_y) // 2}"
        for (x, y), (to_x, to_y) in pairwise([*ring, ring[0]])
    ]
    return f"M{(ring[0][0] + ring[-1][0]) / 2:.0f} {ring[0][1]}Q{' '.join(bends)}Z"


def _cells(x: int, y: int, across: int, down: int) -> set[Point]:
    """The cells of the grid that lie within these distances of a point."""
    return {
        (column, row)
        for column in range((x - across) // _CELL, (x + across) // _CELL + 1)
        for row in range((y - down) // _CELL, (y + down) // _CELL + 1)
    }


def _scenery(
    shores: list[_Shore], taken: set[Point], width: int
) -> list[tuple[str, int, int, int]]:
    """Scatter scenery on the cells that are not taken. It is sorted from the back to the front."""
    random, placed = Random(1), []
    for symbol, size, wanted in [*_ON_LAND, *_AT_SEA]:
        centres: list[Point] = []
        for _ in range(_PLACING_TRIES):
            at, x = (
                random.randrange(1, len(shores) - 1),
                random.randrange(size // 2, width - size // 2),
            )
            y, near = shores[at].y, shores[at - 1 : at + 2]
            if (symbol, size, wanted) in _AT_SEA:
                fits = all(not shore.west - 30 < x < shore.east + 30 for shore in near)
            else:
                fits = all(shore.west + size / 2 < x < shore.east - size / 2 for shore in near)
            ground = _cells(x, y, size // 3, size // 3)
            if fits and taken.isdisjoint(ground) and all(dist((x, y), s) > size for s in centres):
                taken |= ground
                centres.append((x, y))
            if len(centres) == wanted:
                break
        placed += [(symbol, x - size // 2, y - size // 2, size) for x, y in centres]
    return sorted(placed, key=lambda each: each[2] + each[3])
