"""Where all that is printed on the boards is drawn. It depends only on the pack and the set-up."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import zip_longest
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import to_json

from gamenight.games.draftosaurus.pack.checks import BY_COUNT
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import any_of
from gamenight.games.draftosaurus.view.boards import (
    SIDE_NAMES,
    ZONE_NAMES,
    aviary_values,
    boards_view,
    faces_view,
)
from gamenight.games.draftosaurus.view.types import (
    BoardsView,
    FacesView,
    FaceView,
    PrintedPenView,
    PrintedSegmentView,
    PrintedSpaceView,
    SpaceValues,
)
from gamenight.games.draftosaurus.web import captions

RIVER = "river"
# More than these would not fit across a phone, so the board scrolls.
_MOST_SPACES_ACROSS = 8
_MOST_SEGMENTS_ACROSS = 3
_MOST_PLOTS = 6
_MOST_BRANCHES = 2


class PenLayout(NamedTuple):
    """A pen as it is drawn when empty."""

    id: str
    name: str
    rule: str
    emblem: str
    line: str
    help: str
    holds: int | None
    values: tuple[int, ...]  # printed on its spaces; 0 is left blank
    rows: tuple[range, ...]  # of a pyramid's spaces, from the top
    image: str | None


class Plot(NamedTuple):
    """A pen with the ground round it, or only ground."""

    zone: str
    side: str
    pen: PenLayout | None = None
    has_bridge: bool = False


class SpaceLayout(PrintedSpaceView, SpaceValues):
    """All that is printed on one space of the Aviary."""

    id: str


class MountainLayout(NamedTuple):
    """Where one mountain's spaces are drawn."""

    number: int
    spaces: list[SpaceLayout]
    opens: list[int]  # the mountains that a Pterodactyl here can open
    face: FaceView


class SegmentLayout(NamedTuple):
    """A segment of the Marina, with those that lie just downstream of it."""

    id: str
    printed: PrintedSegmentView
    opener: str  # the names of the species on its bridge
    onward: list["SegmentLayout"]


class BoardNote(NamedTuple):
    """Wording that is shown under a board. `about` names the part, unless it is the whole board."""

    about: str
    wording: str


@dataclass(frozen=True, eq=False)
class BoardLayout:
    """The empty zoo board, Aviary and Marina, which every player shares."""

    season: str
    pens: dict[str, PenLayout]
    plots: list[Plot]  # row by row, left and then right
    spaces: dict[str, SpaceLayout]
    mountains: list[MountainLayout]  # from left to right
    ropes: list[str]  # the bridges between them, as paths with 100 units for each mountain
    segments: dict[str, PrintedSegmentView]
    waterways: list[SegmentLayout]  # those that leave the river
    aviary_scrolls: bool
    marina_scrolls: bool
    is_outsize: bool  # together, the boards may be too tall for a screen
    faces: FacesView
    notes: dict[str, list[BoardNote]]  # under the `zoo`, the `marina` and the `aviary`


@cached(LRUCache(maxsize=128), key=lambda *printed: to_json(printed), lock=Lock())
def board_layout(
    season: str, board: BoardsView, values: dict[str, SpaceValues], faces: FacesView
) -> BoardLayout:
    """Lay the boards out. Equal boards give the same object, so their drawings can be cached."""
    board, values, faces = deepcopy((board, values, faces))
    pens = {key: _pen(key, pen) for key, pen in board["pens"].items()}
    spaces: dict[str, SpaceLayout] = {
        key: {**space, **values[key], "id": key} for key, space in board["aviary"].items()
    }
    mountains = _mountains(list(spaces.values()), faces["mountains"])
    waterways = _waterways(board["marina"], RIVER)
    plots, notes = _plots(board["pens"], pens), _notes(board, faces)
    return BoardLayout(
        season=season,
        pens=pens,
        plots=plots,
        spaces=spaces,
        mountains=mountains,
        ropes=_ropes(mountains),
        segments=board["marina"],
        waterways=waterways,
        aviary_scrolls=len(spaces) > _MOST_SPACES_ACROSS,
        marina_scrolls=length_of(waterways) > _MOST_SEGMENTS_ACROSS,
        is_outsize=len(plots) > _MOST_PLOTS
        or _branches(waterways) > _MOST_BRANCHES
        or any(notes.values()),
        faces=faces,
        notes=notes,
    )


def layout_of(printed: PrintedBoards, season: int = 0) -> BoardLayout:
    """The same layout as a view of these boards would give."""
    board, faces = boards_view(printed, season), faces_view(printed, season)
    return board_layout(printed.seasons[season], board, aviary_values(printed), faces)


def _notes(board: BoardsView, faces: FacesView) -> dict[str, list[BoardNote]]:
    """The wording that has no room where its part is drawn."""

    def notes(*parts: tuple[str, FaceView]) -> list[BoardNote]:
        return [BoardNote(about, face["wording"]) for about, face in parts if face["wording"]]

    segments = ((segment["name"], segment) for segment in board["marina"].values())
    mountains = ((f"Mountain {n}", face) for n, face in enumerate(faces["mountains"], 1))
    spaces = ((space["name"], space) for space in board["aviary"].values())
    return {
        "zoo": notes(("", faces["zoo"])),
        "marina": notes(("", faces["marina"]), *segments),
        "aviary": notes(("", faces["aviary"]), *mountains, *spaces),
    }


def _pen(key: str, pen: PrintedPenView) -> PenLayout:
    rule, points = pen["rule"], pen["points"]
    values = list(points) if rule in BY_COUNT else []
    rows: list[range] = []
    if rule == "pyramid":
        for row, value in enumerate(points):
            rows.insert(0, range(len(values), len(values) + len(points) - row))
            values += [value] * len(rows[0])
    name, holds, image = pen["name"], pen["holds"], pen["image"]
    return PenLayout(
        key, name, rule, *captions.for_pen(pen), holds, tuple(values), tuple(rows), image
    )


def _plots(printed: dict[str, PrintedPenView], pens: dict[str, PenLayout]) -> list[Plot]:
    """The pens in two columns. On each side, the woodland lies above the grassland."""
    sides = [
        [
            Plot(zone, side, pens[key])
            for zone in ZONE_NAMES
            for key, pen in printed.items()
            if (pen["zone"], pen["side"]) == (zone, side)
        ]
        for side in SIDE_NAMES
    ]
    plots = []
    for left, right in zip_longest(*sides):
        rules = {plot.pen.rule for plot in (left, right) if plot and plot.pen}
        plots.append(
            (left or Plot("grass", "left"))._replace(has_bridge=rules == {"bridge", "bank"})
        )
        plots.append(right or Plot("grass", "right"))
    return plots


def _mountains(spaces: list[SpaceLayout], faces: list[FaceView]) -> list[MountainLayout]:
    """The mountains in the order of a walk from one end, so that most bridges join neighbours."""
    bridges = {space["mountain"]: space["bridges"] for space in spaces}
    order: list[int] = []
    ahead = sorted(bridges, key=lambda number: len(bridges[number]))[:1]
    while ahead:
        number = ahead.pop()
        if number not in order:
            order.append(number)
            ahead += reversed(bridges[number])
    return [
        MountainLayout(
            number,
            [space for space in spaces if space["mountain"] == number],
            sorted({space["mountain"] for space in spaces if number in space["opened_from"]}),
            faces[number - 1],
        )
        for number in order
    ]


def _ropes(mountains: list[MountainLayout]) -> list[str]:
    """An SVG path for each bridge. It sags between neighbours, and arches over other mountains."""
    return [
        f"M{100 * a + 50} 17Q{50 * (a + b + 1)} {38 if b == a + 1 else -12} {100 * b + 50} 17"
        for a, near in enumerate(mountains)
        for b, far in enumerate(mountains)
        if a < b and far.number in near.spaces[0]["bridges"]
    ]


def _waterways(segments: dict[str, PrintedSegmentView], after: str) -> list[SegmentLayout]:
    return [
        SegmentLayout(key, segment, any_of(segment["bridge_species"]), _waterways(segments, key))
        for key, segment in segments.items()
        if segment["after"] == after
    ]


def _branches(waterways: list[SegmentLayout]) -> int:
    """The number of segments that lead no further."""
    return sum(_branches(segment.onward) or 1 for segment in waterways)


def length_of(waterways: list[SegmentLayout]) -> int:
    """The number of segments along the longest waterway."""
    return max((1 + length_of(segment.onward) for segment in waterways), default=0)
