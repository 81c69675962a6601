"""Taking one part out of a choice that a seat is still putting together, such as a trade."""

from gamenight.common.errors import IllegalMove
from gamenight.server.tables.position import Position


def withdraw(draft: Position, seat: int, move: str, later: int) -> None:
    """Undo an earlier move, and make again those after it that are still legal.

    It must be among the seat's latest moves, none of which has made anything happen yet. `later`
    is how many of those after it have the same name.
    """
    match, since = draft.match, list[str]()
    for step in reversed(match.steps):
        is_silent = step.seat == seat and step.before is not None and not step.events
        if not is_silent or match.waiting != [seat]:
            raise IllegalMove("that can no longer be taken back.")
        if step.move == move and since.count(move) == later:
            break
        since.append(step.move)
    for _ in range(len(since) + 1):
        match.undo(seat)
    kept = 0
    for name in reversed(since):
        if name in match.moves(seat):
            match.play(seat, name)
            kept += 1
    place = draft.seating.places[seat]
    place.decision += 1
    place.set_move_count(place.moves - len(since) - 1 + kept)
