"""The Drop Bears' movement: spawning, choosing a target, walking and dropping."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import difference, has_several, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    attacks,
    events,
    harm,
    lasting,
    measures,
    modifiers,
    moments,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Priority
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

EARLY_RANGE: Final = 1
LATE_RANGE: Final = 2

# Why a target was chosen: the number of the priority that settled it, or one of these.
ONLY_ONE: Final = 3
NEAREST: Final = 4
LAST_IN_TURN_ORDER: Final = 5
ATTRACTED: Final = 6

_NEAREST: Final = Priority(terms.DISTANCE, terms.ANY_TYPE, -1)
_LAST: Final = Priority(terms.TURN_ORDER, terms.ANY_TYPE, 1)


def room_for_more(night: Night) -> i64:
    """How many more Bears can come into play."""
    return min(night.box.players - len(night.bears), night.bear_deck.size)


def can_spawn(night: Night) -> bool:
    return room_for_more(night) > 0


def spawn(night: Night, tile: i64, profile: i64, chance: Chance) -> None:
    """Add a Bear, unless there is already one for each player. `NOBODY` asks for a random one."""
    if can_spawn(night):
        if profile == NOBODY:
            profile = chance.pick(night.bear_deck)
        night.bear_deck.remove(profile)
        bear = Bear(night.box.bear_profiles[profile], tile)
        night.bears.append(bear)
        night.tell_of_bear(events.BEAR_SPAWNED, bear)
        moments.has_happened(night, timings.BEAR_SPAWN, EVERYBODY, len(night.bears) - 1)


@final
class SpawnBear(PendingStep):
    """A random Bear appears in the trees."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        spawn(night, IN_THE_TREES, NOBODY, chance)


def walking_range(phase: i64) -> i64:
    """How many tiles a Bear on the Map can walk in a phase."""
    return i64(LATE_RANGE) if phase > terms.LAST_EARLY_PHASE else i64(EARLY_RANGE)


def reach_of(night: Night, bear: Bear, phase: i64) -> i64:
    """How many tiles this Bear can walk in a phase, with every modifier."""
    if not night.box.changes(stats.REACH):
        return walking_range(phase)
    place = set_of(night.bears.index(bear))
    return max(modifiers.value_for(night, place, stats.REACH, walking_range(phase), False), 0)


def in_reach(night: Night, bear: Bear) -> i64:
    """The set of Campers that a Bear could pick. From the trees it reaches every tile.

    A Camper who is already with a Bear is never picked.
    """
    tiles = night.map.placed
    if bear.tile != IN_THE_TREES:
        tiles = night.map.within(bear.tile, reach_of(night, bear, night.phase))
    without_bears = difference(tiles, night.tiles_with_bears())
    return difference(night.campers_on(without_bears), night.hunt.spared)


def narrow_the_field(night: Night, bear: Bear, eligible: i64) -> tuple[i64, i64]:
    """The set of Campers that a Bear picks, and the reason. Each priority narrows it in turn.

    One Camper is left, unless it comes down to a priority that the players decide.
    """
    origin = i64(BASE_CAMP) if bear.tile == IN_THE_TREES else bear.tile
    reason: i64 = ONLY_ONE
    if has_several(eligible) and night.box.changes(stats.ATTRACTS):
        attracting: i64 = 0
        for camper in night.campers:
            if camper.is_in(eligible) and modifiers.value(night, camper, stats.ATTRACTS):
                attracting |= set_of(camper.number)
        if attracting:
            eligible, reason = attracting, ATTRACTED
    if has_several(eligible) and night.box.nearest_first and bear.tile != IN_THE_TREES:
        eligible, reason = measures.best_matches(night, eligible, _NEAREST, origin), NEAREST
    for number in range(len(bear.profile.priorities)):
        priority = bear.profile.priorities[number]
        if has_several(eligible):
            if priority.sign == 0:
                return eligible, number
            eligible, reason = measures.best_matches(night, eligible, priority, origin), number
    if has_several(eligible):
        return measures.best_matches(night, eligible, _LAST, origin), LAST_IN_TURN_ORDER
    return eligible, reason


@final
class ActivateBear(PendingStep):
    """One Bear's turn. It attacks any Campers on its tile, or else looks for prey."""

    def __init__(self, bear: i64) -> None:
        super().__init__(NOBODY)
        self.bear = bear

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.begin_turn(NOBODY)
        lasting.on_a_new_turn(night, terms.BEARS, self.bear)
        night.hunt = attacks.Hunt(self.bear)
        tile = night.bears[self.bear].tile
        if night.box.listens_to(timings.ACTIVATION.after):
            night.push(AfterActivation(self.bear))
        night.push(attacks.EndHunt(NOBODY))
        moments.happen(night, timings.ACTIVATION, Prowl(NOBODY), chance, EVERYBODY, tile)


@final
class AfterActivation(PendingStep):
    """Let powers answer a Bear's activation, on the tile where it has ended up."""

    def __init__(self, bear: i64) -> None:
        super().__init__(NOBODY)
        self.bear = bear

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        tile = night.bears[self.bear].tile
        moments.has_happened(night, timings.ACTIVATION, EVERYBODY, self.bear, tile)


@final
class Prowl(PendingStep):
    """The Bear stays to attack any Campers on its tile. Otherwise it chooses its prey."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear != NOBODY:
            has_company = attacks.victims(night) != 0
            night.push(attacks.Attack(NOBODY) if has_company else ChoosePrey(NOBODY))


@final
class ChoosePrey(PendingStep):
    """The Bear picks a Camper in reach. If there is none, it goes back to the trees."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear == NOBODY:
            return
        bear = night.bears[night.hunt.bear]
        near = in_reach(night, bear)
        for camper in night.campers:
            if camper.is_in(near) and modifiers.use(night, camper, stats.UNTARGETABLE):
                night.hunt.spared |= set_of(camper.number)
        eligible = difference(near, night.hunt.spared)
        if eligible == 0:
            night.tell_of_bear(events.FOUND_NOBODY, bear)
            if bear.tile != IN_THE_TREES:
                moments.has_happened(night, timings.RETREAT, EVERYBODY, tile=bear.tile)
            bear.tile = IN_THE_TREES
            return
        picked, reason = narrow_the_field(night, bear, eligible)
        if has_several(picked):
            decider = next(camper for camper in night.in_order() if camper.is_active)
            night.push(SettlePriority(decider.number, picked, reason))
        else:
            _target(night, night.first_of(picked).number, reason, chance)


@final
class SettlePriority(PendingStep):
    """The players say whom a priority picks that the pack gives no rule for.

    Each player but the last may pass the question on, as a bot must.
    """

    def __init__(self, who: i64, eligible: i64, priority: i64, passed: i64 = 0) -> None:
        super().__init__(who)
        self.eligible = eligible
        self.priority = priority
        self.passed = passed  # the set of seats that have passed it on

    def next_to_ask(self, night: Night) -> Camper | None:
        return night.first_not_seated_in(self.passed | set_of(night.campers[self.who].seat))

    def offer(self, night: Night, moves: Row) -> None:
        night.offer_campers(self.eligible, moves)
        if self.next_to_ask(night) is not None:
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        other = self.next_to_ask(night)
        if move == night.box.moves.decline and other is not None:
            passed = self.passed | set_of(night.campers[self.who].seat)
            night.push(SettlePriority(other.number, self.eligible, self.priority, passed))
        else:
            _target(night, night.camper_named(move).number, self.priority, chance)


def _target(night: Night, target: i64, reason: i64, chance: Chance) -> None:
    bear, prey = night.bears[night.hunt.bear], set_of(target)
    night.hunt.prey, night.hunt.reason = target, reason
    night.tell(events.TARGETED, night.campers[target], bear.profile.number, reason)
    arrival = BearArrives(target)
    moments.happen(night, timings.TARGETING, arrival, chance, prey, instead=PickAnother(prey))


@final
class PickAnother(PendingStep):
    """A power has cancelled the Bear's choice, so it must choose among the other Campers."""

    def __init__(self, spared: i64) -> None:
        super().__init__(NOBODY)
        self.spared = spared

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.hunt.spared |= self.spared
        night.push(ChoosePrey(NOBODY))


@final
class BearArrives(PendingStep):
    """The Bear moves straight to its target's tile, and attacks.

    If the target has got away, or a power has given the Bear company, it starts afresh.
    """

    def __init__(self, target: i64) -> None:
        super().__init__(NOBODY)
        self.target = target

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.hunt.bear == NOBODY:
            return
        bear, target = night.bears[night.hunt.bear], night.campers[self.target]
        is_hidden = target.is_active and modifiers.value(night, target, stats.UNTARGETABLE) > 0
        if is_hidden or attacks.victims(night) or not target.is_in(in_reach(night, bear)):
            night.push(Prowl(NOBODY))
            return
        modifiers.use(night, target, stats.ATTRACTS)
        modifiers.value_for(night, set_of(night.hunt.bear), stats.REACH, 0, True)
        entry = entering(night, night.hunt.bear, target.tile, True)
        if bear.tile == IN_THE_TREES:
            entry = moments.would(night, timings.DROP, entry, night.campers_on(set_of(target.tile)))
        night.push(entry)


def entering(night: Night, bear: i64, tile: i64, is_hunting: bool) -> PendingStep:
    """The step by which a Bear enters a tile, unless a power stops it."""
    step, there = BearEnters(bear, tile, is_hunting), night.campers_on(set_of(tile))
    return moments.would(night, timings.BEAR_ENTERING, step, there, bear, tile)


@final
class BearEnters(PendingStep):
    """A Bear enters a tile that has no other, and eats any sleepers. A hunting Bear attacks."""

    def __init__(self, bear: i64, tile: i64, is_hunting: bool) -> None:
        super().__init__(NOBODY)
        self.bear = bear
        self.tile = tile
        self.is_hunting = is_hunting

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        bear, tile = night.bears[self.bear], self.tile
        is_called_off = self.is_hunting and night.hunt.bear == NOBODY
        if is_called_off or night.has_bear(tile) or not night.map.is_placed(tile):
            return
        drops, there = bear.tile == IN_THE_TREES, night.campers_on(set_of(tile))
        bear.tile = tile
        night.tell_of_bear(events.DROPPED if drops else events.WALKED, bear)
        if self.is_hunting:
            night.push(attacks.Attack(NOBODY))
        if self.is_hunting and drops:
            moments.has_happened(night, timings.DROP, there)
            attacks.push_abilities(night, timings.DROP.after)
        moments.has_happened(night, timings.BEAR_ENTERING, there, self.bear, tile)
        meals = [Eat(self.bear, sleeper) for sleeper in night.sleepers if sleeper.tile == tile]
        if meals and night.box.listens_to(timings.EATING.before):
            night.then(
                [
                    moments.would(night, timings.EATING, meal, EVERYBODY, self.bear, tile)
                    for meal in meals
                ]
            )
        else:
            for meal in meals:
                meal.resolve(night, move, chance)


@final
class Eat(PendingStep):
    """A Bear kills a sleeper, if both are still on its tile."""

    def __init__(self, bear: i64, sleeper: Sleeper) -> None:
        super().__init__(NOBODY)
        self.bear = bear
        self.sleeper = sleeper

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        bear, sleeper = night.bears[self.bear], night.sleeper_marked(self.sleeper.mark)
        if sleeper is not None and sleeper.tile == bear.tile:
            harm.kill_sleeper(night, sleeper, events.EATEN, bear.profile.number)
            moments.has_happened(night, timings.EATING, EVERYBODY, self.bear, bear.tile)
