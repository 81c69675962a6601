"""What somebody who comes back has missed: their own seat's log, since their last move."""

from markupsafe import Markup

from gamenight.engine.wording import players_named
from gamenight.server import limits
from gamenight.server.pages.board import log_with_names_isolated, shown_names
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.position import Position


def recap(position: Position, seat: int) -> Markup:
    """The lines for the strip above the question. It is empty if there is nothing to tell."""
    match, seating = position
    last_move = _step_of_the_last_choice(position, seat)
    # What came of the move itself counts: ending a turn can set off a whole night of attacks.
    events = match.logged(seat, last_move or 1)
    if all(step == last_move and event.seat == seat for step, event in events):
        return Markup()
    shown = events[-limits.LINES_IN_A_RECAP :]
    with players_named(shown_names(seating)):
        log = log_with_names_isolated(match.worded(shown, seat), match.game)
    return pages_of(type(match.game)).render(
        "recap.html", log=log, left_out=len(events) - len(shown), has_moved=last_move is not None
    )


def _step_of_the_last_choice(position: Position, seat: int) -> int | None:
    """The seat's later moves were routine answers, or were made by a bot that stood in."""
    match, seating = position
    own = [number for number, step in enumerate(match.steps) if number and step.seat == seat]
    chosen = own[: seating.places[seat].moves_at_last_choice]
    return chosen[-1] if chosen else None
