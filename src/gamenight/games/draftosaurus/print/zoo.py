"""One side of the zoo board, on paper. It grows longer if a pack's pens need the room."""

from collections.abc import Iterator, Sequence
from math import ceil

from gamenight.games.draftosaurus.print.parts import (
    BOARD_WIDTH,
    CREAM,
    INK,
    MARGIN,
    PLANK,
    SAND,
    SPACE,
    footnote,
    frame,
    height_for,
    plaque,
    printed_value,
    room_for_a_footnote,
    scenery,
    sign,
)
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.view.boards import ZONE_NAMES
from gamenight.games.draftosaurus.web.board_layout import BoardLayout, PenLayout, Plot
from gamenight.hooks.printing import Box, Face, Mark, OwnPicture, Panel, Picture, Size, title

_USUAL_HEIGHT = 240
_HEADER = 17
_RIVER_WIDTH = 24
_PLOT_WIDTH = (BOARD_WIDTH - _RIVER_WIDTH) / 2
_PEN_WIDTH = _PLOT_WIDTH - 2 * MARGIN
_SIGN = 9
_ACROSS = 3  # spaces in a row of a pen
_ROWS_WITH_NO_LIMIT = 2
# The ground round a pen, and the pen's floor.
_COLOURS = {
    ("summer", "wood"): ("#4f9f4d", "#b4dc96"),
    ("summer", "grass"): ("#c3df6b", "#f6f0b0"),
    ("winter", "wood"): ("#8fb5b4", "#d3e7e3"),
    ("winter", "grass"): ("#e3eefa", "#ffffff"),
}
_SEE_THROUGH = "70"  # a colour's opacity, for a floor that lies over a picture of the board


def zoo_board(board: BoardLayout) -> tuple[Size, Face]:
    """The size and the face of one side."""
    own = board.faces["zoo"]
    pairs = list(zip(board.plots[::2], board.plots[1::2], strict=True))
    needed = [max(_plot_height(plot) for plot in pair) for pair in pairs]
    around = _HEADER + room_for_a_footnote(own["wording"], BOARD_WIDTH) + MARGIN
    size = Size(BOARD_WIDTH, max(_USUAL_HEIGHT, ceil(around + sum(needed))))
    spare = (size.height - around - sum(needed)) / len(pairs)

    plots: list[tuple[Plot, Box]] = []
    top: float = _HEADER
    for (left, right), height in zip(pairs, needed, strict=True):
        box = Box(0, top, _PLOT_WIDTH, height + spare)
        plots += [(left, box), (right, box._replace(x=BOARD_WIDTH - _PLOT_WIDTH))]
        top += box.height

    river = Box(_PLOT_WIDTH, 0, _RIVER_WIDTH, size.height)
    grounds = [scenery(box, _COLOURS[board.season, plot.zone][0]) for plot, box in plots]
    floors = [
        scenery(box.inset(MARGIN), _COLOURS[board.season, plot.zone][1])
        for plot, box in plots
        if plot.pen
    ]
    marks: list[Mark] = [
        OwnPicture(
            own["image"],
            Box(0, 0, size.width, size.height),
            "scenery",
            instead=(*grounds, Picture("stream", river, "scenery"), *floors),
            along=(
                *(floor._replace(colour=floor.colour + _SEE_THROUGH) for floor in floors),
                *frame(river.inset(1)._replace(y=MARGIN, height=top - MARGIN)),
            ),
            radius=0,
        ),
        *_header(river),
    ]
    for plot, box in plots:
        if plot.has_bridge:
            middle = box.y + box.height / 2
            marks.append(Picture("bridge", Box.around(BOARD_WIDTH / 2, middle, 30, 18), "portrait"))
        if plot.pen:
            marks += _pen(plot.pen, plot, box.inset(MARGIN))
    return size, Face(SAND, (*marks, *footnote(own["wording"], size)))


def _header(river: Box) -> Iterator[Mark]:
    yield Picture("cafeteria-hut", Box(MARGIN, MARGIN, 16, 13), "portrait")
    yield from sign("Cafeteria side", Box(21, 6, 36, 8), 11, CREAM)
    yield Picture("restrooms-hut", Box(BOARD_WIDTH - MARGIN - 16, MARGIN, 16, 13), "portrait")
    yield from sign("Restrooms side", Box(BOARD_WIDTH - 57, 6, 36, 8), 11, CREAM)
    post = Box(river.x + 3, 5, river.width - 6, 11)
    yield from sign(f"River: {RIVER_POINTS}\N{NO-BREAK SPACE}each", post, 11, CREAM)


def _rows_of(pen: PenLayout) -> Sequence[range]:
    """A pen's spaces by row, from the top. A pen with no limit has none."""
    holds = pen.holds or 0
    return pen.rows or [range(at, min(at + _ACROSS, holds)) for at in range(0, holds, _ACROSS)]


def _plot_height(plot: Plot) -> float:
    if plot.pen is None:
        return 0
    spaces = (len(_rows_of(plot.pen)) or _ROWS_WITH_NO_LIMIT) * SPACE.height
    return 2 * MARGIN + _SIGN + spaces + height_for(plot.pen.line, _PEN_WIDTH - 3) + 5


def _pen(pen: PenLayout, plot: Plot, box: Box) -> Iterator[Mark]:
    yield OwnPicture(pen.image, box, "scenery", radius=0)
    yield from frame(box)
    top = Box(box.x, box.y, box.width, _SIGN)
    yield Panel(top, PLANK, 0, INK)
    yield Picture(pen.emblem, Box(top.x + 1, top.y + 1, 7, 7))
    yield title(pen.name, Box(top.x + 9, top.y + 0.5, top.width - 18, _SIGN - 1), 12, INK)
    zone = next(name for zone, name in ZONE_NAMES.items() if zone == plot.zone)
    yield Picture(zone, Box(top.x + top.width - 8, top.y + 1, 7, 7))
    line = height_for(pen.line, box.width - 3)
    yield from plaque(
        pen.line, Box(box.x + 1.5, box.y + box.height - line - 1.5, box.width - 3, line)
    )
    yield from _spaces(pen, Box(box.x, box.y + _SIGN, box.width, box.height - _SIGN - line - 1.5))


def _spaces(pen: PenLayout, floor: Box) -> Iterator[Mark]:
    rows = _rows_of(pen)
    if not rows:
        yield from frame(floor.inset(2.5))
        return
    width = min(SPACE.width, (floor.width - 1) / max(map(len, rows)))
    top = floor.y + (floor.height - len(rows) * SPACE.height) / 2
    for down, row in enumerate(rows):
        left = floor.x + (floor.width - len(row) * width) / 2
        for across, space in enumerate(row):
            box = Box(left + across * width, top + down * SPACE.height, width, SPACE.height)
            yield from frame(box.inset(0.7))
            if pen.values and pen.values[space]:
                middle = Box.around(box.x + width / 2, box.y + box.height / 2, 9, 8)
                yield from printed_value(pen.values[space], middle, 15)
