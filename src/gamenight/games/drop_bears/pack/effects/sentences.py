"""Several effects in words: as sentences, as one clause, or with what they all go to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from gamenight.common.text import capitalised
from gamenight.games.drop_bears.pack.effects.base import EffectForm
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.games.drop_bears.pack.subjects import Subject


def as_sentences(effects: Sequence[EffectForm], scope: Scope) -> str:
    """Some effects as one sentence each, but for the first capital and the last full stop."""
    return _joined([(effect, scope) for effect in effects], scope.is_in_a_clause)


def as_a_clause(effects: Sequence[EffectForm], scope: Scope, is_last: bool = True) -> str:
    """Some effects in one sentence, so that whatever heads it plainly covers them all."""
    scope = replace(scope, is_in_a_clause=True)
    return _joined([(effect, scope) for effect in effects], True, is_last)


def _joined(parts: list[tuple[EffectForm, Scope]], is_one: bool, is_last: bool = True) -> str:
    texts, is_named = [], False
    runs = [list(run) for _, run in groupby(parts, key=itemgetter(0))]  # of the same effect
    for (effect, scope), *repeats in runs:
        is_it = is_one and is_named and scope.bear is not None and not scope.bear.is_several
        worded = replace(scope, bear=Subject("it")) if is_it else scope
        if repeats:
            clause = effect.text(replace(worded, is_in_a_clause=True))
            texts.append(f"{clause} (do this {len(repeats) + 1} times)")
        else:
            texts.append(effect.text(worded))
        is_named = effect.names_the_bear(scope)
    if not is_one:
        return ". ".join([texts[0], *map(capitalised, texts[1:])])
    # Brackets show where an effect with branches of its own ends.
    for at, ((effect, _), *_) in enumerate(runs[:-1] if is_last else runs):
        texts[at] = f"({texts[at]})" if effect.is_compound else texts[at]
    return ", ".join([*texts[:-1], f"and {texts[-1]}"]) if texts[1:] else texts[0]


def aimed_text(
    selection: Selection,
    effects: Sequence[EffectForm],
    scope: Scope,
    called: Subject | None = None,
    is_the_target: bool = False,
) -> str:
    """Effects on a selection, which is named once. Afterwards it is `called` something shorter."""
    kind, first = selection.kind(scope), effects[0]
    picked = scope if is_the_target else replace(scope, picked=kind)
    named = picked.aimed_at(kind, selection.subject(scope))
    later = picked.aimed_at(kind, called or selection.afterwards(scope))
    is_its_subject = first.acts_on[:1] == (kind,) and first.selection is None
    if selection.is_chosen:
        is_plain = len(effects) == 1 and not (first.is_chosen_first(named) or selection.how_many)
        if is_plain and is_its_subject and not called:
            return first.text(named)
        heading = f"choose {selection.text(scope)}" + (f" as {called}" if called else "")
        return scope.stop(heading, as_sentences(effects, later), ":")
    # "Each such Camper" would be misread after an effect that has named others.
    is_clear = is_its_subject and all(e.selection is None and not e.is_compound for e in effects)
    rest = [(effect, later if is_clear else named) for effect in effects[1:]]
    return _joined([(first, named), *rest], scope.is_in_a_clause)
