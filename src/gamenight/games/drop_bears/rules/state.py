"""The state of a game of Drop Bears: all that is on the table, and the stack of steps."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from gamenight.engine.bit_sets import (
    contains,
    difference,
    lowest_in,
    set_below,
    set_of,
)
from gamenight.engine.chance import Chance
from gamenight.engine.events import NO_SEAT, NOWHERE
from gamenight.engine.pieces import Pile, Row, empty_pile, empty_row
from gamenight.engine.state import NO_MOVE, State
from gamenight.games.drop_bears.rules import harm, lasting, phases, terms, tiles, triggers
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.attacks import Hunt
from gamenight.games.drop_bears.rules.components import CamperProfile, DropBearsBox
from gamenight.games.drop_bears.rules.dice import Roll, no_roll
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Bear, Camper, Sleeper
from gamenight.games.drop_bears.rules.lasting import Lasting
from gamenight.games.drop_bears.rules.map import DIRECTIONS, TileMap, base_camp_only
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NO_TILE, NOBODY
from gamenight.games.drop_bears.rules.timings import Timing
from gamenight.games.drop_bears.rules.turn import Turn, new_turn


@final
class Night(State):
    """One game of Drop Bears, from dusk to dawn.

    All that has still to happen is a stack of steps. Steps are popped and carried out until the top
    one has several answers. That one is the question that a player is asked.
    """

    def __init__(
        self, box: DropBearsBox, campers: list[Camper], tile_map: TileMap, before: Night | None
    ) -> None:
        """Make a night that has yet to be set up or, given `before`, a copy of that night."""
        super().__init__()
        self.box = box
        self.campers = campers
        self.map = tile_map
        self.bears: list[Bear] = [Bear(b.profile, b.tile) for b in before.bears] if before else []
        # These four lists are replaced, never changed. The fallen are tokens laid on their side.
        self.sleepers: list[Sleeper] = before.sleepers if before else []
        self.fallen: list[Sleeper] = before.fallen if before else []
        self.lasting: list[Lasting] = before.lasting if before else []
        self.deaths: list[CamperProfile] = before.deaths if before else []  # from any cause

        self.deck: Pile = (before.deck if before else box.deck).copy()
        self.discards: Pile = before.discards.copy() if before else empty_pile(box.deck.names)
        self.resolving: Row = before.resolving.copy() if before else empty_row()
        self.laid_out: Row = before.laid_out.copy() if before else empty_row()
        profiles = box.camper_deck
        self.camper_deck: Pile = (before.camper_deck if before else profiles).copy()
        self.woken: Pile = before.woken.copy() if before else empty_pile(profiles.names)
        self.dead: Pile = before.dead.copy() if before else empty_pile(profiles.names)
        self.bear_deck: Pile = (before.bear_deck if before else box.bear_deck).copy()

        self.phase: i64 = before.phase if before else i64(0)
        self.toll: i64 = before.toll if before else i64(0)
        self.expert: i64 = before.expert if before else box.first_expert
        self.ending: i64 = before.ending if before else i64(harm.UNDECIDED)
        self.turn: Turn = before.turn.copy() if before else new_turn(NOBODY)
        self.free_actions: i64 = before.free_actions if before else i64(0)
        self.hunt: Hunt = before.hunt.copy() if before else Hunt(NOBODY)
        self.roll: Roll = before.roll if before else no_roll()

        self.stack: list[PendingStep] = before.stack.copy() if before else []
        self.answers: Row = before.answers.copy() if before else empty_row()  # to the top step
        self.scratch = empty_row()
        self._orders = [campers[first:] + campers[:first] for first in range(len(campers))]

    # The engine's questions

    def set_up(self, chance: Chance) -> None:
        phases.set_up(self, chance)
        self.run_to_a_decision(chance)

    def waiting(self) -> i64:
        if self.ending != harm.UNDECIDED:
            return 0
        return set_of(self.decider().seat)

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        for place in range(self.answers.size):
            moves.add(self.answers.at(place))

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        self.stack.pop().resolve(self, move, chance)
        self.run_to_a_decision(chance)

    def copy(self) -> Night:
        return Night(self.box, [camper.copy() for camper in self.campers], self.map.copy(), self)

    def sample(self, seat: i64, chance: Chance) -> Night:
        """A plain copy. Nothing is secret, because all cards in hand and all peeks are public."""
        return self.copy()

    def score(self, seat: i64) -> i64:
        return self.points()

    def winners(self) -> i64:
        return set_below(self.box.players) if self.ending == harm.RESCUED else i64(0)

    # The stack of steps

    def run_to_a_decision(self, chance: Chance) -> None:
        """Carry out steps until a player has a real choice, or the night is over."""
        answers = self.answers
        while self.ending == harm.UNDECIDED:
            step = self.stack.pop()
            answers.clear()
            step.offer(self, answers)
            if answers.size > 1:
                self.stack.append(step)
                return
            step.resolve(self, answers.at(0) if answers.size else i64(NO_MOVE), chance)

    def decider(self) -> Camper:
        """The Camper whose decision the night is waiting for."""
        return self.campers[self.stack[-1].who]

    def push(self, step: PendingStep) -> None:
        """Make a step the next to happen, ahead of all that is pending."""
        self.stack.append(step)

    def then(self, steps: list[PendingStep]) -> None:
        """Make these steps the next to happen, in their order."""
        for place in range(len(steps) - 1, -1, -1):
            self.stack.append(steps[place])

    def drop_steps_of(self, camper: Camper) -> None:
        """Cancel all that a Camper had still to do, and end its turn."""
        self.stack = [step for step in self.stack if step.who != camper.number]
        if self.turn.actor == camper.number:
            self.turn.actor = NOBODY

    def begin_turn(self, actor: i64) -> None:
        """Start a Camper's turn or, with `NOBODY`, a Bear's activation."""
        self.turn = new_turn(actor)
        self.free_actions = 0
        for camper in self.campers:
            camper.frightened_by = 0
            camper.has_panicked = False
        lasting.end_all(self, lasting.THIS_TURN)

    # Powers, dice, movement and attacks can each set off the others. They meet here.

    def open_window(self, timing: Timing, moment: Moment) -> None:
        triggers.open_window(self, timing, moment)

    def walk(self, camper: Camper, gait: i64, steps: i64) -> None:
        if steps > 0:
            self.push(tiles.Walk(camper.number, gait, steps))

    # Who is where

    def is_late(self) -> bool:
        return self.phase > terms.LAST_EARLY_PHASE

    def next_bears_phase(self) -> i64:
        """The number of the next phase of the Bears. Theirs are the even ones."""
        return self.phase + 2 - self.phase % 2

    def points(self) -> i64:
        """The Survival Points that the whole group holds."""
        total: i64 = 0
        for camper in self.campers:
            total += camper.sp
        return total

    def in_order(self) -> list[Camper]:
        """The Campers, clockwise from the Survival Expert. Empty places are included."""
        return self._orders[self.expert]

    def first_not_seated_in(self, seats: i64) -> Camper | None:
        """The first Camper in turn order whose player is not one of a set of seats."""
        for camper in self.in_order():
            if camper.is_active and not contains(seats, camper.seat):
                return camper
        return None

    def campers_on(self, some_tiles: i64) -> i64:
        """The set of conscious Campers who stand on any of a set of tiles."""
        found: i64 = 0
        for camper in self.campers:
            if camper.is_active and contains(some_tiles, camper.tile):
                found |= set_of(camper.number)
        return found

    def first_of(self, campers: i64) -> Camper:
        """The Camper with the lowest number in a set that is not empty."""
        return self.campers[lowest_in(campers)]

    def others_with(self, camper: Camper) -> i64:
        """The set of the other Campers on a Camper's tile."""
        return difference(self.campers_on(set_of(camper.tile)), set_of(camper.number))

    def tiles_with_bears(self) -> i64:
        found: i64 = 0
        for bear in self.bears:
            if bear.tile != IN_THE_TREES:
                found |= set_of(bear.tile)
        return found

    def has_bear(self, tile: i64) -> bool:
        return contains(self.tiles_with_bears(), tile)

    def remove_sleeper(self, sleeper: Sleeper) -> None:
        self.sleepers = [other for other in self.sleepers if other is not sleeper]

    def replace_sleeper(self, old: Sleeper, new: Sleeper) -> None:
        self.sleepers = [new if other is old else other for other in self.sleepers]

    def sleeper_marked(self, mark: i64) -> Sleeper | None:
        """The sleeper that a member of a set of sleepers stands for, if it still sleeps."""
        for sleeper in self.sleepers:
            if sleeper.mark == mark:
                return sleeper
        return None

    def offer_ways_out(self, camper: Camper, moves: Row) -> None:
        """Add the moves that step onto an adjacent tile with no Bear, or onto a new tile."""
        barred = self.tiles_with_bears()
        for direction in range(i64(DIRECTIONS)):
            tile = self.map.beside(camper.tile, direction)
            if tile != NO_TILE and not contains(barred, tile):
                moves.add(numbers.GO + direction)
        if self.map.can_grow_from(camper.tile):
            moves.add(numbers.EXPLORE)

    def has_way_out(self, camper: Camper) -> bool:
        if self.map.can_grow_from(camper.tile):
            return True
        ways = empty_row()
        self.offer_ways_out(camper, ways)
        return ways.size > 0

    def offer_campers(self, campers: i64, moves: Row) -> None:
        """Add a move that names each of a set of Campers."""
        for camper in self.campers:
            if camper.is_in(campers):
                moves.add(self.box.moves.camper + camper.profile.number)

    def move_naming(self, kind: i64, member: i64) -> i64:
        """The move that names a Camper, a Bear, a sleeper or a tile."""
        first = self.box.moves
        if kind == terms.TILES:
            return first.tile + member
        if kind == terms.BEARS:
            return first.bear + self.bears[member].profile.number
        sleeper = self.sleeper_marked(member) if kind == terms.SLEEPERS else None
        profile = self.campers[member].profile if sleeper is None else sleeper.profile
        return first.camper + profile.number

    def camper_named(self, move: i64) -> Camper:
        """The Camper that one of the moves of `offer_campers` names."""
        profile = move - self.box.moves.camper
        return next(c for c in self.campers if c.is_active and c.profile.number == profile)

    # Events

    def tell(self, kind: str, camper: Camper, subject: i64 = 0, amount: i64 = 0) -> None:
        """Report what a Camper does or suffers, where it stands."""
        if camper.is_active:
            self.events.tell(kind, camper.seat, subject, amount, camper.profile.number, camper.tile)
        else:
            self.events.tell(kind, camper.seat, subject, amount)

    def tell_at(self, kind: str, camper: Camper, tile: i64, amount: i64 = 0) -> None:
        """Report what a Camper does to a tile, which need not be its own."""
        actor = camper.profile.number if camper.is_active else i64(NOBODY)
        self.events.tell(kind, camper.seat, tile, amount, actor, tile)

    def tell_of_sleeper(self, kind: str, sleeper: Sleeper, subject: i64, amount: i64) -> None:
        self.events.tell(kind, NO_SEAT, subject, amount, sleeper.profile.number, sleeper.tile)

    def tell_of_bear(self, kind: str, bear: Bear) -> None:
        """Report what a Bear does, and where it is. A Bear in the trees is nowhere."""
        place = i64(NOWHERE) if bear.tile == IN_THE_TREES else bear.tile
        self.announce(kind, bear.profile.number, 0, place)

    def announce(self, kind: str, subject: i64 = 0, amount: i64 = 0, place: i64 = NOWHERE) -> None:
        """Report something that no Camper does."""
        self.events.tell(kind, NO_SEAT, subject, amount, NOBODY, place)


def unplayed(box: DropBearsBox) -> Night:
    """A night with these components that has yet to be set up."""
    campers = [Camper(seat, seat, box.profiles[0], empty_row()) for seat in range(box.players)]
    if box.companion != NOBODY:
        campers.append(Camper(1, 0, box.profiles[box.companion], empty_row()))
    return Night(box, campers, base_camp_only(box), None)
