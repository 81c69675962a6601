"""The parts of a Survival Park pack: its areas, its cards and its numbers."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from gamenight.games.survival_park.rules.components import FULL_GAUGE, FULL_HEALTH
from gamenight.packs.components import Component
from gamenight.packs.schema import (
    AnySpelling,
    Form,
    Name,
    Prose,
    Whole,
)

HELIPORT = "heliport"
MOST_AREAS = 50
MOST_ROADS = 10
MOST_CARDS = 12
MOST_SECTORS = 5
SPARE_CARDS = 3  # beyond the row: a hand, and one to draw

Side = Literal["outside", "inside"]
Dinosaur = Literal["compsognathus", "triceratops", "dilophosaurus", "velociraptor", "tyrannosaurus"]
Objective = Literal["energy", "phone"]
Item = Literal["medkit", "weapon", "all-terrain"]
Holds = Literal[Objective, Item]
Action = Literal["run", "escape", "pick-up", "hide", "shoot", "drive"]

# The rules know each of these by its place here, as rules/components.py lists them.
SIDES: tuple[Side, ...] = get_args(Side)
DINOSAURS: tuple[Dinosaur, ...] = get_args(Dinosaur)
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
GATES: tuple[Objective | None, ...] = (None, *OBJECTIVES)
HOLDINGS: tuple[Holds | None, ...] = (None, *get_args(Holds))
ACTIONS: tuple[Action, ...] = get_args(Action)


class HalfForm(Form):
    """One half of a card."""

    dinosaur: Annotated[Dinosaur, AnySpelling]
    holds: Annotated[Holds | None, AnySpelling, Field(title="Item or objective")] = None
    action: Annotated[Action, AnySpelling]


class SectorCardForm(Component):
    """A sector in the row, and an action in the hand. The area says which half counts."""

    outside: HalfForm
    inside: HalfForm

    def half(self, side: Side) -> HalfForm:
        return self.outside if side == "outside" else self.inside


class RoadForm(Form):
    """A one-way road."""

    to: Annotated[Name, Field(description='The id of an area, or "heliport".')]
    gate: Annotated[Objective | None, AnySpelling] = None


class AreaForm(Component):
    """A place on the map. The first is the start."""

    id: Name
    text: Annotated[Prose | None, Field(description="A line of flavour, told on arrival.")] = None
    side: Annotated[Side, AnySpelling]
    sectors: Annotated[int, Field(ge=3, le=MOST_SECTORS, description="The row's length."), Whole]
    roads: Annotated[list[RoadForm], Field(min_length=1, max_length=MOST_ROADS)]


DamageAmount = Annotated[int, Field(ge=1, le=9), Whole]
GaugeLevel = Annotated[int, Field(ge=0, le=FULL_GAUGE), Whole]


class DamageForm(Form):
    """What each dinosaur takes in health, or in ammo to shoot."""

    compsognathus: Annotated[
        DamageAmount, Field(description="Once provoked. Until then, none.")
    ] = 1
    triceratops: DamageAmount = 1
    dilophosaurus: DamageAmount = 2
    velociraptor: DamageAmount = 3
    tyrannosaurus: DamageAmount = 4

    def of(self, dinosaur: Dinosaur) -> int:
        """A dinosaur's full damage."""
        return int(getattr(self, dinosaur))

    def unprovoked(self, dinosaur: Dinosaur) -> int:
        """A dinosaur's damage when it is first met."""
        return 0 if dinosaur == "compsognathus" else self.of(dinosaur)


class ItemsForm(Form):
    """What each item adds to its gauge."""

    medkit: Annotated[int, Field(ge=1, le=FULL_HEALTH), Whole] = 2
    weapon: Annotated[int, Field(ge=1, le=FULL_GAUGE), Whole] = 2
    all_terrain: Annotated[int, Field(ge=1, le=FULL_GAUGE), Whole] = 2

    def amounts(self) -> dict[Item, int]:
        """What each item adds, by the name that a card gives it."""
        return {"medkit": self.medkit, "weapon": self.weapon, "all-terrain": self.all_terrain}


class SuppliesForm(Form):
    """What the player starts with. Hard allows at most 3 ammo and 3 fuel."""

    hideouts: GaugeLevel = FULL_GAUGE
    ammo: GaugeLevel = FULL_GAUGE
    fuel: GaugeLevel = FULL_GAUGE
