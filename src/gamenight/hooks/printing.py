"""What a game supplies to be printed. Lengths are millimetres, from a piece's top left corner."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

BLACK, WHITE = "#000000", "#ffffff"


class Size(NamedTuple):
    """The size of a piece once it is cut out."""

    width: float
    height: float
    is_hex: bool = False  # with a flat top


CARD = Size(63, 88)


class Box(NamedTuple):
    """A rectangle on a piece."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float = 0) -> "Box":
        """The box with this centre. It is square unless a height is given."""
        return cls(x - width / 2, y - (height or width) / 2, width, height or width)

    def inset(self, by: float) -> "Box":
        """The box with each side moved inwards."""
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        """The box cut into equal columns."""
        step = (self.width + gap) / count
        return [self._replace(x=self.x + n * step, width=step - gap) for n in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        """The box cut into equal rows."""
        step = (self.height + gap) / count
        return [self._replace(y=self.y + n * step, height=step - gap) for n in range(count)]


class Panel(NamedTuple):
    """A coloured rectangle with round corners. With low ink it is white, and only outlined."""

    box: Box
    colour: str
    radius: float = 1.5
    outline: str = "none"
    is_scenery: bool = False  # low ink leaves it out


class Outline(NamedTuple):
    """A shape from SVG path data, which `scale` turns into millimetres. Low ink leaves it empty."""

    path: str
    origin: tuple[float, float]
    scale: float
    fill: str
    stroke: str = "none"
    width: float = 0
    is_scenery: bool = False  # low ink leaves it out


class Picture(NamedTuple):
    """A symbol from the game's `art.svg`. Low ink shrinks a portrait, and leaves scenery out."""

    symbol: str
    box: Box
    role: Literal["icon", "portrait", "scenery"] = "icon"
    colour: str = BLACK  # of an icon that has none of its own
    stand_in: str = ""  # for a symbol that is not there


class Line(NamedTuple):
    """A paragraph: bold text, then plain, then italic. Only a rules summary shows its symbol."""

    bold: str = ""
    plain: str = ""
    italic: str = ""
    symbol: str = ""


class Words(NamedTuple):
    """Text that shrinks until it fits its box. With low ink it is black."""

    lines: tuple[Line, ...]
    box: Box
    points: float
    colour: str = BLACK
    align: Literal["left", "center"] = "center"


def title(text: object, box: Box, points: float, colour: str = BLACK) -> Words:
    """One line of bold text."""
    return Words((Line(str(text)),), box, points, colour)


class OwnPicture(NamedTuple):
    """The place for an owner's picture, which a component names in its `image`.

    An icon or a portrait is shown whole, in the middle of its box, and low ink shrinks a portrait.
    Scenery fills its box and loses what sticks out, and low ink fades it. Scenery that covers the
    whole piece runs into the bleed. None is stretched, and all are clipped to the piece.
    """

    name: str | None
    box: Box
    role: Literal["icon", "portrait", "scenery"] = "portrait"
    instead: tuple["Mark", ...] = ()  # drawn if there is no picture, or its file is missing
    along: tuple["Mark", ...] = ()  # drawn only with the picture, such as a panel behind some words
    radius: float = 1.5  # of its corners


class IfPictured(NamedTuple):
    """Marks that depend on an owner's picture which is drawn elsewhere on the piece."""

    name: str | None
    instead: tuple["Mark", ...] = ()  # drawn if there is no picture, or its file is missing
    along: tuple["Mark", ...] = ()


Mark = Panel | Outline | Picture | OwnPicture | IfPictured | Words


class Face(NamedTuple):
    """One side of a piece.

    Only its ground runs into the bleed, so keep marks off the edge.
    """

    ground: str
    marks: tuple[Mark, ...]
    upside_down: tuple[Mark, ...] = ()  # drawn with the piece turned round


class Piece(NamedTuple):
    """A card, tile or board, and how many copies of it to print."""

    name: str
    size: Size
    front: Face
    back: Face | None
    copies: int = 1
    deck: str = ""  # the name of the pile into which it is shuffled, for a virtual tabletop


class Section(NamedTuple):
    """One heading of the rules summary, with its paragraphs."""

    heading: str
    lines: Sequence[Line]


class Printables(NamedTuple):
    """All that is printed for a pack: its pieces, and a summary of the rules."""

    pieces: Sequence[Piece]
    summary: Collection[Section]
