"""How a pack says whom or what an effect goes to, as in `{ pick = "bear", within = 2 }`."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from gamenight.common.text import quoted, with_an_article
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selection_text import SelectionText
from gamenight.games.drop_bears.pack.subjects import (
    NOUNS,
    Subject,
    each_such,
    that,
)
from gamenight.games.drop_bears.pack.timings import BETWEEN_THINGS, TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    Few,
    Icon,
    PriorityName,
    Switch,
    bounds,
    number_of,
    priority_of,
)
from gamenight.games.drop_bears.rules import counts, selectors, terms
from gamenight.games.drop_bears.rules.conditions import NO_LIMIT, Condition
from gamenight.games.drop_bears.rules.terms import BEARS, CAMPERS, SLEEPERS, TILES
from gamenight.packs.faults import FaultError, KeyNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Form, Whole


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
        word = self.word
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
        return self.word.is_chosen

    @property
    def is_fixed(self) -> bool:
        """Whether its word names something in particular, such as `you`."""
        return self.word.source != selectors.ANY

    @property
    def word(self) -> PickWord:
        return PICKS[self.pick]

    @property
    def centre(self) -> "Selection | None":
        """Where its distances count from, if it says."""
        return Selection(pick=self.around) if self.around else None

    def kind(self, scope: Scope) -> int:
        return scope.target if self.pick == "target" else self.word.kind

    def why_never(self, scope: Scope) -> str | None:
        """Why it could never pick anything, if that is plain."""
        is_itself = self.word.source == selectors.THE_HOST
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
        word = self.word
        selector = selectors.Selector(self.kind(scope), word.source)
        selector.chosen = self.how_many or int(word.is_chosen)
        selector.is_nearest, selector.is_other = word.is_nearest, bool(self.other)
        selector.within = terms.NOTHING if self.within is None else self.within
        selector.around = self.centre.rule(scope) if self.centre else None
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
        return SelectionText(self, scope).subject()

    def one_of_them(self, scope: Scope) -> Subject:
        """Any one that it could pick."""
        return self.subject(scope).any if self.is_fixed else Subject(self.text(scope, "a"))

    def afterwards(self, scope: Scope) -> Subject:
        """What it is called once it has been named."""
        if self.is_fixed:
            return self.subject(scope)
        return (that if self.is_chosen and not self.how_many else each_such)(self.kind(scope))

    def text(self, scope: Scope, article: str = "") -> str:
        """It in words, such as `another Camper within 2 tiles`."""
        return SelectionText(self, scope).text(article)


def check_bounds(least: int | None, most: int | None) -> None:
    if most is not None and (least or 0) > most:
        raise FaultError(
            "{least} is above {most}, so it can never hold. Swap them.",
            "too-large",
            ("at_least",),
            least=key_named("at_least"),
            most=key_named("at_most"),
        )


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
