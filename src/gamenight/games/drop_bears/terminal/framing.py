"""The part of the Map that the fixed screen shows: whoever acts, and the places asked about."""

from itertools import product

from gamenight.games.drop_bears.terminal.hexes import (
    LARGE,
    SMALL,
    STEPS,
    Size,
    Spot,
    beside,
    distance,
    hex_lines,
    spot_of,
)
from gamenight.games.drop_bears.view.types import (
    DropBearsMove,
    DropBearsView,
    TileView,
    campers_in_play,
)
from gamenight.hooks.lines import Lines

# With room for fewer large hexes than this, small ones tell more.
_FEWEST_COLUMNS = 5
_FEWEST_LEVELS = 7


class Framing:
    """Knows where a position's figures and moves lie, and draws the Map around them."""

    def __init__(self, view: DropBearsView) -> None:
        self._view = view
        self.tiles = {spot_of(tile): tile for tile in view["map"]}
        self.spots = {tile["name"]: spot for spot, tile in self.tiles.items()}
        campers, deciding = campers_in_play(view), view["deciding"]
        standing = [each["tile"] for each in campers.values()]
        actor = campers[deciding]["tile"] if deciding in campers else next(iter(standing), None)
        self.centre = self.spots[actor] if actor else next(iter(self.tiles))
        self._figures = [self.spots[tile] for tile in standing]
        self._figures += [self.spots[bear["tile"]] for bear in view["bears"] if bear["tile"]]
        self._asked: dict[Spot, int] = {}
        for number, move in enumerate(view["moves"], 1):
            if spot := self.spot_named(move):
                self._asked[spot] = number

    def spot_named(self, move: DropBearsMove) -> Spot | None:
        """Where a move goes, lays a tile or chooses one."""
        question, target = self._view["question"], move["target"] or ""
        if move["verb"] == "go":
            return beside(self.centre, target)
        if move["verb"] == "place" and question:
            return beside(self.spots[question["beside"]], target)
        return self.spots.get(target) if move["verb"] == "tile" else None

    def lines(self, width: int, height: int) -> Lines:
        """Large hexes if there is room for many, with every figure, and else small ones."""
        if LARGE.columns_in(width) >= _FEWEST_COLUMNS and LARGE.levels_in(height) >= _FEWEST_LEVELS:
            spots = self._window(LARGE, width, height)
            if spots.keys() >= {*self._asked, *self._figures}:
                return hex_lines(self._view, spots, LARGE, self._asked)
        spots = self._window(SMALL, width, height)
        return hex_lines(self._view, spots, SMALL, self._asked) if spots else []

    def _window(self, size: Size, width: int, height: int) -> dict[Spot, TileView | None]:
        """The spots in the window that shows the most of what matters, in order of importance."""
        columns, levels = size.columns_in(width), size.levels_in(height)
        if columns < 1 or levels < 1:
            return {}
        view, (column, level) = self._view, self.centre
        spots = {**dict.fromkeys(self._asked), **self.tiles}
        attacker = view["bears"][view["attack"]["bear"]]["tile"] if view["attack"] else None
        wanted = (
            [*self._asked, *([self.spots[attacker]] if attacker else [])],
            [self.centre],
            [spot for way in STEPS if (spot := beside(self.centre, way)) in spots],
            self._figures,
            [spot for spot in spots if distance(spot, self.centre) <= 2],
            list(spots),
        )

        def inside(corner: Spot, some: list[Spot]) -> list[Spot]:
            left, top = corner
            return [s for s in some if left <= s[0] < left + columns and top <= s[1] < top + levels]

        def worth(corner: Spot) -> tuple[float, ...]:
            off_centre = abs(corner[0] + columns / 2 - column) + abs(corner[1] + levels / 2 - level)
            return (*(len(inside(corner, some)) for some in wanted), -off_centre)

        corners = product({spot[0] for spot in spots}, {spot[1] for spot in spots})
        return {spot: spots[spot] for spot in inside(max(corners, key=worth), list(spots))}
