"""The Map and the Location stack. A set of tiles has one bit for each."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Pile
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, DropBearsBox, Tile

NO_TILE: Final = -1
CAMPFIRE_TOKENS: Final = 2

# The directional guides 1 to 6, clockwise from the top. A hex is a column and a slanting row.
DIRECTIONS: Final = 6
_SPAN: Final = 256
_CENTRE: Final = _SPAN // 2
_STEPS: Final = vec[i64]([-1, _SPAN - 1, _SPAN, 1, 1 - _SPAN, -_SPAN])


@final
class TileMap:
    def __init__(
        self, tiles: list[Tile], stack: Pile, hexes: vec[i64], beside: vec[i64], left: vec[i64]
    ) -> None:
        self.tiles = tiles
        self.stack = stack
        self.peeked: list[int] = []  # the top of the stack, in order; replaced, never changed
        self.revealed: i64 = NO_TILE  # drawn, and about to be placed
        self.placed: i64 = 0
        self.fires: i64 = 0  # the tiles with a campfire token
        self._hexes = hexes
        self._beside = beside
        # For each tile, what is uncovered: Backpacks, Reprieves, and a bit for each value.
        self._left = left

    # The Location stack

    def tiles_left(self) -> i64:
        return self.stack.size + len(self.peeked)

    def draw(self, chance: Chance) -> i64:
        if not self.peeked:
            return chance.draw(self.stack)
        tile = self.peeked[0]
        self.peeked = self.peeked[1:]
        return tile

    # Connecting tiles

    def place(self, tile: i64, next_to: i64, direction: i64) -> None:
        self.lay(tile, self._hexes[next_to] + _STEPS[direction])

    def lay(self, tile: i64, spot: i64) -> None:
        hexes, beside = self._hexes, self._beside
        hexes[tile] = spot
        for other in range(len(hexes)):
            if self.is_placed(other) and abs(hexes[other] - spot) <= _SPAN:
                for direction in range(i64(DIRECTIONS)):
                    if hexes[other] == spot + _STEPS[direction]:
                        beside[tile * DIRECTIONS + direction] = other
                        beside[other * DIRECTIONS + (direction + 3) % DIRECTIONS] = tile
        self.placed |= 1 << tile

    def is_placed(self, tile: i64) -> bool:
        return (self.placed >> tile) & 1 == 1

    def beside(self, tile: i64, direction: i64) -> i64:
        return self._beside[tile * DIRECTIONS + direction]

    def can_grow_from(self, tile: i64) -> bool:
        if self.tiles_left() > 0:
            for direction in range(i64(DIRECTIONS)):
                if self.beside(tile, direction) == NO_TILE:
                    return True
        return False

    def touching(self, tile: i64, direction: i64) -> i64:
        """The tiles around the free hex on one side of a tile."""
        spot = self._hexes[tile] + _STEPS[direction]
        found: i64 = 0
        for other in range(len(self._hexes)):
            gap = abs(self._hexes[other] - spot)
            if self.is_placed(other) and (gap == 1 or _SPAN - 1 <= gap <= _SPAN):
                found |= 1 << other
        return found

    def hex_of(self, tile: i64) -> tuple[int, int]:
        """Axial coordinates, with Base Camp at 0, 0."""
        return self._hexes[tile] // _SPAN - _CENTRE, self._hexes[tile] % _SPAN - _CENTRE

    # Range counts placed tiles, and nothing blocks it.

    def within(self, tile: i64, steps: i64) -> i64:
        reached: i64 = 1 << tile
        edge = reached
        while steps > 0 and edge:
            edge = self._around(edge) & ~reached
            reached |= edge
            steps -= 1
        return reached

    def distance(self, tile: i64, other: i64) -> i64:
        reached: i64 = 1 << tile
        edge = reached
        steps: i64 = 0
        while not (reached >> other) & 1:
            edge = self._around(edge) & ~reached
            reached |= edge
            steps += 1
        return steps

    def _around(self, tiles: i64) -> i64:
        around: i64 = 0
        while tiles:
            lowest = tiles & -tiles
            tiles ^= lowest
            tile = i64(int(lowest).bit_length()) - 1
            for direction in range(i64(DIRECTIONS)):
                if self.beside(tile, direction) != NO_TILE:
                    around |= 1 << self.beside(tile, direction)
        return around

    # Icons and Expiry tokens

    def icons(self, tile: i64, icon: i64) -> i64:
        """How many of an icon are in force. A campfire token is as good as the icon."""
        if icon == terms.BACKPACK_ICON or icon == terms.REPRIEVE_ICON:
            return self._left[3 * tile + icon]
        if icon == terms.ENDEAVOUR_ICON:
            return i64(self._left[3 * tile + 2] != 0)
        if icon == terms.CAMPFIRE_ICON and (self.fires >> tile) & 1:
            return 1
        return self.tiles[tile].icons[icon]

    def expire(self, tile: i64, icon: i64) -> None:
        self._left[3 * tile + icon] -= 1

    def can_refresh(self, tile: i64, icon: i64) -> bool:
        return self.icons(tile, icon) < self.tiles[tile].icons[icon]

    def refresh(self, tile: i64, icon: i64) -> None:
        self._left[3 * tile + icon] += 1

    def is_uncovered(self, tile: i64, nth_value: i64) -> bool:
        return (self._left[3 * tile + 2] >> nth_value) & 1 == 1

    def cover(self, tile: i64, roll: i64) -> i64:
        """Cover the highest value that a roll meets. Returns that value, or 0."""
        values = self.tiles[tile].values
        for nth in range(len(values)):
            if self.is_uncovered(tile, nth) and roll >= values[nth]:
                self._left[3 * tile + 2] &= ~(1 << nth)
                return values[nth]
        return 0

    def can_light_fire(self, tile: i64) -> bool:
        tokens_out = int(self.fires).bit_count()
        return tokens_out < CAMPFIRE_TOKENS and self.icons(tile, terms.CAMPFIRE_ICON) == 0

    def copy(self) -> TileMap:
        twin = TileMap(
            self.tiles, self.stack.copy(), self._hexes[:], self._beside[:], self._left[:]
        )
        twin.peeked = self.peeked
        twin.revealed = self.revealed
        twin.placed = self.placed
        twin.fires = self.fires
        return twin


def base_camp_only(box: DropBearsBox) -> TileMap:
    left: list[i64] = []
    for tile in box.tiles:
        left += [tile.icons[terms.BACKPACK_ICON], tile.icons[terms.REPRIEVE_ICON]]
        left.append((1 << len(tile.values)) - 1)
    tiles = len(box.tiles)
    beside = vec[i64]([NO_TILE] * (tiles * DIRECTIONS))
    tile_map = TileMap(
        box.tiles, box.tile_stack.copy(), vec[i64]([0] * tiles), beside, vec[i64](left)
    )
    tile_map.lay(BASE_CAMP, _CENTRE * _SPAN + _CENTRE)
    return tile_map
