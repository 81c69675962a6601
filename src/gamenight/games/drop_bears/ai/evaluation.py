"""What harm, cards and places are worth to one Camper just now, in Survival Points."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains_all, set_of
from gamenight.engine.chance import RandomChance
from gamenight.games.drop_bears.ai.foresight import Ferocity
from gamenight.games.drop_bears.ai.lore import Lore
from gamenight.games.drop_bears.rules import (
    actions,
    bears,
    cards,
    costs,
    dice,
    icons,
    modifiers,
    stats,
    terms,
)
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import CamperProfile, Cost, Power
from gamenight.games.drop_bears.rules.effects.base import Effect
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper, Sleeper
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOBODY

_PANIC: Final = 2.0
_CARD: Final = 0.45
_FAR: Final = 99  # tiles from a Bear, beyond any range
_UNKNOWN: Final = -999.0  # a price that has yet to be worked out
_PLAIN: Final = Ferocity()


@final
class Worth:
    """Prices things for one Camper in one position. Every price is in Survival Points."""

    def __init__(self, lore: Lore, night: Night, camper: Camper) -> None:
        self.lore = lore
        self.night = night
        self.camper = camper
        self.rounds_left = float((terms.PHASES + 1 - night.phase) // 2)  # of the Bears' phases
        is_hunting = night.hunt.bear != NOBODY and not night.hunt.has_rolled
        self.bears_phase = night.phase if is_hunting else night.next_bears_phase()
        self.range = bears.walking_range(night.next_bears_phase())
        self.spare = self._spare_points()
        self.point = self._point()  # the price of one Survival Point
        self.card = _CARD * min(1.0, 0.2 + self.rounds_left / 3.0)  # the price of one card
        self._actions = [_UNKNOWN] * terms.ACTION_COUNT
        self._unknown = [_UNKNOWN] * len(terms.GAITS)
        self._attacks = [_UNKNOWN] * len(night.bears)  # on this Camper

    def of(self, camper: Camper) -> Worth:
        """The prices for another Camper."""
        return self if camper is self.camper else Worth(self.lore, self.night, camper)

    def at(self, night: Night) -> Worth:
        """The prices for the same Camper, in a copy of the night."""
        return Worth(self.lore, night, night.campers[self.camper.number])

    def _number(self, stat: Stat, usual: i64) -> i64:
        """What one of this Camper's numbers comes to."""
        return max(modifiers.value(self.night, self.camper, stat, usual), 0)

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

    def suffering(self, camper: Camper, wounds: float, hr: float) -> float:
        """The same as `harm`, once the Camper's modifiers have lessened it or made it worse."""
        if wounds > 0.0:
            wounds = self._taken(camper, stats.WOUNDS_TAKEN, wounds)
        if hr > 0.0:
            hr = self._taken(camper, stats.HR_TAKEN, hr)
        return self.harm(camper, wounds, hr)

    def _taken(self, camper: Camper, stat: Stat, amount: float) -> float:
        if not self.night.box.changes(stat):
            return amount
        whole = i64(int(amount + 0.999))
        taken = max(modifiers.value(self.night, camper, stat, whole), 0)
        return amount * float(taken) / float(max(whole, 1))

    def dice(self, camper: Camper, count: i64) -> float:
        """The likely cost of facing so many Attack dice."""
        return 0.0 if count <= 0 else self.mauling(camper, count, _PLAIN)

    def mauling(self, camper: Camper, count: i64, ferocity: Ferocity) -> float:
        """The likely cost of so many dice, and of what a Bear adds to them."""
        a_die = self._on_a_die(camper, terms.WOUND_FACE, stats.WOUND_FACE, 1)
        a_die += self._on_a_die(
            camper, terms.CRITICAL_FACE, stats.CRITICAL_FACE, dice.CRITICAL_WOUNDS
        )
        wounds = max(float(count) * a_die + ferocity.wounds, 0.0)
        hr = float(count) * self._on_a_die(camper, terms.HR_FACE, stats.HEART_FACE, 1) + ferocity.hr
        spread = min(wounds, 0.4 + 0.25 * float(count))
        worse = self.suffering(camper, wounds + spread, hr + min(0.4, 3.0 * max(hr, 0.0)))
        robbed = min(ferocity.points, float(camper.sp)) * self.point
        robbed += min(ferocity.cards, float(camper.cards.size)) * self.card
        return 0.5 * (worse + self.suffering(camper, wounds - spread, hr)) + robbed

    def _on_a_die(self, camper: Camper, face: i64, stat: Stat, usual: i64) -> float:
        """The mean harm of one die, from one of its faces."""
        die = self.night.box.attack_die
        harm = max(modifiers.value(self.night, camper, stat, usual), 0)
        return float(die.counts[face] * harm) / float(die.size)

    def attack(self, camper: Camper, bear: Bear) -> float:
        """The likely cost of a Bear's next attack, from where it is."""
        return self.attack_from(camper, bear, bear.tile == IN_THE_TREES)

    def attack_from(self, camper: Camper, bear: Bear, drops: bool) -> float:
        night, count = self.night, bear.profile.dice
        if night.box.changes(stats.BEAR_DICE):
            place = set_of(night.bears.index(bear))
            start, bear.tile = bear.tile, camper.tile  # it meets what lies on its victim's tile
            count = modifiers.value_for(night, place, stats.BEAR_DICE, count, False)
            bear.tile = start
        count = max(0, min(modifiers.value(night, camper, stats.DICE, count), dice.MOST_DICE))
        is_late = self.bears_phase > terms.LAST_EARLY_PHASE
        return self.mauling(camper, count, self.lore.ferocity(bear.profile, is_late, drops))

    def waking(self, sleeper: CamperProfile) -> float:
        """The gain from waking a sleeper, who would otherwise die at dawn."""
        is_the_last_straw = self.night.toll + len(self.night.sleepers) > self.night.box.players
        return 13.0 if sleeper.is_companion or is_the_last_straw else 4.5

    def losing_a_sleeper(self, sleeper: Sleeper) -> float:
        """The cost of a sleeper's being eaten, when it might yet have been woken."""
        is_fatal = sleeper.profile.is_companion or self.night.toll >= self.night.box.players
        return 16.0 if is_fatal else 2.5

    # Costs

    def price(self, cost: Cost) -> float:
        """The cost of paying for a power or an Escape."""
        total = self.spending(costs.points_for(self.night, self.camper, cost))
        total += float(cost.cards) * self.card
        total += self.harm(self.camper, float(cost.wounds), float(cost.hr))
        if cost.wound_other == 0:
            return total
        wounding = 99.0
        for other in self.night.campers:
            if other.is_in(self.night.others_with(self.camper)):
                wounding = min(wounding, self.suffering(other, float(cost.wound_other), 0.0))
        return total + 1.5 * wounding

    def cheapest(self, power: Power) -> float:
        """The price of the cheapest way to pay for a power, of those that a bot can read."""
        least = 99.0 if power.costs else 0.0
        for cost in power.costs:
            if cost.by_hand is None and costs.can_pay(self.night, self.camper, cost, power.parts):
                least = min(least, self.price(cost))
        return least

    def escaping(self, cost: Cost) -> float:
        """The cost of an Escape, with the risk of the step away."""
        return self.price(cost) + 0.3 - min(self.entering_the_unknown(terms.SCOUTING), 0.0)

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
