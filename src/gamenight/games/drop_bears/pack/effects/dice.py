"""Effects on the dice that lie on the table, and dice that an effect rolls against a Camper."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.effects.base import (
    UP_OR_DOWN,
    AimedForm,
    EffectForm,
    optional_rule,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import YOU, Subject
from gamenight.games.drop_bears.pack.words import FACE_NAMES, Face, number_of
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import dice as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.schema import AnySpelling, Whole


class Reroll(EffectForm):
    """Re-roll up to so many dice for free. With no amount, all are re-rolled, or all of a face."""

    label = "Re-roll dice"
    sentence = "Re-roll {amount} dice"
    sentence_for_one = "Re-roll {amount} die"
    hits = "the dice on the table"
    timings = ("after-roll",)

    do: Literal["reroll"]
    amount: Amount | None = None
    face: Annotated[Face | None, AnySpelling] = None

    @model_validator(mode="after")
    def _is_chosen_or_forced(self) -> Self:
        self.need_one_of("amount", "face", may_lack=True)
        return self

    def clause(self, scope: Scope) -> str:
        if self.amount is None:
            return f"re-roll each {FACE_NAMES[self.face] if self.face else 'die'}"
        dice = "a die" if self.amount == 1 else f"up to {amount_text(self.amount, 'die')}"
        return f"{'the players may ' if scope.is_a_bears else ''}re-roll {dice} for free"

    def rule(self, scope: Scope) -> Rule:
        if self.amount is None:
            return rules.RerollAll(number_of(terms.FACES, self.face))
        return rules.Reroll(amount_rule(self.amount, scope))


class RemapFace(EffectForm):
    """Turn Attack dice. With no face it is any, and with no amount it is all of them."""

    label = "Turn Attack dice"
    sentence = "Turn {amount} dice that show {face} to {into}"
    sentence_for_one = "Turn {amount} die that shows {face} to {into}"
    hits = "the Attack dice on the table"
    timings = ("after-roll", "per-face")

    do: Literal["remap-face"]
    face: Annotated[Face | None, AnySpelling] = None
    into: Annotated[Face, AnySpelling, Field(title="Face")]
    amount: Amount | None = None

    def clause(self, scope: Scope) -> str:
        noun = FACE_NAMES[self.face] if self.face else "Attack die"
        dice = f"each {noun}" if self.amount is None else amount_text(self.amount, noun)
        return f"turn {dice} to a {FACE_NAMES[self.into]}"

    def rule(self, scope: Scope) -> Rule:
        faces = number_of(terms.FACES, self.face), terms.FACES.index(self.into)
        return rules.TurnDice(*faces, optional_rule(self.amount, scope))

    def why_never(self, scope: Scope) -> str | None:
        return "it turns a face to itself" if self.face == self.into else None


class ChangeD6(EffectForm):
    """Add to the D6 that was rolled, or set it. With neither, a player turns it to any number."""

    label = "Change the D6"
    sentence = "Change the D6 by {amount}"
    sentence_with_to = "Change the D6 to {to}"
    hits = "the D6 on the table"
    timings = ("after-roll",)
    amounts = UP_OR_DOWN

    do: Literal["change-d6"]
    amount: Amount | None = None
    to: Annotated[int, Field(ge=1, le=6), Whole] | None = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> Self:
        self.need_one_of("amount", "to", may_lack=True)
        return self

    def clause(self, scope: Scope) -> str:
        if self.amount is None:
            return f"turn the D6 to {self.to or 'any number'}"
        verb = "lower" if is_negative(self.amount) else "raise"
        return f"{verb} the D6 by {amount_text(self.amount)}"

    def rule(self, scope: Scope) -> Rule:
        return rules.ChangeD6(optional_rule(self.amount or self.to, scope), self.to is not None)


class AttackDice(AimedForm):
    """Roll Attack dice once against Campers, as for a Hostile Environment."""

    label = "Face Attack dice"
    sentence = "Roll {amount} Attack dice against {on}"
    sentence_for_one = "Roll {amount} Attack die against {on}"

    do: Literal["attack-dice"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        against = "yourself" if scope.camper == YOU else scope.camper.as_an_object
        return f"roll {amount_text(self.amount, 'Attack die')} against {against}"

    def counted_camper(self, scope: Scope) -> Subject:
        return scope.chooser

    def rule(self, scope: Scope) -> Rule:
        return rules.FaceAttackDice(amount_rule(self.amount, scope))
