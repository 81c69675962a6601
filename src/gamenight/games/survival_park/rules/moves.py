"""How the moves of Survival Park are numbered.

A move in an area is a verb and a card. The card is named only where the player has a choice of two:
when both hold the action, or when one must be discarded. Otherwise it is `NO_CARD`. The moves that
take a road are numbered after all of those.
"""

from typing import Final

from mypy_extensions import i64

from gamenight.games.survival_park.rules.components import DRIVE, Park

# The verbs are the six actions, with Drive once for each distance, and then taking no action.
LONGEST_DRIVE: Final = 4
NO_ACTION: Final = DRIVE + LONGEST_DRIVE
VERBS: Final = NO_ACTION + 1

NO_CARD: Final = -1


def card_move(verb: i64, card: i64) -> i64:
    """The number of the move with this verb and this card."""
    return (card + 1) * VERBS + verb


def verb_in(move: i64) -> i64:
    return move % VERBS


def card_in(move: i64) -> i64:
    """The card that a move names, or `NO_CARD`."""
    return move // VERBS - 1


def action_of(verb: i64) -> i64:
    """The action that a verb needs on a card. Every distance of Drive needs the same one."""
    return min(verb, DRIVE)


def distance_of(verb: i64) -> i64:
    """How many sectors a Drive verb passes."""
    return verb - DRIVE + 1


def road_move(park: Park, destination: i64) -> i64:
    """The number of the move that takes the road to an area."""
    return (park.cards + 1) * VERBS + destination


def takes_a_road(park: Park, move: i64) -> bool:
    return move >= road_move(park, 0)


def destination_in(park: Park, move: i64) -> i64:
    """The area that a move by road goes to."""
    return move - road_move(park, 0)
