"""Who is dealt in to a room's next game, unless the host chooses otherwise."""

from typing import NamedTuple

from gamenight.bots.registry import USUAL_BOT
from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.game import Game
from gamenight.server.audience import Audience
from gamenight.server.rooms.room import Person, Room
from gamenight.server.tables.seating import Seating, checked_bot

PERSON = "person:"  # in a form, a seat is this and a person's id, or else a bot's name

Seats = list[Person | str]  # each is for a person, or for the bot of that name


class Deal(NamedTuple):
    """Who would play a game if it began now."""

    players: list[Person]
    bots: int
    sitting_out: list[Person]  # who would play if there were more seats

    def seats(self, bot: str | None) -> Seats:
        return [*self.players, *[bot or USUAL_BOT] * self.bots]


def queue(room: Room, audience: Audience, asking: str) -> list[Person]:
    """The people who are ready to play, with those whose turn it is first.

    The device that is `asking` is plainly not offline, even if its socket has yet to open.
    """

    def turn(person: Person) -> tuple[int, int]:
        """How many games they have just played in a row, and which was their last."""
        played = [person.id in game.seated for game in reversed(room.games)]
        in_a_row = played.index(False) if False in played else len(played)
        return in_a_row, len(played) - played.index(True) if True in played else 0

    ready = (
        person
        for person in room.people
        if person.role == "player"
        and (asking in person.keys or audience.status(person.keys) != "offline")
    )
    return sorted(ready, key=turn)


def deal(room: Room, ready: list[Person], kind: type[Game]) -> Deal:
    """Seat as many as the game allows, and add the bots that it then needs.

    Somebody alone gets the usual number of opponents, as they would from the home page.
    """
    counts = kind.player_counts
    wanted = len(ready) if len(ready) > 1 else kind.usual_players
    seats = next((count for count in counts if count >= wanted), counts[-1])
    players = [person for person in room.people if person in ready[:seats]]
    return Deal(players, seats - len(players), ready[seats:])


def once_more(old: Seating, ready: list[Person]) -> Seats:
    """The seats of a rematch. That of somebody who is not ready goes to the next, or to a bot."""
    by_id, seated = {person.id: person for person in ready}, [place.person for place in old.places]
    waiting = (person for person in ready if person.id not in seated)
    return [
        old.own_bot(seat) or by_id.pop(person or "", None) or next(waiting, USUAL_BOT)
        for seat, person in enumerate(seated)
    ]


def as_chosen(room: Room, game: str, chosen: list[str]) -> Seats:
    """The seats that the host has chosen in a form."""
    seats: Seats = []
    for who in chosen:
        if not who.startswith(PERSON):
            seats.append(checked_bot(who, game))
        elif (person := room.person(who.removeprefix(PERSON))) in seats:
            raise GamenightError(f"{quoted(person.name)} has two seats. Give one to somebody else.")
        else:
            seats.append(person)
    return seats
