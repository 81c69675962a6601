"""The Map and the Location stack. Sets of tiles are those of `bit_sets`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.bit_sets import (
    contains,
    difference,
    lowest_in,
    set_below,
    set_of,
    size_of,
    without_lowest,
)
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Pile
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, DropBearsBox, Tile
from gamenight.games.drop_bears.rules.terms import NO_TILE

CAMPFIRE_TOKENS: Final = 2

DIRECTIONS: Final = 6  # the directional guides 1 to 6, clockwise from the top

# A hex has a column and a slanting row. For speed they are one number: column * _ROWS + row.
_ROWS: Final = 256
_CENTRE: Final = _ROWS // 2  # Base Camp's column and row, so that neither is ever negative
_STEPS: Final = vec[i64]([-1, _ROWS - 1, _ROWS, 1, 1 - _ROWS, -_ROWS])  # to the next hex, each way

# For each tile the map keeps three numbers that say what no token has covered yet. They are its
# Backpacks and its Reprieves, under those icons' numbers, and the set of its Endeavour's values.
_ENDEAVOUR_VALUES: Final = 2
_COVERABLE: Final = 3


def _are_adjacent(one_hex: i64, other_hex: i64) -> bool:
    """Whether two hexes are one of the six `_STEPS` apart."""
    gap = abs(one_hex - other_hex)
    return gap == 1 or gap == _ROWS - 1 or gap == _ROWS


def _opposite(direction: i64) -> i64:
    return (direction + DIRECTIONS // 2) % DIRECTIONS


def _slot(tile: i64, coverable: i64) -> i64:
    """Where in `_uncovered` one of a tile's three numbers is."""
    return _COVERABLE * tile + coverable


@final
class TileMap:
    """The tiles that have been placed, the tokens on them, and the stack of those to come."""

    def __init__(
        self,
        tiles: list[Tile],
        stack: Pile,
        hexes: vec[i64],
        neighbours: vec[i64],
        uncovered: vec[i64],
    ) -> None:
        self.tiles = tiles
        self.stack = stack
        self.peeked: list[int] = []  # the top of the stack, in order; replaced, never changed
        self.revealed: i64 = NO_TILE  # drawn, and about to be placed
        self.placed: i64 = 0  # the set of tiles on the Map
        self.fires: i64 = 0  # the set of tiles with a campfire token
        self._hexes = hexes  # where each placed tile lies
        self._neighbours = neighbours  # for each tile, the tile in each direction
        self._uncovered = uncovered

    # The Location stack

    def tiles_left(self) -> i64:
        return self.stack.size + len(self.peeked)

    def draw(self, chance: Chance) -> i64:
        """Take the top tile of the stack."""
        if not self.peeked:
            return chance.draw(self.stack)
        tile = self.peeked[0]
        self.peeked = self.peeked[1:]
        return tile

    # Connecting tiles

    def place(self, tile: i64, next_to: i64, direction: i64) -> None:
        """Put a tile on one side of a tile that is on the Map."""
        self.place_at(tile, self._hexes[next_to] + _STEPS[direction])

    def place_at(self, tile: i64, new_hex: i64) -> None:
        """Put a tile on a free hex, and connect it with the tiles around."""
        hexes, neighbours = self._hexes, self._neighbours
        hexes[tile] = new_hex
        for other in range(len(hexes)):
            if self.is_placed(other) and _are_adjacent(hexes[other], new_hex):
                for direction in range(i64(DIRECTIONS)):
                    if hexes[other] == new_hex + _STEPS[direction]:
                        neighbours[tile * DIRECTIONS + direction] = other
                        neighbours[other * DIRECTIONS + _opposite(direction)] = tile
        self.placed |= set_of(tile)

    def replace(self, old: i64, new: i64) -> None:
        """Put a drawn tile where another lies, and shuffle that one back into the stack."""
        self._lift(old)
        self.put_out_fire(old)
        self.stack.add(old)
        self.place_at(new, self._hexes[old])

    def swap(self, one: i64, other: i64) -> None:
        """Have two tiles change places."""
        one_hex, other_hex = self._hexes[one], self._hexes[other]
        self._lift(one)
        self._lift(other)
        self.place_at(one, other_hex)
        self.place_at(other, one_hex)

    def _lift(self, tile: i64) -> None:
        for direction in range(i64(DIRECTIONS)):
            other = self.beside(tile, direction)
            if other != NO_TILE:
                self._neighbours[other * DIRECTIONS + _opposite(direction)] = NO_TILE
                self._neighbours[tile * DIRECTIONS + direction] = NO_TILE
        self.placed = difference(self.placed, set_of(tile))

    def is_placed(self, tile: i64) -> bool:
        return contains(self.placed, tile)

    def beside(self, tile: i64, direction: i64) -> i64:
        """The tile on one side of a tile, or `NO_TILE`."""
        return self._neighbours[tile * DIRECTIONS + direction]

    def can_grow_from(self, tile: i64) -> bool:
        """Whether a new tile could be drawn and placed beside this one."""
        if self.tiles_left() > 0 and self.is_placed(tile):
            for direction in range(i64(DIRECTIONS)):
                if self.beside(tile, direction) == NO_TILE:
                    return True
        return False

    def touching(self, tile: i64, direction: i64) -> i64:
        """The set of tiles around the free hex on one side of a tile."""
        free_hex = self._hexes[tile] + _STEPS[direction]
        found: i64 = 0
        for other in range(len(self._hexes)):
            if self.is_placed(other) and _are_adjacent(self._hexes[other], free_hex):
                found |= set_of(other)
        return found

    def hex_of(self, tile: i64) -> tuple[int, int]:
        """A placed tile's axial coordinates, with Base Camp at 0, 0."""
        return self._hexes[tile] // _ROWS - _CENTRE, self._hexes[tile] % _ROWS - _CENTRE

    # Range counts placed tiles, and nothing blocks it.

    def within(self, tile: i64, steps: i64) -> i64:
        """The set of tiles that are at most so many steps from a tile, which is one of them."""
        return self.around(set_of(tile), steps)

    def around(self, tiles: i64, steps: i64) -> i64:
        """The set of tiles that are at most so many steps from any of a set of tiles."""
        reached = edge = tiles
        while steps > 0 and edge:
            edge = difference(self._next_to(edge), reached)
            reached |= edge
            steps -= 1
        return reached

    def distance(self, tile: i64, other: i64) -> i64:
        """The fewest steps between two placed tiles."""
        return self.distance_to(tile, set_of(other))

    def distance_to(self, tile: i64, tiles: i64) -> i64:
        """The fewest steps from a tile to any of a set of tiles."""
        reached = edge = set_of(tile)
        steps: i64 = 0
        while edge and not reached & tiles:
            edge = difference(self._next_to(edge), reached)
            reached |= edge
            steps += 1
        return steps

    def _next_to(self, tiles: i64) -> i64:
        """The set of tiles that are beside any of a set of tiles."""
        around: i64 = 0
        while tiles:
            tile = lowest_in(tiles)
            tiles = without_lowest(tiles)
            for direction in range(i64(DIRECTIONS)):
                if self.beside(tile, direction) != NO_TILE:
                    around |= set_of(self.beside(tile, direction))
        return around

    # Icons and Expiry tokens

    def icons(self, tile: i64, icon: i64) -> i64:
        """How many of an icon are in force on a tile. A campfire token is as good as the icon."""
        if icon == terms.BACKPACK_ICON or icon == terms.REPRIEVE_ICON:
            return self._uncovered[_slot(tile, icon)]
        if icon == terms.ENDEAVOUR_ICON:
            return i64(self._uncovered[_slot(tile, _ENDEAVOUR_VALUES)] != 0)
        if icon == terms.CAMPFIRE_ICON and contains(self.fires, tile):
            return 1
        return self.tiles[tile].icons[icon]

    def tiles_with(self, icon: i64) -> i64:
        """The set of placed tiles on which an icon is in force."""
        found: i64 = 0
        for tile in range(len(self.tiles)):
            if self.is_placed(tile) and self.icons(tile, icon):
                found |= set_of(tile)
        return found

    def expire(self, tile: i64, icon: i64) -> None:
        """Put an Expiry token on a Backpack or a Reprieve."""
        self._uncovered[_slot(tile, icon)] -= 1

    def can_refresh(self, tile: i64, icon: i64) -> bool:
        return self.icons(tile, icon) < self.tiles[tile].icons[icon]

    def refresh(self, tile: i64, icon: i64) -> None:
        """Take an Expiry token off a Backpack or a Reprieve."""
        self._uncovered[_slot(tile, icon)] += 1

    def is_uncovered(self, tile: i64, nth_value: i64) -> bool:
        """Whether one of the values of a tile's Endeavour has still to be met."""
        return contains(self._uncovered[_slot(tile, _ENDEAVOUR_VALUES)], nth_value)

    def uncovered_values(self, tile: i64) -> list[int]:
        """The values of a tile's Endeavour that have still to be met, lowest first."""
        values = self.tiles[tile].values
        return [
            values[nth] for nth in range(len(values) - 1, -1, -1) if self.is_uncovered(tile, nth)
        ]

    def cover(self, tile: i64, roll: i64) -> i64:
        """Cover the highest value that a roll meets. Returns that value, or 0."""
        values = self.tiles[tile].values
        for nth in range(len(values)):
            if self.is_uncovered(tile, nth) and roll >= values[nth]:
                self._cover_value(tile, nth)
                return values[nth]
        return 0

    def _cover_value(self, tile: i64, nth_value: i64) -> None:
        slot = _slot(tile, _ENDEAVOUR_VALUES)
        self._uncovered[slot] = difference(self._uncovered[slot], set_of(nth_value))

    def can_light_fire(self, tile: i64) -> bool:
        return size_of(self.fires) < CAMPFIRE_TOKENS and self.icons(tile, terms.CAMPFIRE_ICON) == 0

    def light_fire(self, tile: i64) -> None:
        self.fires |= set_of(tile)

    def put_out_fire(self, tile: i64) -> None:
        self.fires = difference(self.fires, set_of(tile))

    def copy(self) -> TileMap:
        twin = TileMap(
            self.tiles, self.stack.copy(), self._hexes[:], self._neighbours[:], self._uncovered[:]
        )
        twin.peeked = self.peeked
        twin.revealed = self.revealed
        twin.placed = self.placed
        twin.fires = self.fires
        return twin


def base_camp_only(box: DropBearsBox) -> TileMap:
    """The Map before the game starts, with every other tile in the stack."""
    uncovered: list[i64] = []
    for tile in box.tiles:
        uncovered += [tile.icons[terms.BACKPACK_ICON], tile.icons[terms.REPRIEVE_ICON]]
        uncovered.append(set_below(len(tile.values)))
    hexes = vec[i64]([0] * len(box.tiles))
    neighbours = vec[i64]([NO_TILE] * (len(box.tiles) * DIRECTIONS))
    tile_map = TileMap(box.tiles, box.tile_stack.copy(), hexes, neighbours, vec[i64](uncovered))
    tile_map.place_at(BASE_CAMP, _CENTRE * _ROWS + _CENTRE)
    return tile_map
