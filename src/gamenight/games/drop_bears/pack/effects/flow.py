"""Effects that are made of others, and the one that cancels what is about to happen."""

from typing import Annotated, Literal

from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import (
    ONE_TO_NINE,
    Branch,
    EffectForm,
    Effects,
    aimed_text,
    as_a_clause,
    as_sentences,
    rules_of,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked
from gamenight.games.drop_bears.pack.words import (
    capitalised,
)
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import flow as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.timings import TIMINGS
from gamenight.packs.faults import choice_named
from gamenight.packs.schema import Whole


class Branching(EffectForm):
    """An effect that goes on to one of two lists of effects."""

    is_compound = True

    then: Effects
    otherwise: Effects | None = None

    def inner(self, scope: Scope) -> Scope:
        return scope

    def branches(self, scope: Scope) -> list[Branch]:
        inner = self.inner(scope)
        return [("then", self.then, inner), ("otherwise", self.otherwise or [], inner)]

    def rules(self, scope: Scope) -> tuple[list[Rule], list[Rule]]:
        return rules_of(self.then, self.inner(scope)), rules_of(self.otherwise, self.inner(scope))

    def both(self, scope: Scope) -> str:
        then = as_a_clause(self.then, self.inner(scope))
        if not self.otherwise:
            return then
        return f"{then}. Otherwise, {as_a_clause(self.otherwise, self.inner(scope))}"


class Choose(Branching):
    """A player chooses between two lists of effects, or whether to do the only one."""

    label = "Choose between effects"
    sentence = "Choose one:"

    do: Literal["choose"]

    def clause(self, scope: Scope) -> str:
        if not self.otherwise:
            return f"if you wish, {as_a_clause(self.then, scope)}"
        return (
            f"choose one: {as_a_clause(self.then, scope)}; or {as_a_clause(self.otherwise, scope)}"
        )

    def rule(self, scope: Scope) -> Rule:
        return rules.Choose(*self.rules(scope))


class If(Branching):
    """Send each Camper down the branch that a condition gives for it."""

    label = "Do something only if"
    sentence = "If {when}:"

    do: Literal["if"]
    when: When

    def clause(self, scope: Scope) -> str:
        return f"if {self.when.text(scope)}, {self.both(scope)}"

    def rule(self, scope: Scope) -> Rule:
        return rules.If(self.when.rule(scope), *self.rules(scope))

    def why_never(self, scope: Scope) -> str | None:
        return self.when.why_never(scope)


class Roll(Branching):
    """Roll a D6, which succeeds on the amount or more. With no amount, it always does."""

    label = "Roll a D6"
    sentence = "Roll a D6. On {amount} or more:"
    amounts = ONE_TO_NINE[:6]

    do: Literal["roll"]
    amount: Annotated[int, Whole] | None = None

    def inner(self, scope: Scope) -> Scope:
        return scope.but(has_a_die=True)

    def clause(self, scope: Scope) -> str:
        if self.amount is None:
            return f"roll a D6. {capitalised(as_sentences(self.then, self.inner(scope)))}"
        return f"roll a D6. On a {self.amount}{' or more' * (self.amount < 6)}, {self.both(scope)}"

    def rule(self, scope: Scope) -> Rule:
        return rules.RollD6(self.amount or 0, *self.rules(scope))

    def why_never(self, scope: Scope) -> str | None:
        cannot_fail = self.otherwise and (self.amount or 1) == 1
        return "the roll cannot fail, so its second branch is never taken" if cannot_fail else None


class Select(EffectForm):
    """Pick something once, for several effects."""

    label = "Pick once for several effects"
    sentence = "Pick {on}. Then:"
    acts_on = tuple(range(len(terms.KINDS)))
    is_compound = True

    do: Literal["select"]
    on: Picked
    then: Effects

    def branches(self, scope: Scope) -> list[Branch]:
        return [("then", self.then, scope)]

    def text(self, scope: Scope) -> str:
        return aimed_text(self.on, self.then, scope.but(picked=self.on.kind(scope)))

    def compiled(self, scope: Scope) -> Rule:
        rule = rules.Select(self.on.rule(scope), rules_of(self.then, self.inside(scope)))
        rule.text = self.text(scope)
        return rule


class Cancel(EffectForm):
    """What was about to happen does not. The effects beside this one happen instead."""

    label = "Cancel what would happen"
    sentence = "Cancel it"
    hits = "what is about to happen"

    do: Literal["cancel"]

    def clause(self, scope: Scope) -> str:
        return "that does not happen"

    def rule(self, scope: Scope) -> Rule:
        return rules.Cancel()

    def check(self, scope: Scope) -> None:
        if not TIMINGS[scope.timing].can_cancel:
            raise self.fault(
                "there is nothing to cancel at {timing}. Use a timing such as {example}.",
                "wrong-timing",
                timing=choice_named("timing", scope.timing),
                example=choice_named("timing", "before-wounds"),
            )
