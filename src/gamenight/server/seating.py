"""Who hosts a table, and who sits where. People are known by the keys of their tokens."""

from http import HTTPStatus
from typing import Literal, Self

from pydantic import BaseModel, Field

from gamenight.bots.registry import BOTS, LEVELS, guests_for, names_a_class, plain_name
from gamenight.engine.errors import GamenightError
from gamenight.engine.text import quoted, slug, tidy
from gamenight.engine.view import player
from gamenight.server import limits
from gamenight.server.limits import Refusal
from gamenight.server.tokens import key_of, new_token

ME = "me"
FRIEND = "friend"

Pace = Literal["slow", "normal", "fast", "instant"]
# How long each thing that a bot or the game does stays on show.
SECONDS_A_BEAT: dict[Pace, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0}


class Place(BaseModel):
    name: str = ""
    holders: list[str] = Field(default_factory=list)
    is_vacated: bool = False  # by a guest who has seen its secrets, so the host must reopen it
    bot: str | None = None  # it plays for the holders, if there are any
    decision: int = 0  # a move names this, so that it cannot land twice or on another question
    waved_off: str | None = None  # the period in which optional questions are declined
    hints: bool = False  # the host has turned them on


class Ticket(BaseModel):
    """What a one-time link gives."""

    seats: list[int]
    hosting: bool = False
    issuer: str | None = None  # who wants it for a second device; None if it replaces a lost one


class Seating(BaseModel):
    hosts: list[str]
    places: list[Place]
    tickets: dict[str, Ticket] = Field(default_factory=dict)
    pace: Pace = "normal"
    rematch: str | None = None

    @classmethod
    def arranged(cls, key: str, game: str, seats: list[str], names: list[str], pace: Pace) -> Self:
        """Each seat is for the host, a friend or a bot."""
        places = []
        for seat, who in enumerate(seats):
            if slug(who) == ME:
                name = _checked(names[seat]) if seat < len(names) else ""
                places.append(Place(name=name, holders=[key]))
            elif slug(who) == FRIEND:
                places.append(Place())
            else:
                places.append(Place(bot=_bot(who, game, also=[ME, FRIEND])))
        return cls(hosts=[key], places=places, pace=pace)

    def copied(self) -> Self:
        return self.model_validate(self.model_dump())  # several times as fast as a deep copy

    def for_a_rematch(self) -> Self:
        kept = {"name", "holders", "bot", "hints"}
        places = [Place(**place.model_dump(include=kept)) for place in self.places]
        return type(self)(hosts=list(self.hosts), places=places, pace=self.pace)

    # Who is who

    def seats_of(self, key: str) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if key in place.holders]

    def members(self) -> dict[str, bool]:
        """Every key that has a part in the table, and whether it hosts."""
        holders = {key: False for place in self.places for key in place.holders}
        return holders | dict.fromkeys(self.hosts, True)

    def is_open(self, seat: int) -> bool:
        place = self.places[seat]
        if place.holders or place.bot or place.is_vacated:
            return False
        return all(seat not in ticket.seats for ticket in self.tickets.values())

    def names(self) -> list[str]:
        return [
            place.name or (_bots_name(place.bot, seat) if place.bot else player(seat))
            for seat, place in enumerate(self.places)
        ]

    def people(self) -> list[int]:
        """Their seats, with those that are open or that a bot plays for somebody."""
        return [seat for seat, place in enumerate(self.places) if place.holders or not place.bot]

    def has_several_people(self) -> bool:
        return len(self.people()) > 1

    def may_have_hints(self, seat: int) -> bool:
        return self.places[seat].hints or not self.has_several_people()

    def reviewed_with(self, seat: int, as_a_team: bool) -> list[int]:
        return self.people() if as_a_team and seat in self.people() else [seat]

    def place(self, seat: int) -> Place:
        if not 0 <= seat < len(self.places):
            raise Refusal(HTTPStatus.NOT_FOUND, "This table has no such seat.")
        return self.places[seat]

    def held(self, key: str, seat: int) -> Place:
        if key not in self.place(seat).holders:
            raise Refusal(HTTPStatus.FORBIDDEN, "That seat is not yours.")
        return self.places[seat]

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

    def rename(self, key: str, seat: int, name: str) -> None:
        self.held(key, seat).name = _checked(name)

    def leave(self, key: str, seat: int) -> None:
        place = self.held(key, seat)
        self._unseat(seat)
        place.hints = False
        place.is_vacated = key not in self.hosts
        place.name = place.name if place.is_vacated else ""

    def forget_other_devices(self, key: str) -> None:
        """They lose all that this one has, and so does any link made for one."""
        self.require_member(key)
        for seat in self.seats_of(key):
            self._unseat(seat)
            self.places[seat].holders = [key]
        if key in self.hosts:
            self.hosts = [key]
            self.tickets = {code: t for code, t in self.tickets.items() if not t.hosting}

    def link_for_another_device(self, key: str) -> str:
        """It takes the place of any that this key asked for before."""
        self.require_member(key)
        self.tickets = {code: t for code, t in self.tickets.items() if t.issuer != key}
        return self._issue(Ticket(seats=self.seats_of(key), hosting=key in self.hosts, issuer=key))

    def claim(self, key: str, code: str) -> None:
        ticket = self.tickets.pop(key_of(code), None)
        if ticket is None:
            reason = "This link has been used or replaced. Ask the host for a fresh one."
            raise Refusal(HTTPStatus.FORBIDDEN, reason)
        lists = [self.places[seat].holders for seat in ticket.seats] + [self.hosts] * ticket.hosting
        for keys in lists:
            keys[:] = [*(other for other in keys if other != key), key][
                -limits.DEVICES_FOR_A_SEAT :
            ]
        members = self.members()
        self.tickets = {c: t for c, t in self.tickets.items() if t.issuer in (None, *members)}

    # What the host changes

    def hand_to_bot(self, key: str, game: str, seat: int, bot: str) -> None:
        self.require_host(key)
        self.place(seat).bot = _bot(bot, game)

    def take_back(self, key: str, seat: int) -> None:
        """For whoever held it before. If nobody did, it is open."""
        self.require_host(key)
        place = self.place(seat)
        place.bot, place.is_vacated = None, False
        place.name = "" if self.is_open(seat) else place.name

    def fresh_link(self, key: str, seat: int) -> str:
        """Every device that held the seat loses it."""
        self.require_host(key)
        place = self.place(seat)
        place.bot, place.is_vacated = None, False
        self._unseat(seat)
        return self._issue(Ticket(seats=[seat]))

    def set_hints(self, key: str, seat: int, are_on: bool) -> None:
        self.require_host(key)
        self.place(seat).hints = are_on

    def set_pace(self, key: str, pace: Pace) -> None:
        self.require_host(key)
        self.pace = pace

    def _unseat(self, seat: int) -> None:
        self.places[seat].holders, self.places[seat].waved_off = [], None
        for ticket in self.tickets.values():
            ticket.seats = [other for other in ticket.seats if other != seat]
        self.tickets = {code: t for code, t in self.tickets.items() if t.seats or t.hosting}

    def _issue(self, ticket: Ticket) -> str:
        code = new_token()
        self.tickets[key_of(code)] = ticket
        return code


def _checked(typed: str) -> str:
    # Tidying a flood of accents would take minutes.
    name = tidy(typed) if len(typed) < 10 * limits.NAME_LENGTH else typed
    if len(name) > limits.NAME_LENGTH:
        raise GamenightError(
            f"The name {quoted(name)} is too long. Use at most {limits.NAME_LENGTH} characters."
        )
    return name


def _bots_name(bot: str, seat: int) -> str:
    return f"{LEVELS.get(bot, bot).title()} bot {seat + 1}"


def _bot(name: str, game: str, also: list[str] | None = None) -> str:
    if names_a_class(name):
        raise GamenightError(f"{quoted(name)}: a server seats only installed bots, never a class.")
    choices = [*(also or []), *BOTS, *guests_for(game)]
    bot = plain_name(name.partition(":")[0], choices, "player" if also else "bot")
    if ":" in name:
        raise GamenightError(f"{quoted(name)}: at this server a bot takes no budget. Drop it.")
    return bot
