"""Which trades a bot offers, and which it accepts. It judges by what the whole group gains."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.games.drop_bears.ai import card_values
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import cards, trades
from gamenight.games.drop_bears.rules.figures import Camper

# Each offer must gain this much, so that no card goes back and forth.
_WORTH_ASKING: Final = 0.3
_STILL_FAIR: Final = 0.5  # the most that the group may lose by a trade that a bot accepts


@final
class Deal:
    """A trade, and what the group gains by it."""

    def __init__(self, given: list[int], taken: list[int], gain: float) -> None:
        self.given = given
        self.taken = taken
        self.gain = gain


def gain_of(worth: Worth, one: Camper, other: Camper, given: list[int], taken: list[int]) -> float:
    """What the group gains if one Camper gives some cards to another, and takes some."""
    return _exchanging(worth, one, given, taken) + _exchanging(worth, other, taken, given)


def _exchanging(worth: Worth, camper: Camper, lost: list[int], gained: list[int]) -> float:
    hand, total = camper.cards.copy(), 0.0
    for card in lost:
        hand.remove(card)
        total -= card_values.added_to(worth, camper, hand, card)
    for card in gained:
        total += card_values.added_to(worth, camper, hand, card)
        hand.add(card)
    return total


def best_deal(worth: Worth, camper: Camper, partner: Camper) -> Deal:
    """The best trade of one card, or of one each way if a hand is full. It may be of nothing.

    After a refusal a Camper offers nothing more in that turn, and never those cards again.
    """
    best = Deal([], [], 0.0)
    if camper.refused and camper.refused_in == worth.night.phase:
        return best
    mine = [card for card in sorted(set(camper.cards.to_list())) if card not in camper.refused]
    theirs = [card for card in sorted(set(partner.cards.to_list())) if card not in camper.refused]
    for card in mine:
        if gain_of(worth, camper, partner, [card], []) > _WORTH_ASKING:
            for taken in _making_room(worth, partner, theirs):
                best = _better(best, Deal([card], taken, 0.0), worth, camper, partner)
    for card in theirs:
        if gain_of(worth, camper, partner, [], [card]) > _WORTH_ASKING:
            for given in _making_room(worth, camper, mine):
                best = _better(best, Deal(given, [card], 0.0), worth, camper, partner)
    return best


def _making_room(worth: Worth, taker: Camper, held: list[int]) -> list[list[int]]:
    """What a Camper could hand back, so as to take a card."""
    return [[]] if cards.room_for(worth.night, taker) else [[card] for card in held]


def _better(best: Deal, deal: Deal, worth: Worth, camper: Camper, partner: Camper) -> Deal:
    deal.gain = gain_of(worth, camper, partner, deal.given, deal.taken)
    return deal if deal.gain > max(best.gain, _WORTH_ASKING) else best


def best_gain(worth: Worth, camper: Camper) -> float:
    """What a Camper's best trade with anybody would gain."""
    partners, best = trades.partners(worth.night, camper), 0.0
    for partner in worth.night.campers:
        if partner.is_in(partners):
            best = max(best, best_deal(worth, camper, partner).gain)
    return best


def is_a_step_of_the_best(worth: Worth, step: trades.ProposeTrade, move: i64) -> bool:
    """Whether a move is the next in offering the best trade."""
    night, first = worth.night, worth.night.box.moves
    deal = best_deal(worth, night.campers[step.who], night.campers[step.partner])
    if step.given not in ([], deal.given) or step.taken not in ([], deal.taken):
        return move == first.done and _gain_of_proposal(worth, step) > _WORTH_ASKING
    if step.given != deal.given:
        return move == first.give + deal.given[0]
    if step.taken != deal.taken:
        return move == first.take + deal.taken[0]
    return move == first.done


def _gain_of_proposal(worth: Worth, step: trades.ProposeTrade) -> float:
    proposer, partner = worth.night.campers[step.who], worth.night.campers[step.partner]
    return gain_of(worth, proposer, partner, step.given, step.taken)


def accepting(worth: Worth, step: trades.AnswerTrade) -> float:
    """Above zero for a fair trade. Whoever asks may know better, so a small loss is fair."""
    return _gain_of_proposal(worth, step.proposal) + _STILL_FAIR
