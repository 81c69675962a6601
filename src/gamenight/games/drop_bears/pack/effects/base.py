"""`EffectForm`, the base of every effect that a pack can write, and lists of effects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, ConfigDict, Field, SerializeAsAny, model_validator
from pydantic.json_schema import JsonSchemaValue

from gamenight.common.text import listed
from gamenight.games.drop_bears.pack.amounts import Amount, Formula, amount_rule
from gamenight.games.drop_bears.pack.effects.formula_text import clause_with_a_formula
from gamenight.games.drop_bears.pack.effects.reading import as_its_form
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked, Selection
from gamenight.games.drop_bears.pack.subjects import NOUNS, Subject
from gamenight.games.drop_bears.pack.words import plural
from gamenight.games.drop_bears.rules import counts, terms
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import (
    ChoiceNames,
    FaultError,
    FaultTerm,
    KeyNames,
    Place,
    choice_named,
    key_named,
)
from gamenight.packs.schema import AnySpelling, Form, OneOrMore

MOST_EFFECTS = 12  # in one power, nested ones included
FORMS: dict[str, type["EffectForm"]] = {}  # by their word for `do`

ONE_TO_NINE = tuple(range(1, 10))
UP_OR_DOWN = (*range(-9, 0), *ONE_TO_NINE)
_TARGETS = {terms.BEARS: "bear", terms.SLEEPERS: "sleeper"}

Branch = tuple[str, Sequence["EffectForm"], Scope]  # a key, its effects, and their scope


def _add_the_span(schema: JsonSchemaValue, form: type["EffectForm"]) -> None:
    """Tell a form's JSON Schema which numbers its amount may be."""
    for choice in schema["properties"].get("amount", {}).get("anyOf", []):
        if choice.get("type") == "integer":
            choice |= {"minimum": form.amounts[0], "maximum": form.amounts[-1]}
            if form.amounts[0] < 0:
                choice["not"] = {"const": 0}


class EffectForm(Form):
    """One effect. Which other keys it takes depends on `do`."""

    model_config = ConfigDict(json_schema_extra=_add_the_span)

    label: ClassVar[str]  # in the editor's menu
    sentence: ClassVar[str]  # that the editor shows, with a {blank} for each of its usual keys
    sentence_for_one: ClassVar[str] = ""  # if an amount of 1 is worded differently
    sentence_with_to: ClassVar[str] = ""  # if `to` can stand in place of its amount
    acts_on: ClassVar[tuple[int, ...]] = ()  # the kinds that `on` may pick; the first is the usual
    hits: ClassVar[str] = ""  # what it goes to, if that is no Camper, Bear or tile
    timings: ClassVar[tuple[str, ...]] = ()  # if it fits only some
    whose: ClassVar[Literal["a Camper's", "a Bear's"] | None] = None
    amounts: ClassVar[tuple[int, ...]] = ONE_TO_NINE
    can_be_passive: ClassVar[bool] = False
    is_compound: ClassVar[bool] = False  # its clause may run to several sentences
    ends_with_its_amount: ClassVar[bool] = False  # in its clause

    do: Annotated[str, AnySpelling]

    # What each effect fills in. The scope already has any `on` as its subject.

    def clause(self, scope: Scope) -> str:
        """What a card prints for it, without a capital or a full stop."""
        raise NotImplementedError

    def rule(self, scope: Scope) -> Rule:
        raise NotImplementedError

    def check(self, scope: Scope) -> None:
        """Raise `FaultError` if it cannot stand here, for a reason of its own."""

    def why_never(self, scope: Scope) -> str | None:
        """Why it could never do anything here, if that is plain."""
        return None

    def cautions(self, scope: Scope) -> Iterator[tuple[Place, str]]:
        """Its warnings, each with the keys that lead to what it is about."""
        inside = self.inside(scope)
        reason = (self.selection and self.selection.why_never(scope)) or self.why_never(inside)
        if reason:
            yield (), f"this can never happen, because {reason}."
        elif self.formula and (reason := self.formula.why_always_zero(inside)):
            yield (), f"its amount always counts 0, because {reason}."

    def branches(self, scope: Scope) -> list[Branch]:
        """The lists of effects that it holds."""
        return []

    # What they share

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        for verb in get_args(cls.model_fields["do"].annotation):
            FORMS[verb] = cls

    @classmethod
    def stands_for(cls) -> tuple[str, Mapping[str, type[Form]]] | None:
        return ("do", FORMS) if cls is EffectForm else None

    @property
    def selection(self) -> Selection | None:
        """Whom or what it goes to, if it says."""
        return getattr(self, "on", None)

    @property
    def formula(self) -> Formula | None:
        """Its amount, or what it sets a number to, if that has to be worked out."""
        return next((value for _, value in self if isinstance(value, Formula)), None)

    def fault(self, sentence: str, code: str, key: str = "do", **terms: FaultTerm) -> FaultError:
        """A fault of this effect. Its sentence may have a `{verb}`."""
        return FaultError(sentence, code, (key,), verb=choice_named("do", self.do), **terms)

    def need_one_of(self, *keys: str, may_lack: bool = False) -> None:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) > 1:
            sentence = "{verb} cannot have both {keys}. Keep one."
            raise self.fault(sentence, "clashing-keys", given[-1], keys=KeyNames(given))
        if not given and not may_lack:
            sentence = "{verb} needs {keys}. Add it."
            raise self.fault(sentence, "missing-key", keys[0], keys=KeyNames(keys, "or"))

    @model_validator(mode="after")
    def _amount_fits(self) -> Self:
        amount, to = getattr(self, "amount", None), getattr(self, "to", None)
        least, most = self.amounts[0], self.amounts[-1]
        if isinstance(amount, int) and amount not in self.amounts:
            span = f"from {least} to {most}" + (", other than 0" if least < 0 else "")
            raise self.fault("{verb} needs an amount {span}.", "wrong-amount", "amount", span=span)
        if isinstance(amount, Formula) and least > 0 and amount.span()[1] <= 0:
            sentence = "{verb} needs an amount above 0, and this one never is. Change its signs."
            raise self.fault(sentence, "wrong-amount", "amount")
        if to.span()[1] <= 0 if isinstance(to, Formula) else isinstance(to, int) and to < 0:
            raise self.fault("{verb} cannot set a number below 0.", "wrong-amount", "to")
        return self

    def _rolls_its_own_die(self, scope: Scope) -> bool:
        return not scope.has_a_die and self.formula is not None and self.formula.d6 is not None

    def inside(self, scope: Scope, subject: Subject | None = None) -> Scope:
        """The scope with its own `on` as the subject."""
        if self.selection is None:
            return scope
        kind = self.selection.kind(scope)
        return replace(scope.aimed_at(kind, subject or self.selection.subject(scope)), picked=kind)

    def whom(self, scope: Scope) -> str:
        """Whom or what it hits, such as `each Bear within 2 tiles`. Branching hits nobody."""
        if self.selection is not None:
            return self.selection.text(scope)
        if not self.acts_on:
            return self.hits
        subject = scope.subject(self.acts_on[0])
        return subject.as_an_object if subject else "nobody"

    def counted_camper(self, scope: Scope) -> Subject:
        """Whose wounds or cards its formula counts."""
        return scope.camper.again if self.acts_on == (terms.CAMPERS,) else scope.chooser

    def text(self, scope: Scope) -> str:
        """Its clause, with its subject, its amount, and any roll that it needs."""
        on = self.selection
        if on is None or not on.is_chosen or not (on.how_many or self.is_chosen_first(scope)):
            return self.worked_out(self.inside(scope))
        clause = self.worked_out(self.inside(scope, on.afterwards(scope)))
        return scope.stop(f"choose {on.text(scope)}", clause, ":")

    def worked_out(self, scope: Scope) -> str:
        """Its clause, and how its amount is found."""
        if self.formula is None:
            return self.clause(scope)
        clause = clause_with_a_formula(self, self.formula, scope)
        return scope.stop("roll a D6", clause, ":") if self._rolls_its_own_die(scope) else clause

    def is_chosen_first(self, scope: Scope) -> bool:
        """Whether a chosen subject would be misread in its clause, without `Choose a Camper.`"""
        return False

    def names_the_bear(self, scope: Scope) -> bool:
        """Whether a clause after its own can call the scope's Bear `it`."""
        return self.acts_on == (terms.BEARS,) and self.selection is None

    def takes_for_each(self) -> bool:
        """Whether `for each Bear` can follow its clause, and still be read aright."""
        return self.ends_with_its_amount

    def clause_for(self, amount: int, scope: Scope) -> str:
        """Its clause, as if its amount were a number."""
        return self.model_copy(update={"amount": amount}).clause(scope)

    def compiled(self, scope: Scope) -> Rule:
        """Its rule, inside those that pick its subject and roll its die."""
        rule = self.rule(self.inside(scope))
        if self._rolls_its_own_die(scope):
            rule = flow.RollD6(0, [rule], [])
        if self.selection is not None:
            rule = flow.Select(self.selection.rule(scope), [rule])
        rule.text = rule.text or self.text(scope)
        return rule

    def check_in(self, scope: Scope) -> None:
        """Raise `FaultError` if it cannot stand in a scope."""
        if self.whose and (self.whose == "a Bear's") != scope.is_a_bears:
            sentence = "{verb} is {whose} effect only. Use another effect."
            raise self.fault(sentence, "wrong-effect", whose=self.whose)
        if scope.timing == "passive":
            self._check_as_a_passive(scope)
        elif self.timings and scope.timing not in self.timings:
            raise self.fault(
                "{verb} cannot happen at {timing}. Use the timing {fitting}.",
                "wrong-timing",
                timing=choice_named("timing", scope.timing),
                fitting=ChoiceNames("timing", self.timings),
            )
        self._check_its_subject(scope)
        self.check(self.inside(scope))

    def _check_as_a_passive(self, scope: Scope) -> None:
        is_chosen = self.selection is not None and self.selection.is_chosen
        if not self.can_be_passive or is_chosen or self._rolls_its_own_die(scope):
            raise self.fault(
                "{verb} cannot happen at {timing}, where nothing is done, chosen or rolled. "
                "Use another timing.",
                "wrong-timing",
                timing=choice_named("timing", "passive"),
            )

    def _check_its_subject(self, scope: Scope) -> None:
        if self.selection is not None and self.selection.kind(scope) not in self.acts_on:
            raise self.fault(
                "{verb} works on {kinds}, and not on {picked}. Pick something else.",
                "wrong-target",
                "on",
                kinds=listed((plural(NOUNS[kind]) for kind in self.acts_on), "or"),
                picked=plural(NOUNS[self.selection.kind(scope)]),
            )
        if self.selection is None and self.acts_on and scope.subject(self.acts_on[0]) is None:
            raise self.fault(
                "{verb} needs the target {target}. Or say which with {on}.",
                "wrong-target",
                target=choice_named("target", _TARGETS[self.acts_on[0]]),
                on=key_named("on"),
            )


class AimedForm(EffectForm):
    """An effect that goes to Campers, unless its class says otherwise."""

    acts_on: ClassVar[tuple[int, ...]] = (terms.CAMPERS,)

    on: Annotated[Picked | None, Field(description="Whom or what, if not the target.")] = None


def optional_rule(amount: Amount | None, scope: Scope) -> counts.Amount | None:
    return None if amount is None else amount_rule(amount, scope)


Effect = Annotated[SerializeAsAny[EffectForm], BeforeValidator(partial(as_its_form, FORMS))]
Effects = Annotated[list[Effect], Field(min_length=1, max_length=MOST_EFFECTS), OneOrMore]


def walk(
    effects: Sequence[EffectForm] | None, scope: Scope, place: Place = ("effects",)
) -> Iterator[tuple[Place, EffectForm, Scope]]:
    """These effects and all that are nested in them, each with its place and its scope."""
    for at, effect in enumerate(effects or ()):
        yield (*place, at), effect, scope
        for key, inner, inner_scope in effect.branches(effect.inside(scope)):
            yield from walk(inner, inner_scope, (*place, at, key))


def rules_of(effects: Sequence[EffectForm] | None, scope: Scope) -> list[Rule]:
    return [effect.compiled(scope) for effect in effects or ()]
