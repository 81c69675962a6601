"""The Map as flat-topped hexes, each with its name, its icons and who stands there."""

from collections.abc import Mapping
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gamenight.games.drop_bears.pack.words import Icon
from gamenight.games.drop_bears.view.names import DIRECTIONS
from gamenight.games.drop_bears.view.types import DropBearsView, TileView, campers_in_play, hex_of
from gamenight.hooks.lines import Lines, clipped

COLUMNS = 7  # as many as fit in 80 characters
_PITCH = 11
_INSIDE = _PITCH - 2

Spot = tuple[int, int]  # a column, and a level in half hexes down the page
STEPS = dict(zip(DIRECTIONS, [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)], strict=True))


class Size(NamedTuple):
    """How much room a hex takes."""

    pitch: int  # characters from one column to the next
    half_height: int
    overhang: int  # the characters by which the last column is wider

    def columns_in(self, width: int) -> int:
        return (width - self.overhang) // self.pitch

    def levels_in(self, height: int) -> int:
        return (height - 1) // self.half_height - 1


LARGE = Size(_PITCH, 2, 2)
SMALL = Size(12, 1, 1)

SIGNS: dict[Icon, tuple[str, str]] = {
    "backpack": ("P", "green"),
    "search": ("S", "green"),
    "reprieve": ("R", "green"),
    "campfire": ("F", "yellow"),
    "hr": ("!", "magenta"),
    "terrain": ("^", "red"),
    "hostile": ("*", "red"),
}
KEY = (
    "P backpack, S search, R reprieve, F campfire, E endeavour and its values, ! heart rate, "
    "^ terrain, * hostile, ~ a lasting effect; @ Camper, z unconscious, + dead, B Bear"
)


def level_of(tile: TileView) -> int:
    """How far down the page a tile lies, in half hexes."""
    column, row = hex_of(tile)
    return 2 * row + column


def column_of(tile: TileView) -> int:
    return hex_of(tile)[0]


def spot_of(tile: TileView) -> Spot:
    return column_of(tile), level_of(tile)


def beside(spot: Spot, direction: str) -> Spot:
    across, down = STEPS[direction]
    return spot[0] + across, spot[1] + down


def distance(one: Spot, other: Spot) -> int:
    """How many hexes apart two spots are, as the crow flies."""
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + max(down - across, 0) // 2


def bearing(origin: TileView, tile: TileView) -> str:
    """The rough direction from one tile to another, such as `north-west`."""
    down, across = level_of(tile) - level_of(origin), column_of(tile) - column_of(origin)
    ways = {"north": down < 0, "south": down > 0, "west": across < 0, "east": across > 0}
    return "-".join(way for way, applies in ways.items() if applies)


def _icons(tile: TileView) -> Text:
    signs = [(sign * tile["icons"].get(icon, 0), style) for icon, (sign, style) in SIGNS.items()]
    values = "E" + "".join(map(str, tile["values"])) if tile["values"] else ""
    return Text.assemble((values, "bold cyan"), *signs, ("~" if tile["lasting"] else "", "yellow"))


def _figures(view: DropBearsView, name: str) -> Text:
    bears = [f"B{n}" for n, bear in enumerate(view["bears"], 1) if bear["tile"] == name]
    campers = [str(n + 1) for n, each in campers_in_play(view).items() if each["tile"] == name]
    sleepers = sum(sleeper["tile"] == name for sleeper in view["sleepers"])
    fallen = any(body["tile"] == name for body in view["fallen"])
    return Text.assemble(
        ("".join(bears), "bold white on red"),
        ("@" + "".join(campers) if campers else "", "bold black on cyan"),
        "z" * sleepers,
        ("+" if fallen else "", "dim"),
    )


def _name_lines(name: str) -> tuple[str, str]:
    """A tile's name on the two lines that a hex has for it."""
    first, _, rest = name.partition(" ")
    if cell_len(name) <= _INSIDE:
        return name, ""
    return (first, rest) if rest else ("", name)  # the second line is the longer


def draw_hexes(view: DropBearsView, tiles: list[TileView]) -> Text:
    """Some tiles of the Map, each in its place."""
    return Text("\n").join(hex_lines(view, {spot_of(tile): tile for tile in tiles}, LARGE, {}))


def hex_lines(
    view: DropBearsView,
    spots: Mapping[Spot, TileView | None],
    size: Size,
    asked: Mapping[Spot, int],
) -> Lines:
    """Hexes in their places, with the number of any move that names one. None is an empty spot."""
    left, top = min(column for column, _ in spots), min(level for _, level in spots)
    canvas = _Canvas()
    corners = {s: ((s[0] - left) * size.pitch, (s[1] - top) * size.half_height) for s in spots}
    draw = _large_hex if size is LARGE else _small_hex
    # From the bottom up, since a small hex writes on the top edge of the one below it.
    for spot in sorted(spots, key=lambda spot: -spot[1]):
        tile = spots[spot]
        number = Text(f"{asked[spot]})" if spot in asked else "", "bold cyan")
        marks = [_figures(view, tile["name"]), _icons(tile)] if tile else []
        name = tile["name"] if tile else "?"
        draw(canvas, *corners[spot], number, name, Text(" ").join(filter(None, marks)))
    return canvas.lines()


class _Canvas:
    """Pieces of text at their columns and lines."""

    def __init__(self) -> None:
        self._lines: dict[int, dict[int, Text]] = {}

    def put(self, y: int, x: int, text: Text | str, width: int = 1) -> None:
        piece = Text(text, "dim") if isinstance(text, str) else text
        piece.plain = set_cell_size(piece.plain, min(piece.cell_len, width))
        piece.align("center", width)
        self._lines.setdefault(y, {})[x] = piece

    def lines(self) -> Lines:
        drawn = []
        for y in range(max(self._lines) + 1):
            line = Text(no_wrap=True, overflow="crop")
            for x, piece in sorted(self._lines.get(y, {}).items()):
                line.append(" " * (x - line.cell_len)).append(piece)
            drawn.append(line)
        return drawn


def _large_hex(canvas: _Canvas, x: int, y: int, number: Text, name: str, marks: Text) -> None:
    first, second = _name_lines(name)
    canvas.put(y, x + 2, "_" * _INSIDE, _INSIDE)
    canvas.put(y + 1, x + 2, Text(first), _INSIDE)
    canvas.put(y + 2, x + 1, Text(second), _PITCH)
    canvas.put(y + 3, x + 1, Text(" ").join(filter(None, [number, marks])), _PITCH)
    canvas.put(y + 4, x + 2, "_" * _INSIDE, _INSIDE)
    for down, indent, sides in ((1, 1, "/\\"), (2, 0, "/\\"), (3, 0, "\\/"), (4, 1, "\\/")):
        canvas.put(y + down, x + indent, sides[0])
        canvas.put(y + down, x + _PITCH + 1 - indent, sides[1])


def _small_hex(canvas: _Canvas, x: int, y: int, number: Text, name: str, marks: Text) -> None:
    inside = SMALL.pitch - 1
    marks = clipped(marks, inside)
    spare = inside - marks.cell_len
    floor = Text.assemble(("_" * (spare // 2), "dim"), marks, ("_" * (spare - spare // 2), "dim"))
    canvas.put(y, x + 1, "_" * inside, inside)
    canvas.put(y + 1, x + 1, clipped(Text.assemble(number, name), inside), inside)
    canvas.put(y + 2, x + 1, floor, inside)
    for down, sides in ((1, "/\\"), (2, "\\/")):
        canvas.put(y + down, x, sides[0])
        canvas.put(y + down, x + SMALL.pitch, sides[1])
