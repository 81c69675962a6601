"""One face of the Marina, on paper. Its water leaves the zoo's river, and flows to the right."""

from collections.abc import Iterator
from math import ceil

from gamenight.games.draftosaurus.print.parts import (
    BOARD_WIDTH,
    CREAM,
    INK,
    MARGIN,
    SAND,
    SPACE,
    WATER,
    footnote,
    frame,
    height_for,
    plaque,
    printed_value,
    room_for_a_footnote,
    scenery,
    sign,
)
from gamenight.games.draftosaurus.web.board_layout import BoardLayout, SegmentLayout, length_of
from gamenight.hooks.printing import Box, Face, Mark, OwnPicture, Panel, Picture, Size

_USUAL_HEIGHT = 78
_HEADER = 13
_MOUTH = 10  # the river's width, where it runs down the left edge
_BRIDGE = 13
_SEGMENT = _BRIDGE + 28  # at its shortest
_SIGN = 7
_BADGE = 11  # for a species on a bridge


def marina_board(board: BoardLayout, name: str) -> tuple[Size, Face]:
    """The size and the face of a Marina. It grows if a pack's segments need the room."""
    own, length = board.faces["marina"], length_of(board.waterways)
    around = 2 * MARGIN + _MOUTH
    width = max(BOARD_WIDTH, around + length * _SEGMENT)
    step = (width - around) / length
    foot = room_for_a_footnote(own["wording"], width) + MARGIN
    needed = _HEADER + sum(_breadth(each, step) for each in board.waterways) + foot
    size = Size(width, max(_USUAL_HEIGHT, ceil(needed)))
    water = Box(MARGIN + _MOUTH, _HEADER, width - around, size.height - _HEADER - foot)
    placed = list(_placed(board.waterways, water, step))
    river = (
        scenery(Box(BOARD_WIDTH / 2 - 10, 0, 20, 9), WATER),
        scenery(Box(MARGIN, 3, BOARD_WIDTH / 2 + 10 - MARGIN, 8), WATER, 3),
        scenery(Box(MARGIN, 3, _MOUTH + 3, water.y + water.height - 4), WATER, 3),
    )
    pools = [scenery(box, WATER, 3) for _, box in placed]
    ripples = [Picture("ripples", box, "scenery") for _, box in placed]
    whole = Box(0, 0, size.width, size.height)
    marks: list[Mark] = [
        OwnPicture(own["image"], whole, "scenery", (*river, *pools, *ripples), radius=0),
        *sign("From the river", Box(30, 4, 32, 6), 9, CREAM),
        *sign(name, Box(BOARD_WIDTH - 43, 3.5, 40, 7), 11),
    ]
    for segment, box in placed:
        marks += _segment(segment, box)
    return size, Face(SAND, (*marks, *footnote(own["wording"], size)))


def _breadth(segment: SegmentLayout, step: float) -> float:
    """The height that a segment needs, with all that lies downstream of it."""
    wording = height_for(segment.printed["wording"], step - _BRIDGE - 2)
    own = max(_SIGN + SPACE.height + wording, _BADGE * len(segment.printed["bridge_species"])) + 4
    return max(own, sum(_breadth(each, step) for each in segment.onward))


def _placed(
    fork: list[SegmentLayout], water: Box, step: float
) -> Iterator[tuple[SegmentLayout, Box]]:
    """Each segment with its box. The branches of a fork share its height, and an end runs on."""
    top, needed = water.y, sum(_breadth(each, step) for each in fork)
    for segment in fork:
        height = water.height * _breadth(segment, step) / needed
        yield segment, Box(water.x, top + 1, step if segment.onward else water.width, height - 2)
        beyond = Box(water.x + step, top, water.width - step, height)
        yield from _placed(segment.onward, beyond, step)
        top += height


def _segment(segment: SegmentLayout, box: Box) -> Iterator[Mark]:
    printed = segment.printed
    pool = Box(box.x + _BRIDGE, box.y, box.width - _BRIDGE, box.height)
    yield OwnPicture(printed["image"], pool, "scenery")
    yield from frame(pool)
    yield Panel(Box(box.x, box.y - 0.5, _BRIDGE, box.height + 1), "#e0ab66", 1.5, INK)
    top = box.y + (box.height - _BADGE * len(printed["bridge_species"])) / 2
    for nth, species in enumerate(printed["bridge_species"]):
        badge = Box(box.x + 1, top + nth * _BADGE, _BADGE, _BADGE).inset(0.2)
        yield Panel(badge, CREAM, 3, INK, is_scenery=True)
        yield Picture(species, badge.inset(0.5))
    post = Box(pool.x + 1, pool.y + 1, pool.width - 2, _SIGN)
    yield from sign(printed["name"], post, 11, CREAM)
    wording = height_for(printed["wording"], post.width)
    floor = pool.y + pool.height - wording - 1
    yield from plaque(printed["wording"], Box(post.x, floor, post.width, wording))
    value = Box.around(pool.x + pool.width / 2, (post.y + _SIGN + floor) / 2, 17, 8)
    yield from printed_value(f"{printed['points']} each", value, 13)
