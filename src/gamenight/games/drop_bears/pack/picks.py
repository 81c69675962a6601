"""The words for `pick`, and the keys that can go with each of them."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import (
    NOUNS,
)
from gamenight.games.drop_bears.pack.words import (
    Few,
    Icon,
    PriorityName,
    Switch,
)
from gamenight.games.drop_bears.rules import selectors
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
    "that-camper": PickWord(CAMPERS, "the selected Camper", selectors.THE_AIMS, "that Camper"),
    "expert": PickWord(CAMPERS, "the Survival Expert", selectors.THE_EXPERT, "the Survival Expert"),
    "prey": PickWord(
        CAMPERS, "the Camper whom the acting Bear picked", selectors.THE_PREY, "the Bear's prey"
    ),
    "camper": _one(CAMPERS),
    "campers": _every(CAMPERS),
    "nearest-camper": _nearest(CAMPERS),
    "that-bear": PickWord(
        BEARS,
        "the selected Bear, or else the one that is acting",
        selectors.THE_AIMS,
        "that Bear",
    ),
    "bear": _one(BEARS),
    "bears": _every(BEARS),
    "nearest-bear": _nearest(BEARS),
    "sleeper": _one(SLEEPERS),
    "sleepers": _every(SLEEPERS),
    "here": PickWord(
        TILES, "the user's tile, or where the effect lies", selectors.THE_HOST, "your tile"
    ),
    "there": PickWord(TILES, "the selected tile", selectors.THE_AIMS, "that tile"),
    "their-tile": PickWord(
        TILES,
        "the tile of the selected figure",
        selectors.UNDER_THE_PICKED,
        "their tile",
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


class SelectionKeys(Form):
    """What a selection says. `Selection` adds its rule and its words."""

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
    def centre(self) -> Self | None:
        """Where its distances count from, if it says."""
        return type(self)(pick=self.around) if self.around else None

    def kind(self, scope: Scope) -> int:
        return scope.target if self.pick == "target" else self.word.kind


def check_bounds(least: int | None, most: int | None) -> None:
    if most is not None and (least or 0) > most:
        raise FaultError(
            "{least} is above {most}, so it can never hold. Swap them.",
            "too-large",
            ("at_least",),
            least=key_named("at_least"),
            most=key_named("at_most"),
        )
