"""Playing a match for a test, and looking inside it."""

import io
from collections.abc import Iterator
from typing import Any

from gamenight.bots.registry import make_bot
from gamenight.engine.match import Match
from gamenight.engine.state import State
from gamenight.engine.view import View
from gamenight.game import Game
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.screen import drawing
from gamenight.terminal.screen import TerminalScreen

QUICK_BOTS = ["random", "casual", "greedy", "strong:sims=12"]
NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]

Steps = list[list[Any]]


def history(match: Match[Game]) -> Steps:
    """The set-up and then each move, as new lists of a seat, a move's name and its outcomes."""
    return [[step.seat, step.move, list(step.outcomes)] for step in match.steps]


def state_of(match: Match[Game]) -> State:
    return match.state


def play_on(
    match: Match[Game], bot: str = "random", seed: int = 0, moves: int | None = None
) -> Iterator[Match[Game]]:
    """Yield the match before each move of a bot, and at the end."""
    player = make_bot(bot, seed)
    for _ in range(match.game.longest_game if moves is None else moves):
        if match.over:
            break
        yield match
        seat = match.waiting[0]
        match.play(seat, player.choose(match.seat(seat)))
    yield match


def played(
    match: Match[Game], bot: str = "random", seed: int = 0, moves: int | None = None
) -> Match[Game]:
    *_, match = play_on(match, bot, seed, moves)
    return match


def on_screen(game: Game, view: View) -> str:
    text = io.StringIO()
    screen = TerminalScreen.writing_to(text)
    screen.show_table(game, view, "", after_step=-1)
    screen.show_moves(game, view)
    screen.show(game.terminal().draw_components(view))
    return text.getvalue()


def drawn(game: Game, view: View, template: str = "table.html", names: list[str] = NAMES) -> str:
    """One of the game's templates, without a server."""
    pages, seated = pages_of(type(game)), (names * game.players)[: game.players]
    return str(pages.render(template, **drawing(pages, view, seated)))
