"""A room: a group of people who play one game after another. A device is known by its key.

These models are stored as JSON, so their fields' names must stay as they are.
"""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from gamenight.server.errors import Forbidden, NoSuchRoom, NotFound
from gamenight.server.tables.seating import Pace

# A watcher is dealt in only by the host's choice. A screen, such as a television, shows the room.
Role = Literal["player", "watcher", "screen"]


class Person(BaseModel):
    """Somebody in a room. Their seats at its tables have this name and these devices."""

    id: str
    name: str
    keys: list[str]  # of their devices
    role: Role = "player"
    suggestion: str | None = None  # the id of the game that they would like next
    is_unmet: bool = False  # they walked in unseen, and so have no say while the others are gone
    was_removed: bool = False  # by the host, and so cannot come back without the host's leave

    @property
    def is_a_screen(self) -> bool:
        return self.role == "screen"


class Placing(BaseModel):
    """How one seat did in a finished game."""

    model_config = ConfigDict(frozen=True)

    person: str | None  # None for a bot
    name: str
    score: int
    has_won: bool
    was_covered: bool = False  # a bot ended the game for the person, so a win is not theirs
    has_resigned: bool = False


class RoomGame(BaseModel):
    """One of a room's games. Its result is copied here, so that it outlives the table."""

    model_config = ConfigDict(frozen=True)

    table: str
    game: str
    title: str
    is_cooperative: bool
    started: float
    seated: list[str]  # the people who have had a seat at it
    ended: float | None = None
    placings: list[Placing] = Field(default_factory=list)  # none until it ends, or if it is stopped

    @property
    def last_played(self) -> float:
        return self.ended or self.started


class Setup(BaseModel):
    """How the host last set a game up. The next game of that kind starts the same way."""

    model_config = ConfigDict(frozen=True)

    options: dict[str, str] = Field(default_factory=dict)
    library: str = ""  # the id of a pack in the library
    bot: str | None = None
    pace: Pace = "normal"


class Room(BaseModel):
    """All that is stored of a room. Once it is saved it is never changed, only replaced."""

    name: str
    code: str  # the short code, with no dash
    host: str  # a person's id
    people: list[Person]  # in the order in which they came
    former: list[Person] = Field(default_factory=list)  # who have left, or been removed
    is_locked: bool = False
    games: list[RoomGame] = Field(default_factory=list)  # the latest is last
    setups: dict[str, Setup] = Field(default_factory=dict)  # by the game's id

    @model_validator(mode="after")
    def _has_its_host(self) -> Self:
        if self.find(self.host) is None:
            raise ValueError("its host is none of its people")
        return self

    def copied(self) -> Self:
        """A copy to change. It shares the games and the set-ups themselves, which are frozen."""
        shared = {"games": list(self.games), "setups": dict(self.setups)}
        bare = self.model_copy(update={"games": [], "setups": {}})
        return bare.model_copy(update=shared, deep=True)

    @property
    def table(self) -> str | None:
        """The id of the latest game's table, whether or not that game is over."""
        return self.games[-1].table if self.games else None

    @property
    def in_progress(self) -> RoomGame | None:
        """The latest game, unless it is over."""
        return self.games[-1] if self.games and self.games[-1].ended is None else None

    def member_keys(self) -> list[str]:
        """The keys of all its people's devices."""
        return [key for person in self.people for key in person.keys]

    def person_with(self, key: str) -> Person | None:
        """Whose device this is. None for an outsider's."""
        return next((person for person in self.people if key in person.keys), None)

    def find(self, person_id: str | None) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def person(self, person_id: str) -> Person:
        """The person whom a request names. Raises `NotFound` if they are not in the room."""
        if person := self.find(person_id):
            return person
        raise NotFound("That person is no longer in the room.")

    def has_removed(self, key: str) -> bool:
        return any(person.was_removed and key in person.keys for person in self.former)

    def has_a_say(self, person: Person) -> bool:
        return person.id == self.host or not person.is_unmet

    def is_host(self, key: str) -> bool:
        return key in self.person(self.host).keys

    def require_person(self, key: str) -> Person:
        """Whose device this is. An outsider is told only what they would be of no room at all."""
        if person := self.person_with(key):
            return person
        raise NoSuchRoom

    def require_host(self, key: str) -> Person:
        person = self.require_person(key)
        if person.id != self.host:
            raise Forbidden("Only the room's host can do that.")
        return person
