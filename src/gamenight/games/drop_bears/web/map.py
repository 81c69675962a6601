"""The map: its tiles, the figures on them, and the hexes that are lit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gamenight.common.text import listed
from gamenight.games.drop_bears.view.lasting import lasting_text
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DIRECTIONS, move_name
from gamenight.games.drop_bears.view.types import (
    Action,
    DropBearsMove,
    DropBearsView,
    campers_in_play,
    hex_of,
)
from gamenight.games.drop_bears.web.spotlight import Spotlight, direction_rolled
from gamenight.games.drop_bears.web.tiles import Hex, TileFace, bearing, beside, centre, face_of
from gamenight.games.drop_bears.web.touches import (
    Touch,
    ViewerMoves,
    is_in_reach,
    portrait,
    warning,
)

_MARGIN_X, _MARGIN_Y = 156, 160  # room for a ring of unexplored hexes
_GAP_BETWEEN_ROWS = 48  # so that no figure covers the number of the one behind it
_LitKind = Literal["step", "unknown", "place", "target", "barred"]


class MapTile(NamedTuple):
    """A tile, and where it is drawn."""

    face: TileFace
    x: int
    y: int
    bearing: str
    effects: tuple[str, ...] = ()


class MapFigure(NamedTuple):
    """A Camper, a Bear, a sleeper or a grave."""

    key: str
    kind: Literal["camper", "bear", "sleeper", "grave"]
    art: str
    touch: Touch
    classes: str = ""
    seat: int | None = None
    is_prey: bool = False
    tag: str = ""  # its seat's number, or C for the Companion
    is_framed: bool = False  # the map keeps it in sight


class StandingFigure(NamedTuple):
    """A figure, and where it is drawn."""

    x: int
    y: int
    figure: MapFigure


class LitHex(NamedTuple):
    """A hex that answers the question, or says why it does not."""

    x: int
    y: int
    kind: _LitKind
    touch: Touch
    side: int = 0
    warning: str = ""
    in_reach: bool = False


class BushLayout(NamedTuple):
    """All that table.html needs to draw the map."""

    bounds: str  # as an SVG viewBox
    focus: tuple[int, int]
    tiles: list[MapTile]
    in_trees: list[MapFigure]
    figures: list[StandingFigure]
    lit: dict[str, list[LitHex]]  # by what must be picked up for them to show; "" for nothing
    compass: int | None


def bush_layout(view: DropBearsView, moves: ViewerMoves, light: Spotlight) -> BushLayout:
    hexes = {tile["name"]: hex_of(tile) for tile in view["map"]}
    tiles = [
        MapTile(
            face_of(tile),
            *centre(its_hex),
            bearing(its_hex),
            tuple(map(lasting_text, tile["lasting"])),
        )
        for tile, its_hex in zip(view["map"], hexes.values(), strict=True)
    ]
    xs, ys = [tile.x for tile in tiles], [tile.y for tile in tiles]
    left, top = min(xs) - _MARGIN_X, min(ys) - _MARGIN_Y
    in_trees: list[MapFigure] = []
    crowds: dict[str, list[MapFigure]] = defaultdict(list)
    for tile, figure in _figures(view, moves, light):
        crowd = in_trees if tile is None else crowds[tile]
        crowd.append(figure)
    figures = [each for tile, crowd in crowds.items() for each in _stand(crowd, hexes[tile])]
    figures.sort(key=lambda each: bool(each.figure.touch.moves))  # a target is drawn in front
    here = hexes[light.tile or _usual_focus(view)]
    return BushLayout(
        bounds=f"{left} {top} {max(xs) + _MARGIN_X - left} {max(ys) + _MARGIN_Y - top}",
        focus=centre(here),
        tiles=tiles,
        in_trees=in_trees,
        figures=figures,
        lit=_lit_hexes(moves, here, hexes) if moves.offered else {},
        compass=direction_rolled(view, light),
    )


def _usual_focus(view: DropBearsView) -> str:
    """The tile to look at when nobody is acting: a Camper's, and best the one who has the turn."""
    campers, turn = campers_in_play(view), view["turn"]
    if turn and turn["camper"] in campers:
        return campers[turn["camper"]]["tile"]
    return next((camper["tile"] for camper in campers.values()), view["map"][0]["name"])


def _figures(
    view: DropBearsView, moves: ViewerMoves, light: Spotlight
) -> Iterator[tuple[str | None, MapFigure]]:
    """Each figure with its tile, which is None for a Bear in the trees."""
    for number, body in enumerate(view["fallen"]):
        about = Touch(f"{body['name']} died at {body['tile']}.")
        yield body["tile"], MapFigure(f"grave-{number}", "grave", "grave", about)
    for sleeper in view["sleepers"]:
        name, art = sleeper["name"], portrait("camper", sleeper["name"])
        held = listed(sleeper["cards"]) or "no cards"
        about = Touch(f"{name} is unconscious at {sleeper['tile']}, with {held}.")
        touch = moves.touch("wake", name) or moves.touch("camper", name) or about
        figure = MapFigure(f"asleep-{art}", "sleeper", art, touch, is_framed=bool(touch.moves))
        yield sleeper["tile"], figure
    for place, camper in campers_in_play(view).items():
        name, art = camper["name"], portrait("camper", camper["name"])
        role, tag = (
            (", the Companion", "C") if camper["is_companion"] else ("", str(camper["seat"] + 1))
        )
        touch = moves.touch("camper", name) or Touch(f"{name}{role}, at {camper['tile']}.")
        classes = f" acting {light.event}" if place == light.camper else ""
        if camper["is_companion"]:
            classes += " companion"
        is_prey = place == light.prey
        is_framed = is_prey or place == light.camper or bool(touch.moves)
        seat = camper["seat"]
        figure = MapFigure(art, "camper", art, touch, classes, seat, is_prey, tag, is_framed)
        yield camper["tile"], figure
    for place, bear in enumerate(view["bears"]):
        name, art = bear["name"], portrait("bear", bear["name"])
        where = f"at {bear['tile']}" if bear["tile"] else "in the trees: it can drop on any tile"
        touch = moves.touch("bear", name) or Touch(f"{name}, a Drop Bear, is {where}.")
        classes = f" hunting {light.event}" if place == light.bear else ""
        is_framed = place == light.bear or bool(touch.moves)
        yield bear["tile"], MapFigure(art, "bear", art, touch, classes, is_framed=is_framed)


def _stand(crowd: list[MapFigure], their_hex: Hex) -> Iterator[StandingFigure]:
    """Stand a tile's figures side by side over its scenery, clear of its name and its icons.

    While one is to be chosen they stand apart, and in rows, so that none seems to be next door.
    """
    x, y = centre(their_hex)
    abreast = len(crowd)
    if any(figure.touch.moves for figure in crowd):
        abreast = 2 if len(crowd) == 4 else 3
    gap = min(42, 84 / max(abreast - 1, 1))
    for rank, first in enumerate(range(0, len(crowd), abreast)):
        row, down = crowd[first : first + abreast], _GAP_BETWEEN_ROWS * rank - 28
        for place, figure in enumerate(row):
            yield StandingFigure(x + round(gap * (place - (len(row) - 1) / 2)), y + down, figure)


def _lit_hexes(moves: ViewerMoves, here: Hex, hexes: dict[str, Hex]) -> dict[str, list[LitHex]]:
    tiles = {its_hex: name for name, its_hex in hexes.items()}
    if moves.kind == "walk":
        moves.with_a_piece.update(moves.offered)
        steps = list(moves.offered.values())
        return {"": list(_steps(None, steps, moves.refusals, here, tiles))}
    if moves.kind == "endeavour":  # a lit hex would cover the sleepers on it
        return {}
    if moves.ways:
        # A touch scouts, unless Run has been picked up.
        return {
            "" if action == "scout" else action: list(
                _steps(action, way["steps"], way["refusals"], here, tiles)
            )
            for action, way in moves.ways.items()
        }
    lit = [
        LitHex(*centre(its_hex), "target", moves.touch_of(move), 0, warning(move["risks"]))
        for name, its_hex in hexes.items()
        if (move := moves.find("tile", name))
    ]
    for side, direction in enumerate(DIRECTIONS):
        if move := moves.find("place", direction):
            moves.with_a_piece.add(move["name"])
            lit.append(_lit_for(move, move["name"], "place", here, side))
        elif move := moves.find("go", direction):  # a panic that is steered
            moves.with_a_piece.add(move["name"])
            lit.append(_lit_for(move, move["name"], "step", here, side))
    return {"": lit}


def _steps(
    action: Action | None,
    steps: list[DropBearsMove],
    refusals: dict[str, str],
    here: Hex,
    tiles: dict[Hex, str],
) -> Iterator[LitHex]:
    """The hexes around a Camper. Given an action, touching one takes that action first."""
    by_name = {step["name"]: step for step in steps}
    for side, direction in enumerate(DIRECTIONS):
        there = beside(here, side)
        name = move_name("go", direction) if there in tiles else move_name("explore")
        if name in refusals:
            doing = f"{(action or 'step').title()} {DIRECTION_NAMES[side]} to {tiles[there]}"
            yield LitHex(*centre(there), "barred", Touch(doing, why=refusals[name]))
        elif name in by_name:
            plays = name
            if action:
                plays = f"{action}|{name}" if len(steps) > 1 else action  # one way is never asked
            yield _lit_for(
                by_name[name], plays, "step" if there in tiles else "unknown", here, side
            )


def _lit_for(move: DropBearsMove, plays: str, kind: _LitKind, here: Hex, side: int) -> LitHex:
    touch, risks = Touch(move["label"], plays), move["risks"]
    return LitHex(
        *centre(beside(here, side)), kind, touch, side, warning(risks), is_in_reach(risks)
    )
