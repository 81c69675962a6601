"""Checking that a token holds a seat, hosts a table, or has any part in it.

A `key` is the digest of the request's token. Each check raises `Forbidden` if it fails.
"""

from gamenight.server.errors import Forbidden
from gamenight.server.tables.seating import Seating, TableSeat


def require_seat(seating: Seating, key: str, seat: int) -> TableSeat:
    """Check that the token holds the seat, and return that seat."""
    place = seating.place(seat)
    if key not in place.holders:
        raise Forbidden("That seat is not yours.")
    return place


def require_host(seating: Seating, key: str) -> None:
    """Check that the token hosts the table."""
    if key not in seating.hosts:
        raise Forbidden("Only the table's host can do that.")


def require_member(seating: Seating, key: str) -> None:
    """Check that the token hosts the table, or holds any of its seats."""
    if key not in seating.members():
        raise Forbidden("Only the table's players can do that.")


def require_no_room(seating: Seating) -> None:
    """Check that the table keeps its own names and devices. At a room's table, the room does."""
    if seating.room:
        raise Forbidden("At a room's table, names and devices are changed on the room's page.")
