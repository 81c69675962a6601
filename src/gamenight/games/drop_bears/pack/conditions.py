"""How a pack writes a condition, how a card prints it, and which conditions can never hold."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.common.text import listed, with_an_article
from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.pack.amounts import Countable, check_what_is_counted, count_of
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked, bounds, measure_text
from gamenight.games.drop_bears.pack.words import (
    FACE_NAMES,
    ICON_NAMES,
    Action,
    CardType,
    Face,
    HarmfulIcon,
    Icon,
    Switch,
    bounded,
    card_noun,
)
from gamenight.games.drop_bears.rules import counts, dice, terms
from gamenight.games.drop_bears.rules.conditions import NO_LIMIT, Condition, Holding
from gamenight.packs.faults import FaultError, KeyNames, key_named
from gamenight.packs.schema import AnySpelling, Form, Whole

MOST_TESTS = 12  # in one condition, nested ones included

Bound = Annotated[int, Field(ge=0, le=99), Whole]
_PURPOSES = {
    "endeavour": ((dice.FOR_ENDEAVOUR, dice.FOR_WAKING), "an Endeavour"),
    "waking": ((dice.FOR_WAKING,), "waking a Camper"),
    "panic": ((dice.FOR_PANIC,), "a panic"),
    "spawn": ((dice.FOR_SPAWN,), "a new Camper's direction"),
    "effect": ((dice.FOR_EFFECT,), "a card or an ability"),
    "hostile": ((dice.FOR_HOSTILE,), "a Hostile Environment"),
    "attack": ((dice.FOR_ATTACK,), "a Bear's attack"),
}
_COUNTS = {
    "distance": "{who} {is} {bounds} steps from Base Camp",
    "ap": "{who} {has} {bounds} Action Points left",
    "toll": "the Death Toll is {bounds}",
    "phase": "the phase is {bounds}",
    "d6": "the die shows {bounds}",
    "that-many": "the amount is {bounds}",
}
_BOUNDED = ("count", "rolled", "there_is")
_WITHOUT_DICE = ("own-turn", "bear-targeted", "on-drop", "before-attack", "before-panic")
_ABOUT = {"succeeded": "a D6", "icon": "an icon", "gait": "a move", "card": "a card"}
_ONLY_AT = {  # the tests that can hold only at some timings
    "succeeded": ("after-roll",),
    "icon": ("before-hazard", "after-hazard"),
    "gait": ("before-entering", "after-entering"),
    "card": ("after-drawing", "after-discarding", "after-playing"),
}
_HIGHEST = {"wounds": 9, "hr": 9, "cards": 9, "company": 3, "toll": 4, "phase": 16, "d6": 6}


class When(Form):
    """A condition. Every test that it gives must hold."""

    stage: Annotated[Literal["early", "late"] | None, AnySpelling] = None
    tile_has: Annotated[Icon | None, AnySpelling, Field(title="Icon")] = None
    with_bear: bool | None = None
    is_expert: Switch | None = None
    has_taken: Annotated[Action | None, AnySpelling, Field(title="Action")] = None
    count: Annotated[Countable | None, AnySpelling] = None
    type: Annotated[CardType | None, AnySpelling] = None
    rolled: Annotated[Face | None, AnySpelling, Field(title="Face")] = None
    there_is: Picked | None = None
    at_least: Bound | None = None
    at_most: Bound | None = None
    roll_for: Annotated[
        Literal["endeavour", "waking", "panic", "spawn", "effect", "hostile", "attack"] | None,
        AnySpelling,
        Field(title="Roll"),
    ] = None
    succeeded: Switch | None = None
    icon: Annotated[HarmfulIcon | None, AnySpelling] = None
    gait: Annotated[Literal["scout", "run", "sneak", "panic", "spawn"] | None, AnySpelling] = None
    card: Annotated[CardType | None, AnySpelling, Field(title="Type")] = None
    any_of: Annotated[list["When"], Field(min_length=1, max_length=4)] | None = None
    none_of: Annotated[list["When"], Field(min_length=1, max_length=4)] | None = None

    def size(self) -> int:
        """How many conditions it has, counting itself and all that are nested in it."""
        return 1 + sum(part.size() for part in (*(self.any_of or ()), *(self.none_of or ())))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        has_bound = self.at_least is not None or self.at_most is not None
        counted = [key for key in _BOUNDED if getattr(self, key)]
        if not self.model_dump(exclude_none=True):
            raise FaultError("an empty condition. Give it a test, or remove it.", "empty-condition")
        if len(counted) > 1:
            raise FaultError(
                "{keys} cannot share their bounds. Keep one.",
                "clashing-keys",
                (counted[0],),
                keys=KeyNames(counted),
            )
        if (has_bound and not counted) or (self.count and not has_bound):
            raise FaultError(
                "{bounds} goes with {tests}. Give both.",
                "missing-key",
                ("at_least",) if self.count else ("count",),
                bounds=KeyNames(["at_least", "at_most"], "or"),
                tests=KeyNames(_BOUNDED, "or"),
            )
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise FaultError(
                "{least} is above {most}, so it can never hold. Swap them.",
                "too-large",
                ("at_least",),
                least=key_named("at_least"),
                most=key_named("at_most"),
            )
        check_what_is_counted(self.count, self.type)
        if self.size() > MOST_TESTS:
            raise FaultError(f"over the limit of {MOST_TESTS} tests. Simplify it.", "too-many")
        return self

    def rule(self, scope: Scope) -> Condition:
        parts = [condition for condition, _ in self._tests(scope)]
        return parts[0] if len(parts) == 1 else Condition(Holding(parts), len(parts))

    def text(self, scope: Scope) -> str:
        """It as a clause, such as `it is Late and a Bear is on your tile`."""
        return listed(text for _, text in self._tests(scope))

    def heading(self, scope: Scope) -> str:
        """It as a limit on a power, such as `only if it is Late`."""
        if self.none_of and self.model_dump(exclude_none=True).keys() == {"none_of"}:
            return f"not if {listed((part.text(scope) for part in self.none_of), 'or')}"
        return f"only if {self.text(scope)}"

    def _tests(self, scope: Scope) -> Iterator[tuple[Condition, str]]:
        """Each of its tests, as the rules read it and as a card prints it."""
        yield from self._of_the_camper(scope)
        yield from self._counted(scope)
        yield from self._of_the_moment()
        if self.any_of:
            parts = [part.rule(scope) for part in self.any_of]
            yield (
                Condition(Holding(parts)),
                listed((part.text(scope) for part in self.any_of), "or"),
            )
        if self.none_of:
            parts = [part.rule(scope) for part in self.none_of]
            texts = listed((part.text(scope) for part in self.none_of), "or")
            yield Condition(Holding(parts), 0, 0), f"it is not true that {texts}"

    def _of_the_camper(self, scope: Scope) -> Iterator[tuple[Condition, str]]:
        tile = "your tile" if scope.their == "your" else "their tile"
        if self.stage:
            last = terms.LAST_EARLY_PHASE
            span = (0, last) if self.stage == "early" else (last + 1, terms.PHASES)
            yield Condition(counts.Phase(), *span), f"it is the {self.stage.title()} Stage"
        if self.tile_has:
            icon = with_an_article(f"{ICON_NAMES[self.tile_has]} icon")
            yield (
                Condition(counts.IconsHere(terms.ICONS.index(self.tile_has))),
                f"{tile} has {icon}",
            )
        if self.with_bear is not None:
            text = f"{'a' if self.with_bear else 'no'} Bear is on {tile}"
            yield Condition(counts.BearHere(), self.with_bear, self.with_bear), text
        if self.is_expert is not None:
            measure = counts.Measure(terms.EXPERT, terms.ANY_TYPE, None)
            text = scope.fill(
                f"{{who}} {{is}} {'' if self.is_expert else 'not '}the Survival Expert"
            )
            yield Condition(measure, self.is_expert, self.is_expert), text
        if self.has_taken:
            text = f"{with_an_article(self.has_taken.title())} has been taken this turn"
            yield Condition(counts.HasTaken(terms.ACTIONS.index(self.has_taken))), text

    def _counted(self, scope: Scope) -> Iterator[tuple[Condition, str]]:
        least, most = bounds(self.at_least, self.at_most)
        count: counts.Count
        if self.count:
            count = count_of(self.count, self.type, None, scope)
            if self.count in _COUNTS:
                text = scope.fill(_COUNTS[self.count], bounds=bounded(least, most))
            elif self.type:
                text = scope.fill("{who} hold{s} ") + bounded(least, most, card_noun(self.type))
            else:
                text = scope.fill("{who} {has} ") + measure_text(self.count, least, most)
        elif self.rolled:
            count, face = counts.Faces(terms.FACES.index(self.rolled)), FACE_NAMES[self.rolled]
            shown = f"a {face}" if (least, most) == (1, None) else bounded(least, most, face)
            text = f"the dice show {shown}"
        elif self.there_is:
            count, one = counts.HowMany(self.there_is.rule(scope)), self.there_is.text(scope, "a")
            text = f"there is {one}" if most != 0 else f"there is not {one}"
            if (least, most) not in ((1, None), (0, 0)):
                text = f"counting {self.there_is.text(scope, 'each')} gives {bounded(least, most)}"
        else:
            return
        yield Condition(count, least, NO_LIMIT if most is None else most), text

    def _of_the_moment(self) -> Iterator[tuple[Condition, str]]:
        if self.roll_for:
            purposes, purpose = _PURPOSES[self.roll_for]
            rolled_for = counts.RolledFor(sum(map(set_of, purposes)))
            yield Condition(rolled_for), f"the roll is for {purpose}"
        if self.succeeded is not None:
            text = f"the roll is a {'success' if self.succeeded else 'failure'}"
            yield Condition(counts.Outcome(self.succeeded)), text
        if self.icon:
            about = counts.IsAbout(terms.ICONS.index(self.icon))
            yield Condition(about), f"the icon is {ICON_NAMES[self.icon]}"
        if self.gait:
            about = counts.IsAbout(terms.GAITS.index(self.gait))
            yield Condition(about), f"the move is a {self.gait}"
        if self.card:
            of_type = counts.IsAboutACard(terms.CARD_TYPES.index(self.card))
            yield Condition(of_type), f"it is {with_an_article(card_noun(self.card))}"

    def why_never(self, scope: Scope) -> str | None:
        """Why it can never hold in a scope, if that is plain."""
        least, _ = bounds(self.at_least, self.at_most)
        if (self.roll_for or (self.rolled and least)) and scope.timing in _WITHOUT_DICE:
            return "no dice lie on the table at that timing"
        for key, fitting in _ONLY_AT.items():
            if getattr(self, key) is not None and scope.timing not in fitting:
                return f"it asks about {_ABOUT[key]}, and there is none at that timing"
        if least > _HIGHEST.get(self.count or "", NO_LIMIT):
            return f"that count is never as high as {least}"
        reasons = [part.why_never(scope) for part in self.any_of or ()]
        return reasons[0] if reasons and all(reasons) else None
