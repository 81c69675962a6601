"""How a pack writes a condition, how a card prints it, and which conditions can never hold."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gamenight.common.text import listed, with_an_article
from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.pack.amounts import (
    Countable,
    check_what_is_counted,
    count_of,
    why_never_counted,
)
from gamenight.games.drop_bears.pack.picks import check_bounds
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selection_text import SelectionText
from gamenight.games.drop_bears.pack.selectors import Picked
from gamenight.games.drop_bears.pack.subjects import THEY, YOU, Subject, each_such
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
    bounds,
    card_noun,
    measure_text,
)
from gamenight.games.drop_bears.rules import counts, dice, terms
from gamenight.games.drop_bears.rules.conditions import NO_LIMIT, Condition, Holding
from gamenight.packs.faults import FaultError, KeyNames
from gamenight.packs.schema import AnySpelling, Form, OneOrMore, Whole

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
_COUNTS = {  # a phrase, and the noun that its bounds count
    "distance": ("{{who}} {{is}} {} from Base Camp", "step"),
    "ap": ("{{who}} {{has}} {} left", "Action Point"),
    "toll": ("the Death Toll is {}", ""),
    "phase": ("the number of the phase is {}", ""),
    "d6": ("the D6 shows {}", ""),
    "that-many": ("the amount is {}", ""),
}
_GAITS = {
    "scout": "an ordinary one, as in a Scout",
    "run": "part of a Run",
    "sneak": "one that ignores harmful icons",
    "panic": "part of a panic",
    "spawn": "a new Camper's first",
}
_BOUNDED = ("count", "rolled", "there_is")
_ABOUT = {"icon": "an icon", "gait": "a move", "card": "a card"}
_ONLY_AT = {  # the tests that can hold only at some timings
    "icon": ("before-hazard", "after-hazard"),
    "gait": ("before-entering", "after-entering"),
    "card": ("after-drawing", "after-discarding", "after-playing"),
}
_HIGHEST = {"wounds": 9, "hr": 9, "company": 3, "toll": 4, "phase": 16, "d6": 6}


class _Test(NamedTuple):
    """One test, as the rules read it and as a card prints it."""

    rule: Condition
    text: str


class _Asked:
    """Fills each test's phrase with the Camper, who is named only the first time."""

    def __init__(self, camper: Subject) -> None:
        self.camper = camper

    def __call__(self, phrase: str) -> str:
        text = self.camper.fill(phrase)
        self.camper = self.camper.again
        return text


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
    any_of: Annotated[list["When"], Field(min_length=1, max_length=4), OneOrMore] | None = None
    none_of: Annotated[list["When"], Field(min_length=1, max_length=4), OneOrMore] | None = None

    def size(self) -> int:
        """How many conditions it has, counting itself and all that are nested in it."""
        return 1 + sum(part.size() for part in self._parts())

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
        check_bounds(self.at_least, self.at_most)
        check_what_is_counted(self.count, self.type)
        if self.size() > MOST_TESTS:
            raise FaultError(f"over the limit of {MOST_TESTS} tests. Simplify it.", "too-many")
        return self

    def tells_apart(self, campers: Subject) -> bool:
        """Whether it may hold for one of several Campers and not for another."""
        is_of_the_tile = self.tile_has is not None or self.with_bear is not None
        is_personal = self.is_expert is not None or self.count in ("ap", *terms.MEASURES)
        return campers.is_several and (
            is_personal
            or (is_of_the_tile and not campers.is_with_you)
            or any(part.tells_apart(campers) for part in self._parts())
        )

    def _parts(self) -> list["When"]:
        return [*(self.any_of or ()), *(self.none_of or ())]

    def rule(self, scope: Scope) -> Condition:
        parts = [test.rule for test in self._tests(scope, _Asked(scope.camper))]
        if self.none_of:
            parts.append(Condition(Holding([part.rule(scope) for part in self.none_of]), 0, 0))
        return parts[0] if len(parts) == 1 else Condition(Holding(parts), len(parts))

    def text(self, scope: Scope, camper: Subject) -> str:
        """It about a Camper, as in `if it is the Late Stage` or `unless you have no wounds`."""
        holding, barred = self._sides(scope, _Asked(camper.any))
        if not holding and self.tells_apart(camper):
            barred = self._sides(scope, _Asked(THEY))[1]
            return f"for {camper}, unless {barred}"
        if not holding:
            return f"unless {barred}"
        return f"if {holding}" + (f", but not if {barred}" if barred else "")

    def narrowed(self, scope: Scope) -> Scope:
        """The scope of effects that go only to those of its Campers who fit it."""
        is_split = self.tells_apart(scope.camper)
        return scope.aimed_at(terms.CAMPERS, each_such(terms.CAMPERS)) if is_split else scope

    def as_a_limit(self, scope: Scope, verb: str) -> str:
        """It as the only limit on a power: `play only if ...`, or `do not play if ...`."""
        holding, barred = self._sides(scope, _Asked(YOU))
        return f"{verb} only {self.text(scope, YOU)}" if holding else f"do not {verb} if {barred}"

    def _sides(self, scope: Scope, asked: _Asked) -> tuple[str, str]:
        """In words, what must hold, and what must not."""
        holding = listed(test.text for test in self._tests(scope, asked))
        return holding, listed((part.as_a_part(scope, asked) for part in self.none_of or ()), "or")

    def as_a_part(self, scope: Scope, asked: _Asked) -> str:
        holding, barred = self._sides(scope, asked)
        if barred:
            return f"({listed(filter(None, [holding, f'it is untrue that {barred}']))})"
        return f"({holding})" if self._test_count() > 1 else holding

    def _test_count(self) -> int:
        qualifiers = {"type", "at_least", "at_most"}
        return sum(value is not None for key, value in self if key not in qualifiers)

    def _tests(self, scope: Scope, asked: _Asked) -> Iterator[_Test]:
        """Each of its tests but `none_of`."""
        yield from self._of_the_camper(asked)
        yield from self._counted(scope, asked)
        yield from self._of_the_moment(scope)
        if self.any_of:
            texts = listed((part.as_a_part(scope, asked) for part in self.any_of), "or")
            either = "either " if len(self.any_of) > 1 and self._test_count() > 1 else ""
            yield _Test(Condition(Holding([p.rule(scope) for p in self.any_of])), either + texts)

    def _of_the_camper(self, asked: _Asked) -> Iterator[_Test]:
        is_here = asked.camper.is_with_you
        if self.stage:
            last = terms.LAST_EARLY_PHASE
            span = (0, last) if self.stage == "early" else (last + 1, terms.PHASES)
            yield _Test(Condition(counts.Phase(), *span), f"it is the {self.stage.title()} Stage")
        if self.tile_has:
            icon = with_an_article(f"{ICON_NAMES[self.tile_has]} icon")
            text = (
                f"your tile has {icon}" if is_here else asked("{who} {is} on a tile with " + icon)
            )
            icons = counts.IconsHere(terms.ICONS.index(self.tile_has))
            yield _Test(Condition(icons), text)
        if self.with_bear is not None:
            bear = "a Bear" if self.with_bear else "no Bear"
            text = f"{{who}} {{is}} on a tile with {bear}"
            text = f"{bear} is on your tile" if is_here else asked(text)
            yield _Test(Condition(counts.BearHere(), self.with_bear, self.with_bear), text)
        if self.is_expert is not None:
            measure = counts.Measure(terms.EXPERT, terms.ANY_TYPE, None)
            text = asked(f"{{who}} {{is}} {'' if self.is_expert else 'not '}the Survival Expert")
            yield _Test(Condition(measure, self.is_expert, self.is_expert), text)
        if self.has_taken:
            text = f"{with_an_article(self.has_taken.title())} has been taken this turn"
            yield _Test(Condition(counts.HasTaken(terms.ACTIONS.index(self.has_taken))), text)

    def _counted(self, scope: Scope, asked: _Asked) -> Iterator[_Test]:
        least, most = bounds(self.at_least, self.at_most)
        count: counts.Count
        if self.count:
            count = count_of(self.count, self.type, None, scope)
            text = self._count_text(self.count, asked)
        elif self.rolled:
            count, face = counts.Faces(terms.FACES.index(self.rolled)), FACE_NAMES[self.rolled]
            shown = f"a {face}" if (least, most) == (1, None) else bounded(least, most, face)
            text = f"the dice show {shown}"
        elif self.there_is:
            count = counts.HowMany(self.there_is.rule(scope))
            text = SelectionText(self.there_is, scope).existence_text()
            if (least, most) != (1, None):
                text = f"counting {self.there_is.text(scope, 'each')} gives {bounded(least, most)}"
            if most == 0 and SelectionText(self.there_is, scope).is_any_of_its_kind():
                text = f"there is {self.there_is.text(scope, 'no')}"
        else:
            return
        yield _Test(Condition(count, least, NO_LIMIT if most is None else most), text)

    def _count_text(self, count: str, asked: _Asked) -> str:
        least, most = bounds(self.at_least, self.at_most)
        if count == "distance" and most == 0:
            return asked("{who} {is} on Base Camp")
        if count in _COUNTS:
            phrase, noun = _COUNTS[count]
            text = phrase.format(bounded(least, most, noun))
            return asked(text) if noun else text
        if self.type:
            return asked("{who} hold{s} " + bounded(least, most, card_noun(self.type)))
        return asked("{who} {has} " + measure_text(count, least, most))

    def _of_the_moment(self, scope: Scope) -> Iterator[_Test]:
        def only_at_its_timings(key: str, count: counts.Count) -> Condition:
            # At any other, the moment's subject is a number of another kind.
            return Condition(count if scope.timing in _ONLY_AT[key] else Holding([]))

        if self.roll_for:
            purposes, purpose = _PURPOSES[self.roll_for]
            rolled_for = counts.RolledFor(sum(map(set_of, purposes)))
            yield _Test(Condition(rolled_for), f"the roll is for {purpose}")
        if self.succeeded is not None:
            roll = "it" if self.roll_for else "the roll"
            text = f"{roll} {'succeeds' if self.succeeded else 'fails'}"
            yield _Test(Condition(counts.Outcome(self.succeeded)), text)
        if self.icon:
            rule = only_at_its_timings("icon", counts.IsAbout(terms.ICONS.index(self.icon)))
            yield _Test(rule, f"the icon is {ICON_NAMES[self.icon]}")
        if self.gait:
            rule = only_at_its_timings("gait", counts.IsAbout(terms.GAITS.index(self.gait)))
            yield _Test(rule, f"the step is {_GAITS[self.gait]}")
        if self.card:
            of_type = counts.IsAboutACard(terms.CARD_TYPES.index(self.card))
            text = f"it is {with_an_article(card_noun(self.card))}"
            yield _Test(only_at_its_timings("card", of_type), text)

    def why_never(self, scope: Scope) -> str | None:
        """Why it can never hold in a scope, if that is plain."""
        least, _ = bounds(self.at_least, self.at_most)
        needs_dice = self.roll_for or self.succeeded is not None or (self.rolled and least)
        for key, fitting in _ONLY_AT.items():
            if getattr(self, key) is not None and scope.timing not in fitting:
                return f"it asks about {_ABOUT[key]}, and there is none at that timing"
        if least > _HIGHEST.get(self.count or "", NO_LIMIT):
            return f"that count is never as high as {least}"
        reasons = [part.why_never(scope) for part in self.any_of or ()]
        return (
            (why_never_counted("rolled", scope) if needs_dice else None)
            or (why_never_counted(self.count, scope) if self.count and least else None)
            or (self.there_is.why_never(scope) if self.there_is and least else None)
            or (reasons[0] if reasons and all(reasons) else None)
        )
