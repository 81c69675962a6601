"""What players and the host do to the seats. Each function changes a draft of the seating."""

from gamenight.bots.registry import USUAL_BOT
from gamenight.engine.lineup import PERSON, Spell
from gamenight.engine.wording import player_number
from gamenight.server.audience import Audience
from gamenight.server.errors import StateConflict
from gamenight.server.tables.seating import Pace, Seating, checked_bot, checked_name
from gamenight.server.tables.token_checks import (
    require_host,
    require_member,
    require_no_room,
    require_seat,
)

# What players change


def sit(seating: Seating, key: str, seat: int, name: str, asks_everything: bool = False) -> None:
    place = seating.place(seat)
    if not seating.is_open(seat):
        raise StateConflict("That seat is taken. Choose another, or watch.")
    place.name, place.holders = checked_name(name), [key]
    place.asks_everything, place.let_in_by = asks_everything, ""
    place.occupant += 1


def note_an_arrival(seating: Seating, seat: int, audience: Audience) -> None:
    """Somebody who takes over a seat in a game under way has no say, unless they were seen."""
    place = seating.places[seat]
    is_seen = audience.status(seating.keys_with_a_say() - set(place.holders)) == "here"
    place.is_unmet = place.moves > 0 and not is_seen


def meet_the_newcomers(seating: Seating, key: str) -> None:
    """To play on with somebody is to accept them."""
    if key in seating.keys_with_a_say():
        for place in seating.places:
            place.is_unmet = False


def rename(seating: Seating, key: str, seat: int, name: str) -> None:
    require_no_room(seating)
    require_seat(seating, key, seat).name = checked_name(name)


def set_asking(seating: Seating, key: str, seat: int, everything: bool) -> None:
    """Choose whether the seat is asked routine questions too."""
    require_seat(seating, key, seat).asks_everything = everything


def leave(seating: Seating, key: str, seat: int) -> None:
    """Give up a seat. A shared device only lets go of one that is also on another device."""
    place = require_seat(seating, key, seat)
    if seating.plays_on_elsewhere(key, seat):
        place.holders = [other for other in place.holders if other != key]
        seating.drop_outdated_links()
        return
    if place.has_resigned:  # somebody else could sit there, and would never be let move
        raise StateConflict("You have resigned, so a bot plays this seat to the end.")
    seating.unseat(seat)
    place.hints, place.is_vacated = False, True
    place.occupant += 1


def resign(seating: Seating, key: str, seat: int) -> None:
    """Leave the rest of the game to a bot, for good. The player watches, and is in the rematch."""
    place = require_seat(seating, key, seat)
    place.bot, place.has_resigned, place.waved_off = place.bot or USUAL_BOT, True, None


def stop_sharing(seating: Seating, key: str) -> None:
    """Stop covering the screen of a device that once had several seats, and now has one."""
    if len(seating.seats_of(key)) != 1:
        raise StateConflict("Only a device with one seat can stay uncovered. See Seats.")
    seating.shared = [other for other in seating.shared if other != key]


def unlist(seating: Seating, key: str) -> None:
    """Take the table off a guest's home page. They keep their seat."""
    require_member(seating, key)
    if key in seating.hosts:
        raise StateConflict("A table stays on its host's list until it is deleted.")
    seating.unlisted = [each for each in seating.members() if each in (key, *seating.unlisted)]


def list_again(seating: Seating, key: str) -> None:
    seating.unlisted = [other for other in seating.unlisted if other != key]


# What the host changes


def require_occupant(seating: Seating, seat: int, occupant: int | None) -> None:
    """Check that the seat has not changed hands since the host's page showed this `occupant`."""
    if occupant not in (None, seating.place(seat).occupant):
        raise StateConflict(
            f"Seat {seat + 1} has changed hands since you asked, so it was left as it is."
        )


def hand_to_bot(seating: Seating, key: str, game: str, seat: int, bot: str) -> None:
    """Let a bot play the seat. Whoever holds the seat keeps it, and can have it back."""
    require_host(seating, key)
    seating.place(seat).bot = checked_bot(bot, game)


def hand_to_people(seating: Seating, key: str, seat: int) -> None:
    """Give a seat back to its holders. If it has none, open it, and cancel any link to it."""
    require_host(seating, key)
    place = seating.place(seat)
    if place.has_resigned:
        raise StateConflict("That player has resigned, so a bot plays their seat to the end.")
    place.bot, place.is_vacated = None, False
    if not place.holders:
        seating.unseat(seat)
        name = place.name or player_number(seat)
        place.spells = [_signed(spell, name) for spell in place.spells]
        place.name = ""


def _signed(spell: Spell, name: str) -> Spell:
    """Put a name to a person's moves, so that the seat's next player is not credited with them."""
    if spell.by != PERSON or spell.name:
        return spell
    return Spell(by=PERSON, moves=spell.moves, name=name)


def set_hints(seating: Seating, key: str, seat: int, are_on: bool) -> None:
    require_host(seating, key)
    seating.place(seat).hints = are_on


def set_pace(seating: Seating, key: str, pace: Pace) -> None:
    require_host(seating, key)
    seating.pace = pace
