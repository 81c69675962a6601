"""The face of one tile, and the geometry of hexes. A hex is 120 wide and 104 high."""

from functools import lru_cache
from typing import NamedTuple

from gamenight.common.text import listed, slug
from gamenight.games.drop_bears.pack.card_text import icons_text, reward_text
from gamenight.games.drop_bears.pack.schema import TileCard
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES
from gamenight.games.drop_bears.view.types import TileView
from gamenight.games.drop_bears.web.scenery import scene_for
from gamenight.games.drop_bears.web.touches import portrait

Hex = tuple[int, int]
STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # clockwise from the north
ICON_HELP = {
    "backpack": "draw a card, once",
    "reprieve": "you may lower your Heart Rate by 2, once",
    "hr": "your Heart Rate rises by 1 for each, once a turn",
    "terrain": "a wound for each if you run, panic or scatter as a new Camper",
    "hostile": "an Attack die is rolled for each",
    "search": "you may Search here for a card",
    "campfire": "Rest does twice as much here",
}
_ICON, _VALUE, _ROW = 23, 19, 96  # widths
_MOST_MARKS = 4  # in a row at full size; beyond that, like icons are drawn once with a number
_LONGEST_NAME = 16


class TileMark(NamedTuple):
    """An icon and how many it stands for, or with no icon an Endeavour's value."""

    x: float
    icon: str
    number: int


class TileFace(NamedTuple):
    """What is drawn on a tile."""

    key: str
    name: str
    scene: str
    marks: tuple[TileMark, ...]
    shrink: float  # the scale at which the marks fit
    prize: tuple[TileMark, ...]
    help: str
    art: str  # by which its picture is found
    wording: str | None


def centre(a_hex: Hex) -> tuple[int, int]:
    """Where the middle of a hex is drawn."""
    return 90 * a_hex[0], 104 * a_hex[1] + 52 * a_hex[0]


def beside(a_hex: Hex, side: int) -> Hex:
    return a_hex[0] + STEPS[side][0], a_hex[1] + STEPS[side][1]


@lru_cache(maxsize=1024)
def bearing(a_hex: Hex) -> str:
    """The way to a hex from the first tile, in words, for somebody who cannot see the map."""
    # Any hex is some steps in one direction, and then some in the next direction clockwise.
    for side, (q, r) in enumerate(STEPS):
        next_q, next_r = STEPS[(side + 1) % 6]
        first, second = a_hex[0] * next_r - a_hex[1] * next_q, a_hex[1] * q - a_hex[0] * r
        if first > 0 and second >= 0:
            legs = ((first, side), (second, (side + 1) % 6))
            return f"{listed(f'{n} {DIRECTION_NAMES[way]}' for n, way in legs if n)} of the start"
    return "The start"


def face_of(tile: TileView) -> TileFace:
    """A tile as it is drawn now."""
    icons = tuple(tile["icons"].items())
    prize = (tile["prize"]["sp"], tile["prize"]["cards"]) if tile["prize"] else ()
    values, wording = tuple(tile["values"]), tile.get("wording")
    return _face(tile["name"], tile["text"], wording, icons, values, tile["reward"], prize)


def printed_face(tile: TileCard) -> TileFace:
    """A tile as it is drawn before anything on it is covered."""
    icons = tuple((icon, int(count)) for icon in ICON_HELP if (count := getattr(tile, icon)))
    if task := tile.endeavour:
        values, prize = tuple(sorted(task.values)), (task.sp, task.cards)
        return _face(tile.name, tile.text, tile.wording, icons, values, reward_text(*prize), prize)
    return _face(tile.name, tile.text, tile.wording, icons, (), None, ())


@lru_cache(maxsize=1024)
def _face(
    name: str,
    flavour: str | None,
    wording: str | None,
    icons: tuple[tuple[str, int], ...],
    values: tuple[int, ...],
    reward: str | None,
    prize: tuple[int, ...],
) -> TileFace:
    notes = [f"{icons_text(icon, count)}: {ICON_HELP[icon]}." for icon, count in icons]
    if wording:  # the icons are still named, for somebody who cannot see them
        notes = [f"“{wording}”", *(f"{icons_text(icon, count)}." for icon, count in icons)]
    if values:
        notes.append(f"Endeavour: roll {listed(f'{n}+' for n in values)}, for {reward}.")
    has_room = sum(count for _, count in icons) + len(values) <= _MOST_MARKS
    row = [(icon, 1) for icon, count in icons for _ in range(count)] if has_room else list(icons)
    if values and len(row) + len(values) < _MOST_MARKS:
        row.append(("endeavour", 1))
    row += [("", value) for value in values]
    widths = [_ICON if icon else _VALUE for icon, _ in row]
    marks = (TileMark(sum(widths[:n]) - sum(widths) / 2, *mark) for n, mark in enumerate(row))
    prizes = zip(("sp", "card"), prize, strict=True) if values else ()
    won = [(icon, count) for icon, count in prizes if count]
    return TileFace(
        key=slug(name),
        name=name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…",
        scene=scene_for(name, dict(icons), reward is not None),
        marks=tuple(marks),
        shrink=round(_ROW / max(sum(widths), _ROW), 2),
        prize=tuple(TileMark(26 * n - 13 * len(won), *each) for n, each in enumerate(won)),
        help=" ".join([f"{name}.", *(notes or [flavour or "No icons."])]),
        art=portrait("tile", name),
        wording=wording,
    )
