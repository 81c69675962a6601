"""The panel that shows a hint, and the page that shows a review.

A worker makes these without knowing the players' names, so their moves are labelled again here.
"""

from dataclasses import replace

from markupsafe import Markup

from gamenight.bots.hints import Hint
from gamenight.bots.review_result import Review, ReviewedMove
from gamenight.common.direction import isolate_names
from gamenight.engine.match import Match
from gamenight.engine.replay import states_through
from gamenight.engine.state import State
from gamenight.engine.wording import players_named
from gamenight.game import Game
from gamenight.server.pages import chart
from gamenight.server.pages.board import shown_names
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.position import Position


def hint_panel(
    table_id: str, position: Position, seat: int, decision: int, hint: Hint | None
) -> Markup:
    """The hint for a seat's decision, or a note that it is still being worked out."""
    match, seating = position
    game, names = match.game, shown_names(seating)
    with players_named(names):
        return pages_of(type(game)).render(
            "hint.html" if hint else "thinking.html",
            hint=hint,
            table_id=table_id,
            whose=names[seat] if seating.has_several_people() else "",
            turn={"seat": seat, "decision": decision},
            headline=game.headline,
            label_of=lambda move: _label(game, match.state, seat, move),
        )


def review_page(table: LiveTable, seat: int, subjects: list[int], review: Review | None) -> Markup:
    """The review of the seats in `subjects`, or a page that waits for it. Call this in a thread."""
    match, seating = table.position
    names = shown_names(seating)
    with players_named(names):
        return pages_of(type(match.game)).render(
            "review.html",
            review=review,
            chart=chart.layout(review) if review else None,
            mistakes=mistakes_with_names(match, review.mistakes if review else []),
            table=table,
            me=seat,
            subjects=subjects,
            names=names,
            headline=match.game.headline,
        )


def mistakes_with_names(match: Match[Game], mistakes: list[ReviewedMove]) -> list[ReviewedMove]:
    """The mistakes, with their moves labelled afresh. Call this inside `players_named`."""
    if not mistakes:
        return []
    game, by_step = match.game, {mistake.step: mistake for mistake in mistakes}
    for step, before in enumerate(states_through(game, match.history()), 1):
        if mistake := by_step.get(step):
            played, best = (
                replace(each, label=_label(game, before, mistake.seat, each.move))
                for each in (mistake.played, mistake.best)
            )
            by_step[step] = replace(mistake, played=played, best=best)
    return list(by_step.values())


def _label(game: Game, state: State, seat: int, move: str) -> str:
    label = game.wording.label(state, seat, game.move_numbers[move])
    return isolate_names(label, game.right_to_left_texts)
