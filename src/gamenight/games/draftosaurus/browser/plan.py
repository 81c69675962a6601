"""Where all that is printed on the boards goes. It depends only on the pack and the season."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import zip_longest
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import to_json

from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words

RIVER = "river"
_BY_COUNT = ("any", "same", "different", "alternating")
# More than these would not fit across a phone, so the board scrolls.
_MOST_SPACES_ACROSS = 8
_MOST_SEGMENTS_ACROSS = 3


class Pen(NamedTuple):
    id: str
    name: str
    rule: str
    emblem: str
    line: str
    help: str
    holds: int | None
    values: list[int]  # printed on its spaces; 0 is left blank
    rows: list[range]  # of a pyramid's spaces, from the top


class Plot(NamedTuple):
    """A pen with the ground round it, or only ground."""

    zone: str
    side: str
    pen: Pen | None = None
    has_bridge: bool = False


class Mountain(NamedTuple):
    number: int
    spaces: list[View]


class Segment(NamedTuple):
    id: str
    printed: View
    opener: str  # the name of the species on its bridge
    onward: list["Segment"]


@dataclass(frozen=True, eq=False)
class Plan:
    season: str
    pens: dict[str, Pen]
    plots: list[Plot]  # row by row, left and then right
    spaces: dict[str, View]
    mountains: list[Mountain]  # from left to right
    ropes: list[str]  # the bridges between them, as paths with 100 units for each mountain
    segments: dict[str, View]
    waterways: list[Segment]  # those that leave the river
    aviary_scrolls: bool
    marina_scrolls: bool


def _printed_parts(view: View) -> bytes:
    return to_json((view["season"], view["board"], view["aviary_values"]))


@cached(LRUCache(maxsize=128), key=_printed_parts, lock=Lock())
def plan_of(view: View) -> Plan:
    """Equal boards give the same `Plan` object, so the drawings made from it can be cached."""
    season, board, values = view["season"], *deepcopy((view["board"], view["aviary_values"]))
    pens = {key: _pen(key, pen) for key, pen in board["pens"].items()}
    spaces = {key: space | values[key] | {"id": key} for key, space in board["aviary"].items()}
    mountains = _mountains(list(spaces.values()))
    waterways = _waterways(board["marina"], RIVER)
    return Plan(
        season=season,
        pens=pens,
        plots=_plots(board["pens"], pens),
        spaces=spaces,
        mountains=mountains,
        ropes=_ropes(mountains),
        segments=board["marina"],
        waterways=waterways,
        aviary_scrolls=len(spaces) > _MOST_SPACES_ACROSS,
        marina_scrolls=_length(waterways) > _MOST_SEGMENTS_ACROSS,
    )


def _pen(key: str, pen: View) -> Pen:
    rule, points = pen["rule"], pen["points"]
    values = list(points) if rule in _BY_COUNT else []
    rows: list[range] = []
    if rule == "pyramid":
        for row, value in enumerate(points):
            rows.insert(0, range(len(values), len(values) + len(points) - row))
            values += [value] * len(rows[0])
    return Pen(key, pen["name"], rule, *words.of_a_pen(pen), pen["holds"], values, rows)


def _plots(printed: View, pens: dict[str, Pen]) -> list[Plot]:
    """On each side the woodland lies above the grassland."""
    sides = [
        [
            Plot(zone, side, pens[key])
            for zone in words.ZONES
            for key, pen in printed.items()
            if (pen["zone"], pen["side"]) == (zone, side)
        ]
        for side in words.SIDES
    ]
    plots = []
    for left, right in zip_longest(*sides):
        rules = {plot.pen.rule for plot in (left, right) if plot and plot.pen}
        plots.append(
            (left or Plot("grass", "left"))._replace(has_bridge=rules == {"bridge", "bank"})
        )
        plots.append(right or Plot("grass", "right"))
    return plots


def _mountains(spaces: list[View]) -> list[Mountain]:
    """In the order of a walk from one end of the range, so that most bridges join neighbours."""
    bridges = {space["mountain"]: space["bridges"] for space in spaces}
    order: list[int] = []
    ahead = sorted(bridges, key=lambda number: len(bridges[number]))[:1]
    while ahead:
        number = ahead.pop()
        if number not in order:
            order.append(number)
            ahead += reversed(bridges[number])
    return [Mountain(n, [space for space in spaces if space["mountain"] == n]) for n in order]


def _ropes(mountains: list[Mountain]) -> list[str]:
    """A bridge sags between neighbours, and arches over any mountains in its way."""
    return [
        f"M{100 * a + 50} 17Q{50 * (a + b + 1)} {38 if b == a + 1 else -12} {100 * b + 50} 17"
        for a, near in enumerate(mountains)
        for b, far in enumerate(mountains)
        if a < b and far.number in near.spaces[0]["bridges"]
    ]


def _waterways(segments: View, after: str) -> list[Segment]:
    return [
        Segment(key, segment, words.NAMES[segment["bridge"]], _waterways(segments, key))
        for key, segment in segments.items()
        if segment["after"] == after
    ]


def _length(waterways: list[Segment]) -> int:
    return max((1 + _length(segment.onward) for segment in waterways), default=0)
