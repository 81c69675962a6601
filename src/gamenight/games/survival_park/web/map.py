"""Where the survivor stands on the island, and what lies ahead."""

from dataclasses import dataclass
from functools import cached_property
from unicodedata import east_asian_width

from gamenight.common.text import listed
from gamenight.engine.view import View
from gamenight.games.survival_park.pack.schema import HELIPORT
from gamenight.games.survival_park.web.hand import Choice, offered
from gamenight.games.survival_park.web.island import Island, island
from gamenight.games.survival_park.web.road_layout import LEAST_HEIGHT, LEAST_WIDTH

_GOAL: View = {"id": HELIPORT, "name": "Heliport", "side": None, "sectors": 0, "roads": []}
_LONGEST_SIGN = 15  # letters
_LETTER_WIDTH = 6.6
_TALLEST_AT_A_GLANCE = LEAST_HEIGHT + 40


@dataclass
class Journey:
    """All that the map is drawn from. The rest is worked out only when a template asks for it."""

    map: list[View]
    area: str
    is_at_a_fork: bool
    moves: dict[str, Choice]  # at a fork
    may_pan: bool = True

    @cached_property
    def _areas(self) -> dict[str, View]:
        return {area["id"]: area for area in [*self.map, _GOAL]}

    @cached_property
    def island(self) -> Island:
        return island(
            tuple(
                (area["id"], tuple((road["to"], road["gate"]) for road in area["roads"]))
                for area in self.map
            )
        )

    @property
    def pans(self) -> bool:
        is_large = self.island.width > LEAST_WIDTH or self.island.height > _TALLEST_AT_A_GLANCE
        return self.may_pan and is_large

    @property
    def here(self) -> View:
        return self._areas[self.area]

    @property
    def fork(self) -> list[View]:
        if not self.is_at_a_fork:
            return []
        return [
            {
                "road": road,
                "area": self._areas[road["to"]],
                "track": self.island.tracks[self.area, road["to"]],
                "choice": self.moves.get(f"go {road['to']}"),
            }
            for road in self.here["roads"]
        ]

    def places(self) -> list[View]:
        return _places(self._areas, self.here, self.moves, self.island)

    def gates(self) -> list[tuple[tuple[int, int], View]]:
        return _gates(self.map, self.island)


def journey(view: View, may_pan: bool = True) -> Journey:
    is_at_a_fork = not view["row"] and not view["over"]
    moves = offered(view) if is_at_a_fork else {}
    return Journey(view["map"], view["area"], is_at_a_fork, moves, may_pan)


def _places(
    areas: dict[str, View], here: View, moves: dict[str, Choice], land: Island
) -> list[View]:
    ahead = _within_reach(areas, here["id"])
    return [
        {
            "area": area,
            "at": land.places[id],
            "sign": _sign(area["name"]),
            "is_behind": id not in ahead,
            "text": _told(area, areas, area is here, id in ahead),
            "choice": moves.get(f"go {id}"),
        }
        for id, area in areas.items()
    ]


def _within_reach(areas: dict[str, View], start: str) -> set[str]:
    reached, unexplored = {start}, [start]
    while unexplored:
        new = {road["to"] for road in areas[unexplored.pop()]["roads"]} - reached
        reached |= new
        unexplored += new
    return reached


def _gates(areas: list[View], land: Island) -> list[tuple[tuple[int, int], View]]:
    """Roads that merge on their way to an area share one gate."""
    gates = {
        land.tracks[area["id"], road["to"]].gate_at: road
        for area in areas
        for road in area["roads"]
        if road["gate"]
    }
    return list(gates.items())


def _sign(name: str) -> tuple[str, int]:
    """As much of a name as fits under an area, and its width."""

    def letters(text: str) -> int:
        return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)

    shown = name
    while letters(shown) > _LONGEST_SIGN:
        name = name[:-1]
        shown = f"{name.rstrip()}…"
    return shown, round(letters(shown) * _LETTER_WIDTH + 2)


def _told(area: View, areas: dict[str, View], is_here: bool, is_ahead: bool) -> str:
    where = " You are here." if is_here else "" if is_ahead else " You cannot reach it from here."
    if area is _GOAL:
        return f"Heliport: reach it alive to win.{where}"
    onward = [
        areas[road["to"]]["name"] + (f" ({road['gate'].title()} gate)" if road["gate"] else "")
        for road in area["roads"]
    ]
    length = f"{area['sectors']} sectors {area['side']}"
    return f"{area['name']}: {length}, then {listed(onward, 'or')}.{where}"
