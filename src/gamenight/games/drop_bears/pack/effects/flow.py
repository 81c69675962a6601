"""Effects that are made of others, and the one that cancels what is about to happen."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import (
    ONE_TO_NINE,
    Branch,
    EffectForm,
    Effects,
    rules_of,
)
from gamenight.games.drop_bears.pack.effects.sentences import aimed_text, as_a_clause, as_sentences
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked
from gamenight.games.drop_bears.pack.subjects import Subject
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import flow as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.timings import TIMINGS
from gamenight.packs.faults import Place, choice_named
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

    def both(self, heading: str, scope: Scope, second: str = "otherwise") -> str:
        """The first branch under its heading, and then any second one."""
        inner = self.inner(scope)
        then = f"{heading}, {as_a_clause(self.then, inner, not self.otherwise)}"
        if not self.otherwise:
            return then
        return scope.stop(then, f"{second}, {as_a_clause(self.otherwise, inner)}")


class Choose(Branching):
    """A player chooses between two lists of effects, or whether to do the only one."""

    label = "Choose between effects"
    sentence = "Choose one:"

    do: Literal["choose"]

    def clause(self, scope: Scope) -> str:
        if not self.otherwise:
            return self.both("if the players wish" if scope.is_a_bears else "if you wish", scope)
        first, second = as_a_clause(self.then, scope, False), as_a_clause(self.otherwise, scope)
        return f"{'the players choose' if scope.is_a_bears else 'choose'} one: {first}; or {second}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Choose(*self.rules(scope))


class If(Branching):
    """Send each Camper down the branch that a condition gives for it."""

    label = "Do something only if"
    sentence = "If {when}:"

    do: Literal["if"]
    when: When

    def clause(self, scope: Scope) -> str:
        is_split = self.when.tells_apart(scope.camper)
        second = "if any does not fit that" if is_split else "otherwise"
        return self.both(self.when.text(scope, scope.camper), self.when.narrowed(scope), second)

    def rule(self, scope: Scope) -> Rule:
        return rules.If(self.when.rule(scope), *self.rules(scope))

    def cautions(self, scope: Scope) -> Iterator[tuple[Place, str]]:
        if reason := self.when.why_never(scope):
            yield ("then",), f"this can never happen, because {reason}."


class Roll(Branching):
    """Roll a D6, which succeeds on the amount or more. With no amount, it always does."""

    label = "Roll a D6"
    sentence = "Roll a D6. On {amount} or more:"
    amounts = ONE_TO_NINE[:6]

    do: Literal["roll"]
    amount: Annotated[int, Whole] | None = None

    def inner(self, scope: Scope) -> Scope:
        return replace(scope, has_a_die=True)

    def clause(self, scope: Scope) -> str:
        if self.amount is None:
            return scope.stop("roll a D6", as_sentences(self.then, self.inner(scope)), ":")
        needed = f"on a {self.amount} or more" if self.amount < 6 else "on a 6"
        return scope.stop("roll a D6", self.both(needed, scope), ":")

    def rule(self, scope: Scope) -> Rule:
        return rules.RollD6(self.amount or 0, *self.rules(scope))

    def cautions(self, scope: Scope) -> Iterator[tuple[Place, str]]:
        if self.otherwise and (self.amount or 1) == 1:
            yield ("otherwise",), "this can never happen, because the roll cannot fail."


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

    def inside(self, scope: Scope, subject: Subject | None = None) -> Scope:
        return super().inside(scope, subject or self.on.afterwards(scope))

    def text(self, scope: Scope) -> str:
        return aimed_text(self.on, self.then, scope)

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
        return TIMING_WORDS[scope.timing].cancelled.format(bear=scope.acting_bear)

    def why_never(self, scope: Scope) -> str | None:
        return "its attack has begun by then" if scope.is_in_its_own_attack else None

    def names_the_bear(self, scope: Scope) -> bool:
        return "{bear}" in TIMING_WORDS[scope.timing].cancelled and scope.bear == scope.acting_bear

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
