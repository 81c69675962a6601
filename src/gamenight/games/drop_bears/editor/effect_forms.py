"""An effect as a sentence with menus in it, which offer only what fits where it stands."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from gamenight.games.drop_bears.editor.menus import timing_labels
from gamenight.games.drop_bears.editor.samples import ANY_DURATION, Fit, fit_of, sample_of
from gamenight.games.drop_bears.editor.surroundings import Surroundings, effect_in, surroundings_of
from gamenight.games.drop_bears.pack.effects.base import FORMS, EffectForm
from gamenight.games.drop_bears.pack.effects.lasting import Later
from gamenight.games.drop_bears.pack.effects.modifiers import Modifier
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import PICKS
from gamenight.games.drop_bears.pack.subjects import NOUNS, YOU, Subject
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms
from gamenight.hooks.editor import Narrowing, Table

EFFECT_FORMS = frozenset(form.__name__ for form in FORMS.values())
_WAYS = ("to", "towards", "away_from", "at_random")  # of moving, of which an effect has one
_ALWAYS_SHOWN = ("then", "otherwise")
# What a blank says while its key is left out.
_LEFT_OUT = {
    "amount": "all",
    "track": "harm",
    "type": "any type",
    "face": "any face",
    "action": "each action",
}
_UNTIL_USED_UP = "until it is used up"
_LEFT_OUT_OF = {"roll": {"amount": "any number"}, "change-d6": {"amount": "as much as you like"}}
_LABELS = {
    "roll": {"amount": "It needs at least", "then": "On a success", "otherwise": "On a failure"},
    "choose": {"then": "Either", "otherwise": "Or"},
    "if": {"when": "This condition holds"},
}
_SIGNED = {str(number): f"+{number}" for number in range(1, 10)}


def narrow_an_effect(effect: Table, around: Sequence[Table]) -> Narrowing:
    where = surroundings_of(around)
    verbs = _verbs_for(where)
    first = "adjust" if "adjust" in verbs else verbs[0]
    if (form := FORMS.get(effect.get("do", ""))) is None:
        return Narrowing(offers={"do": verbs}, starters={"do": first})
    verb, scope, sample = effect["do"], where.scope, sample_of(form).table
    words = tuple((key, effect[key]) for key in sample if isinstance(effect.get(key), str))
    fit, unused = fit_of(form, scope, words), _unused_keys(form, effect, scope)
    is_needed = {
        "amount": "amount" in sample and "amount" not in unused,
        "on": fit.aim is not None,
        "lasting": fit.needs_a_duration and "charges" not in effect,
    }
    starters = {key: value for key, value in sample.items() if not isinstance(value, list)}
    starters |= {"lasting": ANY_DURATION} | ({"on": fit.aim} if fit.aim else {})
    if verb == "adjust" and not scope.is_a_bears:
        starters["amount"] = -1  # a Camper's card more often heals than hurts
    return Narrowing(
        unused=unused,
        needed=[key for key in is_needed if is_needed[key]],
        choices={"on": _picks_of(form.acts_on, scope.target)},
        offers={"do": verbs, "on": picks_in(scope)},
        labels=_LABELS.get(verb, {}),
        words=_words_for(form, effect, scope, fit),
        starters=starters,
        sentence=_sentence_for(form, effect, unused),
        usual=("do", *_ALWAYS_SHOWN),
    )


@lru_cache(256)
def _verbs_for(where: Surroundings) -> list[str]:
    fitting = (verb for verb, form in FORMS.items() if fit_of(form, where.scope).can_happen)
    return [verb for verb in fitting if verb not in where.barred]


@cache
def _picks_of(kinds: tuple[int, ...], target: int) -> list[str]:
    """The words that pick things of some kinds. The kind of `target` is the power's own."""
    return [w for w, pick in PICKS.items() if (target if w == "target" else pick.kind) in kinds]


def picks_in(scope: Scope) -> list[str]:
    """The words that can pick something in a scope."""
    unfit = {"you" if scope.is_a_bears else "victims"}
    if not TIMING_WORDS[scope.timing].about:
        unfit |= {"them", "that-tile"}
    if scope.bear is None:
        unfit.add("that-bear")
    if scope.timing == "passive":
        unfit |= {word for word, pick in PICKS.items() if pick.is_chosen}
    return [word for word in PICKS if word not in unfit]


def _unused_keys(form: type[EffectForm], effect: Table, scope: Scope) -> set[str]:
    """The keys that the effect's other values, or its timing, rule out."""
    unused = set(others_of(_WAYS, effect))
    unused |= others_of(("every", "charges"), effect)
    if "to" in effect:
        unused.add("amount")
    if scope.timing == "passive":
        unused |= {"lasting", "charges"}
    return unused & form.model_fields.keys()


def others_of(keys: Sequence[str], table: Table) -> set[str]:
    """Of some keys that exclude one another, those that the table has no room for."""
    given = next((key for key in keys if key in table), None)
    return {key for key in keys if given and key != given}


def _words_for(
    form: type[EffectForm], effect: Table, scope: Scope, fit: Fit
) -> dict[str, Mapping[str, str]]:
    left_out = _LEFT_OUT | _LEFT_OUT_OF.get(effect["do"], {})
    blanks = {key: text for key, text in left_out.items() if f"{{{key}}}" in form.sentence}
    if issubclass(form, Modifier):
        blanks["lasting"] = _UNTIL_USED_UP
    words: dict[str, Mapping[str, str]] = {key: {"": text} for key, text in blanks.items()}
    # With no `on` it often says "you" too, but then it follows the target.
    words["on"] = {"": fit.whom, "you": "you, whatever the target", "here": scope.here.words}
    if form.amounts[0] < 0:
        words["amount"] = {**words.get("amount", {}), **_SIGNED}
    if form is Later and isinstance(later := effect_in(effect), Later):
        words["at"] = _timings_awaited_by(later, scope)
    return words


def _timings_awaited_by(later: Later, scope: Scope) -> Mapping[str, str]:
    """Each timing as it is told of what the effect lies on, or of what else it watches."""
    inside = later.inside(scope)
    if later.happens_to:
        kind = later.happens_to.kind(scope)
        return timing_labels(kind, Subject(f"such a {NOUNS[kind]}"))
    kind = later.host_kind(inside)
    if kind == terms.CAMPERS and inside.camper == YOU:
        return timing_labels()
    return timing_labels(kind, Subject(f"that {NOUNS[kind]}"))


def _sentence_for(form: type[EffectForm], effect: Table, unused: set[str]) -> str:
    """The one of its class's sentences that suits the keys that the effect has."""
    amount = form.model_fields.get("amount")
    if "amount" in unused:
        sentence = form.sentence_with_to or form.sentence
    elif amount and effect.get("amount", amount.default) == 1:
        sentence = form.sentence_for_one or form.sentence
    else:
        sentence = form.sentence
    has_a_duration = issubclass(form, Modifier) and "lasting" not in unused
    return f"{sentence}, {{lasting}}" if has_a_duration else sentence
