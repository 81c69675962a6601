"""When a card, a combination or an ability can be used, and on whom or what."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, contains_all, set_of
from gamenight.engine.pieces import Row, empty_row
from gamenight.games.drop_bears.rules import cards, conditions, costs, terms
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import CompiledEffect, Power
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.map import NO_TILE
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

FREE_ACTION_GUARD: Final = 50  # in one turn or activation, so that no pack can loop for ever


@final
class PowerUse:
    """One way to use a power: who uses it, and on what.

    If the target is a Bear, a tile or a sleeper, effects on Campers go to the user.
    """

    def __init__(self, user: i64, campers: i64, tile: i64, subject: i64) -> None:
        self.user = user  # nobody, for a Bear's ability
        self.campers = campers  # the set that its effects on Campers go to
        self.tile = tile  # none, for wherever the user stands at the time
        self.subject = subject  # a Bear's profile, or a sleeper's
        self.makes_room = False  # in the user's inventory, by what it discards

    def target_tile(self, night: Night) -> i64:
        """The tile that effects on a tile go to."""
        return night.campers[self.user].tile if self.tile == NO_TILE else self.tile

    def on(self, campers: i64) -> PowerUse:
        """The same use, but on another set of Campers."""
        twin = PowerUse(self.user, campers, self.tile, self.subject)
        twin.makes_room = self.makes_room
        return twin


def offer_powers(night: Night, camper: Camper, timing: i64, involved: i64, moves: Row) -> None:
    """Add a move for each power of this timing that the Camper can use now.

    `involved` is the set of Campers to whom something is happening. On a turn it is everybody.
    """
    if camper.has_panicked or camper.profile.is_companion:
        return
    held = conditions.kinds_held(camper)
    for power in night.box.by_timing[timing]:
        if contains_all(held, power.part_set) and can_use(night, camper, power, involved):
            moves.add(night.box.moves.play + power.number)
    ability = camper.profile.abilities[0][0]
    is_due = ability.timing == timing and night.turn.actor == camper.number
    if is_due and can_use(night, camper, ability, involved):
        moves.add(numbers.ABILITY)


def power_for(night: Night, camper: Camper, move: i64) -> Power:
    """The card, combination or ability that a move uses."""
    if move == numbers.ABILITY:
        return camper.profile.abilities[0][0]
    return night.box.powers[move - night.box.moves.play]


def can_use(night: Night, camper: Camper, power: Power, involved: i64) -> bool:
    return (
        night.free_actions < FREE_ACTION_GUARD
        and can_afford(night, camper, power)
        and has_a_use_left(camper, power)
        and conditions.holds(night, camper, power.when)
        and len(aims(night, camper, power, involved)) > 0
    )


def can_afford(night: Night, camper: Camper, power: Power) -> bool:
    for cost in power.costs:
        if costs.can_pay(night, camper, cost, power.parts):
            return True
    return not power.costs


def has_a_use_left(camper: Camper, power: Power) -> bool:
    if not power.parts:
        return True
    sets = conditions.sets_held(camper, power)
    return sets > 0 if power.is_discarded else camper.used.count(power.number) < power.uses * sets


def aims(night: Night, camper: Camper, power: Power, involved: i64) -> list[PowerUse]:
    """Each use of a power, one for each target, that could do something."""
    in_range = _in_range(night, camper, power, involved)
    makes_room = power.is_discarded or any(cost.cards > 0 for cost in power.costs)
    for use in in_range:
        use.makes_room = makes_room
    return [use for use in in_range if _could_act(night, power.effects, use)]


def _in_range(night: Night, camper: Camper, power: Power, involved: i64) -> list[PowerUse]:
    who, me = camper.number, set_of(camper.number)
    tiles = night.map.within(camper.tile, power.range)
    near = night.campers_on(tiles) & involved
    if power.target == terms.SELF:
        near &= me
    if near == 0:
        return []
    if power.target == terms.A_CAMPER:
        return [
            PowerUse(who, set_of(c.number), c.tile, NOBODY) for c in night.campers if c.is_in(near)
        ]
    if power.target == terms.A_SLEEPER:
        sleepers = [sleeper for sleeper in night.sleepers if contains(tiles, sleeper.tile)]
        return [PowerUse(who, me, sleeper.tile, sleeper.profile.number) for sleeper in sleepers]
    if power.target == terms.A_BEAR:
        return [PowerUse(who, me, NO_TILE, b.profile.number) for b in _bears(night, power, tiles)]
    if power.target == terms.A_TILE:
        return [
            PowerUse(who, me, t, NOBODY) for t in range(len(night.box.tiles)) if contains(tiles, t)
        ]
    return [PowerUse(who, near, NO_TILE, NOBODY)]


def _bears(night: Night, power: Power, tiles: i64) -> list[Bear]:
    """The Bears that a power can target. While a Bear hunts or attacks, it is the only one."""
    if power.timing == terms.BEAR_TARGETED or power.timing == terms.BEFORE_ATTACK:
        return [night.bears[night.hunt.bear]]
    return [
        bear for bear in night.bears if bear.tile != IN_THE_TREES and contains(tiles, bear.tile)
    ]


def _could_act(night: Night, effects: list[CompiledEffect], use: PowerUse) -> bool:
    for effect in effects:
        for camper in night.campers:
            if camper.is_in(use.campers) and could_act_on(night, effect, use, camper):
                return True
    return False


def could_act_on(night: Night, effect: CompiledEffect, use: PowerUse, camper: Camper) -> bool:
    """Whether an effect could change anything for one of its targets."""
    verb, tile_map = effect.verb, night.map
    if terms.CHOOSE <= verb <= terms.ROLL:
        return _could_act(night, effect.then + effect.otherwise, use.on(set_of(camper.number)))
    if verb == terms.ADJUST and effect.amount < 0:
        return conditions.measure(night, camper, effect.what, terms.ANY_TYPE, camper.tile) > 0
    if verb == terms.PREVENT:
        return (camper.coming_wounds if effect.what == terms.WOUNDS else camper.coming_hr) > 0
    if verb == terms.REROLL:
        return night.roll.has_fresh_die()
    if verb == terms.FREE_ESCAPE or verb == terms.MOVE:  # nothing steers a panic
        return night.hunt.can_be_fled_by(camper) and night.has_way_out(camper)
    if verb == terms.GRANT:
        return night.can_take(camper, effect.what)
    if verb == terms.DRAW or verb == terms.RECOVER:
        is_freed = use.makes_room and camper.number == use.user
        if cards.room_for(night, camper) == 0 and not is_freed:
            return False
    if verb == terms.RECOVER:
        found = empty_row()
        cards.offer_discards(night, effect.what, found)
        return found.size > 0
    if verb == terms.GIVE:
        return cards.can_give(night, night.campers[use.user], camper)
    if verb == terms.PEEK:
        return tile_map.tiles_left() > 0
    if verb == terms.PLACE_TILES:
        return tile_map.can_grow_from(use.target_tile(night))
    if verb == terms.PLACE_CAMPFIRE:
        return tile_map.can_light_fire(use.target_tile(night))
    if verb == terms.REFRESH:
        return tile_map.can_refresh(use.target_tile(night), effect.what)
    if verb == terms.COVER_VALUE:
        return tile_map.icons(use.target_tile(night), terms.ENDEAVOUR_ICON) > 0
    return True
