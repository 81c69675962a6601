"""Helpers that play a match for a test, and draw it with no terminal and no server."""

import io
import random
from collections.abc import Iterator
from typing import Any, cast

from gamenight.bots.registry import make_bot
from gamenight.engine.chance import RandomChance
from gamenight.engine.match import Match
from gamenight.engine.view import SharedView, View
from gamenight.game import Game
from gamenight.server.pages.board import draw_board
from gamenight.terminal.screen import TerminalScreen, plain_console

QUICK_BOTS = ["random", "casual", "greedy", "strong:sims=12"]
NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]

Steps = list[list[Any]]


def history(match: Match[Game]) -> Steps:
    """The set-up and then each move, as new lists of a seat, a move's name and its outcomes."""
    return [[step.seat, step.move, list(step.outcomes)] for step in match.steps]


def play_on(
    match: Match[Game], bot: str = "random", seed: int = 0, moves: int | None = None
) -> Iterator[Match[Game]]:
    """Let a bot play every seat. Yield the same match before each move, and at the end."""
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
    """The match, after a bot has played it to the end or for so many moves."""
    *_, match = play_on(match, bot, seed, moves)
    return match


def continuations(match: Match[Game], seed: int) -> Iterator[Match[Game]]:
    """Yield a few copies of a match, each one move further on, with other moves or other draws."""
    if match.over:
        return
    seat, generator = match.waiting[0], random.Random(seed)
    moves = match.moves(seat)
    for move in generator.sample(moves, min(len(moves), 3)):
        for _ in range(2):
            copy = match.copy()
            copy.chance = RandomChance(generator.getrandbits(63))
            copy.play(seat, move)
            yield copy


def table_in_columns(game: Game, view: View, columns: int) -> str:
    """The game's own drawing of its table, in a terminal of this width."""
    text = io.StringIO()
    console = plain_console(file=text)
    console.width = columns
    console.print(game.terminal().draw_table(view))
    return text.getvalue()


def on_screen(game: Game, view: View) -> str:
    """All that a terminal of 80 columns shows of a view: the table, moves and components."""
    text = io.StringIO()
    screen = TerminalScreen.writing_to(text)
    screen.show_table(game, cast(SharedView, view), "", after_step=-1)
    screen.show_moves(game, cast(SharedView, view))
    screen.show(game.terminal().draw_components(view))
    return text.getvalue()


def drawn(game: Game, view: View, template: str = "table.html", names: list[str] = NAMES) -> str:
    """The markup that one of the game's templates makes of a view."""
    seated = (names * game.players)[: game.players]
    return str(draw_board(game, cast(SharedView, view), seated, template))
