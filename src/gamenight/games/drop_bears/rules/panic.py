"""What follows an action or an activation: new Campers spawn, and then any panic is run."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    cards,
    dice,
    events,
    harm,
    lasting,
    modifiers,
    moments,
    reactions,
    stats,
    terms,
    tiles,
    timings,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import BASE_CAMP
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

PANIC_DISTANCE: Final = 2


@final
class SpawnsAndPanics(PendingStep):
    """Spawn any new Campers one at a time, and then run any panics, until none is left.

    Anybody whose carrying limit has fallen then discards down to it.
    """

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        lasting.end_all(night, lasting.THIS_ACTION)
        order = night.in_order()
        for camper in order:
            if camper.awaits_spawn:
                night.then([Spawn(camper.number), self])
                return
        for camper in order:
            if camper.is_active and camper.hr >= camper.profile.panic_at:
                who = camper.number
                panic = moments.would(
                    night, timings.PANIC, Panic(who), set_of(who), instead=KeepCalm(who)
                )
                night.then([panic, self])
                return
        if night.box.changes(stats.CARRYING_LIMIT):
            for camper in order:
                if camper.cards.size > cards.limit_for(night, camper):
                    night.then([cards.DiscardCard(camper.number, terms.ANY_TYPE, []), self])
                    return


@final
class KeepCalm(PendingStep):
    """A Camper whose panic is cancelled drops to just below the red zone."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        harm.calm_to_just_below_panic(night, night.campers[self.who])


@final
class Panic(PendingStep):
    """A Camper whose Heart Rate is still in the red zone rolls for a direction, and runs."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        if camper.hr >= camper.profile.panic_at:
            camper.has_panicked = True
            night.tell(events.PANICKED, camper)
            moments.has_happened(night, timings.PANIC, set_of(self.who))
            night.push(EndPanic(self.who))
            steps = modifiers.use(night, camper, stats.PANIC_STEPS, PANIC_DISTANCE)
            if steps > 0 and modifiers.use(night, camper, stats.STEERS):
                night.push(Steer(self.who, steps))
            elif steps > 0:
                forced_move = tiles.ForcedMove(self.who, terms.PANICKING, steps)
                reactions.roll_d6(night, dice.FOR_PANIC, set_of(self.who), 0, forced_move, chance)


@final
class Steer(PendingStep):
    """A Camper who may steer its panic chooses the direction."""

    def __init__(self, who: i64, steps: i64) -> None:
        super().__init__(who)
        self.steps = steps

    def offer(self, night: Night, moves: Row) -> None:
        for direction in range(i64(DIRECTIONS)):
            moves.add(numbers.GO + direction)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.push(tiles.ForcedMove(self.who, terms.PANICKING, self.steps, move - numbers.GO))


@final
class EndPanic(PendingStep):
    """After a panic the Heart Rate drops to just below the red zone, and the turn is over."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        harm.calm_to_just_below_panic(night, camper)
        night.drop_steps_of(camper)


def can_spawn(night: Night) -> bool:
    return night.camper_deck.size + night.woken.size + night.dead.size > 0


def deal_camper(night: Night, camper: Camper, tile: i64, chance: Chance) -> None:
    """Deal a profile and four cards.

    An empty profile deck is made anew from the woken Campers, or failing those from the dead.
    """
    if night.camper_deck.size == 0:
        used_profiles = night.woken if night.woken.size else night.dead
        used_profiles.pour_into(night.camper_deck)
    camper.arrive(night.box.profiles[chance.draw(night.camper_deck)], tile)
    night.tell(events.SPAWNED, camper, tile)
    for _ in range(cards.OPENING_HAND):
        cards.draw(night, camper, chance)


@final
class Spawn(PendingStep):
    """Give a player whose Camper has died or fainted a new one."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        camper.awaits_spawn = False
        if can_spawn(night):
            moments.has_happened(night, timings.SPAWN, set_of(self.who))
            deal_camper(night, camper, BASE_CAMP, chance)
            night.push(ChooseOrigin(self.who))
        else:
            night.tell(events.NO_PROFILE, camper)


@final
class ChooseOrigin(PendingStep):
    """A new Camper chooses Base Camp or a campfire to start from. Nothing there affects it."""

    def offer(self, night: Night, moves: Row) -> None:
        for tile in range(len(night.box.tiles)):
            is_lit = night.map.is_placed(tile) and night.map.icons(tile, terms.CAMPFIRE_ICON) > 0
            if is_lit or tile == BASE_CAMP:
                moves.add(night.box.moves.tile + tile)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        camper.tile = move - night.box.moves.tile
        night.tell(events.SET_OUT, camper, camper.tile)
        night.push(Scatter(self.who, terms.SPAWNING, 1))


@final
class Scatter(PendingStep):
    """A Camper rolls for a direction, and moves. Bears neither block nor attack a new Camper."""

    def __init__(self, who: i64, gait: i64, distance: i64) -> None:
        super().__init__(who)
        self.gait = gait
        self.distance = distance

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        forced_move = tiles.ForcedMove(self.who, self.gait, self.distance)
        reactions.roll_d6(night, dice.FOR_SPAWN, set_of(self.who), 0, forced_move, chance)
