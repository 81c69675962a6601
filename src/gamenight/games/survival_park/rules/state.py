"""The rules of Survival Park, in the order of its rulebook."""

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.events import NO_ONE, NO_SEAT
from gamenight.engine.pieces import Pile, Row, empty_pile, empty_row, pile_of
from gamenight.engine.state import State
from gamenight.games.survival_park.rules import events, obstacles
from gamenight.games.survival_park.rules.components import (
    ALL_TERRAIN,
    BY_DINOSAUR,
    BY_ENERGY_GATE,
    BY_EXHAUSTION,
    BY_PHONE_GATE,
    COMPSOGNATHUS,
    DRIVE,
    ESCAPE,
    FULL_GAUGE,
    HAND_SIZE,
    HIDE,
    MEDKIT,
    NOTHING,
    PHONE,
    PICK_UP,
    RUN,
    SHOOT,
    STILL_ALIVE,
    WEAPON,
    CardHalf,
    Park,
    Road,
)
from gamenight.games.survival_park.rules.moves import (
    LONGEST_DRIVE,
    NO_ACTION,
    NO_CARD,
    action_of,
    card_in,
    card_move,
    destination_in,
    distance_of,
    road_move,
    verb_in,
)

PLAYER: Final = 0


@final
class ParkState(State):
    """One game in progress: where the player and the cards are, and what the gauges show."""

    def __init__(self, park: Park, deck: Pile, discards: Pile, row: Row, hand: Row) -> None:
        super().__init__()
        self.park = park
        self.deck = deck
        self.discards = discards
        self.row = row  # empty while the player chooses a road
        self.hand = hand
        self.area: i64 = 0
        self.side: i64 = park.areas[0].side
        self.health: i64 = park.most_health
        self.hideouts: i64 = park.amounts.hideouts
        self.ammo: i64 = park.starting_ammo
        self.fuel: i64 = park.starting_fuel
        self.objectives: i64 = NOTHING  # or ENERGY, or PHONE for both
        self.cause_of_death: i64 = STILL_ALIVE
        self.face_down = False  # whether the last sector is
        self.provoked = False  # whether the first sector is a Compsognathus that now bites
        self.reshuffled = False  # whether the discards have become the deck in this area

    # Objective

    def waiting(self) -> i64:
        if self.health == 0 or self.area == self.park.heliport:
            return NO_ONE
        return set_of(PLAYER)

    def winners(self) -> i64:
        return set_of(PLAYER) if self.health > 0 else i64(NO_ONE)

    def score(self, seat: i64) -> i64:
        return self.health

    # Game sequence

    def set_up(self, chance: Chance) -> None:
        self.enter_area(0, chance)

    def enter_area(self, area: i64, chance: Chance) -> None:
        """Shuffle every card, lay out the row with its last sector face down, and draw a hand."""
        self.area = area
        self.side = self.park.areas[area].side
        self.tell(events.ENTERED, area)
        while self.hand.size > 0:
            self.deck.add(self.hand.take(0))
        self.discards.pour_into(self.deck)
        self.reshuffled = False
        for _ in range(self.park.areas[area].sectors):
            self.row.add(chance.draw(self.deck))
        self.face_down = True
        for _ in range(HAND_SIZE):
            self.draw_to_hand(0, chance)

    def leave_area(self, chance: Chance) -> None:
        """Finish an area. A single road is taken at once, and among several the player chooses."""
        self.tell(events.CLEARED, self.area)
        roads = self.park.areas[self.area].roads
        if len(roads) == 1:
            self.travel(roads[0], chance)

    def travel(self, road: Road, chance: Chance) -> None:
        """Take a road: pay for its gate if need be, and enter the area at its end."""
        self.events.whisper(NO_ONE, events.HEADED_FOR, PLAYER, road.to)
        cost = road.cost(self.objectives)
        if cost > 0:
            self.tell(events.FORCED_GATE, road.gate, cost)
            self.lose_health(cost, i64(BY_PHONE_GATE if road.gate == PHONE else BY_ENERGY_GATE))
            if self.health == 0:
                return
            self.objectives = road.gate
        if road.to == self.park.heliport:
            self.area = road.to
            self.tell(events.RESCUED, road.to)
        else:
            self.enter_area(road.to, chance)

    # Areas

    def half(self, card: i64) -> CardHalf:
        """The half of a card that counts. The area's side chooses it, wherever the card lies."""
        return self.park.half(self.side, card)

    def first_sector(self) -> CardHalf:
        return self.half(self.row.at(0))

    def at_last_sector(self) -> bool:
        return self.row.size == 1

    def take_first(self) -> i64:
        """Remove the first sector from the row, and return its card."""
        self.provoked = False
        return self.row.take(0)

    def move_on(self, chance: Chance) -> None:
        """Follow up a shorter row: turn up the last sector, or leave the area."""
        if self.at_last_sector():
            self.face_down = False
            self.tell_of_card(events.TURNED_UP, self.row.at(0))
            self.events.reveal()
        elif self.row.size == 0:
            self.leave_area(chance)

    # Dinosaurs

    def damage(self) -> i64:
        """The damage that the first sector's dinosaur would do now."""
        if self.provoked:
            return self.park.amounts.provoked_damage
        return self.first_sector().damage

    def lose_health(self, amount: i64, cause: i64) -> None:
        self.health = max(self.health - amount, 0)
        if self.health == 0:
            self.cause_of_death = cause
            self.tell(events.DIED, self.area)

    # Items and objectives

    def can_collect(self, holds: i64) -> bool:
        """Whether this may be picked up. Any item may, and so may the next objective."""
        return holds > PHONE or holds == self.objectives + 1

    def gain_from(self, holds: i64) -> i64:
        """What an item adds to its gauge, which never passes its top."""
        amounts = self.park.amounts
        if holds == MEDKIT:
            return min(amounts.medkit, self.park.most_health - self.health)
        if holds == WEAPON:
            return min(amounts.weapon, FULL_GAUGE - self.ammo)
        if holds == ALL_TERRAIN:
            return min(amounts.all_terrain, FULL_GAUGE - self.fuel)
        return 0

    def collect(self, holds: i64) -> None:
        """Gain an item or an objective."""
        gain = self.gain_from(holds)
        self.tell(events.COLLECTED, holds, gain)
        if holds == MEDKIT:
            self.health += gain
        elif holds == WEAPON:
            self.ammo += gain
        elif holds == ALL_TERRAIN:
            self.fuel += gain
        else:
            self.objectives = holds

    # Actions

    def obstacle(self, verb: i64) -> str | None:
        """Why an action cannot be taken against the first sector; None if it can."""
        if verb == RUN and self.at_last_sector():
            return obstacles.RUN_FROM_LAST_SECTOR
        if verb == PICK_UP and self.first_sector().holds == NOTHING:
            return obstacles.NOTHING_TO_PICK_UP
        if verb == PICK_UP and not self.can_collect(self.first_sector().holds):
            has_it = self.first_sector().holds <= self.objectives
            return obstacles.OBJECTIVE_ALREADY_HELD if has_it else obstacles.ENERGY_COMES_FIRST
        if verb == HIDE and self.hideouts == 0:
            return obstacles.NO_HIDEOUTS
        if verb == SHOOT and self.damage() == 0:
            return obstacles.HARMLESS_DINOSAUR
        if verb == SHOOT and self.damage() > self.ammo:
            return obstacles.TOO_LITTLE_AMMO
        if verb >= DRIVE and distance_of(verb) >= self.row.size:
            return obstacles.DRIVE_PAST_LAST_SECTOR
        if verb >= DRIVE and distance_of(verb) > self.fuel:
            return obstacles.TOO_LITTLE_FUEL
        return None

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        if self.row.size == 0:
            for road in self.park.areas[self.area].roads:
                moves.add(road_move(self.park, road.to))
            return
        hand = self.hand
        is_full = hand.size == HAND_SIZE
        is_pair = self.holds_a_pair()
        for place in range(hand.size):
            card = hand.at(place)
            action = self.half(card).action
            for verb in range(action, action + (LONGEST_DRIVE if action == DRIVE else 1)):
                if self.obstacle(verb) is None:
                    moves.add(card_move(verb, card if is_pair else i64(NO_CARD)))
            if is_full:
                moves.add(card_move(NO_ACTION, card))
        if not is_full:
            moves.add(card_move(NO_ACTION, NO_CARD))

    def holds_a_pair(self) -> bool:
        """Whether the hand has two cards with the same action, so that a move must name one."""
        hand = self.hand
        if hand.size < HAND_SIZE:
            return False
        return self.half(hand.at(0)).action == self.half(hand.at(1)).action

    def card_with(self, action: i64) -> i64:
        """The first card in the hand that has the action, or `NO_CARD`."""
        for place in range(self.hand.size):
            if self.half(self.hand.at(place)).action == action:
                return self.hand.at(place)
        return NO_CARD

    def card_played(self, verb: i64, named_card: i64) -> i64:
        """The card that a legal action plays, whether or not its move names one."""
        return self.card_with(action_of(verb)) if named_card == NO_CARD else named_card

    def road_of(self, move: i64) -> Road:
        """The road that a legal move takes from a fork."""
        road = self.park.areas[self.area].road_to(destination_in(self.park, move))
        assert road is not None
        return road

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        if self.row.size == 0:
            self.travel(self.road_of(move), chance)
        elif verb_in(move) == NO_ACTION:
            self.take_no_action(card_in(move), chance)
        else:
            self.take_action(verb_in(move), card_in(move), chance)

    def take_action(self, verb: i64, card: i64, chance: Chance) -> None:
        self.discard(self.card_played(verb, card))
        if verb == RUN:
            self.run(chance)
        elif verb == ESCAPE:
            self.escape(chance)
        elif verb == PICK_UP:
            self.pick_up(chance)
        elif verb == HIDE:
            self.hide(chance)
        elif verb == SHOOT:
            self.shoot(chance)
        else:
            self.drive(distance_of(verb), chance)

    def discard(self, card: i64) -> None:
        self.hand.remove(card)
        self.discards.add(card)

    def take_no_action(self, unwanted: i64, chance: Chance) -> None:
        """Take the damage, discard a card if the hand is full, and draw."""
        damage = self.damage()
        self.tell_of_card(events.TOOK_NO_ACTION, self.row.at(0), damage)
        self.lose_health(damage, BY_DINOSAUR)
        if self.health == 0:
            return
        self.provoked = self.first_sector().dinosaur == COMPSOGNATHUS
        if self.hand.size == HAND_SIZE:
            self.tell_of_card(events.DISCARDED, unwanted)
            self.discard(unwanted)
        self.draw_to_hand(self.park.exhaustion_damage, chance)

    def survives_exhaustion(self, damage: i64) -> bool:
        """Rebuild the deck from the discards if it is empty, and say whether the player lives."""
        if self.deck.size == 0:
            self.discards.pour_into(self.deck)
            self.reshuffled = True
            self.tell(events.EXHAUSTED, self.area, damage)
            self.lose_health(damage, BY_EXHAUSTION)
        return self.health > 0

    def draw_to_hand(self, exhaustion_damage: i64, chance: Chance) -> None:
        if self.survives_exhaustion(exhaustion_damage):
            card = chance.draw(self.deck)
            self.hand.add(card)
            self.tell_of_card(events.DREW, card)

    def run(self, chance: Chance) -> None:
        self.tell_of_card(events.RAN, self.row.at(0))
        self.hand.add(self.take_first())
        self.move_on(chance)

    def escape(self, chance: Chance) -> None:
        """Take the first sector. Unless it was the last, another card takes its place."""
        was_last = self.at_last_sector()
        self.tell_of_card(events.ESCAPED, self.row.at(0))
        self.hand.add(self.take_first())
        if was_last:
            self.leave_area(chance)
        elif self.survives_exhaustion(self.park.exhaustion_damage):
            self.row.put_first(chance.draw(self.deck))
            self.tell_of_card(events.APPEARED, self.row.at(0))

    def pick_up(self, chance: Chance) -> None:
        self.tell_of_card(events.PICKED_UP, self.row.at(0))
        self.collect(self.first_sector().holds)
        self.hand.add(self.take_first())
        self.move_on(chance)

    def hide(self, chance: Chance) -> None:
        self.tell_of_card(events.HID, self.row.at(0))
        self.hideouts -= 1
        self.draw_to_hand(0, chance)

    def shoot(self, chance: Chance) -> None:
        self.tell_of_card(events.SHOT, self.row.at(0), self.damage())
        self.ammo -= self.damage()
        self.discards.add(self.take_first())
        self.move_on(chance)

    def drive(self, sectors: i64, chance: Chance) -> None:
        self.tell(events.DROVE, self.area, sectors)
        self.fuel -= sectors
        for _ in range(sectors):
            self.discards.add(self.take_first())
        self.move_on(chance)

    # What the player knows

    def last_sector_may_be(self) -> Pile:
        """The cards that the face-down sector may be, as far as the player knows.

        It may be any card that has not been seen in this area. After a reshuffle, all the others
        have been seen.
        """
        unseen = empty_pile(self.deck.names) if self.reshuffled else self.deck.copy()
        unseen.add(self.row.at(self.row.size - 1))
        return unseen

    def is_last_sector_unknown(self) -> bool:
        return self.face_down and not self.reshuffled and self.deck.size > 0

    def deck_may_hold(self) -> Pile:
        """The cards that the deck may hold. They include the last sector while that is unknown."""
        return self.last_sector_may_be() if self.is_last_sector_unknown() else self.deck

    def sample(self, seat: i64, chance: Chance) -> "ParkState":
        world = self.copy()
        if self.face_down and not self.reshuffled:
            world.deck = self.last_sector_may_be()
            world.row.put(self.row.size - 1, chance.draw(world.deck))
        return world

    # Copies and events

    def copy(self) -> "ParkState":
        twin = ParkState(
            self.park, self.deck.copy(), self.discards.copy(), self.row.copy(), self.hand.copy()
        )
        twin.area = self.area
        twin.side = self.side
        twin.health = self.health
        twin.hideouts = self.hideouts
        twin.ammo = self.ammo
        twin.fuel = self.fuel
        twin.objectives = self.objectives
        twin.cause_of_death = self.cause_of_death
        twin.face_down = self.face_down
        twin.provoked = self.provoked
        twin.reshuffled = self.reshuffled
        return twin

    def tell(self, kind: str, subject: i64, amount: i64 = 0) -> None:
        """Report an event in the present area."""
        self.events.tell(kind, PLAYER, subject, amount, NO_SEAT, self.area)

    def tell_of_card(self, kind: str, card: i64, amount: i64 = 0) -> None:
        """Report an event about the half of a card that counts here."""
        self.tell(kind, self.park.half_number(self.side, card), amount)


def unplayed(park: Park) -> ParkState:
    """The state before set-up, with every card in the deck."""
    deck = pile_of(park.card_names, [1] * park.cards)
    return ParkState(park, deck, empty_pile(park.card_names), empty_row(), empty_row())
