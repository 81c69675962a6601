"""Whose turn it is, for the alerts that pages raise."""

from gamenight.server.audience import Audience
from gamenight.server.tables.position import Position


def turn_of(position: Position, key: str) -> str:
    """A name for the decisions that this device is asked for. It is empty if there are none.

    A table's own page has the same in its `data-turn`.
    """
    match, seating = position
    places = [(seat, seating.places[seat]) for seat in sorted(match.waiting)]
    asked = [(seat, place) for seat, place in places if key in place.holders and not place.bot]
    return "".join(f"{seat}-{place.decision};" for seat, place in asked)


def tell_those_elsewhere(audience: Audience, table_id: str, was: Position, now: Position) -> None:
    """Tell the room's other pages when their turn comes or goes. The table's own can see that."""
    for page in audience.pages:
        if page.table_id != table_id and (turn := turn_of(now, page.key)) != turn_of(was, page.key):
            game = now.match.game.title
            page.tell("turn", {"address": f"/t/{table_id}", "turn": turn, "game": game})
