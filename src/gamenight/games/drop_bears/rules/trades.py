"""Trading cards with another Camper on the tile: all at once, and only if both agree."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import (
    cards,
    events,
    modifiers,
    moments,
    powers,
    stats,
    timings,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def partners(night: Night, camper: Camper) -> i64:
    """The set of Campers that this one could trade with. A Companion has no cards to trade."""
    found: i64 = 0
    is_forbidden = modifiers.value(night, camper, stats.NO_TRADE) > 0
    if night.free_actions < powers.FREE_ACTION_GUARD and not is_forbidden:
        near = night.map.within(camper.tile, modifiers.value(night, camper, stats.TRADE_RANGE))
        for other in night.campers:
            is_here = other.is_active and contains(near, other.tile) and other is not camper
            has_cards = camper.cards.size > 0 or other.cards.size > 0
            can_trade = is_here and has_cards and not other.profile.is_companion
            if can_trade and not modifiers.value(night, other, stats.NO_TRADE):
                found |= set_of(other.number)
    return found


@final
class ChoosePartner(PendingStep):
    """The Camper chooses whom to trade with."""

    def offer(self, night: Night, moves: Row) -> None:
        night.offer_campers(partners(night, night.campers[self.who]), moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.free_actions += 1
        night.push(ProposeTrade(self.who, night.camper_named(move).number, [], []))


@final
class ProposeTrade(PendingStep):
    """The Camper builds a trade, one card at a time. Passing calls it off."""

    def __init__(self, who: i64, partner: i64, given: list[int], taken: list[int]) -> None:
        super().__init__(who)
        self.partner = partner
        self.given = given
        self.taken = taken

    def overloaded(self, night: Night) -> Camper | None:
        """The Camper, if any, whom the trade would leave with more cards than it may carry."""
        gained = i64(len(self.taken) - len(self.given))
        gainer = night.campers[self.who if gained > 0 else self.partner]
        return gainer if abs(gained) > cards.room_for(night, gainer) else None

    def offer(self, night: Night, moves: Row) -> None:
        mine, theirs = night.campers[self.who].cards, night.campers[self.partner].cards
        cards.offer_each(cards.without(mine, self.given), night.box.moves.give, moves)
        cards.offer_each(cards.without(theirs, self.taken), night.box.moves.take, moves)
        if self.overloaded(night) is None and (self.given or self.taken):
            moves.add(night.box.moves.done)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        first = night.box.moves
        if move == first.done:
            night.push(AnswerTrade(self))
        elif move < first.take:
            given = [*self.given, int(move - first.give)]
            night.push(ProposeTrade(self.who, self.partner, given, self.taken))
        elif move != first.decline:
            taken = [*self.taken, int(move - first.take)]
            night.push(ProposeTrade(self.who, self.partner, self.given, taken))


@final
class AnswerTrade(PendingStep):
    """The partner accepts or refuses the whole trade."""

    def __init__(self, proposal: ProposeTrade) -> None:
        super().__init__(proposal.partner)
        self.proposal = proposal

    def offer(self, night: Night, moves: Row) -> None:
        moves.add(numbers.ACCEPT)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        proposer, partner = night.campers[self.proposal.who], night.campers[self.who]
        if move != numbers.ACCEPT:
            night.tell(events.REFUSED, partner, proposer.profile.number)
            proposer.refused = sorted(
                {*proposer.refused, *self.proposal.given, *self.proposal.taken}
            )
            proposer.refused_in = night.phase
            return
        modifiers.use(night, proposer, stats.TRADE_RANGE)
        moments.has_happened(night, timings.TRADE, set_of(proposer.number) | set_of(self.who))
        for card in self.proposal.given:
            cards.hand_over(night, proposer, partner, card)
        for card in self.proposal.taken:
            cards.hand_over(night, partner, proposer, card)
