"""Using a power: its cards leave the hand, its target is chosen, it is paid for, and it acts."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import lowest_in, set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import cards, costs, events, moments, terms, timings
from gamenight.games.drop_bears.rules.aims import Aim, PowerUse
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects.base import steps_for
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.modifiers import wear
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def use(night: Night, camper: Camper, aims: list[Aim]) -> None:
    """Start to use a card, a combination or an ability, on one of the aims that it could have."""
    power, user = aims[0].use.power, set_of(camper.number)
    night.free_actions += 1
    night.tell(events.FIRED if power.is_automatic else events.USED, camper, power.number)
    if not power.parts:
        moments.has_happened(night, timings.ABILITY, user)
    elif not power.is_automatic:
        moments.has_happened(night, timings.PLAYING, user, subject=power.parts[0])
    if power.is_discarded:
        for card in power.parts:
            cards.take_from(night, camper, card)
            night.resolving.add(card)
        night.push(DiscardPlayedCards(aims[0].use))
    elif power.parts:
        camper.used = [*camper.used, power.number]
        if power.charges:
            night.push(SpendACharge(camper.number, power))
    night.push(ChooseTarget(camper.number, power, aims))


@final
class DiscardPlayedCards(PendingStep):
    """Discard the cards that were played, now that their effects are done."""

    def __init__(self, played: PowerUse) -> None:
        super().__init__(NOBODY)
        self.played = played

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for card in self.played.power.parts:
            night.resolving.remove(card)
            night.discards.add(card)


def discarding_step(night: Night, played: PowerUse) -> DiscardPlayedCards | None:
    """The step that will discard a use's cards, if they are still on their way to the pile."""
    for step in night.stack:
        if isinstance(step, DiscardPlayedCards) and step.played is played:
            return step
    return None


def withdraw_played_cards(night: Night, played: PowerUse) -> list[int]:
    """Stop a use's cards from being discarded, and return them. The caller must put them away."""
    step = discarding_step(night, played)
    if step is None:
        return []
    night.stack.remove(step)
    for card in played.power.parts:
        night.resolving.remove(card)
    return played.power.parts


@final
class SpendACharge(PendingStep):
    """Mark one use of a kept card, if it is still in its user's hand."""

    def __init__(self, who: i64, power: Power) -> None:
        super().__init__(who)
        self.power = power

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if night.campers[self.who].sets_of(self.power):
            wear(night, night.campers[self.who], self.power)


def charges_left(night: Night, camper: Camper, power: Power) -> i64:
    """The uses that are left of all a Camper's copies, less those that are still being resolved."""
    left = power.charges * camper.sets_of(power) - camper.wear.count(power.number)
    for step in night.stack:
        if isinstance(step, SpendACharge) and step.power is power and step.who == camper.number:
            left -= 1
    return left


@final
class ChooseTarget(PendingStep):
    """The user of a power chooses its target. Then it pays, and the effects happen."""

    def __init__(self, who: i64, power: Power, aims: list[Aim]) -> None:
        super().__init__(who)
        self.power = power
        self.aims = aims

    def offer(self, night: Night, moves: Row) -> None:
        if len(self.aims) > 1:
            for aim in self.aims:
                moves.add(self._move_for(night, aim))

    def _move_for(self, night: Night, aim: Aim) -> i64:
        kind = terms.KIND_OF_TARGET[self.power.target]
        return night.move_naming(kind, lowest_in(aim.members(night, kind)))

    def aim_for(self, night: Night, move: i64) -> Aim:
        """The target that a move names, or the only one if there was no choice."""
        if move != NO_MOVE:
            for aim in self.aims:
                if self._move_for(night, aim) == move:
                    return aim
        return self.aims[0]

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        power = self.power
        night.then(steps_for(power.effects, self.aim_for(night, move)))
        if power.costs:
            night.push(
                costs.ChooseCost(self.who, power.costs, [] if power.is_discarded else power.parts)
            )
