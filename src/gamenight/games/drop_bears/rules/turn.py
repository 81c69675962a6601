"""A Camper's turn: two Action Points, and any number of free actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import (
    actions,
    modifiers,
    panic,
    powers,
    stats,
    terms,
    timings,
    trades,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.moments import ANY_TIME
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

ACTION_POINTS: Final = 2
_ONCE_EACH: Final = vec[i64]([1] * terms.ACTION_COUNT)


@final
class Turn:
    """Whose turn it is, and what that Camper may still do in it."""

    def __init__(self, actor: i64, allowed: vec[i64]) -> None:
        self.actor = actor
        self.ap: i64 = ACTION_POINTS
        self.spent: i64 = 0
        self.taken: i64 = 0  # a set of actions, paid or free
        self.is_over = False  # because an effect has ended it
        self.allowed = allowed  # how many more times, for each action

    def allow_repeat(self, action: i64, times: i64 = 1) -> None:
        self.allowed[action] += times

    def copy(self) -> Turn:
        twin = Turn(self.actor, self.allowed[:])
        twin.ap = self.ap
        twin.spent = self.spent
        twin.taken = self.taken
        twin.is_over = self.is_over
        return twin


def new_turn(actor: i64) -> Turn:
    return Turn(actor, _ONCE_EACH[:])


def obstacle(night: Night, camper: Camper, action: i64) -> i64:
    """Why the Camper cannot take an action on its turn, or `actions.POSSIBLE`."""
    if night.turn.ap < actions.cost_for(night, camper, action):
        return actions.TOO_FEW_AP
    if night.turn.allowed[action] == 0:
        return actions.ALREADY_TAKEN
    return actions.obstacle(night, camper, action)


@final
class TakeTurn(PendingStep):
    """The Camper chooses an action or a free action. The step comes back until the turn ends."""

    def offer(self, night: Night, moves: Row) -> None:
        if night.turn.is_over:
            return
        camper = night.campers[self.who]
        for action in range(i64(terms.ACTION_COUNT)):
            if obstacle(night, camper, action) == actions.POSSIBLE:
                moves.add(action)
        # Both Action Points must be spent if they can be. Any extra ones need not.
        if night.turn.spent >= ACTION_POINTS or moves.size == 0:
            moves.add(numbers.END)
        powers.offer_powers(night, camper, timings.OWN_TURN, ANY_TIME, EVERYBODY, moves)
        if trades.partners(night, camper):
            moves.add(numbers.TRADE)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move == numbers.END or move == NO_MOVE:
            return
        camper = night.campers[self.who]
        night.push(self)
        night.push(panic.SpawnsAndPanics(NOBODY))
        if move < terms.ACTION_COUNT:
            cost = actions.cost_for(night, camper, move)
            if move == terms.HEAL:
                modifiers.use(night, camper, stats.HEAL_COST)
            night.turn.ap -= cost
            night.turn.spent += cost
            night.turn.allowed[move] -= 1
            actions.take(night, camper, move)
        elif move == numbers.TRADE:
            night.push(trades.ChoosePartner(self.who))
        else:
            using.use(
                night, camper, powers.aims(night, camper, powers.power_for(night, camper, move))
            )
