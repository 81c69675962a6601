"""A legal move as data: its verb, its target and its risks. Its label is made from these too."""

from gamenight.games.survival_park.pack.parts import ACTIONS
from gamenight.games.survival_park.rules import moves
from gamenight.games.survival_park.rules.components import DRIVE, ESCAPE, HIDE, PHONE, PICK_UP, Road
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.types import Harm, ParkRisk, RoadMoveDetails, RowMoveDetails


def move_details(
    state: ParkState, move: int, place_ids: list[str]
) -> RowMoveDetails | RoadMoveDetails:
    risks = risks_of(state, move)
    if moves.takes_a_road(state.park, move):
        return {"verb": "go", "target": place_ids[state.road_of(move).to], "risks": risks}
    verb, card = moves.verb_in(move), moves.card_in(move)
    if verb == moves.NO_ACTION:
        discarded = None if card == moves.NO_CARD else card + 1
        return {"verb": "no-action", "target": 1, "card": discarded, "risks": risks}
    return {
        "verb": ACTIONS[moves.action_of(verb)],
        "target": moves.distance_of(verb) if verb >= DRIVE else 1,
        "card": state.card_played(verb, card) + 1,
        "risks": risks,
    }


def risks_of(state: ParkState, move: int) -> list[ParkRisk]:
    """The harms that a legal move is sure to bring, in their order. A fatal one is the last."""
    if moves.takes_a_road(state.park, move):
        return _gate_risks(state, state.road_of(move))
    verb = moves.verb_in(move)
    if verb == moves.NO_ACTION:
        return _no_action_risks(state)
    if clears_the_area(state, verb):
        return _leaving_risks(state, verb)
    return _exhaustion_risks(state, state.health) if verb == ESCAPE else []


def clears_the_area(state: ParkState, verb: int) -> bool:
    """Whether a legal action gets the player past the last sector."""
    return state.at_last_sector() and verb != HIDE


def _risk(harm: Harm, amount: int, health: int) -> ParkRisk:
    return {"kind": harm, "health": amount, "is_fatal": amount >= health}


def _no_action_risks(state: ParkState) -> list[ParkRisk]:
    damage = state.damage()
    first = _risk("dinosaur", damage, state.health)
    if first["is_fatal"]:
        return [first]
    if damage == 0:
        first["kind"] = "provoked"
    return [first, *_exhaustion_risks(state, state.health - damage)]


def _exhaustion_risks(state: ParkState, health: int) -> list[ParkRisk]:
    """The risks of drawing a card with that much health left."""
    damage = state.park.exhaustion_damage
    if state.deck.size > 0 or damage == 0:
        return []
    return [_risk("exhaustion", damage, health)]


def _leaving_risks(state: ParkState, verb: int) -> list[ParkRisk]:
    """The risks of the roads beyond the last sector, allowing for what is picked up there."""
    after = state.copy()
    if verb == PICK_UP:
        after.collect(state.first_sector().holds)
    roads = state.park.areas[state.area].roads
    if len(roads) == 1:
        return _gate_risks(after, roads[0])
    cheapest = min(road.cost(after.objectives) for road in roads)
    if cheapest < after.health:
        return []
    return [{"kind": "every-gate", "health": cheapest, "is_fatal": True}]


def _gate_risks(state: ParkState, road: Road) -> list[ParkRisk]:
    cost = road.cost(state.objectives)
    if cost == 0:
        return []
    return [_risk("phone-gate" if road.gate == PHONE else "energy-gate", cost, state.health)]
