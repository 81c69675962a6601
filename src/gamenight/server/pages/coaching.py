"""The panel that shows a hint, and the page that shows a review.

A worker makes these without knowing the players' names, so their moves are labelled again here.
"""

from dataclasses import replace
from typing import TypeVar

from markupsafe import Markup

from gamenight.bots.hints import Hint, HintedMove
from gamenight.bots.review_result import RatedMove, Review, ReviewedMove
from gamenight.common.direction import isolate_names
from gamenight.engine.match import Match
from gamenight.engine.replay import states_through
from gamenight.engine.state import State
from gamenight.engine.whole_moves import described
from gamenight.engine.wording import players_named
from gamenight.game import Game
from gamenight.server.pages import chart
from gamenight.server.pages.board import shown_names
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.position import Position

_MoveT = TypeVar("_MoveT", HintedMove, RatedMove)


def hint_panel(
    table_id: str, position: Position, seat: int, decision: int, hint: Hint | None
) -> Markup:
    """The hint for a seat's decision, or a note that it is still being worked out."""
    match, seating = position
    game, names = match.game, shown_names(seating)
    with players_named(names):
        return pages_of(type(game)).render(
            "hint.html" if hint else "thinking.html",
            hint=hint and _hint_with_names(match, seat, hint),
            table_id=table_id,
            whose=names[seat] if seating.has_several_people() else "",
            turn={"seat": seat, "decision": decision},
        )


def _hint_with_names(match: Match[Game], seat: int, hint: Hint) -> Hint:
    options = [_with_names(match.game, match.state, seat, option) for option in hint.options]
    return replace(hint, options=options, situation=_situation(match.game, match.state, seat))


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
        )


def mistakes_with_names(match: Match[Game], mistakes: list[ReviewedMove]) -> list[ReviewedMove]:
    """The mistakes, with their moves labelled afresh. Call this inside `players_named`."""
    if not mistakes:
        return []
    game, by_step = match.game, {mistake.step: mistake for mistake in mistakes}
    for step, before in enumerate(states_through(game, match.history()), 1):
        if mistake := by_step.get(step):
            played, best = (
                _with_names(game, before, mistake.seat, each)
                for each in (mistake.played, mistake.best)
            )
            situation = _situation(game, before, mistake.seat)
            by_step[step] = replace(mistake, played=played, best=best, situation=situation)
    return list(by_step.values())


def _with_names(game: Game, state: State, seat: int, move: _MoveT) -> _MoveT:
    words = described(game, state, seat, [move.move, *move.then])
    heading, label = (isolate_names(text, game.right_to_left_texts) for text in words)
    return replace(move, heading=heading, label=label)


def _situation(game: Game, state: State, seat: int) -> str:
    return isolate_names(game.wording.situation(state, seat), game.right_to_left_texts)
