"""Where a power or an effect stands in a draft. The draft may have faults, so this makes do."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from pydantic import ValidationError

from gamenight.games.drop_bears.editor.samples import ANY_EFFECTS, sample_of
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.effects.base import FORMS, EffectForm
from gamenight.games.drop_bears.pack.powers import BearAbility, BearDrop, PowerForm, PrintedPower
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import PICKS, Selection
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.hooks.editor import Table

Owner = Literal["cards", "combinations", "campers", "companions", "bears"]
POWERS: dict[str, type[PowerForm]] = {
    form.__name__: form
    for form in (schema.UtilityCard, schema.Combination, schema.Ability, BearAbility, BearDrop)
}
_KEEPING = ("discard", "timing", "charges", "automatic")
_TARGETS = get_args(PrintedPower.model_fields["target"].annotation)


class Surroundings(NamedTuple):
    """What decides the effects that may stand at a place, and whom they hit."""

    scope: Scope
    barred: tuple[str, ...]  # the verbs that its owner may not use


def owner_of(tables: Sequence[Table]) -> Owner:
    """Which of the pack's lists holds some tables, of which the first is the pack itself."""
    pack, part = tables[:2]
    owners: tuple[Owner, ...] = get_args(Owner)
    return next((key for key in owners if any(part is each for each in pack.get(key, ()))), "cards")


def surroundings_of(around: Sequence[Table]) -> Surroundings:
    """The surroundings of an effect, from the tables around it."""
    owner = owner_of(around)
    power, *effects = around[1:] if owner in ("cards", "combinations") else around[2:]
    if effects and any(effects[0] is each for each in power.get("also", ())):
        side_effect, *effects = effects  # it works like a kept card of its own
        power = {"timing": "passive", **side_effect, "discard": False}
    form: type[PowerForm] = schema.Ability
    if owner == "bears":
        form = BearDrop if power is around[1].get("drop") else BearAbility
    elif owner in ("cards", "combinations"):
        form = schema.Combination
    timing, target = power.get("timing"), power.get("target")
    scope = _scope_of_a_power(
        form,
        timing if timing in TIMING_WORDS else None,
        target if target in _TARGETS else None,
        is_kept(power),
        pick if (pick := power.get("happens_to", {}).get("pick")) in PICKS else None,
    )
    for effect in effects:
        scope = _scope_inside(_without_its_branches(effect), scope)
    return Surroundings(scope, schema.NOT_FOR_A_COMPANION if owner == "companions" else ())


def is_kept(card: Table) -> bool:
    """Whether a card stays in its holder's hand after a use."""
    return _is_kept(json.dumps({key: card[key] for key in _KEEPING if key in card}))


@lru_cache(1024)
def _is_kept(as_json: str) -> bool:
    return schema.Combination.model_construct(**json.loads(as_json)).is_kept


@cache
def _scope_of_a_power(
    form: type[PowerForm], timing: str | None, target: str | None, kept: bool, pick: str | None
) -> Scope:
    given = {"timing": timing, "target": target, "happens_to": pick and Selection(pick=pick)}
    keys: dict[str, Any] = {key: value for key, value in given.items() if value}
    return form.model_construct(effects=ANY_EFFECTS, discard=not kept, **keys).scope()


def effect_in(table: Table) -> EffectForm | None:
    """An effect of a draft, whatever its branches hold. None if it has a fault of its own."""
    return _effect_from(_without_its_branches(table))


def _without_its_branches(effect: Table) -> str:
    """An effect as JSON, which a cache can look up, with a sound effect in each of its lists."""
    return json.dumps({k: ANY_EFFECTS if isinstance(v, list) else v for k, v in effect.items()})


@lru_cache(1024)
def _effect_from(as_json: str) -> EffectForm | None:
    table = json.loads(as_json)
    with suppress(ValidationError, KeyError):
        return FORMS[table["do"]].model_validate(table)
    return None


@lru_cache(1024)
def _scope_inside(as_json: str, scope: Scope) -> Scope:
    effect = _effect_from(as_json)
    if effect is None and (form := FORMS.get(json.loads(as_json).get("do"))):
        effect = sample_of(form).effect
    branches = effect.branches(effect.inside(scope)) if effect else []
    return branches[0][2] if branches else scope
