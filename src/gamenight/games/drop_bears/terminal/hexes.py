"""The Map as flat-topped hexes, each with its name, its icons and who stands there."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from gamenight.games.drop_bears.pack.words import Icon
from gamenight.games.drop_bears.view.types import DropBearsView, TileView, campers_in_play, hex_of

COLUMNS = 7  # as many as fit in 80 characters
_PITCH = 11  # characters from one column to the next
_INSIDE = _PITCH - 2
_HALF_HEIGHT = 2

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
    return (name, "") if cell_len(name) <= _INSIDE else (first, rest)


def draw_hexes(view: DropBearsView, tiles: list[TileView]) -> Text:
    """Some tiles of the Map, each in its place."""
    left, top = min(column_of(tile) for tile in tiles), min(map(level_of, tiles))
    lines: dict[int, dict[int, Text]] = {}

    def put(y: int, x: int, text: Text | str, width: int = 1) -> None:
        piece = Text(text, "dim") if isinstance(text, str) else text
        piece.plain = set_cell_size(piece.plain, min(piece.cell_len, width))
        piece.align("center", width)
        lines.setdefault(y, {})[x] = piece

    for tile in tiles:
        x, y = (column_of(tile) - left) * _PITCH, (level_of(tile) - top) * _HALF_HEIGHT
        first, second = _name_lines(tile["name"])
        marks = Text(" ").join(filter(None, [_figures(view, tile["name"]), _icons(tile)]))
        for edge in (y, y + 4):
            put(edge, x + 2, "_" * _INSIDE, _INSIDE)
        put(y + 1, x + 2, Text(first), _INSIDE)
        put(y + 2, x + 1, Text(second), _PITCH)
        put(y + 3, x + 1, marks, _PITCH)
        for down, indent, sides in ((1, 1, "/\\"), (2, 0, "/\\"), (3, 0, "\\/"), (4, 1, "\\/")):
            put(y + down, x + indent, sides[0])
            put(y + down, x + _PITCH + 1 - indent, sides[1])
    drawn = []
    for y in range(max(lines) + 1):
        line = Text(no_wrap=True, overflow="crop")
        for x, piece in sorted(lines.get(y, {}).items()):
            line.append(" " * (x - line.cell_len)).append(piece)
        drawn.append(line)
    return Text("\n").join(drawn)
