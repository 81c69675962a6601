"""Solo mode: programming the Companion's turn, and running the program."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import actions, events, panic, powers, terms, turn, using
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night

SEQUENCE_TOKENS: Final = 5

# Why a token is skipped: one of the obstacles in `actions`, or one of these.
TURN_IS_OVER: Final = 20
CANNOT_PAY: Final = 21
NOTHING_TO_DO: Final = 22


def is_ability(token: i64) -> bool:
    """Whether a token is one of the three abilities. A token is the move that planned it."""
    return token >= numbers.PLAN_ABILITY


def ap_left_by(tokens: list[int], ap: i64 = turn.ACTION_POINTS) -> i64:
    """How many of a turn's Action Points a program leaves unspent."""
    left = ap
    for token in tokens:
        if not is_ability(token):
            left -= actions.cost_of(token)
    return left


def program_in_hand(night: Night) -> list[int]:
    """The tokens laid so far, or those still to be carried out."""
    top = night.stack[-1] if night.stack else None
    if isinstance(top, Program):
        return top.tokens
    return [step.token for step in reversed(night.stack) if isinstance(step, PerformToken)]


@final
class Program(PendingStep):
    """The player lays up to five tokens.

    They must spend both Action Points, though not any extra ones, and repeat no action.
    """

    def __init__(self, who: i64, tokens: list[int]) -> None:
        super().__init__(who)
        self.tokens = tokens

    def must_leave(self, night: Night) -> bool:
        """Whether the next action must be Scout or Run, because it is the first under a Bear."""
        companion = night.campers[self.who]
        return (
            night.box.rulings.companion_must_leave_a_bear
            and ap_left_by(self.tokens) == turn.ACTION_POINTS
            and night.has_bear(companion.tile)
            and night.has_way_out(companion)
        )

    def offer(self, night: Night, moves: Row) -> None:
        ap, spare = ap_left_by(self.tokens, night.turn.ap), SEQUENCE_TOKENS - i64(len(self.tokens))
        owed = min(ap, ap_left_by(self.tokens))
        must_leave = self.must_leave(night)
        for action in range(i64(terms.REST) if must_leave else i64(terms.ACTION_COUNT)):
            cost = actions.cost_of(action)
            needed = i64(1) if cost >= owed else i64(2)  # tokens, to spend all that is owed
            if action not in self.tokens and cost <= ap and spare >= needed:
                moves.add(action)
        # Heal spends both points with one token, but it is no way to leave a Bear.
        saved_for_actions = owed if must_leave else min(owed, i64(1))
        if spare > max(saved_for_actions, i64(0)):
            for ability in range(len(night.campers[self.who].profile.abilities)):
                moves.add(numbers.PLAN_ABILITY + ability)
        if owed <= 0:
            moves.add(night.box.moves.done)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if move != night.box.moves.done:
            night.push(Program(self.who, [*self.tokens, int(move)]))
            return
        steps: list[PendingStep] = []
        for token in self.tokens:
            night.tell(events.PLANNED, night.campers[self.who], token)
            steps += [PerformToken(self.who, token), panic.SpawnsAndPanics(NOBODY)]
        night.then(steps)


@final
class PerformToken(PendingStep):
    """Carry out one token of the program.

    One that cannot be done is skipped, and only its own Action Points are lost.
    """

    def __init__(self, who: i64, token: i64) -> None:
        super().__init__(who)
        self.token = token

    def variants(self, night: Night) -> list[Power]:
        return night.campers[self.who].profile.abilities[self.token - numbers.PLAN_ABILITY]

    def offer(self, night: Night, moves: Row) -> None:
        companion = night.campers[self.who]
        if night.turn.is_over:
            return
        if is_ability(self.token):
            variants = self.variants(night)
            for number in range(len(variants)):
                if powers.can_use(night, companion, variants[number]):
                    moves.add(numbers.OPTION + number)
        elif actions.obstacle(night, companion, self.token) == actions.POSSIBLE:
            moves.add(self.token)

    def _obstacle(self, night: Night) -> i64:
        companion = night.campers[self.who]
        if night.turn.is_over:
            return TURN_IS_OVER
        if not is_ability(self.token):
            return actions.obstacle(night, companion, self.token)
        for variant in self.variants(night):
            if not powers.has_a_use_left(night, companion, variant):
                return actions.FORBIDDEN
            if powers.can_afford(night, companion, variant):
                return NOTHING_TO_DO
        return CANNOT_PAY

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        companion = night.campers[self.who]
        if not is_ability(self.token):
            night.turn.ap -= actions.cost_of(self.token)
        if move == NO_MOVE:
            night.tell(events.SKIPPED, companion, self.token, self._obstacle(night))
        elif is_ability(self.token):
            variant = self.variants(night)[move - numbers.OPTION]
            using.use(night, companion, powers.aims(night, companion, variant))
        else:
            actions.take(night, companion, move)
