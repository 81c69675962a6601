"""What a browser stores of the score pad: its set-up, and every dinosaur that was entered."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError

from gamenight.common.player_names import told_apart, visible
from gamenight.engine.wording import player_number
from gamenight.games.draftosaurus.pack.schema import BoardsInUse
from gamenight.games.draftosaurus.pack.species import Species
from gamenight.games.draftosaurus.rules.components import FEWEST_PLAYERS, MOST_PLAYERS
from gamenight.games.draftosaurus.rules.dinosaurs import LARGEST_HERD
from gamenight.games.draftosaurus.view.types import Part
from gamenight.hooks.score_pad import UnreadablePad
from gamenight.packs.schema import Form

LONGEST_NAME = 24
MOST_ENTRIES = 5 * LARGEST_HERD  # of one zoo, with those that are put aside

SeatNumber = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
ZooKey = Annotated[str, Field(pattern=f"^(summer|winter) [0-{MOST_PLAYERS - 1}]$")]


def zoo_key(season: str, seat: int) -> str:
    return f"{season} {seat}"


def season_and_seat(key: str) -> tuple[str, int]:
    season, seat = key.split()
    return season, int(seat)


class PadEntry(NamedTuple):
    """One dinosaur, and where it stands. `space` counts from 0, and matters only in a pyramid."""

    part: Part
    id: str
    space: int
    species: Species
    face: Literal["a", "b", "any"] = "any"  # of the Marina or the Aviary

    def __str__(self) -> str:
        return " ".join(map(str, self))


# A zoo's dinosaurs in the order entered. Each keeps its number, which a tap knows it by.
Entries = dict[PositiveInt, PadEntry]


class _PadSetUp(Form):
    boards: BoardsInUse = BoardsInUse()
    players: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] = 4
    names: dict[SeatNumber, Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(
        default_factory=dict
    )


class StoredPad(_PadSetUp):
    """A whole pad. Its set-up decides which entries count, and never removes one."""

    zoos: dict[ZooKey, Annotated[Entries, Field(max_length=MOST_ENTRIES)]] = Field(
        default_factory=dict
    )
    last_number: NonNegativeInt = 0

    def shown_names(self, seats: int) -> list[str]:
        return told_apart(
            [visible(self.names.get(n, "")) or player_number(n) for n in range(seats)]
        )

    def with_zoo(self, key: str, entries: Entries) -> "StoredPad":
        zoos = {key: each for key, each in (self.zoos | {key: entries}).items() if each}
        last_number = max([self.last_number, *entries])
        return self.model_copy(update={"zoos": zoos, "last_number": last_number})


class _FirstPad(_PadSetUp):
    """A pad as version 0.1.0 stored it, when entries had no numbers and no faces."""

    zoos: dict[ZooKey, Annotated[list[PadEntry], Field(max_length=LARGEST_HERD)]]
    season: int
    seat: int

    def upgraded(self) -> StoredPad:
        pad = StoredPad(boards=self.boards, players=self.players, names=self.names)
        for key, entries in self.zoos.items():
            in_order = sorted(entries, key=lambda entry: entry.space)
            pad = pad.with_zoo(key, dict(enumerate(in_order, pad.last_number + 1)))
        return pad


def read_pad(stored: str) -> StoredPad:
    """The pad that a browser has stored, or a new one. Raises `UnreadablePad` if it is damaged."""
    try:
        return StoredPad.model_validate_json(stored or "{}")
    except ValidationError:
        try:
            return _FirstPad.model_validate_json(stored).upgraded()
        except ValidationError:
            raise UnreadablePad from None
