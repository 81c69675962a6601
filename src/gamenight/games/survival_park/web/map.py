"""What the map shows: where the player stands on the island, and what lies ahead."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import east_asian_width

from gamenight.common.text import listed
from gamenight.games.survival_park.pack.parts import HELIPORT, Side
from gamenight.games.survival_park.view.distances import roads_away
from gamenight.games.survival_park.view.names import HELIPORT_NAME, holding_name, the_place
from gamenight.games.survival_park.view.types import AreaView, ParkView, RoadView
from gamenight.games.survival_park.web.island import Island, RoadTrack, island
from gamenight.games.survival_park.web.move_buttons import ParkButton, button_for
from gamenight.games.survival_park.web.road_layout import LEAST_HEIGHT, LEAST_WIDTH, Point
from gamenight.packs.printed import with_wording

_LONGEST_SIGN = 15  # in letters
_LETTER_WIDTH = 6.6
_TALLEST_SHOWN_WHOLE = LEAST_HEIGHT + 40
_MOST_SIGNPOSTS_BESIDE_THE_MAP = 3


class MapPlace(NamedTuple):
    """An area, or the heliport, which has no side, sectors or roads."""

    id: str
    name: str
    side: Side | None
    sectors: int
    roads: list[RoadView]
    image: str | None = None
    wording: str | None = None

    @property
    def in_a_sentence(self) -> str:
        """Its name with an article, such as `the Lagoon`."""
        return the_place(self.name)


class PlaceMarker(NamedTuple):
    """A place as it is drawn on the map."""

    place: MapPlace
    at: Point
    sign: str
    sign_width: int
    is_behind: bool  # no road leads to it from where the player is
    caption: str
    button: ParkButton | None


class ForkRoad(NamedTuple):
    """One of the roads among which the player must choose."""

    road: RoadView
    destination: MapPlace
    track: RoadTrack
    button: ParkButton | None  # None for a spectator


@dataclass
class IslandMap:
    """All that the map is drawn from. The rest is worked out only when a template asks for it."""

    areas: list[AreaView]
    area: str  # where the player is
    is_at_a_fork: bool
    buttons: dict[str, ParkButton]  # by the id of the place that each goes to
    may_pan: bool  # on a table. The editor shows the whole island, as a picture.

    @cached_property
    def _places(self) -> dict[str, MapPlace]:
        places = {area["id"]: MapPlace(**area) for area in self.areas}
        return places | {HELIPORT: MapPlace(HELIPORT, HELIPORT_NAME, None, 0, [])}

    @cached_property
    def island(self) -> Island:
        return island(
            tuple(
                (area["id"], tuple((road["to"], road["gate"]) for road in area["roads"]))
                for area in self.areas
            )
        )

    @property
    def is_large(self) -> bool:
        """Whether the island is too large for even a desktop to show whole."""
        return self.island.width > LEAST_WIDTH or self.island.height > _TALLEST_SHOWN_WHOLE

    @property
    def is_crowded_fork(self) -> bool:
        """Whether the signposts are so many that a phone has no room for the map beside them."""
        return self.is_at_a_fork and len(self.here.roads) > _MOST_SIGNPOSTS_BESIDE_THE_MAP

    @property
    def here(self) -> MapPlace:
        return self._places[self.area]

    @property
    def fork(self) -> list[ForkRoad]:
        """The roads to choose from; none unless the player is at a fork."""
        if not self.is_at_a_fork:
            return []
        return [
            ForkRoad(
                road,
                self._places[road["to"]],
                self.island.tracks[self.area, road["to"]],
                self.buttons.get(road["to"]),
            )
            for road in self.here.roads
        ]

    def markers(self) -> list[PlaceMarker]:
        reachable = roads_away(self.areas, self.area)
        return [
            PlaceMarker(
                place,
                self.island.places[place.id],
                *_sign(place.name),
                is_behind=place.id not in reachable,
                caption=self._caption(place, place.id in reachable),
                button=self.buttons.get(place.id),
            )
            for place in self._places.values()
        ]

    def gates(self) -> list[tuple[Point, RoadView]]:
        """Where each gate is drawn. Roads that merge on their way to an area share one gate."""
        gates = {
            self.island.tracks[area["id"], road["to"]].gate_at: road
            for area in self.areas
            for road in area["roads"]
            if road["gate"]
        }
        return list(gates.items())

    def _caption(self, place: MapPlace, is_reachable: bool) -> str:
        if place.id == HELIPORT:
            caption = "Heliport: reach it alive to win."
        else:
            onward = listed(map(self._destination, place.roads), "or")
            caption = f"{place.name}: {place.sectors} sectors {place.side}, then {onward}."
            caption = with_wording(caption, place.wording)
        if place.id == self.area:
            return f"{caption} You are here."
        return caption if is_reachable else f"{caption} You cannot reach it from here."

    def _destination(self, road: RoadView) -> str:
        name = self._places[road["to"]].name
        return f"{name} ({holding_name(road['gate'])} gate)" if road["gate"] else name


def island_map(view: ParkView, may_pan: bool = True) -> IslandMap:
    is_at_a_fork = not view["row"] and not view["over"]
    buttons = {move["target"]: button_for(move) for move in view["moves"] if move["verb"] == "go"}
    return IslandMap(view["map"], view["area"], is_at_a_fork, buttons, may_pan)


def _sign(name: str) -> tuple[str, int]:
    """As much of a name as fits under an area, and its width."""
    shown = name
    while _width_in_letters(shown) > _LONGEST_SIGN:
        name = name[:-1]
        shown = f"{name.rstrip()}…"
    return shown, round(_width_in_letters(shown) * _LETTER_WIDTH + 2)


def _width_in_letters(text: str) -> int:
    """The length of some text, in which a wide East Asian character counts as two."""
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text)
