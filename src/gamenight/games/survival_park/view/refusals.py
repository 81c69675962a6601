"""Says why a move or a card cannot be played."""

from gamenight.common.text import titled
from gamenight.games.survival_park.pack.parts import ACTIONS
from gamenight.games.survival_park.rules import moves, obstacles
from gamenight.games.survival_park.rules.components import HAND_SIZE
from gamenight.games.survival_park.rules.state import ParkState

OBSTACLE_TEXTS = {
    obstacles.RUN_FROM_LAST_SECTOR: "you cannot run past the last sector",
    obstacles.NOTHING_TO_PICK_UP: "there is nothing here to pick up",
    obstacles.OBJECTIVE_ALREADY_HELD: "you have that objective already",
    obstacles.ENERGY_COMES_FIRST: "Energy must come first",
    obstacles.NO_HIDEOUTS: "you have no hideouts left",
    obstacles.HARMLESS_DINOSAUR: "a harmless dinosaur cannot be shot",
    obstacles.TOO_LITTLE_AMMO: "you have too little ammo",
    obstacles.DRIVE_PAST_LAST_SECTOR: "you cannot drive past the last sector",
    obstacles.TOO_LITTLE_FUEL: "you have too little fuel",
}


def obstacle_text(state: ParkState, verb: int) -> str | None:
    """Why an action cannot be taken against the first sector; None if it can."""
    obstacle = state.obstacle(verb)
    return None if obstacle is None else OBSTACLE_TEXTS[obstacle]


def why_not(state: ParkState, move: int) -> str:
    """Why a move that is not legal cannot be played."""
    is_at_a_fork = state.row.size == 0
    if moves.takes_a_road(state.park, move):
        return "no road from here goes there" if is_at_a_fork else "this area is not cleared yet"
    if is_at_a_fork:
        return "a road must be chosen first"
    verb, card = moves.verb_in(move), moves.card_in(move)
    if card != moves.NO_CARD and card not in state.hand.to_list():
        return f"card {card + 1} is not in your hand"
    if verb == moves.NO_ACTION:
        is_full = state.hand.size == HAND_SIZE
        return "with a full hand, name a card to discard" if is_full else "you need not discard"
    action = moves.action_of(verb)
    if state.card_with(action) == moves.NO_CARD:
        return f"you hold no {titled(ACTIONS[action])} card"
    return obstacle_text(state, verb) or "a card is named when, and only when, both have the action"
