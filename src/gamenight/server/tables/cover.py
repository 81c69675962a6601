"""The rule for a device that several people share.

A page on it shows a seat's secrets only if it has asked for that seat's *look*, and the look is
still the same. A look ends with the seat's move or undo, and with any change of the device's seats.
One that is taken out of turn ends with anybody's move, since that can bring a new hand.
"""

from gamenight.server.tables.saving import Position


def is_covered_by_default(position: Position, key: str) -> bool:
    match, seating = position
    has_secrets = match.game.seats_have_secrets and not match.over
    return has_secrets and seating.is_shared(key) and bool(seating.seats_of(key))


def looks_on_offer(position: Position, key: str) -> dict[int, str]:
    """For each of the device's seats, what a page sends to ask for it as the game now stands."""
    match, seating = position
    held = seating.seats_of(key)
    # Each move and each undo adds to this, so it never comes back to what it was.
    everybodys = sum(place.decision for place in seating.places)

    def look(seat: int) -> str:
        place = seating.places[seat]
        is_asked = seat in match.waiting and not place.bot
        moment = f"turn{place.decision}" if is_asked else f"wait{everybodys}"
        return f"{seat}-{moment}-{''.join(map(str, held))}"

    return {seat: look(seat) for seat in held}


def seat_uncovered(position: Position, key: str, asked: str) -> int | None:
    offered = looks_on_offer(position, key)
    return next((seat for seat, look in offered.items() if look == asked), None)
