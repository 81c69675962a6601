"""Utility cards coming and going: drawing, discarding, picking and giving."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import events, modifiers, moments, stats, terms, timings
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

INVENTORY_LIMIT: Final = 5
MOST_CARDS: Final = 9  # however far effects raise that limit
OPENING_HAND: Final = 4


def holder_for(night: Night, camper: Camper) -> Camper:
    """Who holds a Camper's cards. A Companion's are held by its Camper, however far away."""
    return night.campers[0] if camper.profile.is_companion else camper


def limit_for(night: Night, holder: Camper) -> i64:
    """How many cards a Camper may carry."""
    limit = modifiers.value(night, holder, stats.CARRYING_LIMIT, INVENTORY_LIMIT)
    return max(0, min(limit, MOST_CARDS))


def room_for(night: Night, camper: Camper) -> i64:
    """How many more cards a Camper can take."""
    holder = holder_for(night, camper)
    return max(limit_for(night, holder) - holder.cards.size, 0) if holder.is_active else i64(0)


def take_from(night: Night, holder: Camper, card: i64) -> list[int]:
    """Take a card out of an inventory. Returns the wear that goes with it, if it was the last."""
    holder.cards.remove(card)
    if not holder.wear:
        return holder.wear
    gone = [worn for worn in holder.wear if holder.sets_of(night.box.powers[worn]) == 0]
    holder.wear = [worn for worn in holder.wear if worn not in gone]
    return [worn for worn in gone if worn == card]


def discard(night: Night, holder: Camper, card: i64) -> None:
    take_from(night, holder, card)
    night.discards.add(card)
    night.tell(events.DISCARDED, holder, card)
    moments.has_happened(night, timings.DISCARDING, set_of(holder.number), subject=card)


def from_the_deck(night: Night, chance: Chance) -> i64:
    """Take the top card, or `NOTHING`. An empty deck is first made anew from the discards."""
    if night.deck.size == 0:
        if night.discards.size == 0:
            return terms.NOTHING
        night.discards.pour_into(night.deck)
        night.announce(events.RESHUFFLED)
    return chance.draw(night.deck)


def draw(night: Night, camper: Camper, chance: Chance) -> bool:
    """Draw a card for a Camper, and say whether it got one.

    The draw is lost if the inventory is full, or if no card is left anywhere.
    """
    card = from_the_deck(night, chance) if room_for(night, camper) else i64(terms.NOTHING)
    if card == terms.NOTHING:
        night.tell(events.FORFEITED, camper)
        return False
    holder_for(night, camper).cards.add(card)
    night.tell(events.DREW, camper, card)
    moments.has_happened(night, timings.DRAWING, set_of(camper.number), subject=card)
    return True


def offer_each(cards: Row, first: i64, moves: Row) -> None:
    """Add the move `first + card` for each of the cards. Identical cards are one move."""
    for place in range(cards.size):
        if cards.place_of(cards.at(place)) == place:
            moves.add(first + cards.at(place))


def without(cards: Row, parts: list[int]) -> Row:
    """A copy of some cards, less one of each of the parts."""
    rest = cards.copy()
    for part in parts:
        if rest.place_of(part) >= 0:
            rest.remove(part)
    return rest


@final
class DrawCard(PendingStep):
    """The Camper draws one card."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        draw(night, night.campers[self.who], chance)


@final
class DiscardCard(PendingStep):
    """The Camper discards a card of its choice. It may not be one of those in use."""

    def __init__(
        self, who: i64, card_type: i64, in_use: list[int], is_optional: bool = False
    ) -> None:
        super().__init__(who)
        self.is_optional = is_optional
        self.card_type = card_type
        self.in_use = in_use

    def offer(self, night: Night, moves: Row) -> None:
        cards = without(holder_for(night, night.campers[self.who]).cards, self.in_use)
        for place in range(cards.size):
            card = cards.at(place)
            if cards.place_of(card) == place and night.box.is_of_type(card, self.card_type):
                moves.add(night.box.moves.discard + card)
        if self.is_optional:
            moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE and move != night.box.moves.decline:
            holder = holder_for(night, night.campers[self.who])
            discard(night, holder, move - night.box.moves.discard)


@final
class PickCards(PendingStep):
    """The Camper takes some of the cards that are laid out.

    They are a sleeper's, which it may leave, or were drawn to choose among.
    """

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
            receive(night, night.campers[self.who], card)
            if not self.is_optional:
                self._count_as_drawn(night, card)
            if self.most > 1:
                night.push(PickCards(self.who, self.most - 1, self.is_optional))

    def _count_as_drawn(self, night: Night, card: i64) -> None:
        """Powers answer once the rest are discarded, since they might lay out more cards."""
        discarding_the_rest = night.stack.pop()
        moments.has_happened(night, timings.DRAWING, set_of(self.who), subject=card)
        night.push(discarding_the_rest)


def receive(night: Night, camper: Camper, card: i64) -> None:
    """Put a card that a Camper has chosen into its inventory."""
    holder_for(night, camper).cards.add(card)
    night.tell(events.TOOK, camper, card)


@final
class DrawAndKeep(PendingStep):
    """The Camper draws some cards, and chooses which of them to keep."""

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
    """Discard the cards that were laid out, and that nobody took."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        while night.laid_out.size:
            night.discards.add(night.laid_out.take(0))


def offer_discards(night: Night, card_type: i64, moves: Row) -> None:
    """Add a move that takes each card of a type from the discard pile."""
    counts = night.discards.counts
    for card in range(len(counts)):
        if counts[card] and night.box.is_of_type(card, card_type):
            moves.add(night.box.moves.take + card)


@final
class RecoverCard(PendingStep):
    """The Camper takes a card of its choice from the discard pile."""

    def __init__(self, who: i64, card_type: i64) -> None:
        super().__init__(who)
        self.card_type = card_type

    def offer(self, night: Night, moves: Row) -> None:
        if room_for(night, night.campers[self.who]):
            offer_discards(night, self.card_type, moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            night.discards.remove(move - night.box.moves.take)
            receive(night, night.campers[self.who], move - night.box.moves.take)


def can_give(night: Night, giver: Camper, taker: Camper) -> bool:
    holder = holder_for(night, giver)
    is_another = holder is not holder_for(night, taker)
    return is_another and holder.cards.size > 0 and room_for(night, taker) > 0


def hand_over(night: Night, giver: Camper, taker: Camper, card: i64) -> None:
    taker.wear = taker.wear + take_from(night, giver, card)
    taker.cards.add(card)
    night.tell(events.GAVE, giver, card, taker.profile.number)


@final
class GiveCard(PendingStep):
    """The Camper gives a card of its choice to another Camper."""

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
