"""Utility cards coming and going: drawing, discarding, picking and giving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import events, terms
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

INVENTORY_LIMIT: Final = 5
OPENING_HAND: Final = 4


def holder_for(night: Night, camper: Camper) -> Camper:
    """A Companion carries no cards. Its Camper holds them, however far away."""
    return night.campers[0] if camper.profile.is_companion else camper


def room_for(night: Night, camper: Camper) -> i64:
    holder = holder_for(night, camper)
    return INVENTORY_LIMIT - holder.cards.size if holder.is_active else i64(0)


def count_of_type(box: DropBearsBox, cards: Row, card_type: i64) -> i64:
    count: i64 = 0
    for place in range(cards.size):
        count += i64(box.is_of_type(cards.at(place), card_type))
    return count


def from_the_deck(night: Night, chance: Chance) -> i64:
    if night.deck.size == 0:
        if night.discards.size == 0:
            return terms.NOTHING
        night.discards.pour_into(night.deck)
        night.announce(events.RESHUFFLED, 0, 0)
    return chance.draw(night.deck)


def draw(night: Night, camper: Camper, chance: Chance) -> bool:
    """A draw is forfeited if the inventory is full, or no card is left anywhere."""
    card = from_the_deck(night, chance) if room_for(night, camper) else i64(terms.NOTHING)
    if card == terms.NOTHING:
        night.tell(events.FORFEITED, camper)
        return False
    holder_for(night, camper).cards.add(card)
    night.tell(events.DREW, camper, card)
    return True


def offer_each(cards: Row, first: i64, moves: Row) -> None:
    """Identical cards are one move."""
    for place in range(cards.size):
        if cards.place_of(cards.at(place)) == place:
            moves.add(first + cards.at(place))


def without(cards: Row, parts: list[int]) -> Row:
    rest = cards.copy()
    for part in parts:
        if rest.place_of(part) >= 0:
            rest.remove(part)
    return rest


@final
class DrawCard(PendingStep):
    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        draw(night, night.campers[self.who], chance)


@final
class DiscardCard(PendingStep):
    """One card of the Camper's choice, but none of those in use."""

    def __init__(self, who: i64, card_type: i64, in_use: list[int]) -> None:
        super().__init__(who)
        self.card_type = card_type
        self.in_use = in_use

    def offer(self, night: Night, moves: Row) -> None:
        cards = without(holder_for(night, night.campers[self.who]).cards, self.in_use)
        for place in range(cards.size):
            card = cards.at(place)
            if cards.place_of(card) == place and night.box.is_of_type(card, self.card_type):
                moves.add(night.box.moves.discard + card)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            holder, card = (
                holder_for(night, night.campers[self.who]),
                move - night.box.moves.discard,
            )
            holder.cards.remove(card)
            night.discards.add(card)
            night.tell(events.DISCARDED, holder, card)


@final
class PickCards(PendingStep):
    """Some of the cards that are laid out: a sleeper's, or those drawn to choose among."""

    def __init__(self, who: i64, most: i64, is_optional: bool) -> None:
        super().__init__(who)
        self.most = most
        self.is_optional = is_optional

    def offer(self, night: Night, moves: Row) -> None:
        if night.laid_out.size and room_for(night, night.campers[self.who]):
            offer_each(night.laid_out, night.box.moves.take, moves)
            if self.is_optional:
                moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE and move != night.box.moves.decline:
            card = move - night.box.moves.take
            night.laid_out.remove(card)
            _take(night, night.campers[self.who], card)
            if self.most > 1:
                night.push(PickCards(self.who, self.most - 1, self.is_optional))


def _take(night: Night, camper: Camper, card: i64) -> None:
    holder_for(night, camper).cards.add(card)
    night.tell(events.TOOK, camper, card)


@final
class DrawAndKeep(PendingStep):
    def __init__(self, who: i64, drawn: i64, kept: i64) -> None:
        super().__init__(who)
        self.drawn = drawn
        self.kept = kept

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.who]
        if self.kept == self.drawn or room_for(night, camper) == 0:
            for _ in range(self.kept):
                draw(night, camper, chance)
            return
        for _ in range(self.drawn):
            card = from_the_deck(night, chance)
            if card != terms.NOTHING:
                night.laid_out.add(card)
        night.then([PickCards(self.who, self.kept, False), DiscardTheRest(NOBODY)])


@final
class DiscardTheRest(PendingStep):
    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        while night.laid_out.size:
            night.discards.add(night.laid_out.take(0))


def offer_discards(night: Night, card_type: i64, moves: Row) -> None:
    counts = night.discards.counts
    for card in range(len(counts)):
        if counts[card] and night.box.is_of_type(card, card_type):
            moves.add(night.box.moves.take + card)


@final
class RecoverCard(PendingStep):
    """A card from the discard pile."""

    def __init__(self, who: i64, card_type: i64) -> None:
        super().__init__(who)
        self.card_type = card_type

    def offer(self, night: Night, moves: Row) -> None:
        if room_for(night, night.campers[self.who]):
            offer_discards(night, self.card_type, moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            night.discards.remove(move - night.box.moves.take)
            _take(night, night.campers[self.who], move - night.box.moves.take)


def can_give(night: Night, giver: Camper, taker: Camper) -> bool:
    holder = holder_for(night, giver)
    is_another = holder is not holder_for(night, taker)
    return is_another and holder.cards.size > 0 and room_for(night, taker) > 0


def hand_over(night: Night, giver: Camper, taker: Camper, card: i64) -> None:
    giver.cards.remove(card)
    taker.cards.add(card)
    night.tell(events.GAVE, giver, card, taker.profile.number)


@final
class GiveCard(PendingStep):
    def __init__(self, who: i64, to: i64) -> None:
        super().__init__(who)
        self.to = to

    def offer(self, night: Night, moves: Row) -> None:
        if can_give(night, night.campers[self.who], night.campers[self.to]):
            offer_each(night.campers[self.who].cards, night.box.moves.give, moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            giver, taker = night.campers[self.who], night.campers[self.to]
            hand_over(night, giver, taker, move - night.box.moves.give)
