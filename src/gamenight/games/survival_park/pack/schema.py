"""What a Survival Park pack holds, and the game's options."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, get_args

from pydantic import Field

from gamenight.common.text import unknown
from gamenight.games.survival_park.rules.components import FULL_GAUGE, FULL_HEALTH
from gamenight.packs.schema import (
    AnySpelling,
    Draft,
    Fault,
    Form,
    Name,
    Pack,
    Prose,
    Whole,
    repeated,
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
Holds = Literal[Objective, "medkit", "weapon", "all-terrain"]
Action = Literal["run", "escape", "pick-up", "hide", "shoot", "drive"]

# In the order of the numbers in components.py.
SIDES: tuple[str, ...] = get_args(Side)
DINOSAURS: tuple[str, ...] = get_args(Dinosaur)
HOLDINGS: tuple[str | None, ...] = (None, *get_args(Holds))
ACTIONS: tuple[str, ...] = get_args(Action)


class Half(Form):
    """One half of a card."""

    dinosaur: Annotated[Dinosaur, AnySpelling]
    holds: Annotated[Holds | None, AnySpelling, Field(title="Item or objective")] = None
    action: Annotated[Action, AnySpelling]


class Card(Form):
    """A sector in the row, and an action in the hand. The area says which half counts."""

    outside: Half
    inside: Half


class Road(Form):
    """A one-way road."""

    to: Annotated[Name, Field(description='The id of an area, or "heliport".')]
    gate: Annotated[Objective | None, AnySpelling] = None


class Area(Form):
    """A place on the map. The first is the start."""

    id: Name
    text: Annotated[Prose | None, Field(description="A line of flavour, told on arrival.")] = None
    side: Annotated[Side, AnySpelling]
    sectors: Annotated[int, Field(ge=3, le=MOST_SECTORS, description="The row's length."), Whole]
    roads: Annotated[list[Road], Field(min_length=1, max_length=MOST_ROADS)]


Harm = Annotated[int, Field(ge=1, le=9), Whole]
OnAGauge = Annotated[int, Field(ge=0, le=FULL_GAUGE), Whole]


class Damage(Form):
    """What each dinosaur takes in health, or in ammo to shoot."""

    compsognathus: Annotated[Harm, Field(description="Once provoked. Until then, none.")] = 1
    triceratops: Harm = 1
    dilophosaurus: Harm = 2
    velociraptor: Harm = 3
    tyrannosaurus: Harm = 4

    def unprovoked(self, dinosaur: str) -> int:
        return 0 if dinosaur == "compsognathus" else int(getattr(self, dinosaur))


class Items(Form):
    """What each item adds to its gauge."""

    medkit: Annotated[int, Field(ge=1, le=FULL_HEALTH), Whole] = 2
    weapon: Annotated[int, Field(ge=1, le=FULL_GAUGE), Whole] = 2
    all_terrain: Annotated[int, Field(ge=1, le=FULL_GAUGE), Whole] = 2


class Supplies(Form):
    """What the player starts with. Hard allows at most 3 ammo and 3 fuel."""

    hideouts: OnAGauge = FULL_GAUGE
    ammo: OnAGauge = FULL_GAUGE
    fuel: OnAGauge = FULL_GAUGE


class ParkPack(Pack):
    """The map and the cards of Survival Park. Its numbers are the rulebook's unless given."""

    game: Annotated[Literal["survival-park"], AnySpelling]
    areas: Annotated[list[Area], Field(min_length=1, max_length=MOST_AREAS)]
    cards: Annotated[list[Card], Field(min_length=1, max_length=MOST_CARDS)]
    gate_cost: Annotated[
        int, Field(ge=1, le=FULL_HEALTH, description="Health for each missing objective."), Whole
    ] = 6
    exhaustion_damage: Annotated[
        int, Field(ge=0, le=9, description="Health for a reshuffle, except on Easy."), Whole
    ] = 1
    damage: Damage = Damage()
    items: Items = Items()
    supplies: Supplies = Supplies()

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        areas = draft["areas"].items(MOST_AREAS)
        yield from _faults_in_names(areas)
        yield from _loops(areas)
        cards = draft["cards"].items(MOST_CARDS)
        lengths = [area["sectors"].number or 0 for area in areas]
        longest = max((length for length in lengths if length <= MOST_SECTORS), default=0)
        if 0 < len(cards) < longest + SPARE_CARDS:
            yield draft["cards"].fault(
                f"only {len(cards)} given, and an area of {longest} sectors needs "
                f"{longest + SPARE_CARDS}. Add cards, or shorten the area."
            )

    def warnings(self) -> Iterator[Fault]:
        from gamenight.games.survival_park.pack.warnings import likely_slips

        return likely_slips(self)


def _destinations(area: Draft) -> list[Draft]:
    return [road["to"] for road in area["roads"].items(MOST_ROADS)]


def _faults_in_names(areas: list[Draft]) -> Iterator[Fault]:
    ids = [area["id"] for area in areas]
    yield from repeated(ids)
    places = {name.word: name.value for name in ids if name.word} | {HELIPORT: HELIPORT}
    for area, name in zip(areas, ids, strict=True):
        if name.word == HELIPORT:
            yield name.fault(f'"{HELIPORT}" is the goal, and has no sectors. Use another id.')
        yield from repeated(_destinations(area))
        for to in _destinations(area):
            if to.word and to.word not in places:
                yield to.fault(unknown("area", to.value, places.values()))


def _loops(areas: list[Draft]) -> Iterator[Fault]:
    roads = {
        area["id"].word: {to.word: to for to in _destinations(area) if to.word != HELIPORT}
        for area in areas
        if area["id"].word
    }
    while True:
        try:
            TopologicalSorter(roads).prepare()
        except CycleError as error:
            loop = error.args[1][::-1]
            yield (
                roads[loop[-2]]
                .pop(loop[-1])
                .fault(
                    f"the roads form a loop: {' > '.join(loop)}. Remove one, or lead it onwards."
                )
            )
        else:
            return


class ParkOptions(Form):
    difficulty: Annotated[
        Literal["easy", "normal", "hard"],
        AnySpelling,
        Field(description="Easy: reshuffling does no damage. Hard: start with 3 ammo and 3 fuel."),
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
