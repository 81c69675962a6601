"""The course of a game of Draftosaurus: seasons, rounds, and the steps of a turn.

At each step, the seats that have something to decide pick in secret and in any order. Nothing
happens until the last has picked, and then all the picks are revealed together.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of, without_member
from gamenight.engine.chance import Chance
from gamenight.engine.events import NO_SEAT
from gamenight.engine.pieces import Pile, Row, empty_pile
from gamenight.engine.state import NO_MOVE, State
from gamenight.games.draftosaurus.rules import events
from gamenight.games.draftosaurus.rules.aviary import EGG, FREEDOM
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    PTERODACTYL,
    SPECIES,
    has_species,
    on_land,
    only_species,
)
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import (
    DISCARD,
    SWIM,
    TO_PEN,
    TO_PERCH,
    TO_RIVER,
    DraftMove,
)
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.sampling import deal_hidden_dinosaurs, sample_rivals_picks
from gamenight.games.draftosaurus.rules.zoo import Zoo, total_score, winners_of

PLACING: Final = 0
HATCHING: Final = 1
SWIMMING: Final = 2
DISCARDING: Final = 3
RELEASING: Final = 4  # from quarantine, after a season's last turn
OVER: Final = 5


@final
class DraftosaurusState(State):
    """A position: the bag, the hands, the zoos, and how far the turn has got."""

    def __init__(
        self, box: DraftosaurusBox, bag: Pile, hands: list[Pile], discards: Pile, zoos: list[Zoo]
    ) -> None:
        super().__init__()
        self.box = box
        self.bag = bag
        self.hands = hands
        self.discards = discards
        self.zoos = zoos
        self.scored_seasons: list[list[Zoo]] = []  # replaced, never changed: copies share it
        self.season: i64 = 0
        self.round: i64 = 0
        self.passes: i64 = 0  # how often the hands have passed in this round
        self.turns_left: i64 = box.turns  # in this season, counting the present turn
        self.roller: i64 = 0
        self.die: i64 = NO_DIE
        self.step: i64 = PLACING
        self.undecided: i64 = 0  # the set of seats that have yet to pick
        self.picks = vec[i64]([NO_MOVE] * box.players)

    # Setting up

    def set_up(self, chance: Chance) -> None:
        self.events.tell(events.SEASON_BEGAN, NO_SEAT, self.season)
        if self.box.with_aviary:
            self.lay_eggs(chance)
        self.begin_round(chance)

    def lay_eggs(self, chance: Chance) -> None:
        """Draw each unhatched Egg, from a bag with no Pterodactyl or Plesiosaur in it yet."""
        set_aside = empty_pile(SPECIES)
        for species in range(i64(LAND_SPECIES), ALL_SPECIES):
            while self.bag.counts[species]:
                self.bag.remove(species)
                set_aside.add(species)
        for zoo in self.zoos:
            for perch in zoo.aviary.perches:
                if perch.effect == EGG and not zoo.aviary.is_taken(perch):
                    zoo.aviary.eggs[perch.subject] = chance.draw(self.bag)
        set_aside.pour_into(self.bag)

    def begin_round(self, chance: Chance) -> None:
        size: i64 = self.box.hand_sizes[self.round]
        for hand in self.hands:
            self.draw(hand, size, chance)
        self.passes = 0
        self.events.tell(events.DEALT, NO_SEAT, self.round, size)
        self.begin_turn(chance)

    def draw(self, hand: Pile, size: i64, chance: Chance) -> None:
        while hand.size < size:
            hand.add(chance.draw(self.bag))

    def begin_turn(self, chance: Chance) -> None:
        self.die = chance.pick(self.box.die)
        self.events.tell(events.ROLLED, self.roller, self.die)
        self.step = PLACING
        self.undecided = self.box.every_seat

    # What a seat may do

    def waiting(self) -> i64:
        return self.undecided

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        if self.step == SWIMMING:
            marina = self.zoos[seat].marina
            for plesiosaurs in range(marina.waiting_at(marina.open_bridge) + 1):
                moves.add(self.box.moves.swim[plesiosaurs])
        elif self.step == DISCARDING:
            _add_by_species(self.species_on_offer(seat), self.box.moves.discard, moves)
        else:
            self.add_placements(
                self.zoos[seat], self.species_on_offer(seat), self.die_for(seat), moves
            )

    def add_placements(self, zoo: Zoo, offered: i64, die: i64, moves: Row) -> None:
        """Add every legal way to place one of the offered species in a zoo."""
        numbers = self.box.moves
        zoo.add_moves_to_pens(offered, die, numbers.to_pens[self.season], moves)
        _add_by_species(offered, numbers.to_river, moves)
        if has_species(offered, PTERODACTYL):
            for perch in zoo.aviary.perches:
                if zoo.aviary.can_land(perch):
                    moves.add(numbers.to_perch[perch.number])

    def species_on_offer(self, seat: i64) -> i64:
        """The set of species from which the seat picks at this step."""
        if self.step == HATCHING:
            return only_species(self.zoos[seat].aviary.hatchling)
        if self.step == RELEASING:
            return only_species(self.zoos[seat].quarantined())
        return self.hands[seat].kinds()

    def die_for(self, seat: i64) -> i64:
        """The face that binds a seat now, or `NO_DIE`.

        The die binds only a placement from the hand, and never binds its roller.
        """
        if self.step != PLACING or seat == self.roller or self.zoos[seat].aviary.is_free_of_the_die:
            return NO_DIE
        return self.die

    # Picking and revealing

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        self.picks[seat] = move
        self.undecided = without_member(self.undecided, seat)
        if self.undecided == 0:
            self.reveal_picks()
            self.advance(chance)

    def reveal_picks(self) -> None:
        self.events.reveal()
        for zoo in self.zoos:
            pick = self.picks[zoo.seat]
            if pick != NO_MOVE:
                self.picks[zoo.seat] = NO_MOVE
                self.carry_out(zoo, pick)

    def carry_out(self, zoo: Zoo, pick: i64) -> None:
        """Make one revealed move, and report it."""
        move = self.box.moves.by_number[pick]
        if move.verb == DISCARD:
            self.discard(zoo.seat, move.species)
        elif move.verb == SWIM:
            self.events.tell(events.SWAM, zoo.seat, zoo.marina.open_bridge, move.number)
        elif self.step == RELEASING:
            self.events.tell(events.RELEASED, zoo.seat, pick)
        else:
            self.events.tell(events.PLACED, zoo.seat, pick)
        if self.step == PLACING:
            self.hands[zoo.seat].remove(move.species)
        self.apply_to_zoo(zoo, move)
        if move.verb == TO_PERCH:
            effect = zoo.aviary.perches[move.number].effect
            if effect == EGG:
                self.events.tell(events.HATCHED, zoo.seat, zoo.aviary.hatchling, place=move.number)
            elif effect == FREEDOM:
                self.events.tell(events.FREED, zoo.seat, place=move.number)

    def apply_to_zoo(self, zoo: Zoo, move: DraftMove) -> None:
        """Change a zoo as a move of this step does. The zoo may be a copy, to try the move."""
        if self.step == HATCHING:
            zoo.aviary.hatchling = NO_DINOSAUR
        elif self.step == RELEASING:
            zoo.empty_the_quarantine()
        if move.verb == TO_PEN:
            zoo.put_in_pen(move.species, zoo.board.pens[move.number], move.choice)
        elif move.verb == TO_RIVER:
            zoo.put_in_river(move.species)
        elif move.verb == TO_PERCH:
            zoo.put_on_perch(zoo.aviary.perches[move.number])
        elif move.verb == SWIM:
            zoo.marina.swim(move.number)
        if self.step == PLACING or self.step == HATCHING:
            zoo.marina.open_bridges(move.species)

    def zoo_after(self, seat: i64, move: i64) -> Zoo:
        """A copy of the seat's zoo as the move would leave it."""
        zoo = self.zoos[seat].copy()
        self.apply_to_zoo(zoo, self.box.moves.by_number[move])
        return zoo

    def discard(self, seat: i64, species: i64) -> None:
        self.hands[seat].remove(species)
        self.discards.add(species)
        self.events.tell(events.DISCARDED, seat, species)

    # From step to step

    def advance(self, chance: Chance) -> None:
        """Go on to the next step at which somebody has a decision."""
        if self.step == RELEASING:
            self.end_season(chance)
        elif self.step == DISCARDING or not self.ask_what_follows_a_placement():
            self.end_turn(chance)

    def ask_what_follows_a_placement(self) -> bool:
        """Start the hatching, the swimming or the discarding. Returns whether any is due."""
        box = self.box
        return (
            (box.with_aviary and self.ask(HATCHING))
            or (box.with_marina and self.ask(SWIMMING))
            or (box.with_discards and self.ask(DISCARDING))
        )

    def ask(self, step: i64) -> bool:
        """Wait for the seats that have a decision at this step. Returns whether any has."""
        self.step = step
        for zoo in self.zoos:
            if self.has_decision(zoo):
                self.undecided |= set_of(zoo.seat)
        return self.undecided != 0

    def has_decision(self, zoo: Zoo) -> bool:
        if self.step == HATCHING:
            return zoo.aviary.hatchling != NO_DINOSAUR
        if self.step == SWIMMING:
            return zoo.marina.open_bridge != NO_BRIDGE
        if self.step == DISCARDING:
            # Asked even of a hand of one species: not asking would give that hand away.
            return self.hands[zoo.seat].size > 1
        return zoo.quarantined() != NO_DINOSAUR

    def end_turn(self, chance: Chance) -> None:
        """Pass the hands and the die to the left, and begin whatever comes next."""
        if self.box.with_discards and self.hands[0].size == 1:
            for zoo in self.zoos:
                self.discard(zoo.seat, self.hands[zoo.seat].to_list()[0])
        self.hands.insert(0, self.hands.pop())
        self.passes += 1
        self.roller = (self.roller + 1) % self.box.players
        self.turns_left -= 1
        if self.hands[0].size > 0:
            self.begin_turn(chance)
        elif self.turns_left > 0:
            self.round += 1
            self.begin_round(chance)
        elif not self.ask(RELEASING):
            self.end_season(chance)

    def end_season(self, chance: Chance) -> None:
        if self.season + 1 == len(self.box.boards):
            self.step = OVER
            return
        for zoo in self.zoos:
            self.events.tell(events.SCORED, zoo.seat, self.season, zoo.score(self.zoos))
        self.scored_seasons = self.seasons()
        self.season += 1
        self.zoos = self.box.empty_zoos(self.season)
        self.bag = self.box.bag.copy()
        self.discards = empty_pile(SPECIES)
        self.round = 0
        self.turns_left = self.box.turns
        self.set_up(chance)

    # Scoring

    def seasons(self) -> list[list[Zoo]]:
        """The zoos of each season so far, ending with the present one."""
        return [*self.scored_seasons, self.zoos]

    def score(self, seat: i64) -> i64:
        return total_score(self.scored_seasons, seat) + self.zoos[seat].score(self.zoos)

    def winners(self) -> i64:
        return winners_of(self.seasons())

    # Sampling and copying

    def sample(self, seat: i64, chance: Chance) -> "DraftosaurusState":
        world = self.copy()
        deal_hidden_dinosaurs(world, seat, chance)
        sample_rivals_picks(world, seat, chance)
        return world

    def copy(self) -> "DraftosaurusState":
        twin = DraftosaurusState(
            self.box,
            self.bag.copy(),
            [hand.copy() for hand in self.hands],
            self.discards.copy(),
            [zoo.copy() for zoo in self.zoos],
        )
        twin.scored_seasons = self.scored_seasons
        twin.season = self.season
        twin.round = self.round
        twin.passes = self.passes
        twin.turns_left = self.turns_left
        twin.roller = self.roller
        twin.die = self.die
        twin.step = self.step
        twin.undecided = self.undecided
        twin.picks = self.picks[:]
        return twin


def _add_by_species(offered: i64, numbers: vec[i64], moves: Row) -> None:
    """Add the move of each offered species. The land species' moves are numbered in a run."""
    moves.add_each(on_land(offered), numbers[0])
    for species in range(i64(LAND_SPECIES), ALL_SPECIES):
        if has_species(offered, species):
            moves.add(numbers[species])


def unplayed(box: DraftosaurusBox) -> DraftosaurusState:
    """The state before anything is dealt."""
    hands = [empty_pile(SPECIES) for _ in range(box.players)]
    return DraftosaurusState(box, box.bag.copy(), hands, empty_pile(SPECIES), box.empty_zoos(0))
