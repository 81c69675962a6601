"""What a player of Survival Park is shown and told."""

from gamenight.common.text import counted, listed, slug, titled
from gamenight.engine.events import Event
from gamenight.engine.view import View
from gamenight.engine.wording import Wording
from gamenight.games.survival_park.pack.schema import (
    ACTIONS,
    DINOSAURS,
    HELIPORT,
    HOLDINGS,
    SIDES,
    ParkPack,
)
from gamenight.games.survival_park.rules import events, moves
from gamenight.games.survival_park.rules.components import (
    ALL_TERRAIN,
    COMPSOGNATHUS,
    ENERGY,
    ESCAPE,
    FULL_GAUGE,
    HAND_SIZE,
    HIDE,
    INSIDE,
    MEDKIT,
    OUTSIDE,
    PICK_UP,
    RUN,
    SHOOT,
    WEAPON,
    Face,
    Park,
    Road,
)
from gamenight.games.survival_park.rules.state import ParkState

_GAUGE_OF = {MEDKIT: "health", WEAPON: "ammo", ALL_TERRAIN: "fuel"}
FATAL = "This kills you."
TRAPPED = "Every gate ahead would kill you."


def _dinosaur(face: Face) -> str:
    return titled(DINOSAURS[face.dinosaur])


def _action(face: Face) -> str:
    return titled(ACTIONS[face.action])


def _holding(holds: int) -> str:
    return str(HOLDINGS[holds]).title()


def _effect(holds: int, gain: int) -> str:
    if holds not in _GAUGE_OF:
        return f"the {_holding(holds)} objective"
    gauge = _GAUGE_OF[holds]
    return f"the {_holding(holds)} ({f'+{gain} {gauge}' if gain else f'{gauge} is full'})"


class ParkWording(Wording[ParkState]):
    def __init__(self, pack: ParkPack, park: Park) -> None:
        self._pack = pack
        self._park = park
        typed = [*(area.id for area in pack.areas), HELIPORT]
        self._ids = [slug(place) for place in typed]
        self._names = [titled(place) for place in typed]

    def table(self, state: ParkState, seat: int | None) -> View:
        park = self._park
        return {
            "health": state.health,
            "most_health": park.most_health,
            "hideouts": state.hideouts,
            "ammo": state.ammo,
            "fuel": state.fuel,
            "full_gauge": FULL_GAUGE,
            "item_amounts": {
                "medkit": park.amounts.medkit,
                "weapon": park.amounts.weapon,
                "all-terrain": park.amounts.all_terrain,
            },
            "provoked_damage": park.amounts.provoked_damage,
            "objectives": list(HOLDINGS[ENERGY : state.objectives + 1]),
            "area": self._ids[state.area],
            "side": SIDES[state.side],
            "row": self._row(state),
            "hand": [self._in_hand(state, card) for card in state.hand.to_list()],
            "deck": state.deck.size,
            "deck_may_hold": [card + 1 for card in state.deck_may_hold().to_list()],
            "discards": [card + 1 for card in state.discards.to_list()],
            "map": [self._area(state, area) for area in range(len(park.areas))],
            "cards": [
                {SIDES[side]: self._half(side, card) for side in (OUTSIDE, INSIDE)}
                for card in range(park.cards)
            ],
        }

    def _half(self, side: int, card: int) -> View:
        face = self._park.face(side, card)
        return {
            "card": card + 1,
            "dinosaur": DINOSAURS[face.dinosaur],
            "damage": face.damage,
            "holds": HOLDINGS[face.holds],
            "action": ACTIONS[face.action],
        }

    def _row(self, state: ParkState) -> list[View]:
        cards = state.row.to_list()
        face_up = cards[:-1] if state.face_down else cards
        row = [self._half(state.side, card) for card in face_up]
        if row:
            row[0]["damage"] = state.damage()
        if state.face_down:
            may_be = [card + 1 for card in state.last_sector_may_be().to_list()]
            row.append({"card": None, "may_be": may_be})
        return row

    def _in_hand(self, state: ParkState, card: int) -> View:
        in_play = state.waiting() and state.row.size > 0
        obstacle = state.obstacle(state.face(card).action) if in_play else None
        return {**self._half(state.side, card), "obstacle": obstacle}

    def _area(self, state: ParkState, number: int) -> View:
        area = self._park.areas[number]
        return {
            "id": self._ids[number],
            "name": self._names[number],
            "side": SIDES[area.side],
            "sectors": area.sectors,
            "roads": [
                {"to": self._ids[r.to], "gate": HOLDINGS[r.gate], "cost": r.cost(state.objectives)}
                for r in area.roads
            ],
        }

    def prompt(self, state: ParkState, seat: int) -> str:
        if state.row.size == 0:
            return "Choose your road."
        return f"A {_dinosaur(state.first())} is in your way. What do you do?"

    def label(self, state: ParkState, seat: int, move: int) -> str:
        if state.row.size == 0:
            road = self._park.areas[state.area].road_to(moves.destination_in(self._park, move))
            assert road is not None
            return self._road_label(state, road)
        verb, card = moves.verb_in(move), moves.card_in(move)
        if verb == moves.NO_ACTION:
            return self._no_action_label(state, card)
        sentences = [self._action_label(state, verb)]
        if verb == ESCAPE and not state.at_last_sector():
            sentences.append("A drawn card takes its place.")
            sentences += self._exhaustion(state, state.health)
        elif verb != HIDE and state.at_last_sector():
            sentences += self._leaving(state, verb)
        return " ".join(sentences)

    def _action_label(self, state: ParkState, verb: int) -> str:
        first = state.first()
        taken = f"take its {_action(first)} card"
        if verb == RUN:
            return f"Run past, and {taken}."
        if verb == ESCAPE:
            return "Get away." if state.at_last_sector() else f"Get away, and {taken}."
        if verb == PICK_UP:
            gain = f"Gain {_effect(first.holds, state.gain_from(first.holds))}"
            return f"{gain}." if state.at_last_sector() else f"{gain}, get past, and {taken}."
        if verb == HIDE:
            return f"Spend 1 hideout of {state.hideouts} to draw a card unharmed."
        if verb == SHOOT:
            return f"Spend {state.damage()} ammo of {state.ammo} to clear the {_dinosaur(first)}."
        distance = moves.distance_of(verb)
        passed = listed(_dinosaur(state.face(card)) for card in state.row.to_list()[:distance])
        return f"Spend {distance} fuel of {state.fuel} to pass the {passed}."

    def _no_action_label(self, state: ParkState, unwanted: int) -> str:
        damage = state.damage()
        if damage >= state.health:
            return f"Lose {damage} health. {FATAL}"
        steps = [f"Lose {damage} health" if damage else "Take no damage"]
        if state.hand.size == HAND_SIZE:
            steps.append(f"discard {_action(state.face(unwanted))}")
        sentences = [f"{listed([*steps, 'draw a card'])}."]
        if damage == 0 and state.first().dinosaur == COMPSOGNATHUS:
            sentences.append("It will bite next time.")
        return " ".join(sentences + self._exhaustion(state, state.health - damage))

    def _exhaustion(self, state: ParkState, health: int) -> list[str]:
        damage = self._park.exhaustion_damage
        if state.deck.size > 0 or damage == 0:
            return []
        return [f"The reshuffle costs {damage} health.", *[FATAL] * (damage >= health)]

    def _leaving(self, state: ParkState, verb: int) -> list[str]:
        roads = self._park.areas[state.area].roads
        after = state.copy()
        if verb == PICK_UP:
            after.collect(state.first().holds)
        if len(roads) > 1:
            is_trapped = all(road.cost(after.objectives) >= after.health for road in roads)
            return ["That clears the area.", *[TRAPPED] * is_trapped]
        return [f"On to the {self._names[roads[0].to]}.", *self._gate(after, roads[0])]

    def _gate(self, state: ParkState, road: Road) -> list[str]:
        cost = road.cost(state.objectives)
        if cost == 0:
            return []
        forcing = f"Forcing the {_holding(road.gate)} gate costs {cost} health."
        return [forcing, *[FATAL] * (cost >= state.health)]

    def _road_label(self, state: ParkState, road: Road) -> str:
        place = "The way out."
        if road.to != self._park.heliport:
            area = self._park.areas[road.to]
            onward = listed((self._names[next_road.to] for next_road in area.roads), "or")
            place = f"{area.sectors} sectors {SIDES[area.side]}, then {onward}."
        is_open = road.gate and road.cost(state.objectives) == 0
        gate = [f"Its {_holding(road.gate)} gate opens."] if is_open else self._gate(state, road)
        return " ".join([place, *gate])

    def why_not(self, state: ParkState, seat: int, move: int) -> str:
        if moves.destination_in(self._park, move) >= 0:
            return (
                "this area is not cleared yet" if state.row.size else "no road from here goes there"
            )
        if state.row.size == 0:
            return "a road must be chosen first"
        verb, card = moves.verb_in(move), moves.card_in(move)
        if card != moves.UNNAMED and card not in state.hand.to_list():
            return f"card {card + 1} is not in your hand"
        if verb == moves.NO_ACTION:
            is_full = state.hand.size == HAND_SIZE
            return "with a full hand, name a card to discard" if is_full else "you need not discard"
        action = moves.action_of(verb)
        if state.card_with(action) == moves.UNNAMED:
            return f"you hold no {titled(ACTIONS[action])} card"
        return state.obstacle(verb) or "a card is named when, and only when, both have the action"

    def ending(self, state: ParkState, seat: int | None) -> str:
        if state.winners():
            return f"You win: rescued with {state.health} health left."
        return f"You lose: the island claims you at the {self._names[state.area]}."

    def tell(self, event: Event, seat: int | None) -> str:
        subject, amount = event.subject, event.amount
        match event.kind:
            case events.ENTERED:
                text = self._pack.areas[subject].text
                return f"You reach the {self._names[subject]}.{f' {text}' if text else ''}"
            case events.CLEARED:
                return f"The {self._names[subject]} is behind you."
            case events.RESCUED:
                return "You reach the Heliport, and the helicopter lifts off."
            case events.DIED:
                return "Your health is gone."
            case events.EXHAUSTED:
                cost = f"which costs {amount} health" if amount else "at no cost"
                return f"The deck is empty. The discards are reshuffled, {cost}."
            case events.DROVE:
                return f"You drive past {counted(amount, 'sector')}, for {amount} fuel."
            case events.COLLECTED:
                return f"You gain {_effect(subject, amount)}."
            case events.FORCED_GATE:
                return f"You force the {_holding(subject)} gate, which costs {amount} health."
        side, card = divmod(int(subject), int(self._park.cards))
        face = self._park.face(side, card)
        return _ABOUT_A_CARD[event.kind].format(
            card=f"{_action(face)} (card {card + 1})",
            dinosaur=_dinosaur(face),
            amount=amount,
            harm=f"you lose {amount} health" if amount else "it does no harm, but is provoked",
        )


_ABOUT_A_CARD = {
    events.DREW: "You draw {card}.",
    events.DISCARDED: "You discard {card}.",
    events.TURNED_UP: "The last sector turns up: a {dinosaur}.",
    events.APPEARED: "A {dinosaur} steps into your path.",
    events.STOOD: "You take no action against the {dinosaur}: {harm}.",
    events.RAN: "You run past the {dinosaur}, and take {card}.",
    events.ESCAPED: "You escape from the {dinosaur}, and take {card}.",
    events.PICKED_UP: "You slip past the {dinosaur}, and pick up {card}.",
    events.HID: "You hide from the {dinosaur}, using 1 hideout.",
    events.SHOT: "You shoot the {dinosaur}, for {amount} ammo.",
}
