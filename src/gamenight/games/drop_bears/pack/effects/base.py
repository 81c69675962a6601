"""`EffectForm`, the base of every effect that a pack can write, and lists of effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, ConfigDict, Field, SerializeAsAny, model_validator
from pydantic.json_schema import JsonSchemaValue

from gamenight.common.text import listed, nearest, quoted
from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, needs_a_die
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import NOUNS, Picked, Selection
from gamenight.games.drop_bears.pack.words import capitalised, plural
from gamenight.games.drop_bears.rules import counts, terms
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import (
    ChoiceNames,
    FaultError,
    KeyNames,
    Place,
    choice_named,
    key_named,
)
from gamenight.packs.schema import AnySpelling, Draft, Form, OneOrMore, as_key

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
    acts_on: ClassVar[tuple[int, ...]] = ()  # the kinds that `on` may pick; the first is the usual
    hits: ClassVar[str] = ""  # what it goes to, if that is no Camper, Bear or tile
    timings: ClassVar[tuple[str, ...]] = ()  # if it fits only some
    whose: ClassVar[Literal["a Camper's", "a Bear's"] | None] = None
    amounts: ClassVar[tuple[int, ...]] = ONE_TO_NINE
    can_be_passive: ClassVar[bool] = False
    is_compound: ClassVar[bool] = False  # its clause may run to several sentences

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

    def branches(self, scope: Scope) -> list[Branch]:
        """The lists of effects that it holds."""
        return []

    # What they share

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:  # noqa: ANN401
        for verb in get_args(cls.model_fields["do"].annotation):
            FORMS[verb] = cls

    @classmethod
    def stands_for(cls) -> tuple[str, Mapping[str, type[Form]]] | None:
        return ("do", FORMS) if cls is EffectForm else None

    @property
    def selection(self) -> Selection | None:
        """Whom or what it goes to, if it says."""
        return getattr(self, "on", None)

    def fault(self, sentence: str, code: str, key: str = "do", **terms: Any) -> FaultError:  # noqa: ANN401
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
        amount, amounts = getattr(self, "amount", None), self.amounts
        if isinstance(amount, int) and amount not in amounts:
            span = f"from {amounts[0]} to {amounts[-1]}" + (", other than 0" * (amounts[0] < 0))
            raise self.fault("{verb} needs an amount {span}.", "wrong-amount", "amount", span=span)
        return self

    def _rolls_its_own_die(self, scope: Scope) -> bool:
        return not scope.has_a_die and any(needs_a_die(value) for _, value in self)

    def inside(self, scope: Scope) -> Scope:
        """The scope with its own `on` as the subject."""
        if self.selection is None:
            return scope
        kind = self.selection.kind(scope)
        return scope.aimed_at(kind, self.selection.text(scope)).but(picked=kind)

    def whom(self, scope: Scope) -> str:
        """Whom or what it hits, such as `each Bear within 2 tiles`. A mere branching hits nobody."""
        if self.selection is not None:
            return self.selection.text(scope)
        return (scope.subject(self.acts_on[0]) or "nobody") if self.acts_on else self.hits

    def text(self, scope: Scope) -> str:
        """Its clause, with its subject and any roll that it needs."""
        clause = self.clause(self.inside(scope))
        return f"roll a D6, and {clause}" if self._rolls_its_own_die(scope) else clause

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


def _unknown_verb(typed: object) -> FaultError:
    if typed is None:
        return FaultError("{key} is missing. Add it.", "missing-key", ("do",), key=key_named("do"))
    if isinstance(typed, str) and (likely := nearest(typed, FORMS)):
        sentence = "unknown effect {typed}. Did you mean {likely}?"
        guess = choice_named("do", likely)
        return FaultError(sentence, "unknown-choice", ("do",), typed=quoted(typed), likely=guess)
    sentence, choices = "unknown effect {typed}. Use {choices}.", ChoiceNames("do", list(FORMS))
    return FaultError(sentence, "unknown-choice", ("do",), typed=quoted(typed), choices=choices)


def _as_its_own_form(typed: object) -> object:
    """Check a table against the form that its `do` names."""
    if not isinstance(typed, dict):
        return typed
    verb = Draft(typed)["do"]
    if verb.word not in FORMS:
        raise _unknown_verb(verb.value)
    form, named = FORMS[verb.word], choice_named("do", verb.word)
    given = {key: value for key, value in typed.items() if value is not None}
    keys = [as_key(key) for key in given]
    of_any_effect = {key for other in FORMS.values() for key in other.model_fields}
    if spare := [key for key in keys if key in of_any_effect and key not in form.model_fields]:
        sentence, names = "{verb} takes no {keys}. Remove it.", KeyNames(spare, "or")
        raise FaultError(sentence, "unwanted-key", (spare[0],), verb=named, keys=names)
    missing = [key for key, field in form.model_fields.items() if field.is_required()]
    missing = [key for key in missing if key not in keys]
    if missing and of_any_effect.issuperset(keys):  # or else one is misspelt, which says more
        sentence, names = "{verb} needs {keys}. Add it.", KeyNames(missing)
        raise FaultError(sentence, "missing-key", (missing[0],), verb=named, keys=names)
    return form.model_validate({k: verb.word if as_key(k) == "do" else v for k, v in given.items()})


Effect = Annotated[SerializeAsAny[EffectForm], BeforeValidator(_as_its_own_form)]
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


def as_sentences(effects: Sequence[EffectForm], scope: Scope) -> str:
    """Some effects as one sentence each, but for the first capital and the last full stop."""
    first, *rest = (effect.text(scope) for effect in effects)
    return ". ".join([first, *map(capitalised, rest)])


def as_a_clause(effects: Sequence[EffectForm] | None, scope: Scope) -> str:
    """Some effects as one clause. Brackets keep apart any that has branches of its own."""
    return listed(
        f"({effect.text(scope)})" if effect.is_compound else effect.text(scope)
        for effect in effects or ()
    )


def aimed_text(selection: Selection, effects: Sequence[EffectForm], scope: Scope) -> str:
    """Effects on a selection. One plain effect names it itself, and several get a heading."""
    kind, subject = selection.kind(scope), selection.text(scope)
    first = effects[0]
    is_plain = len(effects) == 1 and not first.is_compound and first.selection is None
    if selection.is_fixed or (is_plain and first.acts_on[:1] == (kind,)):
        return as_sentences(effects, scope.aimed_at(kind, subject))
    inner = scope.aimed_at(kind, f"that {NOUNS[kind]}")
    if selection.is_chosen and not selection.how_many:
        return f"choose {subject}. {capitalised(as_sentences(effects, inner))}"
    if selection.how_many:
        return f"choose {subject}. For each, {as_a_clause(effects, inner)}"
    return as_sentences(effects, scope.aimed_at(kind, subject))
