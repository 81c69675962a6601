"""How a pack writes what a card or an ability does, and which effects go where."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.rules.moves import MOST_OPTIONS
from gamenight.packs.faults import (
    ChoiceNames,
    FaultError,
    KeyNames,
    Place,
    SyntaxHint,
    choice_named,
    key_named,
)
from gamenight.packs.schema import AnySpelling, Form, Name, OneOrMore, Whole

MOST_EFFECTS = 12  # in one power, nested ones included
MOST_TESTS = 12  # in one condition, likewise


Few = Annotated[int, Field(ge=0, le=9), Whole]
Face = Literal["blank", "hr", "wound", "critical"]
CardType = Literal["food", "medicine", "gear", "exploration", "combination"]
Icon = Literal[
    "backpack", "reprieve", "hr", "terrain", "hostile", "search", "campfire", "endeavour"
]
Verb = Literal[
    "adjust",
    "draw",
    "recover",
    "discard",
    "give",
    "gain-ap",
    "allow-repeat",
    "grant",
    "wake",
    "move",
    "peek",
    "place-tiles",
    "place-campfire",
    "refresh",
    "cover-value",
    "prevent",
    "reroll",
    "free-escape",
    "retarget",
    "to-trees",
    "cancel-panic",
    "ignore",
    "modify",
    "untargetable",
    "choose",
    "if",
    "roll",
    "add-dice",
    "remap-face",
    "splash",
]


class When(Form):
    """A condition. Every test that it gives must hold."""

    stage: Annotated[Literal["early", "late"] | None, AnySpelling] = None
    tile_has: Annotated[Icon | None, AnySpelling, Field(title="Icon")] = None
    with_bear: bool | None = None
    count: Annotated[Literal["wounds", "hr", "sp", "cards", "company"] | None, AnySpelling] = None
    rolled: Annotated[Face | None, AnySpelling, Field(title="Face")] = None
    at_least: Few | None = None
    at_most: Few | None = None
    any_of: Annotated[list["When"], Field(min_length=1, max_length=4)] | None = None
    none_of: Annotated[list["When"], Field(min_length=1, max_length=4)] | None = None

    def size(self) -> int:
        """How many conditions it has, counting itself and all that are nested in it."""
        return 1 + sum(part.size() for part in (*(self.any_of or ()), *(self.none_of or ())))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        has_bound = self.at_least is not None or self.at_most is not None
        if not self.model_dump(exclude_none=True):
            raise FaultError("an empty condition. Give it a test, or remove it.", "empty-condition")
        if self.count and self.rolled:
            raise FaultError(
                "{keys} cannot share their bounds. Keep one.",
                "clashing-keys",
                ("count",),
                keys=KeyNames(["count", "rolled"]),
            )
        if has_bound != bool(self.count) and not self.rolled:
            raise FaultError(
                "{bounds} goes with {tests}. Give both.",
                "missing-key",
                ("at_least",) if self.count else ("count",),
                bounds=KeyNames(["at_least", "at_most"], "or"),
                tests=KeyNames(["count", "rolled"], "or"),
            )
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise FaultError(
                "{least} is above {most}, so it can never hold. Swap them.",
                "too-large",
                ("at_least",),
                least=key_named("at_least"),
                most=key_named("at_most"),
            )
        if self.size() > MOST_TESTS:
            raise FaultError(f"over the limit of {MOST_TESTS} tests. Simplify it.", "too-many")
        return self


class Price(Form):
    """One way to pay. All of it must be paid."""

    sp: Few = 0
    discard: Annotated[int, Field(ge=0, le=5), Whole] = 0
    type: Annotated[CardType | None, AnySpelling] = None
    wounds: Few = 0
    hr: Few = 0
    wound_other: Annotated[Few, Field(description="Wounds for another Camper on the tile.")] = 0

    @model_validator(mode="after")
    def _type_needs_a_discard(self) -> Self:
        if self.type and not self.discard:
            raise FaultError(
                "{type} says what to discard. {fix}, or remove it.",
                "missing-key",
                ("type",),
                type=key_named("type"),
                fix=SyntaxHint("Add discard = 1", "Discard at least 1 card"),
            )
        return self


Prices = Annotated[list[Price], Field(max_length=MOST_OPTIONS), OneOrMore]

_REACTIONS = ("bear-targeted", "before-attack", "after-roll", "before-damage", "before-panic")
_ACTIVE = ("own-turn", *_REACTIONS)
_BETWEEN_ROLLS = ("own-turn", "bear-targeted", "before-attack", "before-panic")
_LASTING = (*_ACTIVE, "passive")
_CAMPERS = ("self", "camper", "all")
_BEARS = ("on-drop", "before-attack", "after-roll", "per-face", "after-attack")


class Term(NamedTuple):
    """An effect's keys, where `?` marks an optional one, and the timings that it can have."""

    keys: str = ""
    timings: tuple[str, ...] = _ACTIVE
    bear_timings: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # if it needs a particular one


TERMS = {
    "adjust": Term("track amount", bear_timings=_BEARS),
    "draw": Term("amount keep?"),
    "recover": Term("type?"),
    "discard": Term("amount type?", bear_timings=_BEARS),
    "give": Term("amount", targets=("camper", "all")),
    "gain-ap": Term("amount", ("own-turn",)),
    "allow-repeat": Term("action", ("own-turn",)),
    "grant": Term("action", ("own-turn",)),
    "wake": Term(targets=("sleeper",)),
    "move": Term("amount gait?", _BETWEEN_ROLLS, ("on-drop", "before-attack", "after-attack")),
    "peek": Term("amount"),
    "place-tiles": Term("amount"),
    "place-campfire": Term(),
    "refresh": Term("icon"),
    "cover-value": Term(),
    "prevent": Term("track amount", ("before-damage",), (), _CAMPERS),
    "reroll": Term("amount", ("after-roll",)),
    "free-escape": Term("", ("before-attack",), (), _CAMPERS),
    "retarget": Term("", ("bear-targeted",), (), _CAMPERS),
    "to-trees": Term("", _BETWEEN_ROLLS, ("on-drop", "after-attack"), ("bear",)),
    "cancel-panic": Term("", ("before-panic",), (), _CAMPERS),
    "ignore": Term("icon lasting?", _LASTING),
    "modify": Term("what amount lasting?", _LASTING),
    "untargetable": Term("lasting?", _LASTING),
    "choose": Term("then otherwise"),
    "if": Term("when then otherwise?", bear_timings=_BEARS),
    "roll": Term("amount then otherwise?", bear_timings=_BEARS),
    "add-dice": Term("amount", (), ("on-drop", "before-attack")),
    "remap-face": Term("face into", (), ("after-roll",)),
    "splash": Term("amount", (), ("before-attack",)),
}
CHOICES = {
    ("prevent", "track"): ("wounds", "hr"),
    ("refresh", "icon"): ("backpack", "reprieve"),
    ("ignore", "icon"): ("hr", "terrain", "hostile"),
}
_SIGNED = ("adjust", "modify", "add-dice")


def amounts_for(verb: str) -> list[int]:
    """The amounts that an effect may have."""
    lowest = -9 if verb in _SIGNED else 1
    highest = 6 if verb == "roll" else 9
    return [amount for amount in range(lowest, highest + 1) if amount != 0]


_SOME = Field(min_length=1, max_length=MOST_EFFECTS)


class Effect(Form):
    """One effect. Which of the other keys it takes depends on `do`."""

    do: Annotated[Verb, AnySpelling, Field(title="Effect")]
    amount: Annotated[int, Field(ge=-9, le=9), Whole] | None = None
    track: Annotated[Literal["wounds", "hr", "sp"] | None, AnySpelling] = None
    keep: Annotated[int, Field(ge=1, le=5), Whole] | None = None
    type: Annotated[CardType | None, AnySpelling] = None
    action: Annotated[
        Literal["scout", "run", "rest", "search", "endeavour", "heal"] | None, AnySpelling
    ] = None
    gait: Annotated[Literal["scout", "run", "sneak"] | None, AnySpelling] = None
    icon: Annotated[Icon | None, AnySpelling] = None
    what: Annotated[Literal["endeavour", "rest", "heal", "dice"] | None, AnySpelling] = None
    lasting: Annotated[Literal["next-use", "turn", "round"] | None, AnySpelling] = None
    face: Annotated[Face | None, AnySpelling] = None
    into: Annotated[Face | None, AnySpelling, Field(title="Face")] = None
    when: When | None = None
    then: Annotated[list["Effect"], _SOME, OneOrMore] | None = None
    otherwise: Annotated[list["Effect"], _SOME, OneOrMore] | None = None

    @model_validator(mode="after")
    def _has_its_own_keys(self) -> Self:
        keys, verb = TERMS[self.do].keys.split(), choice_named("do", self.do)
        given = [
            key for key in Effect.model_fields if key != "do" and getattr(self, key) is not None
        ]
        if missing := [key for key in keys if key not in given and not key.endswith("?")]:
            raise FaultError(
                "{verb} needs {keys}. Add it.",
                "missing-key",
                (missing[0],),
                verb=verb,
                keys=KeyNames(missing),
            )
        if spare := [key for key in given if key not in keys and f"{key}?" not in keys]:
            raise FaultError(
                "{verb} takes no {keys}. Remove it.",
                "unwanted-key",
                (spare[0],),
                verb=verb,
                keys=KeyNames(spare, "or"),
            )
        for (do, key), choices in CHOICES.items():
            if do == self.do and getattr(self, key) not in choices:
                raise FaultError(
                    "{verb} works only on the {key} {choices}.",
                    "wrong-choice",
                    (key,),
                    verb=verb,
                    key=key,
                    choices=ChoiceNames(key, choices),
                )
        if self.amount not in (None, *(amounts := amounts_for(self.do))):
            span = f"from {amounts[0]} to {amounts[-1]}"
            if amounts[0] < 0:
                span += ", other than 0"
            raise FaultError(
                "{verb} needs an amount {span}.", "wrong-amount", ("amount",), verb=verb, span=span
            )
        if self.keep and self.amount and self.keep > self.amount:
            raise FaultError(
                "it keeps more cards than it draws. Lower {keep}.",
                "too-large",
                ("keep",),
                keep=key_named("keep"),
            )
        return self


Effects = Annotated[list[Effect], _SOME, OneOrMore]


def all_effects(effects: list[Effect] | None) -> Iterator[Effect]:
    """These effects and all that are nested in them."""
    return (effect for _, effect in _with_places(effects, ()))


def _with_places(effects: list[Effect] | None, place: Place) -> Iterator[tuple[Place, Effect]]:
    """These effects and all that are nested in them, each with its place."""
    for at, effect in enumerate(effects or ()):
        yield (*place, at), effect
        yield from _with_places(effect.then, (*place, at, "then"))
        yield from _with_places(effect.otherwise, (*place, at, "otherwise"))


def _check_size(effects: list[Effect] | None) -> None:
    if len(list(all_effects(effects))) > MOST_EFFECTS:
        raise FaultError(
            f"over the limit of {MOST_EFFECTS} effects in all. Simplify it.",
            "too-many",
            ("effects",),
        )


def _misplaced(place: Place, verb: str, timing: str, fitting: tuple[str, ...]) -> FaultError:
    if fitting:
        return FaultError(
            "{verb} cannot happen at {timing}. Use the timing {fitting}.",
            "wrong-timing",
            (*place, "do"),
            verb=choice_named("do", verb),
            timing=choice_named("timing", timing),
            fitting=ChoiceNames("timing", fitting),
        )
    whose = "a Camper's" if TERMS[verb].timings else "a Bear's"
    return FaultError(
        "{verb} is {whose} effect only. Use another effect.",
        "wrong-effect",
        (*place, "do"),
        verb=choice_named("do", verb),
        whose=whose,
    )


class PrintedPower(Form):
    """What a card, a combination and a Camper's ability have in common."""

    name: Name
    timing: Annotated[
        Literal[
            "own-turn",
            "passive",
            "bear-targeted",
            "before-attack",
            "after-roll",
            "before-damage",
            "before-panic",
        ],
        AnySpelling,
    ] = "own-turn"
    when: When | None = None
    cost: Annotated[Prices, Field(description="Any one of these.")] = Field(default_factory=list)
    target: Annotated[Literal["self", "camper", "all", "sleeper", "bear", "tile"], AnySpelling] = (
        "self"
    )
    range: Annotated[Few, Field(description="In tiles; 0 is the user's own.")] = 0
    effects: Effects | None = None

    def prices(self, points: int) -> list[Price]:
        """The ways to pay for it, each with so many Survival Points on top."""
        if points and not self.cost:
            return [Price(sp=points)]
        return [price.model_copy(update={"sp": price.sp + points}) for price in self.cost]

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        _check_size(self.effects)
        if self.timing == "passive" and (self.cost or self.target != "self"):
            raise FaultError(
                "what is passive has no cost and no target. Remove them.",
                "unwanted-key",
                ("timing",),
            )
        if self.range and self.target == "self":
            raise FaultError(
                "{range} needs a target{example}. Add one.",
                "missing-key",
                ("range",),
                range=key_named("range"),
                example=SyntaxHint(', such as target = "camper"'),
            )
        for place, effect in _with_places(self.effects, ("effects",)):
            term = TERMS[effect.do]
            if self.timing not in term.timings:
                raise _misplaced(place, effect.do, self.timing, term.timings)
            if term.targets and self.target not in term.targets:
                raise FaultError(
                    "{verb} needs the target {targets}.",
                    "wrong-target",
                    (*place, "do"),
                    verb=choice_named("do", effect.do),
                    targets=ChoiceNames("target", term.targets),
                )
            if "lasting" in term.keys and (effect.lasting is None) != (self.timing == "passive"):
                raise FaultError(
                    "{verb} needs {lasting}, unless the timing is {passive}.",
                    "missing-key",
                    (*place, "lasting"),
                    verb=choice_named("do", effect.do),
                    lasting=key_named("lasting"),
                    passive=choice_named("timing", "passive"),
                )
        return self


class BearAbility(Form):
    """An ability of a Bear. It works only in the Late Stage, on the Campers that it attacks."""

    name: Name
    timing: Annotated[
        Literal["on-drop", "before-attack", "after-roll", "per-face", "after-attack"], AnySpelling
    ]
    face: Annotated[Face | None, AnySpelling] = None
    when: When | None = None
    effects: Effects

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        _check_size(self.effects)
        if (self.face is None) == (self.timing == "per-face"):
            raise FaultError(
                "{face} goes with the timing {timing}. Give both, or neither.",
                "missing-key",
                ("face",),
                face=key_named("face"),
                timing=choice_named("timing", "per-face"),
            )
        for place, effect in _with_places(self.effects, ("effects",)):
            if self.timing not in TERMS[effect.do].bear_timings:
                raise _misplaced(place, effect.do, self.timing, TERMS[effect.do].bear_timings)
        return self
