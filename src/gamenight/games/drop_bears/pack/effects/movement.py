"""Effects that move Campers, Bears and sleepers."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text
from gamenight.games.drop_bears.pack.effects.base import (
    AimedForm,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked, Selection
from gamenight.games.drop_bears.pack.subjects import tile_of
from gamenight.games.drop_bears.pack.words import (
    Switch,
)
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import movement as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.effects.flow import Select
from gamenight.packs.schema import AnySpelling

_WAYS = {"towards": rules.TOWARDS, "away_from": rules.AWAY, "to": rules.STRAIGHT_TO}
_GAITS = {"run": ", as if running", "sneak": ", ignoring harmful icons"}


def with_a_goal(rule: Rule, goal: Selection, scope: Scope, is_one_tile: bool) -> Rule:
    """A rule inside the one that picks its goal. If that must be one tile, a player chooses."""
    selector = goal.rule(scope)
    selector.chosen = 1 if is_one_tile else selector.chosen
    return Select(selector, [rule], True)


def goal_text(goal: Selection, scope: Scope) -> str:
    """The one tile that something goes to, which may be given by a figure on it."""
    kind, one = goal.kind(scope), goal.one_of_them(scope)
    return (one if kind == terms.TILES else tile_of(one, kind)).words


class Movement(AimedForm):
    """A move of so many steps, which may be towards or away from something, or straight to it."""

    amount: Amount | None = None
    towards: Picked | None = None
    away_from: Picked | None = None
    to: Picked | None = None

    @model_validator(mode="after")
    def _has_one_way(self) -> Self:
        self.need_one_of("amount", "to")
        self.need_one_of(*_WAYS, may_lack=True)
        return self

    def way(self) -> int:
        return next((way for key, way in _WAYS.items() if getattr(self, key)), rules.FREELY)

    def way_text(self, scope: Scope) -> str:
        if self.to:
            return f"to {goal_text(self.to, scope)}"
        steps = amount_text(self.amount or 1, "tile")
        if self.towards:
            return f"{steps} towards {self.towards.text(scope)}"
        return f"{steps} away from {self.away_from.text(scope)}" if self.away_from else steps

    def why_never(self, scope: Scope) -> str | None:
        if self.to and self.to.kind(scope) == terms.BEARS:
            return "nothing is moved onto a Bear's tile"
        goal = self.to or self.towards or self.away_from
        return goal.why_never(scope) if goal else None

    def headed(self, rule: Rule, scope: Scope) -> Rule:
        goal = self.to or self.towards or self.away_from
        return with_a_goal(rule, goal, scope, self.to is not None) if goal else rule


class Move(Movement):
    """Move a Camper, never onto a Bear. The gait says which icons it meets."""

    label = "Move a Camper"
    sentence = "Move {on} {amount} tiles"
    sentence_for_one = "Move {on} {amount} tile"
    sentence_with_to = "Move {on} to {to}"

    do: Literal["move"]
    gait: Annotated[Literal["scout", "run", "sneak"] | None, AnySpelling] = None
    at_random: Annotated[Switch | None, Field(description="Straight on, as a D6 shows.")] = None

    @model_validator(mode="after")
    def _has_no_goal_at_random(self) -> Self:
        if self.at_random:
            self.need_one_of(*_WAYS, "at_random")
        return self

    def clause(self, scope: Scope) -> str:
        way = self.way_text(scope) + (" in a direction rolled on a D6" if self.at_random else "")
        return scope.camper.does("move", way + _GAITS.get(self.gait or "", ""))

    def rule(self, scope: Scope) -> Rule:
        way = rules.AT_RANDOM if self.at_random else self.way()
        gait, steps = terms.GAITS.index(self.gait or "scout"), amount_rule(self.amount or 1, scope)
        return self.headed(rules.MoveCamper(way, gait, steps), scope)


class MoveBear(Movement):
    """Move a Bear, never onto another. It eats any unconscious Campers, but does not attack."""

    label = "Move a Bear"
    sentence = "Move {on} {amount} tiles"
    sentence_for_one = "Move {on} {amount} tile"
    sentence_with_to = "Move {on} to {to}"
    acts_on = (terms.BEARS,)

    do: Literal["move-bear"]

    def clause(self, scope: Scope) -> str:
        if self.to or self.towards or self.away_from:
            return f"{scope.bear} moves {self.way_text(scope)}"
        return f"move {scope.bear} {self.way_text(scope)}"

    def rule(self, scope: Scope) -> Rule:
        return self.headed(rules.MoveBear(self.way(), amount_rule(self.amount or 1, scope)), scope)


class MoveSleeper(AimedForm):
    """Carry an unconscious Camper to a tile."""

    label = "Move an unconscious Camper"
    sentence = "Move {on} to {to}"
    acts_on = (terms.SLEEPERS,)

    do: Literal["move-sleeper"]
    to: Picked

    def clause(self, scope: Scope) -> str:
        return f"move {scope.sleeper} to {goal_text(self.to, scope)}"

    def rule(self, scope: Scope) -> Rule:
        return with_a_goal(rules.MoveSleeper(), self.to, scope, True)


class Swap(AimedForm):
    """The user changes places with another Camper. Neither meets any icon."""

    label = "Swap places"
    sentence = "Swap places with {on}"
    whose = "a Camper's"

    do: Literal["swap"]

    def clause(self, scope: Scope) -> str:
        return f"swap places with {scope.camper.as_an_object}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Swap()

    def why_never(self, scope: Scope) -> str | None:
        return "it goes to its own user" if scope.camper.is_own else None


class ToTrees(AimedForm):
    """Send a Bear back to the trees."""

    label = "Send a Bear to the trees"
    sentence = "Send {on} back to the trees"
    acts_on = (terms.BEARS,)

    do: Literal["to-trees"]

    def clause(self, scope: Scope) -> str:
        return f"{scope.bear} goes back to the trees"

    def rule(self, scope: Scope) -> Rule:
        return rules.ToTrees()
