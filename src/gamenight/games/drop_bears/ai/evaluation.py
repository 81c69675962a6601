"""What places and actions are worth to one Camper just now, in Survival Points."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains_all, set_of
from gamenight.engine.chance import RandomChance
from gamenight.games.drop_bears.ai.lore import Lore
from gamenight.games.drop_bears.ai.prices import Prices
from gamenight.games.drop_bears.rules import (
    actions,
    bears,
    cards,
    icons,
    modifiers,
    stats,
    terms,
)
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import Cost
from gamenight.games.drop_bears.rules.effects.base import Effect
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE

_FAR: Final = 99  # tiles from a Bear, beyond any range
_UNKNOWN: Final = -999.0  # a price that has yet to be worked out


@final
class Worth(Prices):
    """The prices for one Camper in one position, with those of its tiles and its actions."""

    def __init__(self, lore: Lore, night: Night, camper: Camper) -> None:
        super().__init__(lore, night, camper)
        self._actions = [_UNKNOWN] * terms.ACTION_COUNT
        self._unknown = [_UNKNOWN] * len(terms.GAITS)
        self._attacks = [_UNKNOWN] * len(night.bears)  # on this Camper

    def of(self, camper: Camper) -> Worth:
        """The prices for another Camper."""
        return self if camper is self.camper else Worth(self.lore, self.night, camper)

    def at(self, night: Night) -> Worth:
        """The prices for the same Camper, in a copy of the night."""
        return Worth(self.lore, night, night.campers[self.camper.number])

    # Places

    def threat(self, touching: i64, further: i64) -> float:
        """The danger from Bears on the Map, at `further` steps beyond a set of tiles."""
        night, total = self.night, 0.0
        for place in range(len(night.bears)):
            bear = night.bears[place]
            if bear.tile != IN_THE_TREES:
                reach = bears.reach_of(night, bear, night.next_bears_phase())
                distance = self._distance(bear, touching, reach) + further
                if distance <= reach:
                    if self._attacks[place] == _UNKNOWN:
                        self._attacks[place] = self.attack(self.camper, bear)
                    total += self._attacks[place] * max(1.0 - 0.2 * float(distance), 0.4)
        return total

    def _distance(self, bear: Bear, some_tiles: i64, reach: i64) -> i64:
        for distance in range(reach + 1):
            if self.night.map.within(bear.tile, distance) & some_tiles:
                return distance
        return _FAR

    def prospects(self, tile: i64) -> float:
        """The gain from ending a move on a tile, leaving the Bears aside."""
        night, camper = self.night, self.camper
        total = 0.5 * self.endeavour(tile)
        if night.map.icons(tile, terms.SEARCH_ICON) and cards.room_for(night, camper):
            total += 0.3 * self.card
        for other in night.campers:
            if other.is_active and other.tile == tile and other is not camper:
                total += 1.5 * self.card if self._could_combine_with(other) else -0.35
        return total

    def _could_combine_with(self, other: Camper) -> bool:
        """Whether two Campers hold a combination only between them, and may yet trade."""
        if self.camper.refused or other.refused:
            return False
        mine, theirs = self.camper.kinds_held(), other.kinds_held()
        for combination in self.lore.combinations:
            parts = combination.part_set
            is_split = not contains_all(mine, parts) and not contains_all(theirs, parts)
            if is_split and contains_all(mine | theirs, parts):
                return True
        return False

    def endeavour(self, tile: i64) -> float:
        """The likely gain from one Endeavour on a tile."""
        night, best = self.night, 0.0
        for sleeper in night.sleepers:
            if sleeper.tile == tile:
                best = max(best, self._odds(actions.WAKING_NEEDS) * self.waking(sleeper.profile))
        if night.map.icons(tile, terms.ENDEAVOUR_ICON):
            odds = self._odds(actions.easiest_value(night, tile))
            best = max(best, odds * self.value_covered(tile))
        return best

    def _odds(self, needed: i64) -> float:
        """The chance that an Endeavour's roll meets a value."""
        bonus = modifiers.value(self.night, self.camper, stats.ENDEAVOUR)
        return float(max(0, min(7 - needed + bonus, 6))) / 6.0

    def value_covered(self, tile: i64) -> float:
        """The gain from covering one value of a tile's Endeavour."""
        printed, left = self.night.box.tiles[tile], 0.0
        for nth in range(len(printed.values)):
            left += float(self.night.map.is_uncovered(tile, nth))
        points = float(self._number(stats.REWARD, printed.sp))
        return (points * max(self.point, 0.7) + float(printed.cards) * self.card) / max(left, 1.0)

    def entering(self, tile: i64, gait: i64) -> float:
        """The gain from meeting a tile's icons. It is below zero if they do more harm than good."""
        night, camper, tile_map = self.night, self.camper, self.night.map
        total = 0.0
        hr = float(self._icons(tile, terms.HR_ICON, gait))
        if tile_map.icons(tile, terms.REPRIEVE_ICON):
            hr -= float(min(camper.hr, self._number(stats.REPRIEVE, icons.REPRIEVE_RELIEF)))
        wounds = self._icons(tile, terms.TERRAIN_ICON, gait)
        if wounds:
            wounds = self._number(stats.TERRAIN_WOUNDS, wounds)
        if hr != 0.0 or wounds:
            total -= self.suffering(camper, float(wounds), hr)
        if gait == terms.PANICKING and float(camper.hr) + hr < float(camper.profile.panic_at):
            # The end of the panic would have brought it out of the red zone anyway.
            total += self.harm(camper, 0.0, float(min(camper.profile.panic_at - 1 - camper.hr, 0)))
        total -= self.hazard(terms.HOSTILE_ICON, self._icons(tile, terms.HOSTILE_ICON, gait))
        backpacks = tile_map.icons(tile, terms.BACKPACK_ICON)
        if backpacks:
            draws = backpacks * self._number(stats.BACKPACK_DRAWS, 1)
            total += self.card * float(min(draws, cards.room_for(night, camper)))
        return total

    def hazard(self, icon: i64, count: i64) -> float:
        """The cost of meeting so many of one harmful icon."""
        if count == 0:
            return 0.0
        if icon == terms.HOSTILE_ICON:
            return self.dice(self.camper, self._number(stats.HOSTILE_DICE, count))
        if icon == terms.HR_ICON:
            return self.suffering(self.camper, 0.0, float(count))
        return self.suffering(self.camper, float(self._number(stats.TERRAIN_WOUNDS, count)), 0.0)

    def _icons(self, tile: i64, icon: i64, gait: i64) -> i64:
        count = icons.icons_that_count(self.night, self.camper, tile, icon, gait)
        return i64(0) if count and self._number(stats.ignoring(icon), 0) else count

    def entering_the_unknown(self, gait: i64) -> float:
        """The gain from entering a new tile: the next if it is known, or else an average one."""
        if self._unknown[gait] == _UNKNOWN:
            self._unknown[gait] = self._a_new_tile(gait)
        return self._unknown[gait]

    def _a_new_tile(self, gait: i64) -> float:
        tile_map = self.night.map
        if tile_map.peeked:
            return self.entering(tile_map.peeked[0], gait) + self.prospects(tile_map.peeked[0])
        if gait == terms.SNEAKING:
            return 0.25
        risk = 0.2 * self._risking(terms.HR_ICON, 1) + 0.05 * self._risking(terms.HR_ICON, 2)
        risk += 0.2 * self._risking(terms.HOSTILE_ICON, 1)
        if gait != terms.SCOUTING:
            risk += 0.3 * self._risking(terms.TERRAIN_ICON, 1)
        return 0.2 * self.point + 0.15 * self.card - risk

    def _risking(self, icon: i64, count: i64) -> float:
        return 0.0 if self._number(stats.ignoring(icon), 0) else self.hazard(icon, count)

    def escaping(self, cost: Cost) -> float:
        """The cost of an Escape, with the risk of the step away."""
        return self.price(cost) + 0.3 - min(self.entering_the_unknown(terms.SCOUTING), 0.0)

    def jumping(self, tile: i64, gait: i64) -> float:
        """The gain from entering a tile straight from where the Camper is."""
        return self.entering(tile, gait) + self.staying(tile) - self.staying(self.camper.tile)

    def forced_move(self, direction: i64, gait: i64, steps: i64) -> float:
        """The gain from going straight on, as in a panic or a spawn."""
        night, tile, total = self.night, self.camper.tile, 0.0
        for done in range(steps):
            onto = night.map.beside(tile, direction)
            if onto == NO_TILE:
                left = steps - done if night.map.tiles_left() else i64(0)
                threat = self.threat(night.map.touching(tile, direction), left)
                return total + float(left) * self.entering_the_unknown(gait) - threat
            tile = onto
            total += self.entering(tile, gait)
            for bear in night.bears:
                if bear.tile == tile and gait == terms.PANICKING:
                    total -= self.attack(self.camper, bear)
        return total + self.staying(tile)

    def staying(self, tile: i64) -> float:
        """The gain from ending the turn on a tile."""
        return self.prospects(tile) - self.threat(set_of(tile), 0)

    def step(self, tile: i64, direction: i64, gait: i64, steps: i64) -> float:
        """The gain from one step in a direction, and from the best steps after it."""
        tile_map = self.night.map
        onto = tile_map.beside(tile, direction)
        if onto == NO_TILE:
            threat = self.threat(tile_map.touching(tile, direction), steps)
            return float(steps) * self.entering_the_unknown(gait) - threat
        onward = self.staying(onto) if steps == 1 else self.walk(onto, gait, 1)
        return self.entering(onto, gait) + onward

    def walk(self, tile: i64, gait: i64, steps: i64) -> float:
        """The gain from the best walk of so many steps from a tile."""
        tile_map, best = self.night.map, -99.0
        for direction in range(i64(DIRECTIONS)):
            onto = tile_map.beside(tile, direction)
            is_open = (
                tile_map.tiles_left() > 0 if onto == NO_TILE else not self.night.has_bear(onto)
            )
            if is_open:
                best = max(best, self.step(tile, direction, gait, steps))
        return best

    def moving(self, gait: i64, steps: i64) -> float:
        """How much better the best move is than staying put."""
        if steps <= 0:
            return 0.0
        tile = self.camper.tile
        return self.walk(tile, gait, steps) - self.staying(tile) + self._towards_a_sleeper()

    def _towards_a_sleeper(self) -> float:
        for sleeper in self.night.sleepers:
            if sleeper.profile.is_companion and sleeper.tile != self.camper.tile:
                return 1.0
        return 0.0

    # Actions

    def action(self, action: i64) -> float:
        """The gain from taking an action now."""
        if self._actions[action] == _UNKNOWN:
            self._actions[action] = self._taking(action)
        return self._actions[action]

    def _taking(self, action: i64) -> float:
        night, camper = self.night, self.camper
        if action == terms.SCOUT:
            return self.moving(terms.SCOUTING, self._number(stats.SCOUT_STEPS, 1))
        if action == terms.RUN:
            strain = self.suffering(camper, 0.0, float(self._number(stats.RUN_HR, actions.RUN_HR)))
            steps = self._number(stats.RUN_STEPS, actions.RUN_STEPS)
            return self.moving(terms.RUNNING, steps) - strain - 0.1
        if action == terms.REST:
            relief = self._number(stats.REST, actions.rest_relief(night, camper))
            return -self.harm(camper, 0.0, -float(relief))
        if action == terms.SEARCH:
            draws = self._number(stats.SEARCH_DRAWS, 1)
            return self.card * float(min(draws, cards.room_for(night, camper)))
        if action == terms.ENDEAVOUR:
            return self.endeavour(camper.tile)
        return -self.harm(camper, -float(self._number(stats.HEAL, 1)), 0.0)

    def paid_action(self, action: i64, ap: i64) -> float:
        """The gain from an action, if this turn and these points allow it. It is never a loss."""
        night, camper = self.night, self.camper
        if night.turn.allowed[action] == 0 or actions.cost_for(night, camper, action) > ap:
            return 0.0
        is_possible = actions.obstacle(night, camper, action) == actions.POSSIBLE
        return max(self.action(action), 0.0) if is_possible else 0.0

    def rest_of_the_turn(self, ap: i64) -> float:
        """The gain from the best actions that so many Action Points buy."""
        gains = [max(self.paid_action(terms.SCOUT, ap), self.paid_action(terms.RUN, ap))]
        for action in range(i64(terms.REST), terms.HEAL):
            gains.append(self.paid_action(action, ap))
        gains.sort(reverse=True)
        left = ap - actions.cost_for(self.night, self.camper, terms.HEAL)
        healing = self.paid_action(terms.HEAL, ap) + float(sum(gains[: max(left, 0)]))
        return max(healing, float(sum(gains[: max(ap, 0)])))


def supposing(worth: Worth, effect: Effect, aim: Aim) -> Worth:
    """The prices once an effect is done. It must be one that asks no question and rolls no die."""
    twin = worth.night.copy()
    effect.apply(twin, aim, RandomChance(0))
    return worth.at(twin)
