"""The keys of a Survival Park view. docs/games/survival-park.md describes them for users.

Cards are numbered from 1, in the pack's order.
"""

from typing import Literal

from typing_extensions import TypedDict

from gamenight.engine.view import LogLine, OfferedMove, SharedView
from gamenight.games.survival_park.pack.parts import Action, Dinosaur, Holds, Item, Objective, Side
from gamenight.packs.printed import Printed

Harm = Literal["dinosaur", "exhaustion", "energy-gate", "phone-gate"]
RowVerb = Literal[Action, "no-action"]


class HalfView(Printed):
    """One half of a card. Any picture and wording are those of the whole card."""

    card: int
    dinosaur: Dinosaur
    damage: int
    holds: Holds | None
    action: Action


class HeldCardView(HalfView):
    """A card in the hand."""

    obstacle: str | None  # why it cannot be played now


class FaceDownView(TypedDict):
    """The last sector, while it is face down."""

    card: None
    may_be: list[int]


SectorView = HalfView | FaceDownView


class BothHalvesView(TypedDict):
    """A card with both of its halves."""

    outside: HalfView
    inside: HalfView


class RoadView(TypedDict):
    """One road out of an area."""

    to: str  # the id of an area, or "heliport"
    gate: Objective | None
    cost: int  # in health, with the objectives that the player has now


class AreaView(Printed):
    """One area of the map."""

    id: str
    name: str
    side: Side
    sectors: int
    roads: list[RoadView]


class ParkRisk(TypedDict):
    """A harm that a move is sure to bring.

    `provoked` means that a Compsognathus will bite next time. `every-gate` means that the move
    leads to a fork at which every road is fatal, and its `health` is the cheapest gate's.
    """

    kind: Literal[Harm, "provoked", "every-gate"]
    health: int  # how much it takes
    is_fatal: bool


class RowMoveDetails(TypedDict):
    """A move against the row: playing a card, or taking no action."""

    verb: RowVerb
    target: int  # a place in the row: 1, or for Drive the last sector that it passes
    card: int | None  # the card of the hand that is played or discarded
    risks: list[ParkRisk]


class RoadMoveDetails(TypedDict):
    """A move that takes a road."""

    verb: Literal["go"]
    target: str  # the id of an area, or "heliport"
    risks: list[ParkRisk]


class RowMove(OfferedMove, RowMoveDetails):
    """A move against the row of sectors."""


class RoadMove(OfferedMove, RoadMoveDetails):
    """A move that takes a road from a fork."""


ParkMove = RowMove | RoadMove


class ParkEventDetails(TypedDict):
    """The data that a line of the log has besides its text."""

    area: str  # the id of the place where it happened


class ParkLogLine(LogLine, ParkEventDetails):
    """One line of Survival Park's log."""


class ParkTable(TypedDict):
    """The keys that Survival Park adds to a view."""

    health: int
    most_health: int
    hideouts: int
    ammo: int
    fuel: int
    full_gauge: int
    item_amounts: dict[Item, int]
    provoked_damage: int
    exhaustion_damage: int
    objectives: list[Objective]
    cause_of_death: Harm | None
    area: str
    side: Side
    row: list[SectorView]
    hand: list[HeldCardView]
    deck: int
    deck_may_hold: list[int]
    discards: list[int]
    map: list[AreaView]
    cards: list[BothHalvesView]


class ParkView(SharedView[ParkMove, ParkLogLine], ParkTable):
    """The whole view."""
