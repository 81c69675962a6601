"""The six actions, and waking an unconscious Camper."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    cards,
    conditions,
    dice,
    events,
    harm,
    reactions,
    terms,
    tiles,
)
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

RUN_HR: Final = 1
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


def cost_of(action: i64) -> i64:
    """What an action costs in Action Points."""
    return i64(2) if action == terms.HEAL else i64(1)


def obstacle(night: Night, camper: Camper, action: i64) -> i64:
    """Why the Camper cannot take an action where it is, or `POSSIBLE`. It ignores Action Points."""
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
    """Carry out an action that has been paid for."""
    who = camper.number
    night.tell(events.ACTED, camper, action)
    if action == terms.SCOUT:
        night.push(tiles.Walk(who, terms.SCOUTING, 1))
    elif action == terms.RUN:
        night.push(tiles.Walk(who, terms.RUNNING, 2))
        harm.suffer(night, camper, 0, RUN_HR)
    elif action == terms.REST:
        relief = rest_relief(night, camper) + conditions.use_modifier(
            night, camper, terms.REST_MODIFIER
        )
        harm.suffer(night, camper, 0, -max(relief, 0))
    elif action == terms.SEARCH:
        night.push(cards.DrawCard(who))
        if cards.holder_for(night, camper).cards.size == cards.INVENTORY_LIMIT:
            night.push(cards.DiscardCard(who, terms.ANY_TYPE, []))
    elif action == terms.ENDEAVOUR:
        night.push(Endeavour(who))
    else:
        relief = 1 + conditions.use_modifier(night, camper, terms.HEAL_MODIFIER)
        harm.suffer(night, camper, -max(relief, 0), 0)


@final
class FreeAction(PendingStep):
    """An extra action that costs no Action Point, and may be declined."""

    def __init__(self, who: i64, action: i64) -> None:
        super().__init__(who)
        self.action = action

    def offer(self, night: Night, moves: Row) -> None:
        if obstacle(night, night.campers[self.who], self.action) == POSSIBLE:
            moves.add(self.action)
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move == self.action:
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
        bonus = conditions.use_modifier(night, camper, terms.ENDEAVOUR_MODIFIER)
        if move >= night.box.moves.tile:
            needed = easiest_value(night, camper.tile) - bonus
            attempt = ReadEndeavourRoll(self.who, bonus, NOBODY)
            reactions.roll_d6(night, dice.FOR_ENDEAVOUR, roller, needed, attempt, chance)
        else:
            attempt = ReadEndeavourRoll(self.who, bonus, move - night.box.moves.wake)
            reactions.roll_d6(night, dice.FOR_WAKING, roller, WAKING_NEEDS - bonus, attempt, chance)


@final
class ReadEndeavourRoll(PendingStep):
    """Apply the result of an Endeavour, once nobody wants to re-roll its die."""

    def __init__(self, who: i64, bonus: i64, sleeper: i64) -> None:
        super().__init__(who)
        self.bonus = bonus
        self.sleeper = sleeper

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        if night.roll.pips() < night.roll.needed:
            night.tell(events.FAILED, camper)
        elif self.sleeper == NOBODY:
            cover(night, camper, camper.tile, night.roll.pips() + self.bonus, chance)
        else:
            wake(night, camper, self.sleeper)


def cover(night: Night, camper: Camper, tile: i64, roll: i64, chance: Chance) -> None:
    """Cover the highest value that a roll meets. The last one rewards every Camper on the tile."""
    value = night.map.cover(tile, roll)
    if value == 0:
        return
    night.tell_at(events.COVERED, camper, tile, value)
    if night.map.icons(tile, terms.ENDEAVOUR_ICON) == 0:
        night.tell_at(events.COMPLETED, camper, tile)
        for rewarded in night.in_order():
            if rewarded.is_active and rewarded.tile == tile:
                harm.adjust(night, rewarded, terms.SP, night.box.tiles[tile].sp)
                for _ in range(night.box.tiles[tile].cards):
                    cards.draw(night, rewarded, chance)


def wake(night: Night, waker: Camper, profile: i64) -> None:
    """Wake a sleeper. A Companion plays on, but a Camper leaves the game and its cards behind."""
    for sleeper in night.sleepers:
        if sleeper.profile.number == profile:
            night.remove_sleeper(sleeper)
            night.tell(events.WOKE, waker, profile)
            harm.adjust(night, waker, terms.SP, WAKING_REWARD)
            if sleeper.profile.is_companion:
                companion = night.campers[1]
                companion.is_active = True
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
            steps.append(cards.PickCards(camper.number, cards.INVENTORY_LIMIT, True))
    night.then([*steps, cards.DiscardTheRest(NOBODY)])
