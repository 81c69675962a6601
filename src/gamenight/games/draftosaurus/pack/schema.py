"""What a Draftosaurus pack holds, and the game's options."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from gamenight.games.draftosaurus.pack import checks
from gamenight.games.draftosaurus.pack.species import LandSpecies, OneOrMoreSpecies, Species
from gamenight.games.draftosaurus.pack.warnings import warnings_about
from gamenight.packs.components import Component
from gamenight.packs.schema import AnySpelling, Draft, Fault, Form, Name, OneOrMore, Pack, Whole

Points = Annotated[int, Field(ge=0, le=99), Whole]
PenRule = Literal[
    "any",
    "same",
    "different",
    "alternating",
    "pairs",
    "king",
    "island",
    "lookout",
    "bridge",
    "bank",
    "pyramid",
    "quarantine",
]
Season = Literal["summer", "winter"]
Zone = Literal["wood", "grass"]
Side = Literal["left", "right"]
SpaceEffect = Literal["points", "egg", "freedom", "neighbour", "species"]


def _as_on_the_board(value: object) -> object:
    """Accept the die's word for a zone or a side, such as `woodland` for `wood`."""
    by_die = {"woodland": "wood", "grassland": "grass", "cafeteria": "left", "restrooms": "right"}
    return by_die.get(Draft(value).word, value)


class PrintedPen(Component):
    """One pen of a zoo board."""

    id: Annotated[Name, Field(description="Its name in moves and in table files.")]
    name: Name
    rule: Annotated[PenRule, AnySpelling]
    zone: Annotated[Zone, AnySpelling, BeforeValidator(_as_on_the_board)]
    side: Annotated[Side, AnySpelling, BeforeValidator(_as_on_the_board)]
    points: Annotated[
        list[Points],
        Field(max_length=checks.LARGEST_PEN, description="What they mean depends on the rule."),
        OneOrMore,
    ] = Field(default_factory=list)
    holds: Annotated[
        Annotated[int, Field(ge=1, le=checks.LARGEST_PEN), Whole] | None,
        Field(description="A limit for a pen whose rule sets none."),
    ] = None


class ZooSide(Component):
    """One side of the zoo board."""

    pens: Annotated[list[PrintedPen], Field(min_length=1, max_length=checks.MOST_PENS)]


class PrintedSegment(Component):
    """A stretch of water, with the bridge that leads into it."""

    name: Name
    after: Annotated[Name, Field(description='The segment just upstream, or "river".')]
    bridge: Annotated[
        OneOrMoreSpecies, Field(description="A species, or several. Any of them opens it.")
    ]
    points: Annotated[Points, Field(description="For each Plesiosaur here at the end.")]

    @property
    def bridge_species(self) -> list[Species]:
        """The species on its bridge, each once, however they were written."""
        return list(dict.fromkeys(self.bridge)) if isinstance(self.bridge, list) else [self.bridge]


class MarinaFace(Component):
    segments: Annotated[list[PrintedSegment], Field(min_length=1, max_length=checks.MOST_SEGMENTS)]


class MarinaFaces(Form):
    a: MarinaFace
    b: MarinaFace


class PrintedSpace(Component):
    """A place for one Pterodactyl."""

    name: Name
    effect: Annotated[SpaceEffect, AnySpelling]
    points: Points | None = None
    species: LandSpecies | None = None


class PrintedMountain(Component):
    """The first mountain of a face is open from the start."""

    spaces: Annotated[list[PrintedSpace], Field(min_length=1, max_length=checks.MOST_SPACES)]
    bridges: Annotated[
        list[Annotated[int, Whole]],
        Field(max_length=checks.MOST_MOUNTAINS, description="Other mountains, counted from 1."),
        OneOrMore,
    ] = Field(default_factory=list)


class AviaryFace(Component):
    mountains: Annotated[
        list[PrintedMountain], Field(min_length=1, max_length=checks.MOST_MOUNTAINS)
    ]


class AviaryFaces(Form):
    a: AviaryFace
    b: AviaryFace


class DraftosaurusPack(Pack):
    """Both sides of the zoo board, of the Marina and of the Aviary."""

    game: Annotated[Literal["draftosaurus"], AnySpelling]
    summer: ZooSide
    winter: ZooSide
    marina: MarinaFaces
    aviary: AviaryFaces

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        return checks.faults_in(draft)

    def warnings(self) -> Iterator[Fault]:
        return warnings_about(Draft(self.model_dump()))


Face = Literal["off", "a", "b"]


# The options that choose the boards. A table file and the score pad have them too.
class BoardsInUse(Form):
    """The options that choose the boards. A game and the score pad both have them."""

    side: Annotated[
        Literal["summer", "winter", "year"],
        AnySpelling,
        Field(description="The side of the zoo board. A year is summer, then winter."),
    ] = "summer"
    marina: Annotated[
        Face, AnySpelling, Field(description="The Marina expansion, and which face of its board.")
    ] = "off"
    aviary: Annotated[
        Face,
        AnySpelling,
        Field(description="The Aerial Show expansion, and which face of its board."),
    ] = "off"


class DraftosaurusOptions(BoardsInUse):
    """The options of a game of Draftosaurus."""

    open_eggs: Annotated[
        bool, Field(description="Aerial Show's Eggs lie face up, for all to see.")
    ] = False
