"""What harm, cards and places are worth to one Camper just now, in Survival Points."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.rules import (
    actions,
    bears,
    cards,
    icons,
    modifiers,
    stats,
    terms,
)
from gamenight.games.drop_bears.rules.components import Cost
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.terms import NO_TILE

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

_PANIC: Final = 2.0
_CARD: Final = 0.45
_FAR: Final = 9  # tiles from a Bear, beyond any range


@final
class Worth:
    """Prices things for one Camper in one position. Every price is in Survival Points."""

    def __init__(self, night: Night, camper: Camper) -> None:
        self.night = night
        self.camper = camper
        self.rounds_left = float((terms.PHASES + 1 - night.phase) // 2)  # of the Bears' phases
        self.range = bears.walking_range(night.next_bears_phase())
        die = night.box.attack_die
        wounds = die.counts[terms.WOUND_FACE] + 2 * die.counts[terms.CRITICAL_FACE]
        self.wounds_a_die = float(wounds) / float(die.size)
        self.hr_a_die = float(die.counts[terms.HR_FACE]) / float(die.size)
        self.spare = self._spare_points()
        self.point = self._point()  # the price of one Survival Point
        self.card = _CARD * min(1.0, 0.2 + self.rounds_left / 3.0)  # the price of one card

    def _spare_points(self) -> i64:
        """How far above the target the group will be at dawn, if nobody dies or spends."""
        night = self.night
        spare = night.points() - night.box.target
        for phase in range(night.phase + 1, terms.PHASES):
            spare += night.box.income[phase] * len(night.campers)
        return spare

    def _point(self) -> float:
        """What one Survival Point is worth. It is cheap while the group has some to spare."""
        cushion = float(self.spare) / (
            1.0 + 0.25 * self.rounds_left * float(self.night.box.players)
        )
        return 3.0 if self.spare <= 0 else max(0.35, 1.6 - 0.45 * cushion)

    def spending(self, points: i64) -> float:
        """The cost of spending points. Dipping below the target costs more late in the night."""
        short = float(points - max(self.spare, 0)) if 0 <= self.spare < points else 0.0
        return float(points) * self.point + short * 10.0 / max(self.rounds_left, 1.0)

    # Harm

    def loss(self, camper: Camper) -> float:
        """The cost of a Camper's dying or fainting."""
        night = self.night
        if camper.profile.is_companion or night.toll + len(night.sleepers) >= night.box.players:
            return 16.0
        return 4.0 + float(camper.sp) * max(self.point, 0.8)

    def _state(self, camper: Camper, wounds: float, hr: float) -> float:
        """The cost of a Camper's having these wounds and this Heart Rate."""
        profile, loss = camper.profile, self.loss(camper)
        if wounds >= float(profile.lethal) or hr >= float(profile.faint_at):
            return loss
        hurt, shaken = (
            max(wounds, 0.0) / float(profile.lethal),
            max(hr, 0.0) / float(profile.panic_at),
        )
        danger = min(0.85, 0.25 + 0.2 * self.rounds_left)
        fear = _PANIC + 0.1 * loss if shaken >= 1.0 else (0.9 + 0.04 * loss) * shaken * shaken
        return min(loss, loss * danger * hurt * (0.4 + 0.6 * hurt) + fear)

    def harm(self, camper: Camper, wounds: float, hr: float) -> float:
        """The cost of more wounds and Heart Rate. For healing it is below zero."""
        before_wounds, before_hr = float(camper.wounds), float(camper.hr)
        after = self._state(camper, before_wounds + wounds, before_hr + hr)
        return after - self._state(camper, before_wounds, before_hr)

    def dice(self, camper: Camper, count: i64) -> float:
        """The likely cost of facing so many Attack dice."""
        if count <= 0:
            return 0.0
        wounds, hr = float(count) * self.wounds_a_die, float(count) * self.hr_a_die
        spread = min(wounds, 0.4 + 0.25 * float(count))
        worse = self.harm(camper, wounds + spread, hr + 0.4)
        return 0.5 * (worse + self.harm(camper, wounds - spread, hr))

    def attack(self, camper: Camper, bear: Bear) -> float:
        """The likely cost of one attack by a Bear."""
        for_its_ability = i64(1) if self.range == bears.LATE_RANGE else i64(0)
        return self.dice(camper, bear.profile.dice + for_its_ability)

    def price(self, cost: Cost) -> float:
        """The cost of paying for a power or an Escape."""
        total = self.spending(cost.sp) + float(cost.cards) * self.card
        total += self.harm(self.camper, float(cost.wounds), float(cost.hr))
        wounding = 99.0 if cost.wound_other else 0.0
        for other in self.night.campers:
            if other.is_in(self.night.others_with(self.camper)):
                wounding = min(wounding, self.harm(other, float(cost.wound_other), 0.0))
        return total + 1.5 * wounding

    # Places

    def threat(self, touching: i64, further: i64) -> float:
        """The danger from Bears on the Map, at `further` steps beyond a set of tiles."""
        total = 0.0
        for bear in self.night.bears:
            if bear.tile != IN_THE_TREES:
                distance = self._distance(bear, touching) + further
                if distance <= self.range:
                    total += self.attack(self.camper, bear) * (1.0 - 0.2 * float(distance))
        return total

    def _distance(self, bear: Bear, some_tiles: i64) -> i64:
        for distance in range(self.range + 1):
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
                total -= 0.35
        return total

    def endeavour(self, tile: i64) -> float:
        """The likely gain from one Endeavour on a tile."""
        night, best = self.night, 0.0
        for sleeper in night.sleepers:
            if sleeper.tile == tile:
                best = max(best, 9.0 if sleeper.profile.is_companion else 3.0)
        if night.map.icons(tile, terms.ENDEAVOUR_ICON):
            odds = float(7 - actions.easiest_value(night, tile)) / 6.0
            best = max(best, odds * self.value_covered(tile))
        return best

    def value_covered(self, tile: i64) -> float:
        """The gain from covering one value of a tile's Endeavour."""
        printed, left = self.night.box.tiles[tile], 0.0
        for nth in range(len(printed.values)):
            left += float(self.night.map.is_uncovered(tile, nth))
        reward = float(printed.sp) * max(self.point, 0.7) + float(printed.cards) * self.card
        return reward / max(left, 1.0)

    def entering(self, tile: i64, gait: i64) -> float:
        """The gain from meeting a tile's icons. It is below zero if they do more harm than good."""
        night, camper, tile_map = self.night, self.camper, self.night.map
        total = 0.0
        hr = float(self._icons(tile, terms.HR_ICON, gait))
        if tile_map.icons(tile, terms.REPRIEVE_ICON):
            hr -= float(min(camper.hr, icons.REPRIEVE_RELIEF))
        wounds = float(self._icons(tile, terms.TERRAIN_ICON, gait))
        if hr != 0.0 or wounds != 0.0:
            total -= self.harm(camper, wounds, hr)
        total -= self.dice(camper, self._icons(tile, terms.HOSTILE_ICON, gait))
        backpacks = min(tile_map.icons(tile, terms.BACKPACK_ICON), cards.room_for(night, camper))
        return total + self.card * float(backpacks)

    def _icons(self, tile: i64, icon: i64, gait: i64) -> i64:
        count = icons.icons_that_count(self.night, self.camper, tile, icon, gait)
        is_ignored = count and modifiers.value(self.night, self.camper, stats.ignoring(icon))
        return i64(0) if is_ignored else count

    def entering_the_unknown(self, gait: i64) -> float:
        """The gain from entering a new tile: the next if it is known, or else an average one."""
        tile_map, camper = self.night.map, self.camper
        if tile_map.peeked:
            return self.entering(tile_map.peeked[0], gait) + self.prospects(tile_map.peeked[0])
        if gait == terms.SNEAKING:
            return 0.25
        risk = 0.2 * self.harm(camper, 0.0, 1.0) + 0.05 * self.harm(camper, 0.0, 2.0)
        risk += 0.2 * self.dice(camper, 1)
        if gait == terms.RUNNING:
            risk += 0.3 * self.harm(camper, 1.0, 0.0)
        return 0.2 * self.point + 0.15 * self.card - risk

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
        tile = self.camper.tile
        return self.walk(tile, gait, steps) - self.staying(tile) + self._towards_a_sleeper()

    def _towards_a_sleeper(self) -> float:
        for sleeper in self.night.sleepers:
            if sleeper.profile.is_companion and sleeper.tile != self.camper.tile:
                return 1.0
        return 0.0

    def action(self, action: i64) -> float:
        """The gain from taking an action now."""
        night, camper = self.night, self.camper
        if action == terms.SCOUT:
            return self.moving(terms.SCOUTING, 1)
        if action == terms.RUN:
            return self.moving(terms.RUNNING, 2) - self.harm(camper, 0.0, 1.0) - 0.1
        if action == terms.REST:
            relief = actions.rest_relief(night, camper) + modifiers.value(night, camper, stats.REST)
            return -self.harm(camper, 0.0, -float(relief))
        if action == terms.SEARCH:
            return self.card if cards.room_for(night, camper) else 0.05
        if action == terms.ENDEAVOUR:
            return self.endeavour(camper.tile)
        return -self.harm(camper, -float(1 + modifiers.value(night, camper, stats.HEAL)), 0.0)
