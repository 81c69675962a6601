"""The type of a Draftosaurus view. docs/games/draftosaurus.md describes each key."""

from typing import Literal

from typing_extensions import TypedDict

from gamenight.engine.view import LogLine, OfferedMove, SharedView
from gamenight.games.draftosaurus.pack.schema import PenRule, Season, Side, SpaceEffect, Zone
from gamenight.games.draftosaurus.pack.species import Species

Stage = Literal["placing", "hatching", "swimming", "discarding", "quarantine", "scoring"]
DieFace = Literal["woodland", "grassland", "cafeteria", "restrooms", "empty", "no-trex"]
Verb = Literal["place", "swim", "stay", "discard"]
Part = Literal["pens", "river", "marina", "aviary"]
RefusalCode = Literal[
    "die",
    "full",
    "leaving_quarantine",
    "plesiosaur",
    "pterodactyl",
    "no_land_species",
    "other_species",
    "species_present",
    "second_must_differ",
    "out_of_order",
    "space_taken",
    "row_below",
    "touching",
    "mountain_closed",
    "not_on_the_pad",  # only the score pad gives this
]

# Moves and events


class DraftTarget(TypedDict):
    """Which dinosaurs a move or an event is about, and where they go."""

    species: Species
    count: int  # 1, except for Plesiosaurs at a bridge
    part: Part | None  # None for a discard
    place: str | None  # an id within the part, since a pen and an Aviary space may share one
    space: int | None  # counted from 1, in a pen where the player chooses the space


class DraftRisk(TypedDict):
    """A move would lower the player's score, as when it spoils the Solitary Island."""

    kind: Literal["loses_points"]
    points: int


class DraftAction(TypedDict):
    """What a move does."""

    verb: Verb
    target: DraftTarget


class DraftMoveDetails(DraftAction):
    """What an offered move carries beside its name and label."""

    risks: list[DraftRisk]


class DraftOfferedMove(OfferedMove, DraftMoveDetails):
    """A legal move."""


class DraftLogLine(LogLine):
    """One event. The target is None if the event is about no dinosaur."""

    target: DraftTarget | None


class PlacementView(TypedDict):
    """A legal placement, and what would come of it."""

    move: str
    species: Species
    part: Part
    place: str
    space: int | None
    gain: int
    effects: list[str]
    opens: str | None


class SwimView(TypedDict):
    """An open bridge. Each list goes by the number of Plesiosaurs that swim, from none."""

    to: str
    opener: Species  # the one that was placed
    gains: list[int]
    moves: list[str]


# What is printed on the boards


class FaceView(TypedDict):
    """The picture and the wording that a pack gives a board or a part of one, if any."""

    image: str | None
    wording: str | None


class FacesView(TypedDict):
    """The faces of the boards in use, and of the Aviary's mountains by their order."""

    zoo: FaceView
    marina: FaceView
    aviary: FaceView
    mountains: list[FaceView]


class PrintedPenView(FaceView):
    """What is printed on one pen of the zoo board."""

    name: str
    rule: PenRule
    text: str
    zone: Zone
    side: Side
    holds: int | None
    points: list[int]


class PrintedSegmentView(FaceView):
    """What is printed on one segment of the Marina."""

    name: str
    after: str
    bridge: Species  # the first of `bridge_species`
    bridge_species: list[Species]
    points: int


class PrintedSpaceView(FaceView):
    """What is printed on one space of the Aviary."""

    name: str
    effect: SpaceEffect
    text: str
    mountain: int
    bridges: list[int]
    opened_from: list[int]


class SpaceValues(TypedDict):
    """The points and the species that an Aviary space shows, if it has them."""

    points: int | None
    species: Species | None


class BoardsView(TypedDict):
    """All that is printed on the boards in use, each part by its id."""

    pens: dict[str, PrintedPenView]
    marina: dict[str, PrintedSegmentView]
    aviary: dict[str, PrintedSpaceView]


# What stands in a zoo


class PenView(TypedDict):
    """The dinosaurs in one pen, and what they score."""

    dinosaurs: list[Species | None]  # None is an empty space of a pyramid
    points: int
    trex_bonus: int


class RiverView(TypedDict):
    """The dinosaurs in one river, and what they score."""

    dinosaurs: list[Species]
    points: int


class SegmentView(TypedDict):
    """The Plesiosaurs in one segment of a Marina, and what they score."""

    plesiosaurs: int
    points: int


class PerchView(TypedDict):
    """One space of a player's Aviary, as it stands."""

    taken: bool
    open: bool
    points: int


class ZooView(TypedDict):
    """One player's zoo, with its Marina and Aviary."""

    score: int
    pens: dict[str, PenView]
    river: RiverView
    marina: dict[str, SegmentView]
    aviary: dict[str, PerchView]
    eggs: dict[str, Species | None]  # None is an Egg that lies face down
    hatchling: Species | None
    free_of_the_die: bool


# The table


class DraftDieView(TypedDict):
    """The placement die's face, and the seat that rolled it."""

    face: DieFace
    roller: int


class DraftHandView(TypedDict):
    """One player's hand. Its dinosaurs are None if the viewer may not see them."""

    size: int
    dinosaurs: list[Species] | None


class ScoreSheetLine(TypedDict):
    """One line of the score sheet, with each seat's points."""

    season: Season
    part: Literal["pens", "zoo", "marina", "aviary"]
    id: str
    name: str
    points: list[int]


class FinishedSeasonView(TypedDict):
    """A season that was scored before the present one began: its boards, and each seat's zoo."""

    season: Season
    board: BoardsView
    faces: FacesView
    zoos: list[ZooView]


class ScoredTable(TypedDict):
    """What the score pad makes of a finished table."""

    pack: str
    about: str | None
    players: list[str]
    scores: list[int]
    winners: list[int]
    verdict: str
    score_sheet: list[ScoreSheetLine]
    warnings: list[str]


class DraftosaurusTable(TypedDict):
    """The game's own keys."""

    stage: Stage
    season: Season
    seasons: list[Season]
    round: int
    rounds: int
    turn: int
    turns: int
    die: DraftDieView | None
    bag: int
    discards: list[Species]
    hands: list[DraftHandView]
    pick: str | None
    pick_details: DraftAction | None
    board: BoardsView
    faces: FacesView
    zoos: list[ZooView]
    scores: list[int]
    placements: list[PlacementView]
    closed: dict[str, str]
    closed_codes: dict[str, RefusalCode]
    refusals: dict[str, dict[Species, str]]
    refusal_codes: dict[str, dict[Species, RefusalCode]]
    swim: SwimView | None
    aviary_values: dict[str, SpaceValues]
    score_sheet: list[ScoreSheetLine]
    earlier_seasons: list[FinishedSeasonView]


class DraftosaurusView(SharedView[DraftOfferedMove, DraftLogLine], DraftosaurusTable):
    """All that one seat or a spectator is shown."""
