"""Finding out what an effect needs and where it fits, by trying a sample of it.

The editor thus repeats none of the effects' rules, and a new effect needs no change here.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args, get_origin

from pydantic import ValidationError

from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import EffectForm
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Selection
from gamenight.hooks.editor import Table
from gamenight.packs.faults import FaultError

ANY_EFFECTS = [{"do": "adjust", "track": "hr", "amount": 1}]
ANY_CONDITION = {"stage": "late"}
ANY_DURATION = "round"  # a turn would be over before any Bear acts
_LONGEST_DURATION = "night"
# What an effect is aimed at, if it has to be: the first of these that fits it.
_AIMS: tuple[Table, ...] = (
    {"pick": "camper", "other": True},
    {"pick": "bear"},
    {"pick": "bears"},
    {"pick": "sleeper"},
    {"pick": "tile"},
)
_MISPLACED = ("wrong-effect", "wrong-timing", "wrong-target")  # the codes of faults

Words = tuple[tuple[str, str], ...]  # some of an effect's keys, each with its word


class Sample(NamedTuple):
    """The simplest effect of one class."""

    table: Table
    effect: EffectForm | None  # None if no simple one is valid


class Fit(NamedTuple):
    """How an effect can stand in a scope."""

    can_happen: bool
    aim: Table | None = None  # what `on` must start as, if the effect cannot do without it
    needs_a_duration: bool = False
    whom: str = ""  # it hits if it has no `on`


def _valid(form: type[EffectForm], table: Table) -> EffectForm | None:
    with suppress(ValidationError):
        return form.model_validate(table)
    return None


@cache
def sample_of(form: type[EffectForm]) -> Sample:
    table: Table = {}
    for key, field in form.model_fields.items():
        if field.is_required():
            table[key] = _first_value(key, field.annotation, table)
    if not _valid(form, table) and "amount" in form.model_fields:
        table["amount"] = 1
    return Sample(table, _valid(form, table))


def _first_value(key: str, annotation: object, others: Table) -> object:
    if get_origin(annotation) is Literal:
        first, last = get_args(annotation)[0], get_args(annotation)[-1]
        return last if first in others.values() else first
    if annotation is Selection:
        return {"pick": "camper" if key == "on" else "tile"}
    if annotation is When:
        return ANY_CONDITION
    return ANY_EFFECTS if get_origin(annotation) is list else 1


@lru_cache(4096)
def fit_of(form: type[EffectForm], scope: Scope, words: Words = ()) -> Fit:
    """How an effect fits a scope, if some of its keys have these words."""
    table, sample = sample_of(form)
    if sample is None:
        return Fit(True)
    if _valid(form, table | dict(words)):
        table = table | dict(words)
    fault = _fault_in(form, table, scope)
    needs_a_duration = fault is not None and fault.fault.field == ("lasting",)
    if needs_a_duration:
        table = table | {"lasting": ANY_DURATION}
    whom = (_valid(form, table) or sample).whom(scope)
    # An effect that only ends too soon needs another duration, and not somebody else to hit.
    tables = [table, table | {"lasting": _LONGEST_DURATION}] if needs_a_duration else [table]
    for aim in _aims_for(form):
        if any(_can_happen(form, each | {"on": aim} if aim else each, scope) for each in tables):
            return Fit(True, aim, needs_a_duration, whom)
    return Fit(False, None, needs_a_duration, whom)


def _aims_for(form: type[EffectForm]) -> Iterator[Table | None]:
    yield None
    if "on" in form.model_fields:
        yield from _AIMS


def _fault_in(form: type[EffectForm], table: Table, scope: Scope) -> FaultError | None:
    try:
        if effect := _valid(form, table):
            effect.check_in(scope)
    except FaultError as error:
        return error
    return None


def _can_happen(form: type[EffectForm], table: Table, scope: Scope) -> bool:
    effect = _valid(form, table)
    if error := _fault_in(form, table, scope):
        return error.fault.code not in _MISPLACED
    # A caution about one of its keys, and not the whole, only needs another value there.
    return effect is not None and all(keys for keys, _ in effect.cautions(scope))
