"""One-time links, by which seats go from one device to another."""

from http import HTTPStatus
from typing import NamedTuple

from gamenight.server import limits
from gamenight.server.limits import Refusal
from gamenight.server.tables.saving import Position
from gamenight.server.tables.seating import Seating, Ticket
from gamenight.server.tokens import key_of


def offer_everything(seating: Seating, key: str, code: str) -> None:
    """For a second device. It takes the place of any such link that this one made before."""
    seating.require_member(key)
    seating.tickets = {c: t for c, t in seating.tickets.items() if t.issuer != key or t.is_a_move}
    ticket = Ticket(seats=seating.seats_of(key), hosting=key in seating.hosts, issuer=key)
    seating.tickets[key_of(code)] = ticket


def offer_one_seat(seating: Seating, key: str, seat: int, code: str) -> None:
    """The seat stays where it is until the link is used, and then moves alone."""
    seating.held(key, seat)
    seating.tickets = {
        c: t for c, t in seating.tickets.items() if not (t.is_a_move and t.seats == [seat])
    }
    seating.tickets[key_of(code)] = Ticket(seats=[seat], issuer=key, is_a_move=True)


def offer_a_lost_seat(draft: Position, key: str, seat: int, code: str) -> None:
    """Every device that held the seat loses it at once."""
    match, seating = draft
    seating.require_host(key)
    place = seating.place(seat)
    if not match.over:
        place.bot, place.is_vacated = None, False
    seating.unseat(seat)
    seating.tickets[key_of(code)] = Ticket(seats=[seat])


def forget_others(seating: Seating, key: str) -> None:
    """The other devices lose all that this one has, and so does any link made for one."""
    seating.require_member(key)
    for seat in seating.seats_of(key):
        seating.unseat(seat)
        seating.places[seat].holders = [key]
    if key in seating.hosts:
        seating.hosts, seating.inherited_hosts = [key], None
        seating.tickets = {code: t for code, t in seating.tickets.items() if not t.hosting}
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
    ticket = seating.tickets.get(key_of(code))
    if ticket is None:
        return None
    own, is_host = set(seating.seats_of(key)), key in seating.hosts
    adds_nothing = own >= set(ticket.seats) and (is_host or not ticket.hosting)
    if ticket.is_a_move and key != ticket.issuer:
        adds_nothing = False  # it takes the seat off the other device
    has_more = bool(own - set(ticket.seats)) or (is_host and not ticket.hosting)
    return LinkOffer(ticket, adds_nothing, has_more and not own >= set(ticket.seats))


def claim(seating: Seating, key: str, code: str, is_sure: bool) -> None:
    offer = offer_in(seating, key, code)
    if offer is None:
        reason = "This link has been used or replaced. Ask the host for a fresh one."
        raise Refusal(HTTPStatus.FORBIDDEN, reason)
    if offer.adds_nothing:
        return  # and it still works for the device that it was made for
    if offer.is_for_somebody_else and not is_sure:
        reason = "This link is for somebody else's seat. Reload the page to see whose."
        raise Refusal(HTTPStatus.CONFLICT, reason)
    ticket = seating.tickets.pop(key_of(code))
    for seat in ticket.seats:
        if ticket.is_a_move:
            seating.unseat(seat)
        seating.places[seat].holders = joined(seating.places[seat].holders, [key])
    if ticket.hosting:
        seating.hosts = joined(seating.hosts, [key])
    seating.drop_outdated_links()


def joined(keys: list[str], new: list[str]) -> list[str]:
    """The earliest of too many devices drops out."""
    return [*(key for key in keys if key not in new), *new][-limits.DEVICES_FOR_A_SEAT :]
