"""Who hosts a table, and who sits where. A device is known by the key of its token.

These models are stored as JSON, so their fields' names must stay as they are.
"""

from collections import Counter
from functools import lru_cache
from typing import Literal, Self

from pydantic import BaseModel, Field

from gamenight.bots.registry import BOTS, LEVELS, canonical_name, names_a_class, plugin_bots_for
from gamenight.common.errors import GamenightError
from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import quoted, slug
from gamenight.engine.lineup import PERSON, Lineup, Spell, credited
from gamenight.engine.wording import player_number
from gamenight.server import limits
from gamenight.server.errors import NotFound

# Who may be given a seat at a new table, other than a bot.
ME = "me"
FRIEND = "friend"

Pace = Literal["slow", "normal", "fast", "instant"]
# A beat is one thing that a bot or the game does. This is how long it stays on show.
SECONDS_A_BEAT: dict[Pace, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0}


class TableSeat(BaseModel):
    """One seat at a table: who has it, and how far they have got."""

    name: str = ""
    holders: list[str] = Field(default_factory=list)  # the keys of the devices that have it
    person: str | None = None  # in a room: whose seat it is. The room sets its name and holders.
    is_vacated: bool = False  # by somebody who has seen its secrets, so the host must reopen it
    bot: str | None = None  # it plays for the holders, if there are any
    has_resigned: bool = False  # so the bot plays it to the end
    let_in_by: str = ""  # who agreed that it go to a new device, which everybody is shown
    is_unmet: bool = False  # its player took it over unseen, and so has no say yet
    decision: int = 0  # a move names this, so that it cannot land twice or on another question
    moves_at_last_choice: int | None = None  # `moves`, after the last one made on a page
    waved_off: str | None = None  # the period in which optional questions are declined
    asks_everything: bool = False  # routine questions too, which are otherwise answered for it
    hints: bool = False  # the host has turned them on
    occupant: int = 0  # it grows whenever somebody takes the seat or leaves it
    spells: list[Spell] = Field(default_factory=list)  # who has made its moves
    # In a rematch, while the same person has it: who held it at the table before.
    inherited: list[str] | None = None

    @property
    def moves(self) -> int:
        """How many moves the seat has made."""
        return sum(spell.moves for spell in self.spells)

    def set_move_count(self, moves: int) -> None:
        """Note a move or an undo. New moves are credited to whoever plays the seat now."""
        self.spells = credited(self.spells, moves, self.bot or PERSON)


class Ticket(BaseModel):
    """What a one-time link gives to the device that opens it."""

    seats: list[int]
    hosting: bool = False
    issuer: str | None = None  # who wants it for another device; None if it replaces a lost one
    is_a_move: bool = False  # the devices that have the seat lose it when the link is used


class Seating(BaseModel):
    """All that a table knows beyond its match. `seat_changes` and `devices` change it."""

    hosts: list[str]
    places: list[TableSeat]
    tickets: dict[str, Ticket] = Field(default_factory=dict)  # by the digest of the link's code
    pace: Pace = "normal"
    is_stopped: bool = False  # by agreement, so the game is over and has no winner
    rematch: str | None = None  # that table's id
    shared: list[str] = Field(default_factory=list)  # the devices that have had several seats
    inherited_hosts: list[str] | None = None  # like a seat's `inherited`
    opened_as: Lineup | None = None  # what its record said, if it was opened already finished
    unlisted: list[str] = Field(default_factory=list)  # the guests who took it off their lists
    editor: str | None = None  # the address of the editor's page, if Try it made the table
    room: str | None = None  # the id of the room that it belongs to

    @classmethod
    def arranged(cls, key: str, game: str, seats: list[str], names: list[str], pace: Pace) -> Self:
        """The seating of a new table that `key` hosts. Each seat is `ME`, `FRIEND` or a bot."""
        places = []
        for seat, who in enumerate(seats):
            if slug(who) == ME:
                name = checked_name(names[seat]) if seat < len(names) else ""
                places.append(TableSeat(name=name, holders=[key]))
            elif slug(who) == FRIEND:
                places.append(TableSeat())
            else:
                places.append(TableSeat(bot=checked_bot(who, game, also=[ME, FRIEND])))
        return cls(hosts=[key], places=places, pace=pace)

    def copied(self) -> Self:
        """A copy to change. It shares its lists with this one, so replace a list and never edit it.

        A device that has several seats now is marked as shared, whatever seats it goes on to lose.
        """
        copy = self.model_copy()  # many times as fast as a deep copy
        copy.places = [place.model_copy() for place in self.places]
        copy.tickets = {code: ticket.model_copy() for code, ticket in self.tickets.items()}
        held = Counter(key for place in self.places for key in place.holders)
        copy.shared = [key for key, seats in held.items() if seats > 1 or key in self.shared]
        return copy

    # Devices

    def seats_of(self, key: str) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if key in place.holders]

    def is_shared(self, key: str) -> bool:
        """Whether several people may be looking at this device."""
        return len(self.seats_of(key)) > 1 or key in self.shared

    def plays_on_elsewhere(self, key: str, seat: int) -> bool:
        """Whether this is a shared device, and another device has the seat too."""
        return len(self.seats_of(key)) > 1 and len(self.places[seat].holders) > 1

    def members(self) -> dict[str, bool]:
        """Every key that has a part in the table, and whether it hosts."""
        holders = {key: False for place in self.places for key in place.holders}
        return holders | dict.fromkeys(self.hosts, True)

    def keys_with_a_say(self) -> set[str]:
        """The devices that may propose a vote, or let somebody in, at a table with no room."""
        met = (place for place in self.places if not place.is_unmet)
        return {*self.hosts, *(key for place in met for key in place.holders)}

    def listed_members(self) -> dict[str, bool]:
        """The members whose home pages list the table. A host's always does."""
        if self.room:  # which is listed in its place
            return {}
        members = self.members().items()
        return {key: is_host for key, is_host in members if is_host or key not in self.unlisted}

    # Seats

    def place(self, seat: int) -> TableSeat:
        """The seat that a request names. Raises `NotFound` if there is none."""
        if not 0 <= seat < len(self.places):
            raise NotFound("This table has no such seat.")
        return self.places[seat]

    def is_taken(self, seat: int) -> bool:
        """Whether a person has the seat. They may be waiting for a link, or have a bot play."""
        place = self.places[seat]
        if place.holders or place.person or place.inherited is not None:
            return True
        return any(seat in ticket.seats for ticket in self.tickets.values())

    def is_open(self, seat: int) -> bool:
        """Whether anybody with the invitation may sit there."""
        place = self.places[seat]
        return not (place.bot or place.is_vacated or self.is_taken(seat))

    def own_bot(self, seat: int) -> str | None:
        """The bot that has the seat in its own right, and is not covering for somebody."""
        bot = self.places[seat].bot
        return None if bot is None or self.is_taken(seat) else bot

    def people(self) -> list[int]:
        """The seats that are for people, even if they are open or a bot is covering for them."""
        return [seat for seat in range(len(self.places)) if not self.own_bot(seat)]

    def spared(self) -> list[int]:
        """The seats whose routine questions are answered for them."""
        return [
            seat
            for seat, place in enumerate(self.places)
            if place.holders and not (place.bot or place.asks_everything)
        ]

    def has_several_people(self) -> bool:
        return len(self.people()) > 1

    def has_several_devices(self) -> bool:
        """Whether its people are, or will be, at different devices, and so may want to write."""
        holders = [set(self.places[seat].holders) for seat in self.people()]
        return len(holders) > 1 and not set.intersection(*holders)

    def may_have_hints(self, seat: int) -> bool:
        return self.places[seat].hints or not self.has_several_people()

    def reviewed_with(self, seat: int, as_a_team: bool) -> list[int]:
        """The seats that a review of this one covers. A team's people are reviewed together."""
        return self.people() if as_a_team and seat in self.people() else [seat]

    # Who plays

    def names(self) -> list[str]:
        """What each seat is called on a page. No two are the same."""
        seats = enumerate(self.places)
        return list(_shown_names(tuple((place.name, self.own_bot(seat)) for seat, place in seats)))

    def players(self) -> tuple[str, ...]:
        """Who is making each seat's moves, which a hint or a review must reckon with."""
        return tuple(place.bot or PERSON for place in self.places)

    def lineup(self) -> Lineup:
        """Who played, as the record tells it."""
        if self.opened_as:
            return self.opened_as
        names = [visible(place.name) for place in self.places]
        seats = [self.own_bot(seat) or PERSON for seat in range(len(names))]
        spells = [place.spells for place in self.places]
        resigned = [place.has_resigned for place in self.places]
        named = names if any(names) else None
        return Lineup(seats, named, spells, resigned if any(resigned) else None).in_brief()

    def has_the_same_players_as(self, other: Self) -> bool:
        """Whether the two agree in all that a finished game shows. Their devices may differ."""

        def shown(seating: Self) -> object:
            marks = [
                (place.bot, place.hints, place.is_vacated, seating.is_open(seat))
                for seat, place in enumerate(seating.places)
            ]
            return seating.lineup(), seating.names(), marks

        return shown(self) == shown(other)

    # Steps that several changes share

    def unseat(self, seat: int) -> None:
        """Take the seat from every device, and from every link that would give it."""
        place = self.places[seat]
        place.holders, place.waved_off, place.inherited = [], None, None
        place.person = None
        for ticket in self.tickets.values():
            ticket.seats = [other for other in ticket.seats if other != seat]
        self.drop_outdated_links()

    def drop_outdated_links(self) -> None:
        """Cut each link down to what its issuer still has, and drop it if nothing is left."""
        for ticket in self.tickets.values():
            if ticket.issuer:
                own = self.seats_of(ticket.issuer)
                ticket.seats = [seat for seat in ticket.seats if seat in own]
                ticket.hosting = ticket.hosting and ticket.issuer in self.hosts
        self.tickets = {
            code: ticket for code, ticket in self.tickets.items() if ticket.seats or ticket.hosting
        }


@lru_cache(maxsize=1024)  # every page that is drawn asks for them
def _shown_names(seats: tuple[tuple[str, str | None], ...]) -> list[str]:
    """Make the seats' names from what was typed for each, and from its own bot."""
    names = []
    for seat, (typed, bot) in enumerate(seats):
        unnamed = f"{LEVELS.get(bot, bot).title()} bot {seat + 1}" if bot else player_number(seat)
        names.append(visible(typed) or unnamed)
    return told_apart(names)


def checked_name(typed: str) -> str:
    """A player's name without its invisible characters. One that is too long is refused."""
    # Tidying a flood of accents would take minutes.
    name = visible(typed) if len(typed) < 10 * limits.NAME_LENGTH else typed
    if len(name) > limits.NAME_LENGTH:
        raise GamenightError(
            f"The name {quoted(name)} is too long. Use at most {limits.NAME_LENGTH} characters."
        )
    return name


def checked_bot(name: str, game: str, also: list[str] | None = None) -> str:
    """The proper name of an installed bot. `also` has other words for a message to suggest."""
    if names_a_class(name):
        raise GamenightError(f"{quoted(name)}: a server seats only installed bots, never a class.")
    choices = [*(also or []), *BOTS, *plugin_bots_for(game)]
    bot = canonical_name(name.partition(":")[0], choices, "player" if also else "bot")
    if ":" in name:
        raise GamenightError(f"{quoted(name)}: at this server a bot takes no budget. Drop it.")
    return bot
