"""Selectors, which pick out Campers, Bears, sleepers or tiles, such as "a Bear within 2 tiles"."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import (
    contains,
    difference,
    lowest_in,
    set_below,
    set_of,
    without_lowest,
)
from gamenight.games.drop_bears.rules import measures, terms
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Priority
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NO_TILE, NOBODY, NOTHING

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.conditions import Condition
    from gamenight.games.drop_bears.rules.state import Night

# What a selector starts from, before its filters
ANY: Final = 0  # of its kind
THE_HOST: Final = 1  # the user, or the tile that distances count from
THE_TARGET: Final = 2  # of the power
THE_MOMENTS: Final = 3
THE_AIMS: Final = 4  # whatever was last picked of its kind
UNDER_THE_PICKED: Final = 5  # the tiles of the figures that were last picked
THE_EXPERT: Final = 6
THE_BASE_CAMP: Final = 7
THE_PREY: Final = 8  # whom the acting Bear picked


@final
class Selector:
    """Finds a set of one kind. An effect goes to all of them, or to so many that are chosen."""

    def __init__(self, kind: i64, source: i64 = ANY) -> None:
        self.kind = kind
        self.source = source
        self.chosen: i64 = 0  # how many, or 0 for all
        self.is_nearest = False
        self.is_other = False
        self.within: i64 = NOTHING
        self.around: Selector | None = None  # where distances count from, if not from the host
        self.icon: i64 = NOTHING
        self.with_bear: bool | None = None
        self.with_camper: bool | None = None
        self.in_trees: bool | None = None
        self.when: Condition | None = None  # for Campers
        self.priority: Priority | None = None  # likewise

    def find(self, night: Night, aim: Aim, even_if_lost: i64 = 0) -> i64:
        """The set that passes every filter. A Camper must be conscious, or in `even_if_lost`."""
        found = self._start(night, aim)
        if self.kind == terms.CAMPERS:
            found &= night.campers_on(night.map.placed) | even_if_lost
        elif self.when is not None or self.priority is not None:
            return 0  # a power's target may be of any kind, and only a Camper can pass these
        if self.is_other:
            found = difference(found, self._itself(night, aim))
        centre = self._centre(night, aim)
        tiles = self._tiles(night, centre)
        remaining = found
        while remaining:
            member = lowest_in(remaining)
            remaining = without_lowest(remaining)
            if not self._passes(night, aim, member, tiles):
                found = difference(found, set_of(member))
        if self.priority is not None:
            found = measures.best_matches(night, found, self.priority, aim.use.origin(night))
        return _nearest(night, self.kind, found, centre) if self.is_nearest else found

    def _start(self, night: Night, aim: Aim) -> i64:
        source, kind, use = self.source, self.kind, aim.use
        if source == THE_HOST:
            return self._itself(night, aim)
        if source == THE_TARGET:
            return (aim.target or aim).members(night, kind)
        if source == THE_AIMS:
            return aim.members(night, kind)
        if source == UNDER_THE_PICKED:
            return tiles_of(night, aim.last_picked, aim.members(night, aim.last_picked))
        if source == THE_EXPERT:
            return set_of(night.expert)
        if source == THE_PREY:
            return _one(night.hunt.prey)
        if source == THE_BASE_CAMP:
            return set_of(BASE_CAMP)
        if source == THE_MOMENTS and kind == terms.CAMPERS:
            return use.them
        if source == THE_MOMENTS:
            return _one(use.moment.tile) & night.map.placed
        return _all_of(night, kind)

    def _itself(self, night: Night, aim: Aim) -> i64:
        """What "other" leaves out: the user or a Bear's victims, the Bear, or the host's tile."""
        use = aim.use
        if self.kind == terms.TILES:
            return set_of(use.origin(night))
        if self.kind == terms.BEARS:
            return _one(use.host if use.host_kind == terms.BEARS else use.moment.bear)
        if self.kind == terms.SLEEPERS:
            return 0
        if use.power.is_a_bears:
            return (aim.target or aim).campers
        return _one(use.user)

    def _centre(self, night: Night, aim: Aim) -> i64:
        if self.around is None:
            return set_of(aim.use.origin(night))
        return tiles_of(night, self.around.kind, self.around.find(night, aim))

    def _tiles(self, night: Night, centre: i64) -> i64:
        """The set of tiles on which what it picks may be."""
        tile_map = night.map
        tiles = tile_map.placed
        if self.within != NOTHING:
            tiles &= tile_map.around(centre, self.within)
        if self.icon != NOTHING:
            tiles &= tile_map.tiles_with(self.icon)
        if self.with_bear is not None:
            tiles = _keep(tiles, night.tiles_with_bears(), self.with_bear)
        if self.with_camper is not None:
            occupied = tiles_of(night, terms.CAMPERS, night.campers_on(tile_map.placed))
            tiles = _keep(tiles, occupied, self.with_camper)
        return tiles

    def _passes(self, night: Night, aim: Aim, member: i64, tiles: i64) -> bool:
        tile = tile_of(night, self.kind, member)
        if tile == IN_THE_TREES:
            is_anywhere = self.within == NOTHING and self.icon == NOTHING and not self.with_camper
            return is_anywhere if self.in_trees is None else self.in_trees
        if self.in_trees or not contains(tiles, tile):
            return False
        return self.when is None or self.when.holds(night, aim, night.campers[member])

    def catches(self, night: Night, aim: Aim) -> bool:
        """Whether the moment that a power answers concerns anything that this picks.

        If it picks Campers, they become the `them` of the aim's use.
        """
        use = aim.use
        if self.kind == terms.CAMPERS:
            use.them &= self.find(night, aim, i64(0) if use.them == EVERYBODY else use.them)
            return use.them != 0
        concerned = use.moment.bear if self.kind == terms.BEARS else use.moment.tile
        return self.find(night, aim) & _one(concerned) != 0


def _one(member: i64) -> i64:
    """The set of one member, which is empty if that is missing."""
    return i64(0) if member == NOBODY else set_of(member)


def _keep(members: i64, marked: i64, keeps_the_marked: bool) -> i64:
    return members & marked if keeps_the_marked else difference(members, marked)


def _all_of(night: Night, kind: i64) -> i64:
    if kind == terms.CAMPERS:
        return set_below(len(night.campers))
    if kind == terms.BEARS:
        return set_below(len(night.bears))
    if kind == terms.TILES:
        return night.map.placed
    found: i64 = 0
    for sleeper in night.sleepers:
        found |= set_of(sleeper.mark)
    return found


def tile_of(night: Night, kind: i64, member: i64) -> i64:
    """Where a member of a kind is. It is no tile if that is not on the Map."""
    if kind == terms.CAMPERS:
        return night.campers[member].tile
    if kind == terms.BEARS:
        return night.bears[member].tile
    if kind == terms.TILES:
        return member
    sleeper = night.sleeper_marked(member)
    return i64(NO_TILE) if sleeper is None else sleeper.tile


def tiles_of(night: Night, kind: i64, members: i64) -> i64:
    """The set of tiles on which a set of one kind is."""
    tiles: i64 = 0
    while members:
        tiles |= _one(tile_of(night, kind, lowest_in(members)))
        members = without_lowest(members)
    return tiles & night.map.placed


def standing_on(night: Night, kind: i64, members: i64, tiles: i64) -> i64:
    """Those of a set of figures that are on any of a set of tiles."""
    found: i64 = 0
    while members:
        member = lowest_in(members)
        members = without_lowest(members)
        if _one(tile_of(night, kind, member)) & tiles:
            found |= set_of(member)
    return found


def _nearest(night: Night, kind: i64, members: i64, centre: i64) -> i64:
    """Those of a set that are on the Map, and the fewest steps from a set of tiles."""
    nearest: i64 = 0
    least: i64 = 0
    while members:
        member = lowest_in(members)
        members = without_lowest(members)
        tile = tile_of(night, kind, member)
        if tile != NO_TILE:
            distance = night.map.distance_to(tile, centre)
            if nearest == 0 or distance < least:
                nearest, least = 0, distance
            if distance == least:
                nearest |= set_of(member)
    return nearest
