"""How a pack says whom or what an effect goes to, as in `{ pick = "bear", within = 2 }`."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from gamenight.common.text import counted, listed, with_an_article
from gamenight.games.drop_bears.pack.scope import YOU, Scope
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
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
from gamenight.packs.faults import FaultError, KeyNames, choice_named
from gamenight.packs.schema import AnySpelling, Form, Whole

NOUNS = ("Camper", "Bear", "unconscious Camper", "tile")  # by kind
MEASURE_NOUNS = {"wounds": "wound", "sp": "Survival Point", "cards": "card", "company": "tile-mate"}


class PickWord(NamedTuple):
    """What one word for `pick` stands for. One that finds any of its kind has no fixed `text`."""

    kind: int
    source: int = selectors.ANY
    text: str = ""
    is_chosen: bool = False
    is_nearest: bool = False


PICKS = {
    "you": PickWord(CAMPERS, selectors.THE_HOST, YOU),
    "victims": PickWord(CAMPERS, selectors.THE_HOST, "each victim"),
    "target": PickWord(CAMPERS, selectors.THE_TARGET, "the target"),  # its kind is the power's
    "them": PickWord(CAMPERS, selectors.THE_MOMENTS, "the Camper concerned"),
    "that-camper": PickWord(CAMPERS, selectors.THE_AIMS, "that Camper"),
    "expert": PickWord(CAMPERS, selectors.THE_EXPERT, "the Survival Expert"),
    "camper": PickWord(CAMPERS, is_chosen=True),
    "campers": PickWord(CAMPERS),
    "nearest-camper": PickWord(CAMPERS, is_chosen=True, is_nearest=True),
    "that-bear": PickWord(BEARS, selectors.THE_AIMS, "that Bear"),
    "bear": PickWord(BEARS, is_chosen=True),
    "bears": PickWord(BEARS),
    "nearest-bear": PickWord(BEARS, is_chosen=True, is_nearest=True),
    "sleeper": PickWord(SLEEPERS, is_chosen=True),
    "sleepers": PickWord(SLEEPERS),
    "here": PickWord(TILES, selectors.THE_HOST, "{here}"),
    "there": PickWord(TILES, selectors.THE_AIMS, "that tile"),
    "their-tile": PickWord(TILES, selectors.UNDER_THE_PICKED, "their tile"),
    "that-tile": PickWord(TILES, selectors.THE_MOMENTS, "the tile concerned"),
    "base-camp": PickWord(TILES, selectors.THE_BASE_CAMP, "Base Camp"),
    "tile": PickWord(TILES, is_chosen=True),
    "tiles": PickWord(TILES),
    "nearest-tile": PickWord(TILES, is_chosen=True, is_nearest=True),
}
if TYPE_CHECKING:
    PickName = str
    FixedPick = str
else:
    PickName = Literal[tuple(PICKS)]
    FixedPick = Literal[tuple(word for word, pick in PICKS.items() if pick.text)]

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
        return self

    @property
    def is_chosen(self) -> bool:
        return PICKS[self.pick].is_chosen

    @property
    def is_fixed(self) -> bool:
        """Whether its word names something in particular, such as `you`."""
        return bool(PICKS[self.pick].text)

    def kind(self, scope: Scope) -> int:
        return scope.target if self.pick == "target" else PICKS[self.pick].kind

    def why_never_concerned(self, timing: str, scope: Scope) -> str | None:
        """Why no moment of a timing could happen to it, if that is so."""
        about = TIMING_WORDS[timing].about
        if self.kind(scope) in about or self.kind(scope) == CAMPERS:
            return None
        return f"that timing does not happen to {with_an_article(NOUNS[self.kind(scope)])}"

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

    def text(self, scope: Scope, article: str = "") -> str:
        """It in words, such as `another Camper within 2 tiles`. `article` may be `a` or `each`."""
        word, noun = PICKS[self.pick], NOUNS[self.kind(scope)]
        is_adjacent = self._is_adjacent(scope)
        if word.text:
            head = word.text.format(here=scope.here)
        elif word.is_nearest:
            head = f"the nearest {'other ' if self.other else ''}{noun}"
        elif self.how_many:
            head = f"up to {self.how_many} {'other ' if self.other else ''}{plural(noun)}"
        elif (article or ("a" if word.is_chosen else "each")) == "each":
            head = f"each {'adjacent ' if is_adjacent else 'other ' if self.other else ''}{noun}"
        elif is_adjacent:
            head = "an adjacent tile"
        else:
            head = f"another {noun}" if self.other else with_an_article(noun)
        return " ".join(filter(None, [head, self._where(scope), self._filters(scope)]))

    def _is_adjacent(self, scope: Scope) -> bool:
        return self.pick in ("tile", "tiles") and (self.within, self.other, self.around) == (
            1,
            True,
            None,
        )

    def _where(self, scope: Scope) -> str:
        centre = Selection(pick=self.around).text(scope) if self.around else None
        if self.in_trees is not None:
            return "in the trees" if self.in_trees else "on the Map"
        if self.within is None:
            return f"to {centre}" if centre and PICKS[self.pick].is_nearest else ""
        if self.within == 0:
            is_a_figure = self.around is not None and PICKS[self.around].kind != TILES
            return f"{'with' if is_a_figure else 'on'} {centre or scope.here}"
        if self._is_adjacent(scope):
            return ""
        return f"within {counted(self.within, 'tile')}" + (f" of {centre}" if centre else "")

    def _filters(self, scope: Scope) -> str:
        of_the_tile = [with_an_article(f"{ICON_NAMES[self.icon]} icon")] if self.icon else []
        for is_there, noun in ((self.with_bear, "Bear"), (self.with_camper, "Camper")):
            if is_there is not None:
                of_the_tile.append(f"{'a' if is_there else 'no'} {noun}")
        parts = []
        if of_the_tile:
            start = "with" if self.kind(scope) == TILES else "on a tile with"
            parts.append(f"{start} {listed(of_the_tile)}")
        if self.has:
            parts.append(f"with {measure_text(self.has, *bounds(self.at_least, self.at_most))}")
        if self.priority:
            parts.append(f"({priority_text(self.priority)})")
        return " ".join(parts)


def bounds(least: int | None, most: int | None) -> tuple[int, int | None]:
    """Two bounds as they were given. With neither, it means at least 1."""
    return (int(most is None) if least is None else least), most


def measure_text(measure: str, least: int, most: int | None) -> str:
    """What a Camper has, such as `2 or more wounds`."""
    if measure == "hr":
        return f"a Heart Rate of {bounded(least, most)}"
    return bounded(least, most, MEASURE_NOUNS[measure])


def _from_a_word(typed: object) -> object:
    return {"pick": typed} if isinstance(typed, str) else typed


# A selection with no filter may be written as its word alone, as in `on = "you"`.
Picked = Annotated[
    Selection, BeforeValidator(_from_a_word, json_schema_input_type=PickName | Selection)
]
