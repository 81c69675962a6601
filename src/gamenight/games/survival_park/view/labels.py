"""The label of each legal move: what it costs, and what it does. No two read the same."""

from gamenight.common.text import listed
from gamenight.games.survival_park.pack.parts import SIDES
from gamenight.games.survival_park.rules import moves
from gamenight.games.survival_park.rules.components import (
    ALL_TERRAIN,
    ESCAPE,
    HIDE,
    MEDKIT,
    NOTHING,
    PICK_UP,
    RUN,
    SHOOT,
    WEAPON,
    Road,
)
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.move_details import clears_the_area, risks_of
from gamenight.games.survival_park.view.names import (
    action_name,
    dinosaur_name,
    holding_name_of,
    sentence_case,
    the_place,
)
from gamenight.games.survival_park.view.types import ParkRisk

_GAUGE_OF = {MEDKIT: "health", WEAPON: "ammo", ALL_TERRAIN: "fuel"}
_RISK_SENTENCES = {
    "provoked": "It will bite next time.",
    "exhaustion": "The reshuffle costs {health} health.",
    "energy-gate": "Forcing the Energy gate costs {health} health.",
    "phone-gate": "Forcing the Phone gate costs {health} health.",
    "every-gate": "Every gate ahead would kill you.",
}


def move_label(state: ParkState, move: int, place_names: list[str]) -> str:
    risks = risks_of(state, move)
    if moves.takes_a_road(state.park, move):
        return _with_risks(_road_sentences(state, state.road_of(move), place_names), risks)
    verb, card = moves.verb_in(move), moves.card_in(move)
    if verb == moves.NO_ACTION:
        return no_action_label(risks, None if card == moves.NO_CARD else _discard_name(state, card))
    sentences = [_action_sentence(state, verb)]
    if card != moves.NO_CARD:  # the other card has the same action
        sentences.insert(0, f"Play {_numbered_card(state, card)}.")
    if clears_the_area(state, verb):
        sentences.append(_leaving_sentence(state, place_names))
    elif verb == ESCAPE:
        sentences.append("A drawn card takes its place.")
    return _with_risks(sentences, risks)


def no_action_label(risks: list[ParkRisk], discard: str | None) -> str:
    """The label for taking no action. `discard` names the card to discard, if one must be."""
    dinosaur = risks[0]
    harm = f"Lose {dinosaur['health']} health" if dinosaur["health"] else "Take no damage"
    if dinosaur["is_fatal"]:
        sentence = f"{harm} before you can discard {discard}." if discard else f"{harm}."
        return _with_risks([sentence], risks)
    steps = [harm, f"discard {discard}", "draw a card"] if discard else [harm, "draw a card"]
    return _with_risks([f"{listed(steps)}."], risks)


def gain_text(holds: int, gain: int) -> str:
    """An item or an objective with what it gives, such as `the Medkit (+2 health)`."""
    if holds not in _GAUGE_OF:
        return f"the {holding_name_of(holds)} objective"
    gauge = _GAUGE_OF[holds]
    effect = f"+{gain} {gauge}" if gain else f"{gauge} is full"
    return f"the {holding_name_of(holds)} ({effect})"


def _with_risks(sentences: list[str], risks: list[ParkRisk]) -> str:
    """The sentences as one label, followed by a warning of each risk."""
    warnings = []
    for risk in risks:
        if risk["kind"] != "dinosaur":  # its damage is in the first sentence
            warnings.append(_RISK_SENTENCES[risk["kind"]].format(health=risk["health"]))
        if risk["is_fatal"] and risk["kind"] != "every-gate":
            warnings.append("This kills you.")
    return " ".join(sentences + warnings)


def _discard_name(state: ParkState, card: int) -> str:
    """What a card in the hand is called: its action, unless both cards have that action."""
    return _numbered_card(state, card) if state.holds_a_pair() else action_name(state.half(card))


def _numbered_card(state: ParkState, card: int) -> str:
    return f"card {card + 1} ({dinosaur_name(state.half(card))})"


def _action_sentence(state: ParkState, verb: int) -> str:
    first = state.first_sector()
    taking = f"take its {action_name(first)} card"
    if verb == RUN:
        return f"Run past, and {taking}."
    if verb == ESCAPE:
        return "Get away." if state.at_last_sector() else f"Get away, and {taking}."
    if verb == PICK_UP:
        gain = f"Gain {gain_text(first.holds, state.gain_from(first.holds))}"
        return f"{gain}." if state.at_last_sector() else f"{gain}, get past, and {taking}."
    if verb == HIDE:
        return f"Spend 1 hideout of {state.hideouts} to draw a card unharmed."
    if verb == SHOOT:
        return f"Spend {state.damage()} ammo of {state.ammo} to clear the {dinosaur_name(first)}."
    distance = moves.distance_of(verb)
    passed = listed(dinosaur_name(state.half(card)) for card in state.row.to_list()[:distance])
    return f"Spend {distance} fuel of {state.fuel} to pass the {passed}."


def _leaving_sentence(state: ParkState, place_names: list[str]) -> str:
    roads = state.park.areas[state.area].roads
    if len(roads) > 1:
        return "That clears the area."
    return f"On to {the_place(place_names[roads[0].to])}."


def _road_sentences(state: ParkState, road: Road, place_names: list[str]) -> list[str]:
    if road.to == state.park.heliport:
        sentences = ["The way out."]
    else:
        area = state.park.areas[road.to]
        onward = listed((place_names[next_road.to] for next_road in area.roads), "or")
        length = f"{area.sectors} sectors {SIDES[area.side]}"
        place = sentence_case(the_place(place_names[road.to]))
        sentences = [f"{place} has {length}, and leads to {onward}."]
    if road.gate != NOTHING and road.cost(state.objectives) == 0:
        sentences.append(f"Its {holding_name_of(road.gate)} gate opens.")
    return sentences
