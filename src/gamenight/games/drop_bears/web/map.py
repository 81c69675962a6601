"""The map: its tiles, the figures on them, and the hexes that are lit."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from gamenight.common.text import listed
from gamenight.engine.view import View
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DIRECTIONS
from gamenight.games.drop_bears.web.spotlight import Spotlight, is_choosing_a_direction
from gamenight.games.drop_bears.web.tiles import Hex, TileFace, bearing, beside, centre, face_of
from gamenight.games.drop_bears.web.touches import (
    Touch,
    ViewerMoves,
    capital,
    is_in_reach,
    portrait,
    stopped,
    warning,
)

_MARGIN_X, _MARGIN_Y = 156, 160  # room for a ring of unexplored hexes


class MapTile(NamedTuple):
    face: TileFace
    x: int
    y: int
    bearing: str


class MapFigure(NamedTuple):
    key: str
    kind: str  # camper, bear, sleeper or grave
    art: str
    touch: Touch
    classes: str = ""
    seat: int | None = None


class LitHex(NamedTuple):
    """A hex that answers the question, or says why it does not."""

    x: int
    y: int
    kind: str  # step, unknown, place, target or barred
    touch: Touch
    side: int = 0
    warning: str = ""
    in_reach: bool = False


def bush(view: View, choices: ViewerMoves, light: Spotlight) -> dict[str, Any]:
    spots: dict[str, Hex] = {tile["name"]: tuple(tile["hex"]) for tile in view["map"]}
    tiles = [
        MapTile(face_of(tile), *centre(spot), bearing(spot))
        for tile, spot in zip(view["map"], spots.values(), strict=True)
    ]
    xs, ys = [tile.x for tile in tiles], [tile.y for tile in tiles]
    left, top = min(xs) - _MARGIN_X, min(ys) - _MARGIN_Y
    crowds: dict[str | None, list[MapFigure]] = defaultdict(list)
    for tile, figure in _figures(view, choices, light):
        crowds[tile].append(figure)
    in_trees = crowds.pop(None, [])
    figures = [each for name, crowd in crowds.items() for each in _stand(crowd, spots[name or ""])]
    figures.sort(key=lambda each: bool(each[2].touch.moves))  # a target stands in front of a crowd
    here = spots[light.tile or _resting_place(view)]
    return {
        "bounds": f"{left} {top} {max(xs) + _MARGIN_X - left} {max(ys) + _MARGIN_Y - top}",
        "focus": centre(here),
        "tiles": tiles,
        "in_trees": in_trees,
        "figures": figures,
        "lit": _lit(view, choices, here, spots) if choices.labels else {},
        "compass": view["dice"][0] if is_choosing_a_direction(view, light) else None,
    }


def _resting_place(view: View) -> str:
    """With nobody acting, the map stays near a Camper."""
    campers = view["campers"]
    order = [campers[view["turn"]["camper"]]] if view["turn"] else []
    return str(next((c["tile"] for c in order + campers if c["name"]), view["map"][0]["name"]))


def _figures(
    view: View, choices: ViewerMoves, light: Spotlight
) -> Iterator[tuple[str | None, MapFigure]]:
    for number, body in enumerate(view["fallen"]):
        about = Touch(f"{body['name']} died at {body['tile']}.")
        yield body["tile"], MapFigure(f"grave-{number}", "grave", "grave", about)
    for sleeper in view["sleepers"]:
        name, art = sleeper["name"], portrait("camper", sleeper["name"])
        held = listed(sleeper["cards"]) or "no cards"
        about = Touch(f"{name} is unconscious at {sleeper['tile']}, with {held}.")
        touch = choices.target("wake", name) or choices.target("camper", name) or about
        yield sleeper["tile"], MapFigure(f"asleep-{art}", "sleeper", art, touch)
    for number, camper in enumerate(view["campers"]):
        if name := camper["name"]:
            art, about = portrait("camper", name), Touch(f"{name}, at {camper['tile']}.")
            classes = f" acting {light.event}" * (number == light.camper)
            classes += " prey" * (number == light.prey)
            touch = choices.target("camper", name) or about
            yield camper["tile"], MapFigure(art, "camper", art, touch, classes, camper["seat"])
    for number, bear in enumerate(view["bears"]):
        name, art = bear["name"], portrait("bear", bear["name"])
        where = f"at {bear['tile']}" if bear["tile"] else "in the trees: it can drop on any tile"
        touch = choices.target("bear", name) or Touch(f"{name}, a Drop Bear, is {where}.")
        classes = f" hunting {light.event}" * (number == light.bear)
        yield bear["tile"], MapFigure(art, "bear", art, touch, classes)


def _stand(crowd: list[MapFigure], spot: Hex) -> Iterator[tuple[int, int, MapFigure]]:
    """Side by side over the scenery, leaving the name and the icons in sight."""
    x, y = centre(spot)
    gap = min(42, 84 / max(len(crowd) - 1, 1))
    for place, figure in enumerate(crowd):
        yield x + round(gap * (place - (len(crowd) - 1) / 2)), y - 28, figure


def _lit(
    view: View, choices: ViewerMoves, here: Hex, spots: dict[str, Hex]
) -> dict[str, list[LitHex]]:
    """By what must be picked up for them to show."""
    names = {spot: name for name, spot in spots.items()}
    if choices.kind == "walk":
        choices.placed.update(choices.labels)
        way = {"is_asked": True, "moves": choices.labels, "refusals": choices.refusals}
        return {"": list(_steps("", way, here, names))}
    if choices.kind == "endeavour":  # a lit hex would cover the sleepers on it
        return {}
    if choices.ways:
        return {
            "" if action == "scout" else action: list(_steps(action, way, here, names))
            for action, way in choices.ways.items()
        }
    lit = [
        LitHex(*centre(spot), "target", touch)
        for name, spot in spots.items()
        if (touch := choices.target("tile", name))
    ]
    for side, direction in enumerate(DIRECTIONS if view["revealed"] else ()):
        if touch := choices.take(f"place {direction}", f"Lay {view['revealed']['name']}"):
            risks = warning(touch.label), is_in_reach(touch.label)
            lit.append(LitHex(*centre(beside(here, side)), "place", touch, side, *risks))
    return {"": lit}


def _steps(action: str, way: View, here: Hex, names: dict[Hex, str]) -> Iterator[LitHex]:
    verb, moves, refusals = capital(action or "step"), way["moves"], way["refusals"]
    for side, direction in enumerate(DIRECTIONS):
        spot, move = beside(here, side), f"go {direction}"
        heading = f"{verb} {DIRECTION_NAMES[side]} to"
        if move in refusals:
            touch = Touch(f"{heading} {names[spot]}", why=refusals[move])
            yield LitHex(*centre(spot), "barred", touch)
            continue
        kind = "step"
        if spot not in names:
            kind, move, heading = "unknown", "explore", f"{verb} into the unknown:"
        if label := moves.get(move):
            plays = "|".join(filter(None, (action, move * way["is_asked"])))
            touch = Touch(stopped(f"{heading} {label}"), plays)
            yield LitHex(*centre(spot), kind, touch, side, warning(label), is_in_reach(label))
