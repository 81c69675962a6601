"""Moving across the Map, and the icons of the tile that a Camper enters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    attacks,
    cards,
    conditions,
    dice,
    events,
    harm,
    reactions,
    terms,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.map import DIRECTIONS, NO_TILE
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

REPRIEVE_RELIEF: Final = 2


def place(night: Night, tile: i64, next_to: i64, direction: i64) -> None:
    night.map.place(tile, next_to, direction)
    night.announce(events.PLACED, tile, direction, tile)


@final
class Walk(PendingStep):
    """The Camper takes steps of its own choice, never onto a Bear. With no way on, it stops."""

    def __init__(self, who: i64, gait: i64, steps: i64) -> None:
        super().__init__(who)
        self.gait = gait
        self.steps = steps

    def offer(self, night: Night, moves: Row) -> None:
        night.offer_ways_out(night.campers[self.who], moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move == NO_MOVE:
            return
        camper = night.campers[self.who]
        if self.steps > 1:
            night.push(Walk(self.who, self.gait, self.steps - 1))
        if move == numbers.EXPLORE:
            night.map.revealed = night.map.draw(chance)
            night.events.reveal()
            night.push(PlaceTile(self.who, camper.tile, self.gait))
        else:
            tile = night.map.beside(camper.tile, move - numbers.GO)
            enter(night, camper, tile, self.gait, chance)


@final
class PlaceTile(PendingStep):
    """The Camper places the revealed tile on a free side. Given a gait, it then moves onto it."""

    def __init__(self, who: i64, next_to: i64, gait: i64) -> None:
        super().__init__(who)
        self.next_to = next_to
        self.gait = gait

    def offer(self, night: Night, moves: Row) -> None:
        for direction in range(i64(DIRECTIONS)):
            if night.map.beside(self.next_to, direction) == NO_TILE:
                moves.add(numbers.PLACE + direction)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        tile = night.map.revealed
        night.map.revealed = NO_TILE
        place(night, tile, self.next_to, move - numbers.PLACE)
        if self.gait != terms.NOTHING:
            enter(night, night.campers[self.who], tile, self.gait, chance)


@final
class DrawTile(PendingStep):
    """The Camper draws a tile and places it, but does not move onto it."""

    def __init__(self, who: i64, next_to: i64) -> None:
        super().__init__(who)
        self.next_to = next_to

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.map.can_grow_from(self.next_to):
            night.map.revealed = night.map.draw(chance)
            night.push(PlaceTile(self.who, self.next_to, terms.NOTHING))


def peek(night: Night, camper: Camper, tiles: i64, chance: Chance) -> None:
    """Show the top tiles of the stack, and let the Camper put them in order."""
    tile_map = night.map
    while len(tile_map.peeked) < tiles and tile_map.stack.size:
        tile_map.peeked = [*tile_map.peeked, chance.draw(tile_map.stack)]
    for tile in tile_map.peeked[:tiles]:
        night.tell(events.PEEKED, camper, tile)
    night.push(ReorderTiles(camper.number, 0, min(tiles, i64(len(tile_map.peeked)))))


@final
class ReorderTiles(PendingStep):
    """The Camper chooses which of the tiles that it has peeked at comes next."""

    def __init__(self, who: i64, settled: i64, tiles: i64) -> None:
        super().__init__(who)
        self.settled = settled
        self.tiles = tiles

    def offer(self, night: Night, moves: Row) -> None:
        for tile in night.map.peeked[self.settled : self.tiles]:
            moves.add(night.box.moves.tile + tile)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            order = night.map.peeked.copy()
            order.remove(move - night.box.moves.tile)
            order.insert(self.settled, move - night.box.moves.tile)
            night.map.peeked = order
            night.push(ReorderTiles(self.who, self.settled + 1, self.tiles))


@final
class ForcedMove(PendingStep):
    """The Camper goes straight on, the way that the D6 shows.

    With the stack empty, it stops before a gap.
    """

    def __init__(self, who: i64, gait: i64, steps: i64) -> None:
        super().__init__(who)
        self.gait = gait
        self.steps = steps

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper, direction = night.campers[self.who], night.roll.faces
        if night.map.beside(camper.tile, direction) == NO_TILE:
            if night.map.tiles_left() == 0:
                return
            place(night, night.map.draw(chance), camper.tile, direction)
        if self.steps > 1:
            night.push(ForcedMove(self.who, self.gait, self.steps - 1))
        enter(night, camper, night.map.beside(camper.tile, direction), self.gait, chance)


def enter(night: Night, camper: Camper, tile: i64, gait: i64, chance: Chance) -> None:
    """Move a Camper onto a tile, and meet what is there.

    The order is Backpack, Reprieve, Heart Rate, Dangerous Terrain, Hostile Environment, and then a
    Bear.
    """
    camper.tile = tile
    night.tell(events.ENTERED, camper, tile, gait)
    for _ in range(night.map.icons(tile, terms.BACKPACK_ICON)):
        night.tell(events.MET_ICON, camper, terms.BACKPACK_ICON, 1)
        if cards.draw(night, camper, chance):
            night.map.expire(tile, terms.BACKPACK_ICON)
    if gait == terms.PANICKING:
        night.push(attacks.Provoke(camper.number))
    # The step that is pushed last is done first, so the three harmful icons go on backwards.
    for icon in range(i64(terms.HOSTILE_ICON), terms.HR_ICON - 1, -1):
        if icons_that_count(night, camper, tile, icon, gait):
            night.push(MeetHarmfulIcon(camper.number, icon))
    if night.map.icons(tile, terms.REPRIEVE_ICON):
        night.push(Reprieve(camper.number))


def icons_that_count(night: Night, camper: Camper, tile: i64, icon: i64, gait: i64) -> i64:
    """How many of one of the three harmful icons affect a Camper who enters with this gait."""
    if gait == terms.SNEAKING:
        return 0
    if icon == terms.HR_ICON and contains(camper.frightened_by, tile):
        return 0
    if icon == terms.TERRAIN_ICON and gait == terms.SCOUTING:
        return 0
    return night.map.icons(tile, icon)


@final
class Reprieve(PendingStep):
    """The Camper may use up a Reprieve on its tile to lower its Heart Rate."""

    def offer(self, night: Night, moves: Row) -> None:
        camper = night.campers[self.who]
        if camper.hr > 0 and night.map.icons(camper.tile, terms.REPRIEVE_ICON):
            moves.add(numbers.REPRIEVE)
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move == numbers.REPRIEVE:
            camper = night.campers[self.who]
            night.tell(events.MET_ICON, camper, terms.REPRIEVE_ICON, 1)
            night.map.expire(camper.tile, terms.REPRIEVE_ICON)
            harm.suffer(night, camper, 0, -REPRIEVE_RELIEF)
            night.push(self)  # the tile may have another


@final
class MeetHarmfulIcon(PendingStep):
    """Apply a tile's Heart Rate, Dangerous Terrain or Hostile Environment icons."""

    def __init__(self, who: i64, icon: i64) -> None:
        super().__init__(who)
        self.icon = icon

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper, victim = night.campers[self.who], set_of(self.who)
        icons = night.map.icons(camper.tile, self.icon)
        if conditions.use_modifier(night, camper, self.icon):
            night.tell(events.IGNORED_ICON, camper, self.icon)
            return
        night.tell(events.MET_ICON, camper, self.icon, icons)
        if self.icon == terms.HOSTILE_ICON:
            dice.throw(night, dice.FOR_HOSTILE, victim, 0, icons, chance)
            reactions.land_the_damage(night, victim)
            night.then(
                [reactions.ReactionWindow(terms.AFTER_ROLL, victim), dice.ReadAttackDice(NOBODY)]
            )
            return
        if self.icon == terms.HR_ICON:
            camper.frightened_by |= set_of(camper.tile)
            camper.coming_hr += icons
        else:
            camper.coming_wounds += icons
        reactions.land_the_damage(night, victim)
