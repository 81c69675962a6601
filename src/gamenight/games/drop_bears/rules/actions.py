"""The six actions, and waking an unconscious Camper."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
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
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

RUN_HR: Final = 1
RUN_STEPS: Final = 2
WAKING_NEEDS: Final = 3
WAKING_REWARD: Final = 1

# Why an action cannot be taken
POSSIBLE: Final = 0
BEAR_IS_HERE: Final = 1
NO_WAY_OUT: Final = 2
NO_SEARCH_ICON: Final = 3
NOTHING_TO_ENDEAVOUR: Final = 4
TOO_FEW_AP: Final = 5
ALREADY_TAKEN: Final = 6
FORBIDDEN: Final = 7


def cost_of(action: i64) -> i64:
    """What an action costs in Action Points."""
    return i64(2) if action == terms.HEAL else i64(1)


def cost_for(night: Night, camper: Camper, action: i64) -> i64:
    """What an action costs this Camper, with every modifier."""
    if action != terms.HEAL:
        return cost_of(action)
    return max(modifiers.value(night, camper, stats.HEAL_COST, cost_of(action)), 0)


def obstacle(night: Night, camper: Camper, action: i64) -> i64:
    """Why the Camper cannot take an action where it is, or `POSSIBLE`. It ignores Action Points."""
    if modifiers.value(night, camper, stats.NO_ACTION[action]):
        return FORBIDDEN
    if action == terms.SCOUT or action == terms.RUN:
        return i64(POSSIBLE) if night.has_way_out(camper) else i64(NO_WAY_OUT)
    if night.has_bear(camper.tile):
        return BEAR_IS_HERE
    if action == terms.SEARCH and night.map.icons(camper.tile, terms.SEARCH_ICON) == 0:
        return NO_SEARCH_ICON
    if action == terms.ENDEAVOUR and night.map.icons(camper.tile, terms.ENDEAVOUR_ICON) == 0:
        for sleeper in night.sleepers:
            if sleeper.tile == camper.tile:
                return POSSIBLE
        return NOTHING_TO_ENDEAVOUR
    return POSSIBLE


def rest_relief(night: Night, camper: Camper) -> i64:
    """How far a Rest lowers the Heart Rate, before any modifier."""
    return i64(2) if night.map.icons(camper.tile, terms.CAMPFIRE_ICON) else i64(1)


def take(night: Night, camper: Camper, action: i64) -> None:
    """Carry out an action that has been paid for, unless a power stops it."""
    who, occasion = camper.number, timings.ACTIONS[action]
    night.tell(events.ACTED, camper, action)
    if night.box.listens_to(occasion.before):
        night.push(moments.would(night, occasion, Act(who, action), set_of(who)))
    else:
        _act(night, camper, action)


@final
class Act(PendingStep):
    """An action that powers have had their chance to answer. They may have made it impossible."""

    def __init__(self, who: i64, action: i64) -> None:
        super().__init__(who)
        self.action = action

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if obstacle(night, night.campers[self.who], self.action) == POSSIBLE:
            _act(night, night.campers[self.who], self.action)


def _act(night: Night, camper: Camper, action: i64) -> None:
    who = camper.number
    night.turn.taken |= set_of(action)
    moments.has_happened(night, timings.ACTIONS[action], set_of(who))
    if action == terms.SCOUT:
        night.walk(camper, terms.SCOUTING, modifiers.use(night, camper, stats.SCOUT_STEPS, 1))
    elif action == terms.RUN:
        night.walk(camper, terms.RUNNING, modifiers.use(night, camper, stats.RUN_STEPS, RUN_STEPS))
        harm.suffer(night, camper, 0, max(modifiers.use(night, camper, stats.RUN_HR, RUN_HR), 0))
    elif action == terms.REST:
        relief = modifiers.use(night, camper, stats.REST, rest_relief(night, camper))
        harm.suffer(night, camper, 0, -max(relief, 0))
    elif action == terms.SEARCH:
        for _ in range(modifiers.use(night, camper, stats.SEARCH_DRAWS, 1)):
            night.push(SearchDraw(who))
    elif action == terms.ENDEAVOUR:
        night.push(Endeavour(who))
    else:
        harm.suffer(night, camper, -max(modifiers.use(night, camper, stats.HEAL, 1), 0), 0)


@final
class SearchDraw(PendingStep):
    """The Camper draws a card. With a full inventory, it discards one first or draws nothing."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.push(cards.DrawCard(self.who))
        if cards.room_for(night, night.campers[self.who]) == 0:
            may_decline = night.box.rulings.full_search_may_decline
            night.push(cards.DiscardCard(self.who, terms.ANY_TYPE, [], may_decline))


@final
class FreeAction(PendingStep):
    """One of a set of actions. It costs no Action Point, may be a repeat, and may be declined."""

    def __init__(self, who: i64, actions: i64) -> None:
        super().__init__(who)
        self.actions = actions

    def offer(self, night: Night, moves: Row) -> None:
        camper = night.campers[self.who]
        for action in range(i64(terms.ACTION_COUNT)):
            if contains(self.actions, action) and obstacle(night, camper, action) == POSSIBLE:
                moves.add(action)
        if moves.size:
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE and move != night.box.moves.decline:
            take(night, night.campers[self.who], move)


def easiest_value(night: Night, tile: i64) -> i64:
    """The lowest value of a tile's Endeavour that is still uncovered, or 0."""
    values = night.box.tiles[tile].values
    easiest: i64 = 0
    for nth in range(len(values)):
        if night.map.is_uncovered(tile, nth):
            easiest = values[nth]
    return easiest


@final
class Endeavour(PendingStep):
    """The Camper chooses between the tile's Endeavour and waking a sleeper, and rolls a D6."""

    def offer(self, night: Night, moves: Row) -> None:
        tile = night.campers[self.who].tile
        if night.map.icons(tile, terms.ENDEAVOUR_ICON):
            moves.add(night.box.moves.tile + tile)
        for sleeper in night.sleepers:
            if sleeper.tile == tile:
                moves.add(night.box.moves.wake + sleeper.profile.number)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper, roller = night.campers[self.who], set_of(self.who)
        bonus = modifiers.use(night, camper, stats.ENDEAVOUR)
        if move >= night.box.moves.tile:
            needed = easiest_value(night, camper.tile) - bonus
            attempt = ReadEndeavourRoll(self.who, camper.tile, bonus, NOBODY)
            mates = (
                night.others_with(camper)
                if night.box.rulings.tile_mates_reroll_failures
                else i64(0)
            )
            reactions.roll_d6(night, dice.FOR_ENDEAVOUR, roller, needed, attempt, chance, mates)
        else:
            attempt = ReadEndeavourRoll(self.who, camper.tile, bonus, move - night.box.moves.wake)
            reactions.roll_d6(night, dice.FOR_WAKING, roller, WAKING_NEEDS - bonus, attempt, chance)


@final
class ReadEndeavourRoll(PendingStep):
    """Apply the result of an Endeavour, once nobody wants to re-roll its die."""

    def __init__(self, who: i64, tile: i64, bonus: i64, sleeper: i64) -> None:
        super().__init__(who)
        self.tile = tile
        self.bonus = bonus
        self.sleeper = sleeper

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        if not night.roll.succeeds():
            night.tell(events.FAILED, camper)
            moments.has_happened(night, timings.FAILURE, set_of(self.who))
        elif self.sleeper == NOBODY:
            cover(night, camper, self.tile, night.roll.pips() + self.bonus, chance)
        else:
            wake(night, camper, self.sleeper)


def cover(night: Night, camper: Camper, tile: i64, roll: i64, chance: Chance) -> None:
    """Cover the highest value that a roll meets. The last one rewards every Camper on the tile."""
    value = night.map.cover(tile, roll) if night.map.is_placed(tile) else i64(0)
    if value == 0:
        return
    night.tell_at(events.COVERED, camper, tile, value)
    moments.has_happened(night, timings.COVERING, set_of(camper.number), tile=tile, amount=value)
    if night.map.icons(tile, terms.ENDEAVOUR_ICON) == 0:
        night.tell_at(events.COMPLETED, camper, tile)
        there = night.campers_on(set_of(tile)) | set_of(camper.number)
        moments.has_happened(night, timings.COMPLETION, there, tile=tile)
        for rewarded in night.in_order():
            if rewarded.is_active and rewarded.tile == tile:
                points = modifiers.use(night, rewarded, stats.REWARD, night.box.tiles[tile].sp)
                harm.adjust(night, rewarded, terms.SP, max(points, 0))
                for _ in range(night.box.tiles[tile].cards):
                    cards.draw(night, rewarded, chance)


def wake(night: Night, waker: Camper, profile: i64) -> None:
    """Wake a sleeper. A Companion plays on, but a Camper leaves the game and its cards behind."""
    for sleeper in night.sleepers:
        if sleeper.profile.number == profile:
            night.remove_sleeper(sleeper)
            night.tell(events.WOKE, waker, profile)
            moments.has_happened(night, timings.WAKING, set_of(waker.number), tile=sleeper.tile)
            harm.adjust(night, waker, terms.SP, WAKING_REWARD)
            if sleeper.profile.is_companion:
                companion = night.campers[1]
                companion.is_active = True
                companion.tile = sleeper.tile
                companion.hr = sleeper.profile.panic_at - 1
            else:
                night.woken.add(profile)
                _share_out(night, sleeper)


def _share_out(night: Night, sleeper: Sleeper) -> None:
    """Let the Campers on a woken sleeper's tile pick from its cards, in turn order."""
    for card in sleeper.cards:
        night.laid_out.add(card)
    there = night.campers_on(set_of(sleeper.tile))
    steps: list[PendingStep] = []
    for camper in night.in_order():
        holder = cards.holder_for(night, camper)
        if camper.is_in(there) and (holder is camper or not holder.is_in(there)):
            steps.append(cards.PickCards(camper.number, cards.MOST_CARDS, True))
    night.then([*steps, cards.DiscardTheRest(NOBODY)])
