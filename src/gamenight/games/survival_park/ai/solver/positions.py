"""A position: where the cards lie, as far as the player knows, packed into one integer.

From its highest bits down, it holds the row's length, the cards in the middle of the row, the last
card, the first card, the hand, the cards that may be in the deck, and whether the first sector is
provoked. The hand and the deck are sets, with one bit for each card.
"""

from typing import Final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.games.survival_park.rules.state import ParkState

LEFT_THE_AREA: Final = 0

_CARD_BITS: Final = 4
_SET_BITS: Final = 12
_CARD_MASK: Final = (1 << _CARD_BITS) - 1
_UNKNOWN: Final = _CARD_MASK  # in place of a last sector that the player cannot deduce

# The lowest bit of each field.
_PROVOKED_SHIFT: Final = 0
_DECK_SHIFT: Final = 1
_HAND_SHIFT: Final = _DECK_SHIFT + _SET_BITS
_FIRST_SHIFT: Final = _HAND_SHIFT + _SET_BITS
_LAST_SHIFT: Final = _FIRST_SHIFT + _CARD_BITS
MIDDLE_SHIFT: Final = _LAST_SHIFT + _CARD_BITS
LENGTH_SHIFT: Final = MIDDLE_SHIFT + 3 * _CARD_BITS


def position_of(state: ParkState) -> i64:
    row, hand = state.row, state.hand
    if row.size == 0:
        return LEFT_THE_AREA
    position = _with_field(0, LENGTH_SHIFT, row.size)
    position = _with_field(position, _FIRST_SHIFT, row.at(0))
    position = _with_field(position, _DECK_SHIFT, state.deck.kinds())
    last = row.at(row.size - 1)
    if state.is_last_sector_unknown():
        position = _with_member(position, _DECK_SHIFT, last)
        last = _UNKNOWN
    position = _with_field(position, _LAST_SHIFT, last)
    for place in range(1, row.size - 1):
        position = _with_field(position, _middle_shift(row.size, place), row.at(place))
    for place in range(hand.size):
        position = _with_member(position, _HAND_SHIFT, hand.at(place))
    return _with_field(position, _PROVOKED_SHIFT, i64(state.provoked))


def lay_out(state: ParkState, position: i64, chance: Chance) -> None:
    """Put every card in its place. A last sector that the player does not know is drawn."""
    row, hand, deck, discards = state.row, state.hand, state.deck, state.discards
    length, last = _row_length(position), _card_at(position, _LAST_SHIFT)
    row.clear()
    hand.clear()
    deck.clear()
    discards.clear()
    for card in range(state.park.cards):
        if _has_member(position, _HAND_SHIFT, card):
            hand.add(card)
        elif _has_member(position, _DECK_SHIFT, card):
            deck.add(card)
        else:
            discards.add(card)
    if length > 1:
        row.add(_card_at(position, _FIRST_SHIFT))
    for place in range(1, length - 1):
        row.add(_card_at(position, _middle_shift(length, place)))
    if last != _UNKNOWN:
        row.add(last)
    for place in range(row.size):
        discards.remove(row.at(place))
    if last == _UNKNOWN:
        row.add(chance.draw(deck))
    state.face_down = length > 1
    state.reshuffled = last != _UNKNOWN
    state.provoked = _is_provoked(position)


def _middle_shift(length: i64, place: i64) -> i64:
    """Where a middle card is stored. Later ones come higher, so that like endings sort together."""
    return LENGTH_SHIFT - _CARD_BITS * (length - 1 - place)


def _with_field(position: i64, shift: i64, value: i64) -> i64:
    """The position with a value in a field that was empty."""
    return position | (value << shift)


def _with_member(position: i64, shift: i64, card: i64) -> i64:
    """The position with a card added to one of its sets."""
    return position | (1 << (shift + card))


def _has_member(position: i64, shift: i64, card: i64) -> bool:
    return (position >> (shift + card)) & 1 == 1


def _card_at(position: i64, shift: i64) -> i64:
    return (position >> shift) & _CARD_MASK


def _row_length(position: i64) -> i64:
    return position >> LENGTH_SHIFT


def _is_provoked(position: i64) -> bool:
    return (position >> _PROVOKED_SHIFT) & 1 == 1
