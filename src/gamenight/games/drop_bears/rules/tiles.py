"""Moving across the Map, and drawing and placing its tiles."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    events,
    icons,
    moments,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOTHING

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def place(night: Night, tile: i64, next_to: i64, direction: i64) -> None:
    night.map.place(tile, next_to, direction)
    night.announce(events.PLACED, tile, direction, tile)


def _enter_once_placed(night: Night, camper: Camper, tile: i64, gait: i64, chance: Chance) -> None:
    """Move a Camper onto the tile that it has just placed, once powers have answered that."""
    if night.box.listens_to(timings.PLACING.after):
        night.push(SetOff(camper.number, camper.tile, tile, gait))
        moments.has_happened(night, timings.PLACING, set_of(camper.number), tile=tile)
    else:
        enter(night, camper, tile, gait, chance)


@final
class Heading:
    """Which way a figure must go: nearer to a set of tiles, or further from it."""

    def __init__(self, goal: i64, is_away: bool) -> None:
        self.goal = goal
        self.is_away = is_away

    def allows(self, night: Night, here: i64, there: i64) -> bool:
        gap = night.map.distance_to(there, self.goal) - night.map.distance_to(here, self.goal)
        return gap > 0 if self.is_away else gap < 0


@final
class Walk(PendingStep):
    """The Camper takes steps of its own choice, never onto a Bear. With no way on, it stops."""

    def __init__(self, who: i64, gait: i64, steps: i64, heading: Heading | None = None) -> None:
        super().__init__(who)
        self.gait = gait
        self.steps = steps
        self.heading = heading

    def offer(self, night: Night, moves: Row) -> None:
        camper, heading = night.campers[self.who], self.heading
        night.offer_ways_out(camper, moves)
        if heading is not None:
            for move in moves.to_list():
                if move == numbers.EXPLORE:
                    is_allowed = heading.is_away
                else:
                    onto = night.map.beside(camper.tile, move - numbers.GO)
                    is_allowed = heading.allows(night, camper.tile, onto)
                if not is_allowed:
                    moves.remove(move)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move == NO_MOVE:
            return
        camper = night.campers[self.who]
        if self.steps > 1:
            night.push(Walk(self.who, self.gait, self.steps - 1, self.heading))
        if move == numbers.EXPLORE:
            night.push(drawing(night, camper, camper.tile, self.gait))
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
        if self.gait != NOTHING:
            _enter_once_placed(night, night.campers[self.who], tile, self.gait, chance)
        else:
            moments.has_happened(night, timings.PLACING, set_of(self.who), tile=tile)


def drawing(night: Night, camper: Camper, next_to: i64, gait: i64) -> PendingStep:
    """The step by which a Camper draws a tile to place, unless a power stops it."""
    step = DrawTile(camper.number, next_to, gait)
    return moments.would(night, timings.PLACING, step, set_of(camper.number))


@final
class DrawTile(PendingStep):
    """The Camper draws a tile to place. Given a gait, it then moves onto it."""

    def __init__(self, who: i64, next_to: i64, gait: i64) -> None:
        super().__init__(who)
        self.next_to = next_to
        self.gait = gait

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        was_moved = self.gait != NOTHING and night.campers[self.who].tile != self.next_to
        if night.map.can_grow_from(self.next_to) and not was_moved:
            night.map.revealed = night.map.draw(chance)
            night.events.reveal()
            night.push(PlaceTile(self.who, self.next_to, self.gait))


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
    """The Camper goes straight on, by default the way that the D6 shows.

    With the stack empty, it stops before a gap. Only a panic or a spawn takes it onto a Bear.
    """

    def __init__(
        self, who: i64, gait: i64, steps: i64, direction: i64 = NOTHING, may_draw: bool = False
    ) -> None:
        super().__init__(who)
        self.may_draw = may_draw  # powers have had their chance to stop this step's new tile
        self.gait = gait
        self.steps = steps
        self.direction = direction

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        direction = night.roll.faces if self.direction == NOTHING else self.direction
        onto = night.map.beside(camper.tile, direction)
        if self.steps <= 0:
            return
        if onto != NO_TILE:
            if can_enter(night, onto, self.gait):
                self._go_on_afterwards(night, direction)
                enter(night, camper, onto, self.gait, chance)
        elif night.map.tiles_left() == 0:
            return
        elif self.may_draw or night.phase == 0 or not night.box.listens_to(timings.PLACING.before):
            onto = night.map.draw(chance)
            place(night, onto, camper.tile, direction)
            self._go_on_afterwards(night, direction)
            _enter_once_placed(night, camper, onto, self.gait, chance)
        else:
            again = ForcedMove(self.who, self.gait, self.steps, direction, True)
            night.push(moments.would(night, timings.PLACING, again, set_of(self.who)))

    def _go_on_afterwards(self, night: Night, direction: i64) -> None:
        if self.steps > 1:
            night.push(ForcedMove(self.who, self.gait, self.steps - 1, direction))


def can_enter(night: Night, tile: i64, gait: i64) -> bool:
    return night.map.is_placed(tile) and (gait >= terms.PANICKING or not night.has_bear(tile))


def enter(night: Night, camper: Camper, tile: i64, gait: i64, chance: Chance) -> None:
    """Move a Camper onto a tile, unless a power stops it."""
    if night.box.listens_to(timings.ENTERING.before) and gait != terms.SETTING_UP:
        step, who = Enter(camper.number, camper.tile, tile, gait), set_of(camper.number)
        night.push(moments.would(night, timings.ENTERING, step, who, tile=tile, subject=gait))
    else:
        icons.arrive(night, camper, tile, gait, chance)


class DelayedMove(PendingStep):
    """A move that waits for powers. It lapses if one moves the Camper, or closes the tile."""

    def __init__(self, who: i64, leaving: i64, tile: i64, gait: i64) -> None:
        super().__init__(who)
        self.leaving = leaving
        self.tile = tile
        self.gait = gait

    def is_still_possible(self, night: Night) -> bool:
        is_there = night.campers[self.who].tile == self.leaving
        return is_there and can_enter(night, self.tile, self.gait)


@final
class SetOff(DelayedMove):
    """The Camper sets off for the tile that it has placed."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if self.is_still_possible(night):
            enter(night, night.campers[self.who], self.tile, self.gait, chance)


@final
class Enter(DelayedMove):
    """The Camper moves onto a tile, which no power has stopped it from entering."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if self.is_still_possible(night):
            icons.arrive(night, night.campers[self.who], self.tile, self.gait, chance)
