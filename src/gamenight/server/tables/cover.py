"""Covering the screen of a device that several people share.

Such a page shows a seat's secrets only if it has asked for that seat's *look*, which is a short
text that names the seat and the moment. Once the look has changed, the screen is covered again.

A look changes with the seat's move or undo, and with any change to the device's seats. A look that
is taken out of turn changes with anybody's move, since that can bring a new hand.
"""

from gamenight.server.tables.position import Position


def is_covered_by_default(position: Position, key: str) -> bool:
    """Whether the device hides every seat's secrets until it asks for one."""
    match, seating = position
    has_secrets = match.game.seats_have_secrets and not match.over
    return has_secrets and seating.is_shared(key) and bool(seating.seats_of(key))


def looks_on_offer(position: Position, key: str) -> dict[int, str]:
    """For each of the device's seats, what a page sends to ask for it as the game now stands."""
    match, seating = position
    held = seating.seats_of(key)
    # Each move and each undo adds to this, so it never comes back to what it was.
    all_decisions = sum(place.decision for place in seating.places)

    def look(seat: int) -> str:
        place = seating.places[seat]
        is_asked = seat in match.waiting and not place.bot
        moment = f"turn{place.decision}" if is_asked else f"wait{all_decisions}"
        return f"{seat}-{moment}-{''.join(map(str, held))}"

    return {seat: look(seat) for seat in held}


def seat_uncovered(position: Position, key: str, asked: str) -> int | None:
    """The seat whose look the page has asked for, if that look is still current."""
    offered = looks_on_offer(position, key)
    return next((seat for seat, look in offered.items() if look == asked), None)
