"""Meeting the icons of the tile that a Camper enters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    attacks,
    cards,
    dice,
    events,
    harm,
    modifiers,
    moments,
    reactions,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

REPRIEVE_RELIEF: Final = 2


def arrive(night: Night, camper: Camper, tile: i64, gait: i64, chance: Chance) -> None:
    """Put a Camper on a tile, and meet what is there.

    The order is Backpack, Reprieve, Heart Rate, Dangerous Terrain, Hostile Environment, and then a
    Bear.
    """
    who = camper.number
    camper.tile = tile
    night.tell(events.ENTERED, camper, tile, gait)
    moments.has_happened(night, timings.ENTERING, set_of(who), subject=gait)
    if gait == terms.PANICKING:
        night.push(attacks.Provoke(who))
    # The step that is pushed last is done first, so the three harmful icons go on backwards.
    for icon in range(i64(terms.HOSTILE_ICON), terms.HR_ICON - 1, -1):
        if icons_that_count(night, camper, tile, icon, gait):
            night.push(MeetHarmfulIcon(who, tile, icon))
    if icons_that_count(night, camper, tile, terms.REPRIEVE_ICON, gait):
        night.push(Reprieve(who))
    for _ in range(icons_that_count(night, camper, tile, terms.BACKPACK_ICON, gait)):
        _open_a_backpack(night, camper, chance)


def icons_that_count(night: Night, camper: Camper, tile: i64, icon: i64, gait: i64) -> i64:
    """How many of an icon a Camper meets on entering a tile with this gait."""
    count, rulings = night.map.icons(tile, icon), night.box.rulings
    if count == 0 or (gait == terms.SETTING_UP and rulings.set_up_meets_no_icons):
        return 0
    if gait == terms.SPAWNING and rulings.spawn_meets_only_terrain_and_hostile:
        return count if icon == terms.TERRAIN_ICON or icon == terms.HOSTILE_ICON else i64(0)
    if gait == terms.SNEAKING and icon >= terms.HR_ICON:
        return 0
    if icon == terms.HR_ICON and contains(camper.frightened_by, tile):
        return 0
    if icon == terms.TERRAIN_ICON and gait == terms.SCOUTING:
        return 0
    return count


def _open_a_backpack(night: Night, camper: Camper, chance: Chance) -> None:
    """It expires only if it gives a card."""
    night.tell(events.MET_ICON, camper, terms.BACKPACK_ICON, 1)
    has_drawn = False
    for _ in range(modifiers.use(night, camper, stats.BACKPACK_DRAWS, 1)):
        has_drawn = cards.draw(night, camper, chance) or has_drawn
    if has_drawn:
        night.map.expire(camper.tile, terms.BACKPACK_ICON)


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
            night.push(self)  # the tile may have another
            relief = modifiers.use(night, camper, stats.REPRIEVE, REPRIEVE_RELIEF)
            harm.suffer(night, camper, 0, -max(relief, 0))


def _is_spared(night: Night, camper: Camper, tile: i64, icon: i64) -> bool:
    """Whether a Camper has left a harmful icon's tile, or ignores it, which spends a charge."""
    if camper.tile != tile:
        return True
    if modifiers.use(night, camper, stats.ignoring(icon)):
        night.tell(events.IGNORED_ICON, camper, icon)
        return True
    return False


@final
class MeetHarmfulIcon(PendingStep):
    """The Camper meets a tile's harmful icons of one kind, unless it ignores them or has left."""

    def __init__(self, who: i64, tile: i64, icon: i64) -> None:
        super().__init__(who)
        self.tile = tile
        self.icon = icon

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper, icon = night.campers[self.who], self.icon
        if _is_spared(night, camper, self.tile, icon):
            return
        count = night.map.icons(self.tile, icon)
        hazard, victim = Hazard(self.who, self.tile, icon, count), set_of(self.who)
        moments.happen(night, timings.HAZARD, hazard, chance, victim, subject=icon, amount=count)


@final
class Hazard(PendingStep):
    """Apply a tile's Heart Rate, Dangerous Terrain or Hostile Environment icons."""

    def __init__(self, who: i64, tile: i64, icon: i64, count: i64) -> None:
        super().__init__(who)
        self.tile = tile
        self.icon = icon
        self.count = count

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper, victim, count = night.campers[self.who], set_of(self.who), self.count
        if _is_spared(night, camper, self.tile, self.icon):  # by a power that has just answered
            return
        night.tell(events.MET_ICON, camper, self.icon, count)
        moments.has_happened(night, timings.HAZARD, victim, subject=self.icon, amount=count)
        if self.icon == terms.HOSTILE_ICON:
            count = modifiers.use(night, camper, stats.HOSTILE_DICE, count)
            reactions.roll_against(night, dice.FOR_HOSTILE, victim, count, chance)
            return
        if self.icon == terms.HR_ICON:
            camper.frightened_by |= set_of(self.tile)
            camper.coming_hr += count
        else:
            camper.coming_wounds += max(
                modifiers.use(night, camper, stats.TERRAIN_WOUNDS, count), 0
            )
        if moments.could_be_answered(night, timings.DAMAGE.before):
            reactions.land_the_damage(night, victim)
        else:
            harm.TakeDamage(victim).resolve(night, move, chance)
