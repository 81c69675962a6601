"""Effects on a Camper's turn and its actions."""

from typing import Annotated, Literal

from gamenight.engine.bit_sets import set_below, set_of
from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.effects.base import (
    UP_OR_DOWN,
    AimedForm,
    EffectForm,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import YOU, Subject
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.pack.words import Action
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import actions as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.schema import AnySpelling, Whole

_OF_A_TURN = (
    "before-turn",
    *(f"{side}-{a}" for side in ("before", "after") for a in terms.ACTIONS),
)


def _set_of(action: Action | None) -> int:
    """The set of one action, or else of all six."""
    return set_of(terms.ACTIONS.index(action)) if action else set_below(terms.ACTION_COUNT)


def _actor(scope: Scope) -> Subject:
    """Who has the turn."""
    is_yours = scope.timing == "own-turn" or (scope.timing in _OF_A_TURN and scope.them.is_own)
    return YOU if is_yours else Subject("the Camper whose turn it is")


class OnTheTurn(EffectForm):
    """An effect on whichever turn is being taken."""

    def whom(self, scope: Scope) -> str:
        return _actor(scope).words

    def why_never(self, scope: Scope) -> str | None:
        is_in_a_turn = TIMING_WORDS[scope.timing].is_in_turns and scope.timing != "after-turn"
        return None if is_in_a_turn else "nobody has the turn at that timing"


class GainActionPoints(OnTheTurn):
    """Change the Action Points of this turn. They do not let an action be repeated."""

    label = "Gain or lose Action Points"
    sentence = "Change this turn's Action Points by {amount}"
    amounts = UP_OR_DOWN
    ends_with_its_amount = True

    do: Literal["gain-ap"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        points, actor = amount_text(self.amount, "Action Point"), _actor(scope)
        return actor.does("lose" if is_negative(self.amount) else "gain", points)

    def rule(self, scope: Scope) -> Rule:
        return rules.GainActionPoints(amount_rule(self.amount, scope))


class AllowRepeat(OnTheTurn):
    """Let an action, or each of them, be paid for once more this turn, or so many more times."""

    label = "Allow a repeated action"
    sentence = "Allow {action} again this turn"

    do: Literal["allow-repeat"]
    action: Annotated[Action | None, AnySpelling] = None
    amount: Annotated[int, Whole] | None = None

    def clause(self, scope: Scope) -> str:
        action = self.action.title() if self.action else "take each action"
        times = "once more" if (self.amount or 1) == 1 else f"up to {self.amount} more times"
        return _actor(scope).does("may", f"{action} {times} this turn")

    def rule(self, scope: Scope) -> Rule:
        return rules.AllowRepeat(_set_of(self.action), self.amount or 1)


class Grant(AimedForm):
    """Take one action at once, for no Action Point."""

    label = "Take a free action"
    sentence = "Let {on} take a free {action}"

    do: Literal["grant"]
    action: Annotated[Action, AnySpelling]

    def clause(self, scope: Scope) -> str:
        return scope.camper.does("may", f"{self.action.title()} for free")

    def rule(self, scope: Scope) -> Rule:
        return rules.GrantAction(_set_of(self.action), amount_rule(1, scope))


class ExtraAction(AimedForm):
    """Take any actions at once, for no Action Point. They may be repeats."""

    label = "Take an additional action"
    sentence = "Let {on} take {amount} additional actions"
    sentence_for_one = "Let {on} take {amount} additional action"

    do: Literal["extra-action"]
    amount: Amount = 1

    def clause(self, scope: Scope) -> str:
        actions = amount_text(self.amount, "additional action")
        repeats = "it may be a repeat" if self.amount == 1 else "they may be repeats"
        return scope.camper.does("take", f"{actions} ({repeats})")

    def rule(self, scope: Scope) -> Rule:
        return rules.GrantAction(_set_of(None), amount_rule(self.amount, scope))


class EndTurn(OnTheTurn):
    """End the turn that is being taken."""

    label = "End the turn"
    sentence = "End the turn"

    do: Literal["end-turn"]

    def clause(self, scope: Scope) -> str:
        return "end your turn" if _actor(scope).is_own else "the turn ends"

    def rule(self, scope: Scope) -> Rule:
        return rules.EndTurn()


class Wake(AimedForm):
    """Wake an unconscious Camper, with no roll."""

    label = "Wake a Camper"
    sentence = "Wake {on}"
    acts_on = (terms.SLEEPERS,)
    whose = "a Camper's"

    do: Literal["wake"]

    def clause(self, scope: Scope) -> str:
        return f"wake {scope.sleeper}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Wake()


class MakeExpert(AimedForm):
    """Hand a Camper the Survival Expert's token."""

    label = "Become the Survival Expert"
    sentence = "Make {on} the Survival Expert"

    do: Literal["make-expert"]

    def clause(self, scope: Scope) -> str:
        return scope.camper.does("become", "the Survival Expert")

    def rule(self, scope: Scope) -> Rule:
        return rules.MakeExpert()
