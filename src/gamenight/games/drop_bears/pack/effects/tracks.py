"""Effects on Wounds, Heart Rate and Survival Points, and on damage that is about to land."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.effects.base import (
    UP_OR_DOWN,
    AimedForm,
    optional_rule,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import tracks as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.schema import AnySpelling

Harm = Literal["wounds", "hr"]
_TRACKS = {"wounds": "Wounds", "hr": "Heart Rate", "sp": "Survival Points"}


class Adjust(AimedForm):
    """Change a track by an amount, or set it."""

    label = "Change a track"
    sentence = "Change the {track} of {on} by {amount}"
    sentence_with_to = "Change the {track} of {on} to {to}"
    amounts = UP_OR_DOWN
    ends_with_its_amount = True

    do: Literal["adjust"]
    track: Annotated[Literal["wounds", "hr", "sp"], AnySpelling]
    amount: Amount | None = None
    to: Amount | None = None

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        self.need_one_of("amount", "to")
        return self

    def clause(self, scope: Scope) -> str:
        track = f"{scope.camper.their} {_TRACKS[self.track]}"
        if self.amount is None:
            return scope.camper.does("set", f"{track} to {amount_text(self.to or 0)}")
        is_down = is_negative(self.amount)
        if self.track == "hr":
            by = f"{track} by {amount_text(self.amount)}"
            return scope.camper.does("lower" if is_down else "raise", by)
        if self.track == "wounds":
            return scope.camper.does(
                "remove" if is_down else "take", amount_text(self.amount, "wound")
            )
        points = amount_text(self.amount, "Survival Point")
        return scope.camper.does("lose" if is_down else "gain", points)

    def rule(self, scope: Scope) -> Rule:
        amount = amount_rule((self.to if self.amount is None else self.amount) or 0, scope)
        return rules.Adjust(terms.MEASURES.index(self.track), amount, self.amount is None)


def _harm_text(track: Harm | None, amount: Amount | None) -> str:
    """So much of the coming damage, such as `2 wounds` or `all harm`."""
    if amount is None:
        return {"wounds": "all wounds", "hr": "any rise in Heart Rate", None: "all harm"}[track]
    wounds = amount_text(amount, "wound")
    hr = amount_text(amount, "Heart Rate")
    return {"wounds": wounds, "hr": hr, None: f"{wounds} and {hr}"}[track]


class OnComingDamage(AimedForm):
    """With no track it is both, and with no amount it is all of the damage."""

    timings = ("before-damage",)

    track: Annotated[Harm | None, AnySpelling] = None
    amount: Amount | None = None

    def tracks(self) -> list[int]:
        return [terms.MEASURES.index(self.track)] if self.track else [terms.WOUNDS, terms.HR]


class Prevent(OnComingDamage):
    """Take away harm that is about to land: all of it, or so much of one track."""

    label = "Prevent harm"
    sentence = "Prevent {amount} {track} to {on}"

    do: Literal["prevent"]

    def clause(self, scope: Scope) -> str:
        harm = _harm_text(self.track, self.amount)
        return f"prevent {harm} to {scope.camper.as_an_object}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Prevent(self.tracks(), optional_rule(self.amount, scope))


class TakeHarm(OnComingDamage):
    """The user takes damage in another Camper's place."""

    label = "Take another's harm"
    sentence = "Take {amount} {track} in place of {on}"
    whose = "a Camper's"

    do: Literal["take-harm"]

    def clause(self, scope: Scope) -> str:
        return f"take {_harm_text(self.track, self.amount)} in place of {scope.camper.as_an_object}"

    def rule(self, scope: Scope) -> Rule:
        return rules.TakeHarm(self.tracks(), optional_rule(self.amount, scope))

    def why_never(self, scope: Scope) -> str | None:
        return "it goes to its own user" if scope.camper.is_own else None


class AddHarm(AimedForm):
    """Add to the damage that is about to land."""

    label = "Add harm"
    sentence = "Add {amount} {track} to the harm of {on}"
    timings = ("after-roll", "per-face", "before-damage")

    do: Literal["add-harm"]
    track: Annotated[Harm, AnySpelling]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        if self.track == "hr":
            return scope.camper.does(
                "gain", f"{amount_text(self.amount)} more Heart Rate with that harm"
            )
        return scope.camper.does("take", f"{amount_text(self.amount, 'more wound')} with that harm")

    def rule(self, scope: Scope) -> Rule:
        return rules.AddHarm(terms.MEASURES.index(self.track), amount_rule(self.amount, scope))


class CancelPanic(AimedForm):
    """Lower the Heart Rate to just below the red zone."""

    label = "Cancel a panic"
    sentence = "Cancel the panic of {on}"
    timings = ("before-panic",)

    do: Literal["cancel-panic"]

    def clause(self, scope: Scope) -> str:
        return scope.camper.does(
            "lower", f"{scope.camper.their} Heart Rate to just below panic instead"
        )

    def rule(self, scope: Scope) -> Rule:
        return rules.CancelPanic()
