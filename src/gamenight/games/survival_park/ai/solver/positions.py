"""Where the cards lie, as far as the player knows, packed into one integer.

From its highest bits down: the row's length, the cards between its ends, the last, the first,
the hand, the cards that may be in the deck, and whether the first sector is provoked.
"""

from typing import Final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.games.survival_park.rules.state import ParkState

LEFT_THE_AREA: Final = 0

_CARD_BITS: Final = 4
_SET_BITS: Final = 12
_ONE_CARD: Final = (1 << _CARD_BITS) - 1
_UNKNOWN: Final = _ONE_CARD

_DECK: Final = 1
_HAND: Final = _DECK + _SET_BITS
_FIRST: Final = _HAND + _SET_BITS
_LAST: Final = _FIRST + _CARD_BITS
BETWEEN: Final = _LAST + _CARD_BITS
LENGTH: Final = BETWEEN + 3 * _CARD_BITS


def position_of(state: ParkState) -> i64:
    row, hand = state.row, state.hand
    if row.size == 0:
        return LEFT_THE_AREA
    last, unseen = row.at(row.size - 1), state.deck.kinds()
    if state.is_last_sector_unknown():
        last, unseen = _UNKNOWN, unseen | (1 << last)
    position = (row.size << LENGTH) | (last << _LAST) | (row.at(0) << _FIRST)
    for place in range(1, row.size - 1):
        position |= row.at(place) << _between(row.size, place)
    for place in range(hand.size):
        position |= 1 << (_HAND + hand.at(place))
    return position | (unseen << _DECK) | i64(state.provoked)


def lay_out(state: ParkState, position: i64, chance: Chance) -> None:
    """Put every card in its place. A last sector that the player does not know is drawn."""
    row, hand, deck, discards = state.row, state.hand, state.deck, state.discards
    length, last = position >> LENGTH, (position >> _LAST) & _ONE_CARD
    row.clear()
    hand.clear()
    deck.clear()
    discards.clear()
    for card in range(state.park.cards):
        if (position >> (_HAND + card)) & 1:
            hand.add(card)
        elif (position >> (_DECK + card)) & 1:
            deck.add(card)
        else:
            discards.add(card)
    if length > 1:
        row.add((position >> _FIRST) & _ONE_CARD)
    for place in range(1, length - 1):
        row.add((position >> _between(length, place)) & _ONE_CARD)
    if last != _UNKNOWN:
        row.add(last)
    for place in range(row.size):
        discards.remove(row.at(place))
    if last == _UNKNOWN:
        row.add(chance.draw(deck))
    state.face_down = length > 1
    state.reshuffled = last != _UNKNOWN
    state.provoked = position & 1 == 1


def _between(length: i64, place: i64) -> i64:
    """The cards nearest the end come highest, so that rows which end alike sort together."""
    return LENGTH - _CARD_BITS * (length - 1 - place)
