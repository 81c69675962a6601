"""What it is worth to hold a card, which depends on who holds it and on what else they hold."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import cards, terms
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.figures import Camper

_A_COMBINATION: Final = 3.0  # in cards, over and above its parts
_USED_IN_TIME: Final = 0.7  # the chance that a card helps a holder who needs it


def keeping(worth: Worth, power: Power) -> float:
    """What it is worth to anybody to keep a card. One that guards is saved for a bad moment."""
    total = _for_one_power(worth, power)
    for side in worth.lore.purposes[power.number].sides:
        total += _for_one_power(worth, side) - worth.card  # it takes no more room
    return total


def _for_one_power(worth: Worth, power: Power) -> float:
    purpose = worth.lore.purposes[power.number]
    if not purpose.is_passive or power.is_by_hand:
        return worth.card * purpose.in_cards
    gain = purpose.a_round * worth.rounds_left
    if power.charges and abs(gain) > abs(purpose.each_time) * float(power.charges):
        gain = purpose.each_time * float(power.charges)
    return gain + worth.card if purpose.a_round >= 0.0 else gain


def _need(worth: Worth, camper: Camper, power: Power) -> float:
    """How much more a card is worth to a Camper who is hurt or shaken."""
    purpose = worth.lore.purposes[power.number]
    if power.is_by_hand or (power.target != terms.SELF and power.range > 0):
        return 0.0
    if purpose.guards:
        return 0.3 * (worth.dice(camper, 3) - worth.harm(camper, -float(camper.wounds), 0.0))
    if purpose.heals == 0 and purpose.calms == 0:
        return 0.0
    return -_USED_IN_TIME * worth.harm(camper, -float(purpose.heals), -float(purpose.calms))


def _progress(hand: Row, combination: Power) -> float:
    """How near a hand is to a combination: 0 with one part, and 1 with all of them."""
    held = hand.size - cards.without(hand, combination.parts).size
    share = float(max(held - 1, 0)) / float(max(len(combination.parts) - 1, 1))
    return share * share


def added_to(worth: Worth, camper: Camper, hand: Row, card: i64) -> float:
    """What a card would add to a hand of this Camper's."""
    power = worth.night.box.powers[card]
    total = keeping(worth, power) + _need(worth, camper, power)
    for combination in worth.lore.purposes[card].combinations:
        fuller = hand.copy()
        fuller.add(card)
        nearer = _progress(fuller, combination) - _progress(hand, combination)
        total += nearer * _A_COMBINATION * worth.card
    return total


def holding(worth: Worth, camper: Camper, card: i64) -> float:
    """What one copy of a card is worth in a Camper's inventory, whether or not it is there."""
    holder = cards.holder_for(worth.night, camper)
    hand = holder.cards
    if worth.lore.purposes[card].combinations:
        hand = cards.without(hand, [card])
    return added_to(worth, holder, hand, card)


def least_held(worth: Worth, camper: Camper) -> float:
    """What a Camper's least useful card is worth."""
    hand, least = cards.holder_for(worth.night, camper).cards, 99.0
    for place in range(hand.size):
        least = min(least, holding(worth, camper, hand.at(place)))
    return least
