"""The pages that look back on a game: its whole log, and its replay."""

from itertools import islice

from markupsafe import Markup

from gamenight.bots.review_result import Review
from gamenight.engine.replay import matches_through
from gamenight.engine.whole_moves import heading_of
from gamenight.engine.wording import players_named
from gamenight.server import limits
from gamenight.server.pages.board import (
    LOG_LINES,
    board_variables,
    log_with_names_isolated,
    shown_names,
    with_names_isolated,
    without_moves,
)
from gamenight.server.pages.coaching import mistakes_with_names
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.picture_urls import table_pictures
from gamenight.server.pages.players import SeatLabels
from gamenight.server.paging import paged
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.live_table import LiveTable


def log_panel(table: LiveTable, seat: int | None, page_number: int) -> Markup:
    """One page of a seat's whole log."""
    match, seating = table.position
    page = paged(match.logged(seat), page_number, limits.LOG_LINES_ON_A_PAGE)
    with players_named(shown_names(seating)):
        log = log_with_names_isolated(match.worded(page.rows, seat), match.game)
    return pages_of(type(match.game)).render("log.html", log=log, page=page, table=table, me=seat)


def replay_page(
    table: LiveTable,
    seat: int,
    step: int,
    review: Review | None,
    reviewed: bool,
    review_is_to_come: bool,
) -> Markup:
    """A finished game as a seat saw it after move number `step`. Call this in a thread.

    If the review calls the seat's next move a mistake, the board has the choices that it had, so
    that the page can light the better one. `reviewed` says that the visitor came from the review.
    """
    match, seating = table.position
    game, last_step = match.game, len(match.steps) - 1
    step = min(max(step, 0), last_step)
    before = None
    for each in islice(matches_through(game, match.history()), step + 1):
        if len(each.steps) == step:
            before = each.state  # a move is made on a copy, so this stays as it is
    then, last = draft_of(each), each.steps[-1]
    pages, names = pages_of(type(game)), shown_names(seating)
    mistakes = review.mistakes if review else []
    own = {each.step: each for each in mistakes if each.seat == seat}
    to_come = [own[step + 1]] if step + 1 in own else []
    with players_named(names), table_pictures(table.id, table.pictures):
        view = then.recent_view(seat, LOG_LINES)
        view = with_names_isolated(
            view | {"can_undo": False} if to_come else without_moves(view), game
        )
        return pages.render(
            "replay.html",
            **board_variables(game, view, names),
            badges=SeatLabels(seating, is_finished=True).badges(pages.look, view, []),
            table=table,
            mover=None if before is None else names[last.seat],
            played=None if before is None else heading_of(game, before, last.seat, last.move),
            last_step=last_step,
            review=review,
            mistake=next(iter(mistakes_with_names(match, to_come)), None),
            just_made=own.get(step),
            reviewed=reviewed,
            review_is_to_come=review_is_to_come,
        )
