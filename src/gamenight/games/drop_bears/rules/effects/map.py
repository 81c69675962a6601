"""Effects on the Map and the Location stack."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, lowest_in, set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import actions, events, lasting, terms, tiles
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import BASE_CAMP
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.actions import is_stopped_by_a_bear
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    Effect,
    MemberEffect,
)
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.terms import NOTHING

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


_ANY_ROLL: Final = 6  # meets every value of an Endeavour
_A_LITTLE: Final = 0.15  # what a bot gives for knowing or improving the Map


@final
class Peek(Effect):
    """See the top tiles of the stack, and put them back in any order."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def can_act(self, night: Night, aim: Aim) -> bool:
        return night.map.tiles_left() > 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None:
            tiles.peek(night, chooser, max(self.amount.of(night, aim), 0), chance)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        is_news = len(appraiser.night.map.peeked) < self.amount.of(appraiser.night, aim)
        return _A_LITTLE if is_news else 0.0


class TileEffect(MemberEffect):
    """An effect that a Camper has on a tile."""

    def __init__(self) -> None:
        super().__init__(terms.TILES)

    def apply_to(self, night: Night, aim: Aim, member: i64, chance: Chance) -> None:
        chooser = aim.chooser(night)
        if chooser is not None:
            self.apply_by(night, aim, chooser, member, chance)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        raise NotImplementedError

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        return _A_LITTLE


@final
class PlaceTiles(TileEffect):
    """Draw tiles, and place them beside a tile."""

    def __init__(self, amount: Amount) -> None:
        super().__init__()
        self.amount = amount

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return night.map.can_grow_from(member)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        for _ in range(self.amount.of(night, aim)):
            night.push(tiles.drawing(night, camper, tile, NOTHING))


@final
class PlaceCampfire(TileEffect):
    """Put one of the campfire tokens on a tile."""

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return night.map.can_light_fire(member)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        night.map.light_fire(tile)
        night.tell_at(events.LIT_FIRE, camper, tile)


@final
class RemoveCampfire(TileEffect):
    """Take a campfire token off a tile, so that it can be placed again. A printed icon stays."""

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return contains(night.map.fires, member)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        night.map.put_out_fire(tile)
        night.tell_at(events.PUT_OUT_FIRE, camper, tile)

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        return -_A_LITTLE


@final
class Refresh(TileEffect):
    """Take an Expiry token off a Backpack or a Reprieve."""

    def __init__(self, icon: i64) -> None:
        super().__init__()
        self.icon = icon

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return night.map.can_refresh(member, self.icon)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        night.map.refresh(tile, self.icon)
        night.tell_at(events.REFRESHED, camper, tile, self.icon)


@final
class Expire(TileEffect):
    """Put an Expiry token on a Backpack or a Reprieve."""

    def __init__(self, icon: i64) -> None:
        super().__init__()
        self.icon = icon

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        return night.map.icons(member, self.icon) > 0

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        night.map.expire(tile, self.icon)
        night.announce(events.EXPIRED, tile, self.icon, tile)

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        return -_A_LITTLE


@final
class CoverValue(TileEffect):
    """Cover the highest value of a tile's Endeavour, with no roll."""

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        has_work = night.map.icons(member, terms.ENDEAVOUR_ICON) > 0
        return has_work and not is_stopped_by_a_bear(night, aim, member)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        actions.cover(night, camper, tile, _ANY_ROLL, chance)

    def worth_to(self, appraiser: Appraiser, aim: Aim, member: i64) -> float:
        return appraiser.covering_a_value(member)

    def kept_for(self) -> float:
        return 0.8


@final
class ReplaceTile(TileEffect):
    """Put the top tile of the stack in the place of one that has no figure on it.

    The old tile is shuffled into the stack. Base Camp stays.
    """

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        is_taken = night.campers_on(set_of(member)) != 0 or night.has_bear(member)
        is_taken |= any(body.tile == member for body in night.sleepers + night.fallen)
        return night.map.tiles_left() > 0 and member != BASE_CAMP and not is_taken

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        new = night.map.draw(chance)
        night.map.replace(tile, new)
        lasting.end_all_on(night, terms.TILES, tile)
        night.events.reveal()
        night.tell_at(events.REPLACED, camper, new, tile)


@final
class SwapTiles(TileEffect):
    """Have a tile change places with the aim's goal, with all that is on them. Base Camp stays."""

    def can_act_on(self, night: Night, aim: Aim, member: i64) -> bool:
        other = aim.goal & night.map.placed
        return other != 0 and member != BASE_CAMP and lowest_in(other) not in (member, BASE_CAMP)

    def apply_by(self, night: Night, aim: Aim, camper: Camper, tile: i64, chance: Chance) -> None:
        other = lowest_in(aim.goal & night.map.placed)
        night.map.swap(tile, other)
        night.tell_at(events.SWAPPED, camper, tile, other)
