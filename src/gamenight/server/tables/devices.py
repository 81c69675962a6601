"""One-time links, by which seats go from one device to another.

The host or a player *offers* a link, which stores a `Ticket`. Another device then *claims* it.
"""

from typing import NamedTuple

from gamenight.server import limits
from gamenight.server.errors import Forbidden, StateConflict
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating, Ticket
from gamenight.server.tables.token_checks import (
    require_host,
    require_member,
    require_no_room,
    require_seat,
)
from gamenight.server.tokens import key_of


def offer_everything(seating: Seating, key: str, code: str) -> None:
    """Offer a second device all that this one has. This replaces its earlier link of that kind."""
    require_no_room(seating)
    require_member(seating, key)
    seating.tickets = {
        digest: ticket
        for digest, ticket in seating.tickets.items()
        if ticket.issuer != key or ticket.is_a_move
    }
    ticket = Ticket(seats=seating.seats_of(key), hosting=key in seating.hosts, issuer=key)
    seating.tickets[key_of(code)] = ticket


def offer_one_seat(seating: Seating, key: str, seat: int, code: str) -> None:
    """Offer to move one seat to another device. It stays where it is until the link is used."""
    require_no_room(seating)
    require_seat(seating, key, seat)
    seating.tickets = {
        digest: ticket
        for digest, ticket in seating.tickets.items()
        if not (ticket.is_a_move and ticket.seats == [seat])
    }
    seating.tickets[key_of(code)] = Ticket(seats=[seat], issuer=key, is_a_move=True)


def offer_a_lost_seat(draft: Position, key: str, seat: int, code: str) -> None:
    """Offer, as the host, a seat whose device is lost. Every device that held it loses it now."""
    match, seating = draft
    require_no_room(seating)
    require_host(seating, key)
    place = seating.place(seat)
    if not (match.over or place.has_resigned):
        place.bot, place.is_vacated = None, False
    seating.unseat(seat)
    seating.tickets[key_of(code)] = Ticket(seats=[seat])


def hand_over(seating: Seating, key: str, seats: list[int], hosting: bool) -> None:
    """Give the seats, and perhaps the hosting, to one device. Every other device loses them."""
    for seat in seats:
        seating.unseat(seat)
        seating.places[seat].holders = [key]
    if hosting:
        make_hosts(seating, [key])


def make_hosts(seating: Seating, keys: list[str]) -> None:
    """Have these devices host, and no others. No unused link gives the hosting any more."""
    seating.hosts, seating.inherited_hosts = list(keys), None
    for ticket in seating.tickets.values():
        ticket.hosting = False
    seating.drop_outdated_links()


def forget_others(seating: Seating, key: str) -> None:
    """Take all that this device has from every other device, and from every unused link."""
    require_no_room(seating)
    require_member(seating, key)
    for seat in seating.seats_of(key):
        seating.unseat(seat)
        seating.places[seat].holders = [key]
    if key in seating.hosts:
        seating.hosts, seating.inherited_hosts = [key], None
        seating.tickets = {
            digest: ticket for digest, ticket in seating.tickets.items() if not ticket.hosting
        }
        # A lost device that still hosts the game before could hand out seats in this one.
        for place in seating.places:
            if place.holders:
                place.inherited = None
    seating.drop_outdated_links()


class LinkOffer(NamedTuple):
    """What a link would give one visitor."""

    ticket: Ticket
    adds_nothing: bool
    is_for_somebody_else: bool  # it seems, since the visitor has another part in the table


def offer_in(seating: Seating, key: str, code: str) -> LinkOffer | None:
    """What the link with this code would give the device. None if it is used or replaced."""
    ticket = seating.tickets.get(key_of(code))
    if ticket is None:
        return None
    own, offered, is_host = set(seating.seats_of(key)), set(ticket.seats), key in seating.hosts
    gives_a_seat = not offered <= own
    gives_hosting = ticket.hosting and not is_host
    takes_from_the_issuer = ticket.is_a_move and key != ticket.issuer
    has_another_part = not own <= offered or (is_host and not ticket.hosting)
    return LinkOffer(
        ticket,
        adds_nothing=not (gives_a_seat or gives_hosting or takes_from_the_issuer),
        is_for_somebody_else=has_another_part and gives_a_seat,
    )


def claim(seating: Seating, key: str, code: str, is_sure: bool) -> None:
    """Use a link up. One that seems to be for somebody else works only if the visitor `is_sure`."""
    offer = offer_in(seating, key, code)
    if offer is None:
        raise Forbidden("This link has been used or replaced. Ask the host for a fresh one.")
    if offer.adds_nothing:
        return  # and it still works for the device that it was made for
    if offer.is_for_somebody_else and not is_sure:
        raise StateConflict("This link is for somebody else's seat. Reload the page to see whose.")
    ticket = seating.tickets.pop(key_of(code))
    for seat in ticket.seats:
        if ticket.is_a_move:
            seating.unseat(seat)
        seating.places[seat].holders = with_devices(seating.places[seat].holders, [key])
    if ticket.hosting:
        seating.hosts = with_devices(seating.hosts, [key])
    seating.drop_outdated_links()


def with_devices(keys: list[str], new: list[str]) -> list[str]:
    """Add devices to a list of them. If that makes too many, the earliest drop out."""
    return [*(key for key in keys if key not in new), *new][-limits.DEVICES_FOR_A_SEAT :]
