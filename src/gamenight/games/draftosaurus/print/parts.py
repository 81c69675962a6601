"""The sizes, colours and small parts that all the printed boards share. Sizes are in mm."""

from collections.abc import Iterator
from math import ceil

from gamenight.hooks.printing import WHITE, Box, Line, Mark, Outline, Panel, Size, Words, title

BOARD_WIDTH = 180  # the most that fits one sheet
DINOSAUR = Size(21, 17)
SPACE = Size(23, 20)  # for one dinosaur, wooden or cut out
MARGIN = 3

INK, CREAM, TIMBER, PLANK = "#38261f", "#fffaf0", "#8a5a2b", "#f5cf8e"
SAND, WATER = "#f3dfa2", "#62c3ee"

_POINTS = 8.5
_LINE_HEIGHT = 3.4
_LETTER_WIDTH = 1.6  # generous, so that wording seldom has to shrink


def height_for(text: str | None, width: float) -> float:
    """The height of a plaque that holds some text. No text needs none."""
    return 2 + _LINE_HEIGHT * ceil(len(text) * _LETTER_WIDTH / (width - 2)) if text else 0


def scenery(box: Box, colour: str, radius: float = 0) -> Panel:
    """A patch of colour that low ink leaves out."""
    return Panel(box, colour, radius, is_scenery=True)


def plaque(text: str | None, box: Box) -> Iterator[Mark]:
    """Text on a ground of its own, so that it can be read over any picture."""
    if text:
        yield scenery(box, CREAM, 1.2)
        yield Words((Line(plain=text),), box.inset(0.8), _POINTS, INK)


def sign(text: object, box: Box, points: float, colour: str = PLANK) -> Iterator[Mark]:
    """A name or a number on a small board."""
    yield Panel(box, colour, 1.5, INK)
    yield title(text, box.inset(0.6), points, INK)


def printed_value(text: object, box: Box, points: float) -> Iterator[Mark]:
    """Points, inside a space that has its own frame. With low ink they need no board."""
    yield Panel(box, CREAM, 1.5, INK, is_scenery=True)
    yield title(text, box.inset(0.6), points, INK)


def frame(box: Box) -> Iterator[Mark]:
    """An empty outline, dark on light, which shows on any picture."""
    path = f"M0 0H{box.width}V{box.height}H0Z"
    yield Outline(path, (box.x, box.y), 1, "none", WHITE, 1.3, is_scenery=True)
    yield Outline(path, (box.x, box.y), 1, "none", INK, 0.3)


def footnote(wording: str | None, size: Size) -> Iterator[Mark]:
    """A board's own wording, along its foot."""
    width = size.width - 2 * MARGIN
    height = height_for(wording, width)
    yield from plaque(wording, Box(MARGIN, size.height - MARGIN - height, width, height))


def room_for_a_footnote(wording: str | None, board_width: float) -> float:
    return height_for(wording, board_width - 2 * MARGIN) + 1 if wording else 0
