"""Random valid packs that use the whole vocabulary, and nights that are played with them.

The powers are drawn from the pack's own forms, so a new effect, key or word is used as soon as it
exists. `random_pack(seed)` gives a pack as it would be typed, and `random_game(seed)` a game of it.
"""

import random
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter

from gamenight.game import make_game
from gamenight.games.drop_bears.game import DropBears
from gamenight.games.drop_bears.pack.effects.base import FORMS, Effect, EffectForm
from gamenight.games.drop_bears.pack.schema import (
    Ability,
    BearCard,
    Combination,
    CompanionCard,
    DropBearsPack,
    UtilityCard,
)
from gamenight.packs.faults import FaultError
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Form
from tests.games.drop_bears.first_packs import tile

WORDING = "Do as the players think fit."
NOT_VOCABULARY = ("text", "image", "copies")  # keys that no rule reads, or that are set here
_COMMON_TIMINGS = ("own-turn",) * 6 + ("passive", "after-roll", "before-damage", "before-attack")
_USUAL_KEYS = {"amount": 0.7, "lasting": 0.7, "on": 0.5, "otherwise": 0.5, "drop": 0.7}
_USUAL_KEYS |= {"towards": 0.3, "away_from": 0.3, "priority": 0.4, "has": 0.2, "around": 0.2}
_STAND_IN = [{"do": "end-turn"}]  # for a list of effects whose scope is not known yet
_EFFECT = TypeAdapter(Effect)
_REFUSED = (ValueError, FaultError)


@cache
def _fields(form):
    """Each key of a form: whether it is needed, its type, and its bounds."""
    return {
        key: (field.is_required(), field.annotation, tuple(field.metadata))
        for key, field in form.model_fields.items()
        if key not in NOT_VOCABULARY
    }


def _bound(marks, name, usual):
    for mark in marks:
        for each in getattr(mark, "metadata", [mark]):
            if getattr(each, name, None) is not None:
                return getattr(each, name)
    return usual


def _holds_effects(kind):
    return kind is EffectForm or any(map(_holds_effects, get_args(kind)))


class _Writer:
    """Writes tables at random, and tries again whenever the pack's checks refuse one."""

    def __init__(self, rng, by_hand):
        self.rng = rng
        self.by_hand = by_hand
        self.depth = 0

    def value(self, kind, marks=()):
        rng, origin, inner = self.rng, get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.value(inner[0], (*marks, *inner[1:]))
        if origin in (Union, UnionType):
            kinds = [each for each in inner if each is not NoneType]
            is_plain = int in kinds and rng.random() < 0.65
            return self.value(int if is_plain else rng.choice(kinds), marks)
        if origin is Literal:
            return rng.choice([word for word in inner if self.by_hand or word != "by-hand"])
        if origin is list:
            fewest = max(_bound(marks, "min_length", 1), 1)
            size = min(fewest + rng.choice((0, 0, 1)), _bound(marks, "max_length", 99))
            return [self.value(inner[0]) for _ in range(size)]
        if kind is bool:
            return rng.random() < 0.6
        if kind is int:
            least, most = _bound(marks, "ge", -9), _bound(marks, "le", 9)
            small = rng.choice((-2, -1, 0, 1, 1, 1, 2, 2, 3, rng.randint(least, most)))
            return small if least <= small <= most else max(least, 1)
        if kind is str:
            return WORDING
        return self.table(kind)

    def _keys(self, form, given):
        """One try at a table. Few of its optional keys are given, as on a real card."""
        fields = _fields(form)
        chance = min(0.25, 1.5 / len(fields)) / (1 + self.depth // 3)
        typed = {}
        for key, (is_needed, kind, marks) in fields.items():
            if key in given or (key == "wording" and not self.by_hand):
                continue
            if is_needed or self.rng.random() < _USUAL_KEYS.get(key, chance):
                typed[key] = _STAND_IN if _holds_effects(kind) else self.value(kind, marks)
        if "type" in typed and "count" in fields:
            typed["count"] = "cards"
        if "count" in typed and "at_most" in fields:
            typed.setdefault(self.rng.choice(("at_least", "at_most")), self.rng.randint(0, 3))
        if "d6" in typed:
            sign = self.rng.choice((1, 1, -1))
            typed["d6"] = sorted(sign * self.rng.randint(0, 3) for _ in range(6))
        return typed | given

    def table(self, form, **given):
        self.depth += 1
        try:
            while True:
                with suppress(*_REFUSED):
                    if "effects" in form.model_fields:
                        return self._power(form, given)
                    form.model_validate(typed := self._keys(form, given))
                    return typed
        finally:
            self.depth -= 1

    def _power(self, form, given):
        rng, typed = self.rng, self._keys(form, given)
        if "timing" in form.model_fields and "timing" not in given:
            words = get_args(form.model_fields["timing"].annotation)
            common = [word for word in (*_COMMON_TIMINGS, "per-face") if word in words]
            typed["timing"] = rng.choice(rng.choice((words, common)))
            if typed["timing"] == "per-face":
                typed["face"] = self.value(form.model_fields["face"].annotation)
        if "target" in form.model_fields and rng.random() < 0.25:
            typed["target"] = self.value(form.model_fields["target"].annotation)
            typed["range"] = rng.randint(0, 3)
        if "automatic" in form.model_fields and rng.random() < 0.25:
            typed["automatic"] = True
        typed.pop("effects", None)
        if "wording" not in typed or rng.random() < 0.5:
            shell = typed | {"effects": [{"do": "steer"}]}
            if typed.get("timing") != "passive":
                shell["effects"] = [{"do": "make-expert"}]
            typed["effects"] = self.effects(form.model_validate(shell).scope(), 0)
        form.model_validate(typed)
        return typed

    def effects(self, scope, nesting):
        return [
            self._effect(scope, nesting) for _ in range(self.rng.choice((1, 1, 2, 3 - nesting)))
        ]

    def _effect(self, scope, nesting):
        verbs = [verb for verb, form in FORMS.items() if nesting < 2 or not form.is_compound]
        # An effect that fits only a few timings would otherwise hardly ever be written.
        verbs += [verb for verb, form in FORMS.items() if scope.timing in form.timings] * 6
        verbs += ["cancel"] * 10 + ["adjust"] * 4 + ["modify"] * 6 + ["later"] * 4 * (nesting < 2)
        verbs += ["wake", "move-sleeper", "move-cards"] * 12 * (scope.sleeper is not None)
        verbs += ["move-bear", "to-trees"] * 3 * (scope.bear is not None)
        if scope.timing == "passive":
            verbs = [verb for verb in verbs if FORMS[verb].can_be_passive]
        while True:
            verb = self.rng.choice(verbs)
            form = FORMS[verb]
            for _ in range(0 if form.timings and scope.timing not in form.timings else 6):
                with suppress(*_REFUSED):
                    effect = _EFFECT.validate_python(typed := self._keys(form, {"do": verb}))
                    effect.check_in(scope)
                    for key, inner, inner_scope in effect.branches(effect.inside(scope)):
                        if inner:
                            typed[key] = self.effects(inner_scope, nesting + 1)
                    return typed


def random_pack(seed, by_hand=True):
    """A valid pack, as it would be typed. With `by_hand` false, the players settle nothing."""
    rng = random.Random(seed)
    write = _Writer(rng, by_hand).table

    def companion():
        faint_at = rng.randint(5, 7)
        printed = {"name": "Pup", "lethal_wounds": 6, "panic_at": 4, "faint_at": faint_at}
        plain = [{"name": "Sit", "effects": _STAND_IN}]
        for letter in "abc":
            while letter not in printed:
                names = [f"Trick {letter} {n}" for n in range(rng.randint(1, 2))]
                variants = [write(Ability, name=name, timing="own-turn") for name in names]
                with suppress(*_REFUSED):
                    CompanionCard.model_validate(
                        printed | dict.fromkeys("abc", plain) | {"a": variants}
                    )
                    printed[letter] = variants
        return printed

    def bear(n):
        printed = write(BearCard, name=f"Bear {n}", dice=rng.randint(1, 3))
        for k, power in enumerate([printed.get("drop", {}), *printed["abilities"]]):
            power["name"] = f"Habit {n} {k}"
        return printed

    types = ("food", "medicine", "gear", "exploration")
    cards = [write(UtilityCard, name=f"Card {n}", type=rng.choice(types)) for n in range(14)]
    parts = [{"name": f"Part {n}", "type": "combination"} for n in range(2)]
    recipe = rng.choice((["Part 0", "Part 1"], ["Part 0", "Part 1", "Part 1"]))
    return {
        "game": "drop-bears",
        "name": f"Random {seed}",
        "attack_die": ["blank"] * rng.randint(1, 8) + ["hr", "hr", "wound", "critical"],
        "board": {"income": [2, 2, 2, 2], "spawns": [2, 4, 8], "targets": [5, 8, 12, 16]},
        "campers": [
            {"name": f"Camper {n}", "ability": write(Ability, name=f"Knack {n}")}
            for n in range(rng.randint(4, 6))
        ],
        "companions": [companion()],
        "bears": [bear(n) for n in range(4)],
        "cards": [card | {"copies": rng.randint(2, 3)} for card in cards + parts],
        "combinations": [
            write(Combination, name="Whole", parts=recipe),
            write(Combination, name="Makeshift", parts=["Part 0", "Card 0"]),
        ],
        "tiles": [tile(rng, f"Tile {n}") for n in range(rng.randint(7, 24))],
    }


@cache
def checked_pack(seed, by_hand=True):
    return check_pack(DropBearsPack, random_pack(seed, by_hand), f"random pack {seed}")


def random_game(seed, players=None, by_hand=True, version=None):
    """A game of a seed's pack. The seed also picks the options, and by default the players."""
    options = {"start_distance": 1 + seed // 4 % 2, "nearest_first": seed % 3 == 0}
    players = players or 1 + seed % 4
    return make_game(DropBears, players, checked_pack(seed, by_hand), options, version)


def _forms_in(kind):
    if kind is EffectForm:
        return list(FORMS.values())
    if isinstance(kind, type) and issubclass(kind, Form):
        return [kind]
    return [form for inner in get_args(kind) for form in _forms_in(inner)]


def _words_in(kind):
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [word for inner in get_args(kind) for word in _words_in(inner)]


def vocabulary():
    """Each key of each form that a power can hold, and each word that a key can have."""
    forms, found = [UtilityCard, Combination, Ability, BearCard], set()
    for form in forms:
        for key, (_, kind, _) in _fields(form).items():
            found |= {(form.__name__, key), *((key, word) for word in _words_in(kind))}
            forms += [inner for inner in _forms_in(kind) if inner not in forms]
    return found


def vocabulary_of(value):
    """The part of the vocabulary that a checked pack, or a part of one, uses."""
    if isinstance(value, list):
        return set().union(*map(vocabulary_of, value))
    found = set()
    for key in value.model_fields_set if isinstance(value, Form) else ():
        given = getattr(value, key)
        words = given if isinstance(given, list) else [given]
        found |= {(type(value).__name__, key), *((key, w) for w in words if isinstance(w, str))}
        found |= vocabulary_of(given)
    return found
