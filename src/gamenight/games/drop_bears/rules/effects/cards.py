"""Effects that move Utility cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row, empty_pile, empty_row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import cards, events, using
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    CamperEffect,
    Effect,
    repeat,
)
from gamenight.games.drop_bears.rules.figures import Camper, Sleeper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


# The places between which `MoveCards` moves cards
ZONES: Final = ["hand", "your-hand", "deck", "discards", "sleeper"]
HAND: Final = 0  # of the Camper whom the effect goes to
YOUR_HAND: Final = 1
DECK: Final = 2
DISCARDS: Final = 3
SLEEPER: Final = 4


def _has_room(night: Night, aim: Aim, camper: Camper) -> bool:
    """Whether a Camper can take a card, once the power's own cards have left the hand."""
    is_freed = aim.use.power.makes_room and camper.number == aim.use.user
    return is_freed or cards.room_for(night, camper) > 0


@final
class Draw(CamperEffect):
    """Draw cards, and keep them all or only some."""

    def __init__(self, amount: Amount, keep: i64) -> None:
        self.amount = amount
        self.keep = keep  # or 0 for all

    def _drawn_and_kept(self, night: Night, aim: Aim, camper: Camper) -> tuple[i64, i64]:
        drawn = max(self.amount.of(night, aim, camper), 0)
        return drawn, min(self.keep, drawn) if self.keep else drawn

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        return _has_room(night, aim, camper) and self.amount.of(night, aim, camper) > 0

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        drawn, kept = self._drawn_and_kept(night, aim, camper)
        night.push(cards.DrawAndKeep(camper.number, drawn, kept))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        drawn, kept = self._drawn_and_kept(appraiser.night, aim, camper)
        kept = min(kept, max(cards.room_for(appraiser.night, camper), 1))
        return appraiser.card * (float(kept) + (0.5 if kept < drawn else 0.0))


@final
class Recover(CamperEffect):
    """Take a card of a type from the discard pile."""

    def __init__(self, card_type: i64) -> None:
        self.card_type = card_type

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        found = empty_row()
        cards.offer_discards(night, self.card_type, found)
        return found.size > 0 and _has_room(night, aim, camper)

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        night.push(cards.RecoverCard(camper.number, self.card_type))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        box, pile = appraiser.night.box, set(appraiser.night.discards.to_list())
        return max(
            [appraiser.holding(camper, c) for c in pile if box.is_of_type(c, self.card_type)]
        )


@final
class Discard(CamperEffect):
    """Discard cards of a type. A Companion has none that others could make it discard."""

    def __init__(self, amount: Amount, card_type: i64) -> None:
        self.amount = amount
        self.card_type = card_type

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if camper.number == aim.use.user or not camper.profile.is_companion:
            step = cards.DiscardCard(camper.number, self.card_type, [])
            repeat(night, step, self.amount.of(night, aim, camper))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        night = appraiser.night
        held = night.box.count_of_type(cards.holder_for(night, camper).cards, self.card_type)
        return -appraiser.card * float(min(self.amount.of(night, aim, camper), held))


@final
class Give(CamperEffect):
    """The user gives cards to another Camper."""

    def __init__(self, amount: Amount) -> None:
        self.amount = amount

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        user = aim.use.user
        return user != NOBODY and cards.can_give(night, night.campers[user], camper)

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        if aim.use.user != NOBODY:
            step = cards.GiveCard(aim.use.user, camper.number)
            repeat(night, step, self.amount.of(night, aim, camper))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        giver = appraiser.night.campers[aim.use.user]
        held = cards.without(giver.cards, aim.use.power.parts).to_list()
        gains = [appraiser.holding(camper, card) - appraiser.holding(giver, card) for card in held]
        return _best_few(gains, self.amount.of(appraiser.night, aim, camper))


def _best_few(gains: list[float], count: i64) -> float:
    return float(sum(sorted(gains, reverse=True)[: max(count, 0)]))


@final
class MoveCards(CamperEffect):
    """Move cards of a type from one place to another. They are chosen, or taken at random."""

    def __init__(
        self, amount: Amount, card_type: i64, out_of: i64, into: i64, is_random: bool
    ) -> None:
        self.amount = amount
        self.card_type = card_type
        self.out_of = out_of
        self.into = into
        self.is_random = is_random

    def can_act_on(self, night: Night, aim: Aim, camper: Camper) -> bool:
        step = MoveCard(camper.number, self, aim, camper.number)
        taker = step.holder(night, self.into)
        has_room = self.into > YOUR_HAND or (taker is not None and _has_room(night, aim, taker))
        return has_room and len(step.movable(night)) > 0

    def apply_to(self, night: Night, aim: Aim, camper: Camper) -> None:
        is_the_users = YOUR_HAND in (self.out_of, self.into) and aim.use.user != NOBODY
        step = MoveCard(aim.use.user if is_the_users else camper.number, self, aim, camper.number)
        repeat(night, step, self.amount.of(night, aim, camper))

    def worth_to(self, appraiser: Appraiser, aim: Aim, camper: Camper) -> float:
        step = MoveCard(camper.number, self, aim, camper.number)
        gains = [step.worth_of(appraiser, card) for card in step.movable(appraiser.night)]
        if self.is_random:
            gains = [sum(gains) / float(len(gains))] * len(gains)
        return _best_few(gains, self.amount.of(appraiser.night, aim, camper))


@final
class MoveCard(PendingStep):
    """Move one card for a `MoveCards` effect."""

    def __init__(self, who: i64, effect: MoveCards, aim: Aim, affected: i64) -> None:
        super().__init__(who)
        self.effect = effect
        self.aim = aim
        self.affected = affected

    def holder(self, night: Night, zone: i64) -> Camper | None:
        """Whose inventory a zone is, if it is that of somebody in play."""
        place = self.affected if zone == HAND else self.aim.use.user
        if zone > YOUR_HAND or place == NOBODY:
            return None
        holder = cards.holder_for(night, night.campers[place])
        return holder if holder.is_active else None

    def _sleeper(self, night: Night) -> Sleeper | None:
        return night.sleeper_marked(lowest_in(self.aim.sleepers)) if self.aim.sleepers else None

    def movable(self, night: Night) -> list[int]:
        """Each of the cards that could be moved."""
        zone = self.effect.out_of
        giver, sleeper = self.holder(night, zone), self._sleeper(night)
        there: list[int] = []
        if zone in (DECK, DISCARDS):
            there = (night.deck if zone == DECK else night.discards).to_list()
        elif zone == SLEEPER and sleeper is not None:
            there = sleeper.cards
        elif giver is not None and giver is not self.holder(night, self.effect.into):
            there = giver.cards.to_list()
        return [card for card in there if night.box.is_of_type(card, self.effect.card_type)]

    def worth_of(self, appraiser: Appraiser, card: i64) -> float:
        """What a bot gains by moving one of the cards."""
        gained = self._worth_in(appraiser, self.effect.into, card)
        return gained - self._worth_in(appraiser, self.effect.out_of, card)

    def _worth_in(self, appraiser: Appraiser, zone: i64, card: i64) -> float:
        holder = self.holder(appraiser.night, zone)
        if holder is not None:
            return appraiser.holding(holder, card)
        # A card in the deck may yet be drawn.
        share = 0.2 if zone == DECK else 0.0
        return share * appraiser.holding(appraiser.night.campers[self.who], card)

    def _has_room(self, night: Night) -> bool:
        taker = self.holder(night, self.effect.into)
        return self.effect.into > YOUR_HAND or (
            taker is not None and cards.room_for(night, taker) > 0
        )

    def offer(self, night: Night, moves: Row) -> None:
        if self._has_room(night) and not self.effect.is_random:
            first = (
                night.box.moves.take if self.effect.into <= YOUR_HAND else night.box.moves.discard
            )
            for card in sorted(set(self.movable(night))):
                moves.add(first + card)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        movable = self.movable(night)
        if not movable or not self._has_room(night):
            return
        if move == NO_MOVE:
            pile = empty_pile(night.deck.names)
            for each in movable:
                pile.add(each)
            card = chance.pick(pile)
        else:
            card = night.box.card_named(move)
        self._move(night, card)

    def _move(self, night: Night, card: i64) -> None:
        out_of, into, camper = self.effect.out_of, self.effect.into, night.campers[self.who]
        giver, taker = self.holder(night, out_of), self.holder(night, into)
        if giver is not None and taker is not None:
            cards.hand_over(night, giver, taker, card)
        elif giver is not None and into == DISCARDS:
            cards.discard(night, giver, card)
        else:
            self._take_out(night, card)
            if taker is not None:
                cards.receive(night, taker, card)
            else:
                (night.deck if into == DECK else night.discards).add(card)
                night.tell(
                    events.SHUFFLED_IN if into == DECK else events.DISCARDED, giver or camper, card
                )

    def _take_out(self, night: Night, card: i64) -> None:
        zone = self.effect.out_of
        giver, sleeper = self.holder(night, zone), self._sleeper(night)
        if giver is not None:
            cards.take_from(night, giver, card)
        elif zone == SLEEPER and sleeper is not None:
            left = sleeper.cards.copy()
            left.remove(card)
            night.replace_sleeper(sleeper, Sleeper(sleeper.profile, sleeper.tile, left))
        else:
            (night.deck if zone == DECK else night.discards).remove(card)


@final
class KeepCard(Effect):
    """The card that is being played goes back to its user, if there is room for it."""

    def can_act(self, night: Night, aim: Aim) -> bool:
        return using.discarding_step(night, aim.use) is not None

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        if self.can_act(night, aim):
            user = night.campers[aim.use.user]
            if cards.room_for(night, user) >= len(aim.use.power.parts):
                for card in using.withdraw_played_cards(night, aim.use):
                    user.cards.add(card)
                    night.tell(events.KEPT, user, card)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return 0.5 * appraiser.card


@final
class DiscardThis(Effect):
    """Discard a card that is otherwise kept after use."""

    def can_act(self, night: Night, aim: Aim) -> bool:
        use = aim.use
        is_kept = len(use.power.parts) > 0 and not use.power.is_discarded and use.user != NOBODY
        return is_kept and night.campers[use.user].sets_of(use.power) > 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        if self.can_act(night, aim):
            for card in aim.use.power.parts:
                cards.discard(night, night.campers[aim.use.user], card)

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return -appraiser.card

    def kept_for(self) -> float:
        return 0.0
