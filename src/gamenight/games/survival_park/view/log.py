"""Each event of Survival Park as a line of the log."""

from gamenight.common.text import counted
from gamenight.engine.events import Event
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules import events
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.view.labels import gain_text
from gamenight.games.survival_park.view.names import (
    action_name,
    dinosaur_name,
    holding_name_of,
    sentence_case,
    the_place,
)

_ABOUT_A_CARD = {
    events.DREW: "You draw {card}.",
    events.DISCARDED: "You discard {card}.",
    events.TURNED_UP: "The last sector turns up: a {dinosaur}.",
    events.APPEARED: "A {dinosaur} steps into your path.",
    events.TOOK_NO_ACTION: "You take no action against the {dinosaur}: {harm}.",
    events.RAN: "You run past the {dinosaur}, and take {card}.",
    events.ESCAPED: "You escape from the {dinosaur}, and take {card}.",
    events.PICKED_UP: "You slip past the {dinosaur}, and pick up {card}.",
    events.HID: "You hide from the {dinosaur}, using 1 hideout.",
    events.SHOT: "You shoot the {dinosaur}, for {amount} ammo.",
}


def log_text(event: Event, pack: ParkPack, park: Park, place_names: list[str]) -> str:
    subject, amount = event.subject, event.amount
    match event.kind:
        case events.ENTERED:
            arrival = f"You reach {the_place(place_names[subject])}."
            flavour = pack.areas[subject].text
            return f"{arrival} {flavour}" if flavour else arrival
        case events.CLEARED:
            return f"{sentence_case(the_place(place_names[subject]))} is behind you."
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
            return f"You gain {gain_text(subject, amount)}."
        case events.FORCED_GATE:
            return f"You force the {holding_name_of(subject)} gate, which costs {amount} health."
    half = park.half_numbered(subject)
    return _ABOUT_A_CARD[event.kind].format(
        card=f"{action_name(half)} (card {park.card_of_half(subject) + 1})",
        dinosaur=dinosaur_name(half),
        amount=amount,
        harm=f"you lose {amount} health" if amount else "it does no harm, but is provoked",
    )
