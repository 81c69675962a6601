"""How a pack says whom or what an effect goes to, as in `{ pick = "bear", within = 2 }`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from gamenight.common.text import counted, listed, quoted, with_an_article
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import (
    IT,
    NOUNS,
    YOUR_TILE,
    Subject,
    each_such,
    that,
    tile_of,
)
from gamenight.games.drop_bears.pack.timings import BETWEEN_THINGS, TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    ICON_NAMES,
    Few,
    Icon,
    PriorityName,
    Switch,
    bounded,
    number_of,
    plural,
    priority_of,
    priority_text,
)
from gamenight.games.drop_bears.rules import counts, selectors, terms
from gamenight.games.drop_bears.rules.conditions import NO_LIMIT, Condition
from gamenight.games.drop_bears.rules.terms import BEARS, CAMPERS, SLEEPERS, TILES
from gamenight.packs.faults import FaultError, KeyNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Form, Whole

MEASURE_NOUNS = {"wounds": "wound", "sp": "Survival Point", "cards": "card", "company": "tile-mate"}


class PickWord(NamedTuple):
    """What one word for `pick` stands for."""

    kind: int
    meaning: str
    source: int = selectors.ANY
    text: str = ""  # what a menu calls it, if it names something in particular
    is_chosen: bool = False
    is_nearest: bool = False


def _one(kind: int) -> PickWord:
    return PickWord(kind, f"one {NOUNS[kind]}, which a player chooses", is_chosen=True)


def _every(kind: int) -> PickWord:
    return PickWord(kind, f"each {NOUNS[kind]}")


def _nearest(kind: int) -> PickWord:
    return PickWord(kind, f"the nearest {NOUNS[kind]}", is_chosen=True, is_nearest=True)


PICKS = {
    "you": PickWord(CAMPERS, "the Camper who uses it", selectors.THE_HOST, "you"),
    "victims": PickWord(CAMPERS, "each of a Bear's victims", selectors.THE_HOST, "each victim"),
    "target": PickWord(
        CAMPERS, "the card's own target, of whatever kind", selectors.THE_TARGET, "the target"
    ),
    "them": PickWord(
        CAMPERS,
        "the Campers to whom it is happening",
        selectors.THE_MOMENTS,
        "the Camper concerned",
    ),
    "that-camper": PickWord(
        CAMPERS, "the Camper who was last picked", selectors.THE_AIMS, "that Camper"
    ),
    "expert": PickWord(CAMPERS, "the Survival Expert", selectors.THE_EXPERT, "the Survival Expert"),
    "prey": PickWord(
        CAMPERS, "the Camper whom the acting Bear picked", selectors.THE_PREY, "the Bear's prey"
    ),
    "camper": _one(CAMPERS),
    "campers": _every(CAMPERS),
    "nearest-camper": _nearest(CAMPERS),
    "that-bear": PickWord(
        BEARS, "the Bear that was last picked, or is acting", selectors.THE_AIMS, "that Bear"
    ),
    "bear": _one(BEARS),
    "bears": _every(BEARS),
    "nearest-bear": _nearest(BEARS),
    "sleeper": _one(SLEEPERS),
    "sleepers": _every(SLEEPERS),
    "here": PickWord(
        TILES, "the user's tile, or where the effect lies", selectors.THE_HOST, "your tile"
    ),
    "there": PickWord(TILES, "the tile that was last picked", selectors.THE_AIMS, "that tile"),
    "their-tile": PickWord(
        TILES, "the tile of the last figure picked", selectors.UNDER_THE_PICKED, "their tile"
    ),
    "that-tile": PickWord(
        TILES, "the tile where it is happening", selectors.THE_MOMENTS, "the tile concerned"
    ),
    "base-camp": PickWord(TILES, "Base Camp", selectors.THE_BASE_CAMP, "Base Camp"),
    "tile": _one(TILES),
    "tiles": _every(TILES),
    "nearest-tile": _nearest(TILES),
}
if TYPE_CHECKING:
    PickName = str
    FixedPick = str
else:
    PickName = Literal[tuple(PICKS)]
    FixedPick = Literal[tuple(word for word, pick in PICKS.items() if pick.source != selectors.ANY)]

_ONLY_FOR = {"in_trees": BEARS, "has": CAMPERS, "priority": CAMPERS}


class Selection(Form):
    """Some Campers, Bears, unconscious Campers or tiles. Every filter that it gives must hold."""

    pick: Annotated[PickName, AnySpelling, Field(title="Pick")]
    within: Annotated[Few | None, Field(description="In tiles; 0 is the same tile.")] = None
    around: Annotated[FixedPick | None, AnySpelling, Field(title="Centre")] = None
    other: Switch | None = None
    icon: Annotated[Icon | None, AnySpelling] = None
    with_bear: Switch | None = None
    with_camper: Switch | None = None
    in_trees: Switch | None = None
    has: Annotated[
        Literal["wounds", "hr", "sp", "cards", "company"] | None, AnySpelling, Field(title="Count")
    ] = None
    at_least: Few | None = None
    at_most: Few | None = None
    priority: Annotated[PriorityName | None, AnySpelling] = None
    how_many: Annotated[int, Field(ge=2, le=4), Whole] | None = None

    @model_validator(mode="after")
    def _filters_fit(self) -> Self:
        word = PICKS[self.pick]
        unfit = [key for key, kind in _ONLY_FOR.items() if word.kind != kind]
        unfit += [] if word.is_chosen else ["how_many"]
        unfit += [] if self.has else ["at_least", "at_most"]
        if spare := [key for key in unfit if getattr(self, key) is not None]:
            raise FaultError(
                "{pick} cannot have {keys} here. Remove it.",
                "unwanted-key",
                (spare[0],),
                pick=choice_named("pick", self.pick),
                keys=KeyNames(spare, "or"),
            )
        check_bounds(self.at_least, self.at_most)
        return self

    @property
    def is_chosen(self) -> bool:
        return PICKS[self.pick].is_chosen

    @property
    def is_fixed(self) -> bool:
        """Whether its word names something in particular, such as `you`."""
        return PICKS[self.pick].source != selectors.ANY

    def is_any_of_its_kind(self, scope: Scope) -> bool:
        """Whether its text has a plain noun, before which any article can stand."""
        is_a_pair = self._is_next_door(scope) and not self.other
        return not (self.is_fixed or PICKS[self.pick].is_nearest or is_a_pair)

    def kind(self, scope: Scope) -> int:
        return scope.target if self.pick == "target" else PICKS[self.pick].kind

    def why_never(self, scope: Scope) -> str | None:
        """Why it could never pick anything, if that is plain."""
        is_itself = PICKS[self.pick].source == selectors.THE_HOST
        is_one_tile = self.kind(scope) == TILES and self.within == 0 and self.around is None
        if self.other and (is_itself or is_one_tile):
            return "it leaves out the only one that it could pick"
        needs_a_bear = self.pick == "prey" or (self.pick == "that-bear" and scope.bear is None)
        if needs_a_bear and scope.timing in ("own-turn", *BETWEEN_THINGS):
            return "no Bear is acting at that timing"
        if self.kind(scope) == BEARS and self.in_trees is False and self.with_bear is False:
            return "a Bear's tile always has a Bear on it"
        if self.kind(scope) == CAMPERS and self.with_camper is False:
            return "a Camper's tile always has a Camper on it"
        return None

    def why_never_concerned(self, timing: str, scope: Scope) -> str | None:
        """Why no moment of a timing could happen to it, if that is so.

        A Bear is concerned in all that happens while it acts.
        """
        kind = self.kind(scope)
        if (kind == BEARS and timing in BETWEEN_THINGS) or (
            kind == TILES and not TIMING_WORDS[timing].about
        ):
            return f"that timing does not happen to {with_an_article(NOUNS[kind])}"
        return None

    def check_as_concerned(self, scope: Scope) -> None:
        """Raise `FaultError` if it cannot say what a timing happens to."""
        if self.kind(scope) == SLEEPERS:
            raise FaultError(
                "{key} picks Campers, Bears or tiles. Pick one of those.",
                "wrong-target",
                ("happens_to",),
                key=key_named("happens_to"),
            )

    def rule(self, scope: Scope) -> selectors.Selector:
        word = PICKS[self.pick]
        selector = selectors.Selector(self.kind(scope), word.source)
        selector.chosen = self.how_many or int(word.is_chosen)
        selector.is_nearest, selector.is_other = word.is_nearest, bool(self.other)
        selector.within = terms.NOTHING if self.within is None else self.within
        selector.around = Selection(pick=self.around).rule(scope) if self.around else None
        selector.icon = number_of(terms.ICONS, self.icon)
        selector.with_bear, selector.with_camper = self.with_bear, self.with_camper
        selector.in_trees = self.in_trees
        selector.priority = priority_of(self.priority) if self.priority else None
        if self.has:
            measure = counts.Measure(terms.MEASURES.index(self.has), terms.ANY_TYPE, None)
            least, most = bounds(self.at_least, self.at_most)
            selector.when = Condition(measure, least, NO_LIMIT if most is None else most)
        return selector

    def subject(self, scope: Scope) -> Subject:
        """It as the subject of an effect."""
        if self.is_fixed:
            named = self._named(scope)
            again = named.again if self.kind(scope) == CAMPERS else Subject("it")
            if not (claim := self._claim(scope, again)):
                return named
            several = f"{named.any} (if {claim})" if named.is_several else ""
            return replace(
                named, words=f"{named} (if {claim})", any_of_them=several, none_of_them="", whose=""
            )
        if self.is_chosen:
            return Subject(self.text(scope))
        is_here = self.within == 0 and self.around is None and scope.here == YOUR_TILE
        nobody = self.text(scope, "no") if self.is_any_of_its_kind(scope) else ""
        return Subject(self.text(scope), self.text(scope, "any"), nobody, is_with_you=is_here)

    def existence_text(self, scope: Scope) -> str:
        """That it picks something, as in `there is a Bear within 2 tiles`."""
        claim = self._claim(scope, self._named(scope).any) if self.is_fixed else ""
        return claim or f"there is {self.text(scope, 'a')}"

    def one_of_them(self, scope: Scope) -> Subject:
        """Any one that it could pick."""
        return self.subject(scope).any if self.is_fixed else Subject(self.text(scope, "a"))

    def afterwards(self, scope: Scope) -> Subject:
        """What it is called once it has been named."""
        if self.is_fixed:
            return self.subject(scope)
        return (that if self.is_chosen and not self.how_many else each_such)(self.kind(scope))

    def _named(self, scope: Scope) -> Subject:
        """What a fixed word stands for."""
        kind, source = self.kind(scope), PICKS[self.pick].source
        last = scope.target if scope.picked is None else scope.picked
        figure = scope.subject(last) or that(last)
        return {
            selectors.THE_HOST: scope.here if kind == TILES else scope.user,
            selectors.THE_TARGET: scope.the_target,
            selectors.THE_MOMENTS: Subject("the tile concerned") if kind == TILES else scope.them,
            selectors.THE_AIMS: scope.subject(kind) or Subject("the acting Bear"),
            selectors.UNDER_THE_PICKED: figure if last == TILES else tile_of(figure, last),
            selectors.THE_EXPERT: Subject("the Survival Expert"),
            selectors.THE_PREY: Subject(
                "its prey" if scope.acting_bear == IT else "the Bear's prey"
            ),
            selectors.THE_BASE_CAMP: Subject("Base Camp"),
        }[source]

    def text(self, scope: Scope, article: str = "") -> str:
        """It in words, such as `another Camper within 2 tiles`.

        `article` may be `a`, `each`, `any` or `no`.
        """
        word, noun = PICKS[self.pick], NOUNS[self.kind(scope)]
        if self.is_fixed:
            named = self.subject(scope)
            return (named.any if article in ("a", "any") else named).as_an_object
        other = "other " if self.other else ""
        if self._is_next_door(scope) and not self.how_many:
            return self._next_door_text(scope, article or ("a" if word.is_chosen else "each"))
        if word.is_nearest:
            head = f"the nearest {other}{noun}"
        elif self.how_many and not article:
            head = f"up to {self.how_many} {other}{plural(noun)}"
        elif article == "a" or (word.is_chosen and not article):
            head = f"another {noun}" if self.other else with_an_article(noun)
        else:
            head = f"{article or 'each'} {other}{noun}"
        return f"{head} {self._filters_text(scope)}".strip()

    def _is_next_door(self, scope: Scope) -> bool:
        """Whether it is tiles that a card would call adjacent."""
        is_near = self.pick in ("tile", "tiles") and self.within == 1 and self.around is None
        return is_near and scope.here.is_own and (bool(self.other) or not self._filters(scope))

    def _next_door_text(self, scope: Scope, article: str) -> str:
        adjacent = f"{'an' if article == 'a' else article} adjacent tile {self._filters(scope)}"
        if self.other:
            return adjacent.strip()
        return f"{scope.here} {'and' if article == 'each' else 'or'} {adjacent}".strip()

    def _filters_text(self, scope: Scope) -> str:
        return " ".join(filter(None, [self._where(scope), self._filters(scope)]))

    def _where(self, scope: Scope, follows_a_noun: bool = True) -> str:
        if self.in_trees:
            return "in the trees"
        around = Selection(pick=self.around) if self.around else None
        centre = around.subject(scope).any if around else scope.here
        is_said = around is not None or not centre.is_own
        if self.within is None:
            to = f"to {centre.as_an_object}" if is_said and PICKS[self.pick].is_nearest else ""
            return to or ("on the Map" if self.in_trees is False else "")
        if self.within == 0:
            tile = tile_of(centre, around.kind(scope)) if around else centre
            place = centre if around and around.kind(scope) == TILES else tile
            if self.kind(scope) == TILES:
                return f"that is {place}" if follows_a_noun else place.words
            return f"on {place}"
        reach = counted(self.within, "step" if self.kind(scope) == TILES else "tile")
        return f"within {reach}" + (f" of {centre.as_an_object}" if is_said else "")

    def _filters(self, scope: Scope) -> str:
        parts = [self._tile_text(scope, self.within is not None and not self.other)]
        if self.has:
            parts.append(f"who {'have' if self.how_many else 'has'} {self._measure_text()}")
        if self.priority:
            parts.append(f"(by priority: {priority_text(self.priority)})")
        return " ".join(filter(None, parts))

    def _claim(self, scope: Scope, subject: Subject) -> str:
        """Its filters as a clause about a subject. It is empty if there are none."""
        places = listed(filter(None, [self._where(scope, False), self._tile_text(scope, False)]))
        parts = ["{is} " + places] if places else []
        if self.has:
            parts.append("{has} " + self._measure_text())
        if self.priority:
            parts.append(f"{{is}} first by priority: {priority_text(self.priority)}")
        return subject.fill("{who} " + listed(parts)) if parts else ""

    def _measure_text(self) -> str:
        return measure_text(self.has or "", *bounds(self.at_least, self.at_most))

    def _tile_text(self, scope: Scope, follows_a_range: bool) -> str:
        """What it, or the tile under it, must have."""
        things = [with_an_article(f"{ICON_NAMES[self.icon]} icon")] if self.icon else []
        for is_there, noun in ((self.with_bear, "Bear"), (self.with_camper, "Camper")):
            if is_there is not None:
                things.append(f"{'a' if is_there else 'no'} {noun}")
        if not things:
            return ""
        if self.kind(scope) != TILES:
            return f"on a tile with {listed(things)}"
        if self.is_fixed:
            return f"a tile with {listed(things)}"
        return f"{'that has' if follows_a_range and not self.how_many else 'with'} {listed(things)}"


def bounds(least: int | None, most: int | None) -> tuple[int, int | None]:
    """Two bounds as they were given. With neither, it means at least 1."""
    return (int(most is None) if least is None else least), most


def check_bounds(least: int | None, most: int | None) -> None:
    if most is not None and (least or 0) > most:
        raise FaultError(
            "{least} is above {most}, so it can never hold. Swap them.",
            "too-large",
            ("at_least",),
            least=key_named("at_least"),
            most=key_named("at_most"),
        )


def measure_text(measure: str, least: int, most: int | None) -> str:
    """What a Camper has, such as `2 or more wounds`."""
    if measure == "hr":
        return f"a Heart Rate of {bounded(least, most)}"
    return bounded(least, most, MEASURE_NOUNS[measure])


def _from_a_word(typed: object) -> object:
    if not isinstance(typed, str | dict | Selection):
        sentence = "must be a word such as {example}, or a table, not {typed}."
        example = choice_named("pick", "camper")
        raise FaultError(sentence, "wrong-type", example=example, typed=quoted(typed))
    return {"pick": typed} if isinstance(typed, str) else typed


# A selection with no filter may be written as its word alone, as in `on = "you"`.
Picked = Annotated[
    Selection, BeforeValidator(_from_a_word, json_schema_input_type=PickName | Selection)
]
