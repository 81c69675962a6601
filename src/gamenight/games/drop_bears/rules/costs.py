"""Paying for a power or an Escape. A cost may not kill or knock out its payer."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import cards, harm, modifiers, terms
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import aim_of_a_camper
from gamenight.games.drop_bears.rules.components import Cost
from gamenight.games.drop_bears.rules.effects.base import steps_for
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.moments import moment_of
from gamenight.games.drop_bears.rules.step import PendingStep

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def points_for(night: Night, camper: Camper, cost: Cost) -> i64:
    """The Survival Points that a cost takes from this Camper."""
    if cost.stat is None:
        return cost.sp
    return max(modifiers.value(night, camper, cost.stat, cost.sp), 0)


def can_pay(night: Night, camper: Camper, cost: Cost, in_use: list[int]) -> bool:
    """Whether a Camper can pay a cost without discarding any of the cards that are in use."""
    if cost.cards:
        spare = cards.without(cards.holder_for(night, camper).cards, in_use)
        if night.box.count_of_type(spare, cost.card_type) < cost.cards:
            return False
    return (
        camper.sp >= points_for(night, camper, cost)
        and (cost.wounds == 0 or camper.wounds + cost.wounds < camper.profile.lethal)
        and (cost.hr == 0 or camper.hr + cost.hr < camper.profile.faint_at)
        and (cost.wound_other == 0 or night.others_with(camper) != 0)
    )


def offer_costs(
    night: Night, camper: Camper, costs: list[Cost], in_use: list[int], first: i64, moves: Row
) -> None:
    """Add the move `first + number` for each of the costs that the Camper can pay."""
    for number in range(len(costs)):
        if can_pay(night, camper, costs[number], in_use):
            moves.add(first + number)


def pay(night: Night, camper: Camper, cost: Cost, in_use: list[int]) -> None:
    """Pay a cost. No power can cancel or lessen the harm that the payer takes on."""
    harm.adjust(night, camper, terms.SP, -points_for(night, camper, cost))
    if cost.stat is not None:
        modifiers.use(night, camper, cost.stat)
    harm.change_tracks(night, camper, cost.wounds, cost.hr)
    if cost.by_hand is not None:
        aim = aim_of_a_camper(camper, cost.by_hand, moment_of(night, set_of(camper.number)))
        night.then(steps_for(cost.by_hand.effects, aim))
    if cost.wound_other:
        night.push(WoundAnother(camper.number, cost.wound_other))
    for _ in range(cost.cards):
        night.push(cards.DiscardCard(camper.number, cost.card_type, in_use))


@final
class ChooseCost(PendingStep):
    """The Camper chooses one of a power's costs, and pays it."""

    def __init__(self, who: i64, costs: list[Cost], in_use: list[int]) -> None:
        super().__init__(who)
        self.costs = costs
        self.in_use = in_use

    def offer(self, night: Night, moves: Row) -> None:
        offer_costs(night, night.campers[self.who], self.costs, self.in_use, numbers.OPTION, moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        pay(night, night.campers[self.who], self.costs[move - numbers.OPTION], self.in_use)


@final
class WoundAnother(PendingStep):
    """The payer of a cost chooses another Camper on the tile, who takes its wounds."""

    def __init__(self, who: i64, wounds: i64) -> None:
        super().__init__(who)
        self.wounds = wounds

    def offer(self, night: Night, moves: Row) -> None:
        night.offer_campers(night.others_with(night.campers[self.who]), moves)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != NO_MOVE:
            harm.suffer(night, night.camper_named(move), self.wounds, 0)
