"""Effects that move Campers, Bears and sleepers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, lowest_in, members_of, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row, empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    attacks,
    bears,
    events,
    moments,
    panic,
    terms,
    tiles,
    timings,
)
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    CamperEffect,
    MemberEffect,
    repeat,
)
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


# How a figure is moved. Those after the first two need the aim's goal.
FREELY: Final = 0
AT_RANDOM: Final = 1
TOWARDS: Final = 2
AWAY: Final = 3
STRAIGHT_TO: Final = 4


def _heading(way: i64, aim: Aim) -> tiles.Heading | None:
    return tiles.Heading(aim.goal, way == AWAY) if way in (TOWARDS, AWAY) else None


def _destination(night: Night, aim: Aim, here: i64) -> i64:
    """The tile that a figure is to go straight to, if it is another and has no Bear."""
    goal = difference(aim.goal & night.map.placed, night.tiles_with_bears())
    return lowest_in(goal) if goal and lowest_in(goal) != here else i64(NO_TILE)


@final
class MoveCamper(CamperEffect):
    """Move a Camper, never onto a Bear. Nothing moves one that has panicked into an attack."""

    def __init__(self, way: i64, gait: i64, amount: Amount) -> None:
        self.way = way
        self.gait = gait
        self.amount = amount

    def _walk(self, night: Night, aim: Aim, camper: Camper) -> tiles.Walk:
        steps = self.amount.of(night, aim, camper)
        return tiles.Walk(camper.number, self.gait, steps, _heading(self.way, aim))

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        if not night.hunt.can_be_fled_by(camper) or self.amount.of(night, aim, camper) <= 0:
            return False
        if self.way == STRAIGHT_TO:
            return _destination(night, aim, camper.tile) != NO_TILE
        if self.way < TOWARDS:
            return night.has_way_out(camper)
        ways = empty_row()
        self._walk(night, aim, camper).offer(night, ways)
        return ways.size > 0

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if not self.can_act_on(night, aim, camper):
            return
        if self.way == STRAIGHT_TO:
            night.push(Jump(camper.number, _destination(night, aim, camper.tile), self.gait))
        elif self.way == AT_RANDOM:
            night.push(panic.Scatter(camper.number, self.gait, self.amount.of(night, aim, camper)))
        else:
            night.push(self._walk(night, aim, camper))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        night = appraiser.night
        if self.way == STRAIGHT_TO:
            return appraiser.jumping(camper, _destination(night, aim, camper.tile), self.gait)
        if self.way == FREELY:
            return appraiser.walking(camper, self.gait, self.amount.of(night, aim, camper))
        gains: list[float] = []
        for onto in members_of(night.map.within(camper.tile, 1)):
            heading = _heading(self.way, aim)
            is_open = onto != camper.tile and not night.has_bear(onto)
            if is_open and (heading is None or heading.allows(night, camper.tile, onto)):
                gains.append(appraiser.jumping(camper, onto, self.gait))
        if not gains:
            return 0.0
        return sum(gains) / float(len(gains)) if self.way == AT_RANDOM else max(gains)

    def kept_for(self) -> float:
        return 1.2


@final
class Jump(PendingStep):
    """A Camper enters a tile, however far away it is."""

    def __init__(self, who: i64, tile: i64, gait: i64) -> None:
        super().__init__(who)
        self.tile = tile
        self.gait = gait

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if tiles.can_enter(night, self.tile, self.gait):
            tiles.enter(night, night.campers[self.who], self.tile, self.gait, chance)


@final
class Swap(CamperEffect):
    """The user changes places with another Camper. Neither meets any icon."""

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        if aim.use.user == NOBODY or night.hunt.panicker in (aim.use.user, camper.number):
            return False
        return night.campers[aim.use.user].tile != camper.tile

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if self.can_act_on(night, aim, camper):
            user = night.campers[aim.use.user]
            user.tile, camper.tile = camper.tile, user.tile
            for moved in (user, camper):
                night.tell(events.ENTERED, moved, moved.tile, terms.SNEAKING)
                who = set_of(moved.number)
                moments.has_happened(night, timings.ENTERING, who, subject=terms.SNEAKING)

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        user = appraiser.night.campers[aim.use.user]
        there = appraiser.jumping(user, camper.tile, terms.SNEAKING)
        return there + appraiser.jumping(camper, user.tile, terms.SNEAKING)

    def kept_for(self) -> float:
        return 0.8


@final
class MoveBear(MemberEffect):
    """Move a Bear over placed tiles, never onto another. It eats sleepers, but does not attack."""

    def __init__(self, way: i64, amount: Amount) -> None:
        super().__init__(terms.BEARS)
        self.way = way
        self.amount = amount

    def next_tiles(self, night: Night, aim: Aim, bear: i64) -> list[int]:
        """The tiles that the Bear could enter next."""
        here = night.bears[bear].tile
        if self.way == STRAIGHT_TO:
            destination = _destination(night, aim, here)
            return [] if destination == NO_TILE else [destination]
        if here == IN_THE_TREES:
            return []
        heading = _heading(self.way, aim)
        free = members_of(difference(night.map.within(here, 1), night.tiles_with_bears()))
        return [tile for tile in free if heading is None or heading.allows(night, here, tile)]

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return self.amount.of(night, aim) > 0 and len(self.next_tiles(night, aim, member)) > 0

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None:
            repeat(night, PushBear(chooser.number, self, aim, member), self.amount.of(night, aim))

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        onward = self.next_tiles(appraiser.night, aim, member)
        return max([appraiser.moving_a_bear(member, tile) for tile in onward])

    def kept_for(self) -> float:
        return 1.2


@final
class PushBear(PendingStep):
    """A player says which tile a Bear is moved to next."""

    def __init__(self, who: i64, effect: MoveBear, aim: Aim, bear: i64) -> None:
        super().__init__(who)
        self.effect = effect
        self.aim = aim
        self.bear = bear

    def offer(self, night: Night, moves: Row) -> None:
        for tile in self.effect.next_tiles(night, self.aim, self.bear):
            moves.add(night.box.moves.tile + tile)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            night.push(bears.entering(night, self.bear, move - night.box.moves.tile, False))


@final
class ToTrees(MemberEffect):
    """Send a Bear back to the trees. One that is about to drop gives up its hunt."""

    def __init__(self) -> None:
        super().__init__(terms.BEARS)

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return night.bears[member].tile != IN_THE_TREES or night.hunt.bear == member

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        attacks.send_to_the_trees(night, member)

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        return appraiser.moving_a_bear(member, IN_THE_TREES)

    def kept_for(self) -> float:
        return 1.6


@final
class MoveSleeper(MemberEffect):
    """Carry an unconscious Camper to a tile that has no Bear."""

    def __init__(self) -> None:
        super().__init__(terms.SLEEPERS)

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        sleeper = night.sleeper_marked(member)
        return sleeper is not None and _destination(night, aim, sleeper.tile) != NO_TILE

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        sleeper = night.sleeper_marked(member)
        assert sleeper is not None
        moved = Sleeper(sleeper.profile, _destination(night, aim, sleeper.tile), sleeper.cards)
        night.replace_sleeper(sleeper, moved)
        night.tell_of_sleeper(events.CARRIED, moved, moved.tile, 0)

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        night, sleeper = appraiser.night, appraiser.night.sleeper_marked(member)
        assert sleeper is not None
        has_help = night.campers_on(set_of(sleeper.tile)) != 0
        gets_help = night.campers_on(aim.goal) != 0
        return 0.5 * appraiser.waking(sleeper) * (float(gets_help) - float(has_help))
