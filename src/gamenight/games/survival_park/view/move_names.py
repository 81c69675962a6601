"""The names of Survival Park's moves, which records keep, and their headlines."""

from gamenight.common.text import titled
from gamenight.games.survival_park.pack.compile import place_ids
from gamenight.games.survival_park.pack.parts import ACTIONS
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules import moves
from gamenight.games.survival_park.rules.components import DRIVE, Park
from gamenight.games.survival_park.view.names import place_names


def move_names(pack: ParkPack, park: Park) -> list[str]:
    """The name of every move, in the order of their numbers."""
    against_the_row = [_row_move_name(move) for move in range(moves.road_move(park, 0))]
    return against_the_row + [f"go {place}" for place in place_ids(pack)]


def _row_move_name(move: int) -> str:
    verb, card = moves.verb_in(move), moves.card_in(move)
    if verb == moves.NO_ACTION:
        return "no-action" if card == moves.NO_CARD else f"no-action discard {card + 1}"
    name = f"drive {moves.distance_of(verb)}" if verb >= DRIVE else ACTIONS[verb]
    return name if card == moves.NO_CARD else f"{name} card {card + 1}"


def move_headline(pack: ParkPack, park: Park, move: int) -> str:
    """A move in two or three words, such as `Pick Up` or `Go to Lagoon`."""
    if moves.takes_a_road(park, move):
        return f"Go to {place_names(pack)[moves.destination_in(park, move)]}"
    verb = moves.verb_in(move)
    if verb == moves.NO_ACTION:
        return "No action"
    return f"Drive {moves.distance_of(verb)}" if verb >= DRIVE else titled(ACTIONS[verb])
