"""One face of the Aviary, on paper. Its mountains stand in the same order as at the table."""

from collections.abc import Iterator
from math import ceil

from gamenight.common.text import capitalised, listed
from gamenight.games.draftosaurus.print.parts import (
    BOARD_WIDTH,
    CREAM,
    INK,
    MARGIN,
    PLANK,
    SPACE,
    TIMBER,
    footnote,
    frame,
    height_for,
    plaque,
    printed_value,
    room_for_a_footnote,
    scenery,
    sign,
)
from gamenight.games.draftosaurus.web.board_layout import BoardLayout, MountainLayout, SpaceLayout
from gamenight.hooks.printing import Box, Face, Mark, Outline, OwnPicture, Panel, Picture, Size

_SKY = "#bfe8ff"
_USUAL_HEIGHT = 78
_HEADER = 11
_MOUNTAIN = 34  # at its narrowest
_FLAG = 9
_NAME = 5.5


def aviary_board(board: BoardLayout, name: str) -> tuple[Size, Face]:
    """The size and the face of an Aviary. It grows if a pack's mountains need the room."""
    own, count = board.faces["aviary"], len(board.mountains)
    width = max(BOARD_WIDTH, 2 * MARGIN + count * _MOUNTAIN)
    across = (width - 2 * MARGIN) / count
    foot = room_for_a_footnote(own["wording"], width) + MARGIN
    needed = _HEADER + max(_height_of(mountain, across) for mountain in board.mountains) + foot
    size = Size(width, max(_USUAL_HEIGHT, ceil(needed)))
    boxes = Box(MARGIN, _HEADER, width - 2 * MARGIN, size.height - _HEADER - foot).columns(count)
    # Without our peaks, an outline says which spaces share a mountain. Low ink outlines any panel.
    peaks = [Picture("peak", box, "scenery") for box in boxes]
    ours: tuple[Mark, ...] = (*peaks, *(Panel(box.inset(0.3), "none") for box in boxes))
    frames = tuple(mark for box in boxes for mark in frame(box.inset(0.3)))
    whole = Box(0, 0, size.width, size.height)
    marks: list[Mark] = [
        OwnPicture(own["image"], whole, "scenery", ours, frames, radius=0),
        *sign(name, Box(MARGIN, MARGIN, 32, 6.5), 10),
    ]
    placed = list(zip(board.mountains, boxes, strict=True))
    marks += [OwnPicture(each.face["image"], box.inset(0.5), "scenery") for each, box in placed]
    marks += _ropes(placed)
    for mountain, box in placed:
        marks += _mountain(mountain, box)
    return size, Face(_SKY, (*marks, *footnote(own["wording"], size)))


def _rule_of(space: SpaceLayout) -> str:
    return space["wording"] or capitalised(space["text"])


def _note_on(mountain: MountainLayout) -> str:
    opens = f"Opens {listed(mountain.opens)}" if mountain.opens else ""
    return mountain.face["wording"] or opens


def _shape_of(mountain: MountainLayout, width: float) -> tuple[list[list[SpaceLayout]], float]:
    """A mountain's spaces by row, and the width of each. They stand side by side if they fit."""
    spaces = mountain.spaces
    across = max(1, min(len(spaces), int(width // (SPACE.width + 5))))
    rows = [spaces[at : at + across] for at in range(0, len(spaces), across)]
    return rows, min(width / across - 2, 44)


def _row_height(row: list[SpaceLayout], width: float) -> float:
    return _NAME + SPACE.height + max(height_for(_rule_of(space), width) for space in row) + 2


def _height_of(mountain: MountainLayout, width: float) -> float:
    rows, each = _shape_of(mountain, width)
    note = height_for(_note_on(mountain), each)
    return _FLAG + note + 3 + sum(_row_height(row, each) for row in rows)


def _ropes(placed: list[tuple[MountainLayout, Box]]) -> Iterator[Mark]:
    """A bridge sags between neighbours, and arches over other mountains."""
    for a, (near, start) in enumerate(placed):
        for b, (far, end) in enumerate(placed):
            if a < b and far.number in near.spaces[0]["bridges"]:
                span = end.x - start.x
                path = f"M0 0Q{span / 2} {7 if b == a + 1 else -20} {span} 0"
                origin = (start.x + start.width / 2, start.y + _FLAG / 2)
                yield Outline(path, origin, 1, "none", TIMBER, 2.6)
                yield Outline(path, origin, 1, "none", PLANK, 1.4, is_scenery=True)


def _mountain(mountain: MountainLayout, box: Box) -> Iterator[Mark]:
    middle = box.x + box.width / 2
    rows, width = _shape_of(mountain, box.width)
    yield from sign(mountain.number, Box.around(middle, box.y + _FLAG / 2, _FLAG), 16, CREAM)
    note = _note_on(mountain)
    yield from plaque(
        note, Box(middle - width / 2, box.y + _FLAG + 1, width, height_for(note, width))
    )
    top = box.y + box.height - sum(_row_height(row, width) for row in rows)
    for row in rows:
        line = Box.around(middle, 0, len(row) * (width + 2) - 2)._replace(y=top)
        for space, column in zip(row, line.columns(len(row), 2), strict=True):
            yield from _space(space, column)
        top += _row_height(row, width)


def _space(space: SpaceLayout, column: Box) -> Iterator[Mark]:
    """A space, with its name above it and its rule below. The column's height is not used."""
    x, y = column.x + column.width / 2, column.y + _NAME + SPACE.height / 2
    yield from sign(space["name"], column._replace(height=_NAME), 9)
    perch = Box.around(x, y, SPACE.width, SPACE.height - 1)
    chip = Box.around(x, y, 13)
    yield OwnPicture(
        space["image"],
        perch,
        "scenery",
        (scenery(perch, "#fff6e2"),),
        (Panel(chip, CREAM, 3, INK),),
    )
    yield from frame(perch)
    if space["effect"] == "points":
        yield from printed_value(space["points"], chip, 22)
    else:
        symbols = {"egg": "egg", "freedom": "freedom", "neighbour": "pterodactyl"}
        yield Picture(space["species"] or symbols[space["effect"]], chip.inset(0.5))
    rule = _rule_of(space)
    below = Box(column.x, y + SPACE.height / 2, column.width, height_for(rule, column.width))
    yield from plaque(rule, below)
