"""A Survival Park pack as a whole, and the game's options. `parts.py` has the smaller forms."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from gamenight.games.survival_park.pack.faults import faults_between_parts
from gamenight.games.survival_park.pack.parts import (
    MOST_AREAS,
    MOST_CARDS,
    AreaForm,
    DamageForm,
    ItemsForm,
    SectorCardForm,
    SuppliesForm,
)
from gamenight.games.survival_park.pack.warnings import pack_warnings
from gamenight.games.survival_park.rules.components import FULL_HEALTH
from gamenight.packs.schema import (
    AnySpelling,
    Draft,
    Fault,
    Form,
    Pack,
    Whole,
)

GATE_COST = 6  # the rulebook's


class ParkPack(Pack):
    """The map and the cards of Survival Park. Its numbers are the rulebook's unless given."""

    game: Annotated[Literal["survival-park"], AnySpelling]
    areas: Annotated[list[AreaForm], Field(min_length=1, max_length=MOST_AREAS)]
    cards: Annotated[list[SectorCardForm], Field(min_length=1, max_length=MOST_CARDS)]
    gate_cost: Annotated[
        int, Field(ge=1, le=FULL_HEALTH, description="Health for each missing objective."), Whole
    ] = GATE_COST
    exhaustion_damage: Annotated[
        int, Field(ge=0, le=9, description="Health for a reshuffle, except on Easy."), Whole
    ] = 1
    damage: DamageForm = DamageForm()
    items: ItemsForm = ItemsForm()
    supplies: SuppliesForm = SuppliesForm()

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        return faults_between_parts(draft)

    def warnings(self) -> Iterator[Fault]:
        return pack_warnings(self.areas, self.cards)


class ParkOptions(Form):
    """The options of a game of Survival Park."""

    difficulty: Annotated[
        Literal["easy", "normal", "hard"],
        AnySpelling,
        Field(
            description="Easy: reshuffling does no damage. "
            "Hard: start with at most 3 ammo and 3 fuel."
        ),
    ] = "normal"
    health: Annotated[
        int,
        Field(
            ge=1,
            le=FULL_HEALTH,
            description="Extra Difficulty: start with less, and never heal above it.",
        ),
        Whole,
    ] = FULL_HEALTH
