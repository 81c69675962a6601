"""Who hosts a table, and who sits where. People are known by the keys of their tokens."""

from collections import Counter
from functools import lru_cache
from http import HTTPStatus
from typing import Literal, Self

from pydantic import BaseModel, Field

from gamenight.bots.registry import BOTS, LEVELS, canonical_name, names_a_class, plugin_bots_for
from gamenight.common.errors import GamenightError
from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import quoted, slug
from gamenight.engine.lineup import PERSON, Lineup, Spell, credited
from gamenight.engine.wording import player
from gamenight.server import limits
from gamenight.server.limits import Refusal

ME = "me"
FRIEND = "friend"

Pace = Literal["slow", "normal", "fast", "instant"]
# How long each thing that a bot or the game does stays on show.
SECONDS_A_BEAT: dict[Pace, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0}


class TableSeat(BaseModel):
    name: str = ""
    holders: list[str] = Field(default_factory=list)
    is_vacated: bool = False  # by somebody who has seen its secrets, so the host must reopen it
    bot: str | None = None  # it plays for the holders, if there are any
    decision: int = 0  # a move names this, so that it cannot land twice or on another question
    waved_off: str | None = None  # the period in which optional questions are declined
    hints: bool = False  # the host has turned them on
    occupant: int = 0  # it grows whenever somebody takes the seat or leaves it
    spells: list[Spell] = Field(default_factory=list)
    # In a rematch, while the same person has it: who held it at the table before.
    inherited: list[str] | None = None

    def count_moves(self, moves: int) -> None:
        """It has now made so many. Any that are new were made by whoever plays it now."""
        self.spells = credited(self.spells, moves, self.bot or PERSON)

    @property
    def moves(self) -> int:
        return sum(spell.moves for spell in self.spells)


class Ticket(BaseModel):
    """What a one-time link gives."""

    seats: list[int]
    hosting: bool = False
    issuer: str | None = None  # who wants it for another device; None if it replaces a lost one
    is_a_move: bool = False  # the devices that have the seat lose it when the link is used


class Seating(BaseModel):
    hosts: list[str]
    places: list[TableSeat]
    tickets: dict[str, Ticket] = Field(default_factory=dict)
    pace: Pace = "normal"
    rematch: str | None = None
    shared: list[str] = Field(default_factory=list)  # the devices that have had several seats
    inherited_hosts: list[str] | None = None  # as a place's `inherited`
    opened_as: Lineup | None = None  # what its record said, if it was opened already finished

    @classmethod
    def arranged(cls, key: str, game: str, seats: list[str], names: list[str], pace: Pace) -> Self:
        """Each seat is for the host, a friend or a bot."""
        places = []
        for seat, who in enumerate(seats):
            if slug(who) == ME:
                name = _checked(names[seat]) if seat < len(names) else ""
                places.append(TableSeat(name=name, holders=[key]))
            elif slug(who) == FRIEND:
                places.append(TableSeat())
            else:
                places.append(TableSeat(bot=_bot(who, game, also=[ME, FRIEND])))
        return cls(hosts=[key], places=places, pace=pace)

    def copied(self) -> Self:
        """For changing. It shares its lists with this one, so replace a list and never edit it.

        A device that is shared now stays so, whatever seats it loses.
        """
        copy = self.model_copy()  # many times as fast as a deep copy
        copy.places = [place.model_copy() for place in self.places]
        copy.tickets = {code: ticket.model_copy() for code, ticket in self.tickets.items()}
        held = Counter(key for place in self.places for key in place.holders)
        copy.shared = [key for key, seats in held.items() if seats > 1 or key in self.shared]
        return copy

    # Who is who

    def seats_of(self, key: str) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if key in place.holders]

    def is_shared(self, key: str) -> bool:
        """Whether several people may be looking at this device."""
        return len(self.seats_of(key)) > 1 or key in self.shared

    def members(self) -> dict[str, bool]:
        """Every key that has a part in the table, and whether it hosts."""
        holders = {key: False for place in self.places for key in place.holders}
        return holders | dict.fromkeys(self.hosts, True)

    def is_taken(self, seat: int) -> bool:
        """By a person, who may be waiting for a link, or have a bot playing for them."""
        place = self.places[seat]
        if place.holders or place.inherited is not None:
            return True
        return any(seat in ticket.seats for ticket in self.tickets.values())

    def is_open(self, seat: int) -> bool:
        place = self.places[seat]
        return not (place.bot or place.is_vacated or self.is_taken(seat))

    def own_bot(self, seat: int) -> str | None:
        """The bot that has the seat in its own right, and is not covering for somebody."""
        bot = self.places[seat].bot
        return None if bot is None or self.is_taken(seat) else bot

    def names(self) -> list[str]:
        seats = enumerate(self.places)
        return list(_names(tuple((place.name, self.own_bot(seat)) for seat, place in seats)))

    def lineup(self) -> Lineup:
        """For the record."""
        if self.opened_as:
            return self.opened_as
        names = [visible(place.name) for place in self.places]
        seats = [self.own_bot(seat) or PERSON for seat in range(len(names))]
        spells = [place.spells for place in self.places]
        return Lineup(seats, names if any(names) else None, spells).in_brief()

    def players(self) -> tuple[str, ...]:
        """Who is making each seat's moves, which a hint or a review must reckon with."""
        return tuple(place.bot or PERSON for place in self.places)

    def history(self) -> object:
        """All that a finished game says of its players. Only their devices may still change."""
        marks = [(place.bot, place.hints, place.is_vacated) for place in self.places]
        is_open = [self.is_open(seat) for seat in range(len(self.places))]
        return self.lineup(), self.names(), marks, is_open

    def people(self) -> list[int]:
        """Their seats, with those that are open or that a bot plays for somebody."""
        return [seat for seat in range(len(self.places)) if not self.own_bot(seat)]

    def has_several_people(self) -> bool:
        return len(self.people()) > 1

    def may_have_hints(self, seat: int) -> bool:
        return self.places[seat].hints or not self.has_several_people()

    def reviewed_with(self, seat: int, as_a_team: bool) -> list[int]:
        return self.people() if as_a_team and seat in self.people() else [seat]

    def place(self, seat: int) -> TableSeat:
        if not 0 <= seat < len(self.places):
            raise Refusal(HTTPStatus.NOT_FOUND, "This table has no such seat.")
        return self.places[seat]

    def held(self, key: str, seat: int) -> TableSeat:
        if key not in self.place(seat).holders:
            raise Refusal(HTTPStatus.FORBIDDEN, "That seat is not yours.")
        return self.places[seat]

    def plays_on_elsewhere(self, key: str, seat: int) -> bool:
        """A shared device's seat that another device has too is not this one's to give up."""
        return len(self.seats_of(key)) > 1 and len(self.places[seat].holders) > 1

    def require_host(self, key: str) -> None:
        if key not in self.hosts:
            raise Refusal(HTTPStatus.FORBIDDEN, "Only the table's host can do that.")

    def require_member(self, key: str) -> None:
        if key not in self.members():
            raise Refusal(HTTPStatus.FORBIDDEN, "Only the table's players can do that.")

    # What players change

    def sit(self, key: str, seat: int, name: str) -> None:
        place = self.place(seat)
        if not self.is_open(seat):
            raise Refusal(HTTPStatus.CONFLICT, "That seat is taken. Choose another, or watch.")
        place.name, place.holders = _checked(name), [key]
        place.occupant += 1

    def rename(self, key: str, seat: int, name: str) -> None:
        self.held(key, seat).name = _checked(name)

    def leave(self, key: str, seat: int) -> None:
        place = self.held(key, seat)
        if self.plays_on_elsewhere(key, seat):
            place.holders = [other for other in place.holders if other != key]
            self.drop_outdated_links()
            return
        self.unseat(seat)
        place.hints, place.is_vacated = False, True
        place.occupant += 1

    def stop_sharing(self, key: str) -> None:
        if len(self.seats_of(key)) != 1:
            reason = "Only a device with one seat can stay uncovered. See Seats."
            raise Refusal(HTTPStatus.CONFLICT, reason)
        self.shared = [other for other in self.shared if other != key]

    # What the host changes

    def hand_to_bot(self, key: str, game: str, seat: int, bot: str) -> None:
        self.require_host(key)
        self.place(seat).bot = _bot(bot, game)

    def take_back(self, key: str, seat: int) -> None:
        """For whoever holds it. If nobody does, it is open, and any link to it is void."""
        self.require_host(key)
        place = self.place(seat)
        place.bot, place.is_vacated = None, False
        if not place.holders:
            self.unseat(seat)
            who = place.name or player(seat)
            place.spells = [
                Spell(by=PERSON, moves=spell.moves, name=spell.name or who)
                if spell.by == PERSON
                else spell
                for spell in place.spells
            ]
            place.name = ""

    def set_hints(self, key: str, seat: int, are_on: bool) -> None:
        self.require_host(key)
        self.place(seat).hints = are_on

    def set_pace(self, key: str, pace: Pace) -> None:
        self.require_host(key)
        self.pace = pace

    def unseat(self, seat: int) -> None:
        """No device has it any more, and no link gives it."""
        place = self.places[seat]
        place.holders, place.waved_off, place.inherited = [], None, None
        for ticket in self.tickets.values():
            ticket.seats = [other for other in ticket.seats if other != seat]
        self.drop_outdated_links()

    def drop_outdated_links(self) -> None:
        """A link gives no more than the device that made it still has."""
        for ticket in self.tickets.values():
            if ticket.issuer:
                own = self.seats_of(ticket.issuer)
                ticket.seats = [seat for seat in ticket.seats if seat in own]
                ticket.hosting = ticket.hosting and ticket.issuer in self.hosts
        self.tickets = {code: t for code, t in self.tickets.items() if t.seats or t.hosting}


@lru_cache(maxsize=1024)  # every page that is drawn asks for them
def _names(seats: tuple[tuple[str, str | None], ...]) -> list[str]:
    """From each seat's typed name, and its own bot."""
    names = []
    for seat, (typed, bot) in enumerate(seats):
        unnamed = f"{LEVELS.get(bot, bot).title()} bot {seat + 1}" if bot else player(seat)
        names.append(visible(typed) or unnamed)
    return told_apart(names)


def _checked(typed: str) -> str:
    # Tidying a flood of accents would take minutes.
    name = visible(typed) if len(typed) < 10 * limits.NAME_LENGTH else typed
    if len(name) > limits.NAME_LENGTH:
        raise GamenightError(
            f"The name {quoted(name)} is too long. Use at most {limits.NAME_LENGTH} characters."
        )
    return name


def _bot(name: str, game: str, also: list[str] | None = None) -> str:
    if names_a_class(name):
        raise GamenightError(f"{quoted(name)}: a server seats only installed bots, never a class.")
    choices = [*(also or []), *BOTS, *plugin_bots_for(game)]
    bot = canonical_name(name.partition(":")[0], choices, "player" if also else "bot")
    if ":" in name:
        raise GamenightError(f"{quoted(name)}: at this server a bot takes no budget. Drop it.")
    return bot
