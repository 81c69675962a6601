"""How the moves of Survival Park are numbered.

A move in an area is a verb and a card. The card is named only where the player has a choice of
two: both hold the action, or one must be discarded. The roads are numbered after those moves.
"""

from typing import Final

from mypy_extensions import i64

from gamenight.games.survival_park.rules.components import DRIVE, Park

# The verbs are the six actions, with Drive once for each distance, and then taking no action.
LONGEST_DRIVE: Final = 4
NO_ACTION: Final = DRIVE + LONGEST_DRIVE
VERBS: Final = NO_ACTION + 1

UNNAMED: Final = -1


def card_move(verb: i64, card: i64) -> i64:
    return (card + 1) * VERBS + verb


def verb_in(move: i64) -> i64:
    return move % VERBS


def card_in(move: i64) -> i64:
    return move // VERBS - 1


def action_of(verb: i64) -> i64:
    return min(verb, DRIVE)


def distance_of(verb: i64) -> i64:
    return verb - DRIVE + 1


def road_move(park: Park, destination: i64) -> i64:
    return (park.cards + 1) * VERBS + destination


def destination_in(park: Park, move: i64) -> i64:
    """Negative if the move takes no road."""
    return move - road_move(park, 0)
