"""How a pack writes a card's power or an ability: when it is used, its price and its effects."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.conditions import MOST_TESTS, When
from gamenight.games.drop_bears.pack.effects.base import MOST_EFFECTS, EffectForm, Effects, walk
from gamenight.games.drop_bears.pack.effects.by_hand import ByHand
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked, Selection
from gamenight.games.drop_bears.pack.subjects import IT, ITS_TILE, YOU, Subject, each, tile_of
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS, BearsTiming, CampersTiming
from gamenight.games.drop_bears.pack.words import CardType, Face, Few
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.moves import MOST_OPTIONS
from gamenight.games.drop_bears.rules.timings import IN_AN_ATTACK, TIMINGS
from gamenight.packs.faults import Fault, FaultError, Place, SyntaxHint, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Form, Name, OneOrMore, Prose, Whole, is_deeper_than

Wording = Annotated[
    Prose | None, Field(description="As it is printed. With no effects, it is settled by hand.")
]
HappensTo = Annotated[Picked | None, Field(description="Whom or what the timing is about.")]
_PICKS = {
    "camper": "camper",
    "all": "campers",
    "sleeper": "sleeper",
    "bear": "bear",
    "tile": "tile",
}
_DEEPEST = 2 * (MOST_EFFECTS + MOST_TESTS) + 8  # each is a table in a list
_HUNTING = ("bear-targeted", "before-attack")


class Price(Form):
    """One way to pay. All of it must be paid."""

    sp: Few = 0
    discard: Annotated[int, Field(ge=0, le=5), Whole] = 0
    type: Annotated[CardType | None, AnySpelling] = None
    wounds: Few = 0
    hr: Few = 0
    wound_other: Annotated[Few, Field(description="Wounds for another Camper on the tile.")] = 0
    wording: Annotated[Prose | None, Field(description="A part that is paid by hand.")] = None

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


class PowerForm(Form):
    """What the powers of Campers and of Bears have in common."""

    name: Name
    wording: Wording = None
    when: When | None = None
    effects: Effects | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_not_too_deep(cls, data: object) -> object:
        if is_deeper_than(_DEEPEST, data):
            sentence = f"nested far past the limit of {MOST_EFFECTS} effects or tests. Simplify it."
            raise FaultError(sentence, "too-many", ("effects",))
        return data

    def scope(self) -> Scope:
        """The scope of its effects."""
        raise NotImplementedError

    def all_effects(self) -> list[EffectForm]:
        """Its effects. With only a wording, that is to settle it by hand."""
        return self.effects or ([ByHand(do="by-hand")] if self.wording else [])

    @property
    def is_by_hand(self) -> bool:
        """Whether the players settle it, wholly or in part."""
        return any(
            effect.do == "by-hand" for _, effect, _ in walk(self.all_effects(), self.scope())
        )

    def check_effects(self) -> None:
        found = list(walk(self.effects, self.scope()))
        if len(found) > MOST_EFFECTS:
            sentence = f"over the limit of {MOST_EFFECTS} effects in all. Simplify it."
            raise FaultError(sentence, "too-many", ("effects",))
        for place, effect, scope in found:
            try:
                effect.check_in(scope)
            except FaultError as error:
                raise error.at(place) from None

    def need_something_to_do(self) -> None:
        if not self.all_effects():
            raise FaultError(
                "{effects} is missing. Add it, or give the {wording} to settle it by hand.",
                "missing-key",
                ("effects",),
                effects=key_named("effects"),
                wording=key_named("wording"),
            )

    def why_never(self) -> str | None:
        """Why it could never be used, if that is plain."""
        return self.when.why_never(self.scope()) if self.when else None

    def warnings(self, place: Place) -> Iterator[Fault]:
        """A warning for it, and for each of its effects, that could never happen."""
        if reason := self.why_never():
            yield Fault(place, f"it can never be used, because {reason}.", "never-happens")
        for inner, effect, scope in walk(self.effects, self.scope()):
            for keys, sentence in effect.cautions(scope):
                yield Fault((*place, *inner, *keys), sentence, "never-happens")


class PrintedPower(PowerForm):
    """What a card, a combination and a Camper's ability have in common."""

    timing: Annotated[CampersTiming, AnySpelling] = "own-turn"
    happens_to: HappensTo = None
    cost: Annotated[Prices, Field(description="Any one of these.")] = Field(default_factory=list)
    target: Annotated[Literal["self", "camper", "all", "sleeper", "bear", "tile"], AnySpelling] = (
        "self"
    )
    range: Annotated[Few, Field(description="In tiles; 0 is the user's own.")] = 0

    def prices(self, points: int) -> list[Price]:
        """The ways to pay for it, each with so many Survival Points on top."""
        if points and not self.cost:
            return [Price(sp=points)]
        return [price.model_copy(update={"sp": price.sp + points}) for price in self.cost]

    def played_at(self) -> str:
        """Its timing. The players apply a passive wording themselves, from their turn."""
        return "own-turn" if self.timing == "passive" and not self.effects else self.timing

    def is_an_answer(self) -> bool:
        return self.timing not in ("own-turn", "passive")

    def targets(self) -> Selection | None:
        """Its target as a selection, unless that is its user."""
        if self.target == "self":
            return None
        return Selection(pick=_PICKS[self.target], within=self.range)

    def targets_what_it_answers(self) -> bool:
        """Whether its target is one of the Campers to whom it is happening, or their hunter."""
        if self.target == "bear":
            return self.timing in _HUNTING
        is_about_campers = terms.CAMPERS in TIMING_WORDS[self.timing].about
        return self.target in ("camper", "all") and is_about_campers and self.happens_to is None

    def scope(self) -> Scope:
        kind = terms.KIND_OF_TARGET[terms.TARGETS.index(self.target)]
        only_for = YOU if self.target == "self" and self.happens_to is None else None
        scope = Scope(target=kind, wording=self.wording).at(self.played_at(), only_for)
        targets = self.targets()
        if targets is None:
            return scope
        is_named_once = targets.is_chosen or self.targets_what_it_answers()
        return with_the_target(
            scope, targets.afterwards(scope) if is_named_once else targets.subject(scope)
        )

    def why_never(self) -> str | None:
        is_own = self.target == "self" and self.happens_to is None
        if is_own and self.timing in ("after-death", "after-fainting") and not self.is_by_hand:
            return "its user has left the game by then"
        if self.happens_to and (
            reason := self.happens_to.why_never_concerned(self.timing, self.scope())
        ):
            return reason
        return super().why_never()

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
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
        if self.happens_to and not self.is_an_answer():
            raise needs_an_answer("happens_to")
        if self.happens_to:
            self.happens_to.check_as_concerned(self.scope())
        self.check_effects()
        return self


def with_the_target(scope: Scope, target: Subject) -> Scope:
    """A power's scope, once its target has a name. Effects on a tile go to a Camper's own."""
    scope = replace(scope.aimed_at(scope.target, target), the_target=target)
    is_one_camper = scope.target in (terms.CAMPERS, terms.SLEEPERS) and not target.is_several
    return scope.aimed_at(terms.TILES, tile_of(target, scope.target)) if is_one_camper else scope


def needs_an_answer(key: str) -> FaultError:
    """The fault of a key that makes sense only where a power answers something."""
    return FaultError(
        "{key} needs a timing at which something happens, such as {example}. Add one.",
        "missing-key",
        (key,),
        key=key_named(key),
        example=choice_named("timing", "after-search"),
    )


class BearPower(PowerForm):
    """Something that a Bear does. Its effects on Campers go to its victims."""

    def played_at(self) -> str:
        raise NotImplementedError

    def scope(self) -> Scope:
        scope = Scope(tile=ITS_TILE, here=ITS_TILE, is_a_bears=True, wording=self.wording)
        scope, concerned = scope.at(self.played_at()), self.concerned()
        if self.is_part_of_its_attack():
            victims = each("victim")
            scope = replace(scope, them=victims, is_in_its_own_attack=True)
        elif terms.CAMPERS in TIMING_WORDS[scope.timing].about:
            victims = scope.them
        else:
            victims = each("Camper on its tile")
        if concerned is None:
            scope = replace(scope, acting_bear=IT)
        bear = Subject("this Bear", is_own=True) if concerned else IT
        return replace(scope, camper=victims, user=victims, the_target=victims, bear=bear)

    def is_part_of_its_attack(self) -> bool:
        return TIMINGS[self.played_at()] in IN_AN_ATTACK

    def concerned(self) -> Selection | None:
        """What its timing must happen to, if that is not the Bear or its tile."""
        return None

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        self.need_something_to_do()
        self.check_effects()
        return self


class BearDrop(BearPower):
    """What a Bear does each time that it drops from the trees, all night."""

    def played_at(self) -> str:
        return "on-drop"


class BearAbility(BearPower):
    """An ability of a Bear. It works only in the Late Stage."""

    timing: Annotated[BearsTiming, AnySpelling] = "after-roll"
    face: Annotated[Face | None, AnySpelling] = None
    happens_to: HappensTo = None

    def played_at(self) -> str:
        """Its timing. For a passive wording, the players get their say before each attack."""
        return "before-attack" if self.timing == "passive" and not self.effects else self.timing

    def concerned(self) -> Selection | None:
        return None if self.timing == "passive" or self.is_part_of_its_attack() else self.happens_to

    def why_never(self) -> str | None:
        if self.when and self.when.stage == "early":
            return "a Bear's abilities work only in the Late Stage"
        about = self.concerned()
        return (
            about and about.why_never_concerned(self.timing, self.scope())
        ) or super().why_never()

    def warnings(self, place: Place) -> Iterator[Fault]:
        yield from super().warnings(place)
        if self.happens_to and not self.concerned():
            sentence = "{key} changes nothing, because this timing is always about the Bear itself."
            yield Fault(
                place, sentence, "never-happens", ("happens_to",), {"key": key_named("happens_to")}
            )

    @model_validator(mode="after")
    def _has_its_face(self) -> Self:
        if (self.face is None) == (self.timing == "per-face"):
            raise FaultError(
                "{face} goes with the timing {timing}. Give both, or neither.",
                "missing-key",
                ("face",),
                face=key_named("face"),
                timing=choice_named("timing", "per-face"),
            )
        if self.happens_to:
            self.happens_to.check_as_concerned(self.scope())
        return self
