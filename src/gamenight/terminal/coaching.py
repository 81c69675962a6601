"""Hints and reviews, as a terminal shows them."""

from pathlib import Path

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.bots.hints import Hint
from gamenight.bots.review_result import Review, ReviewedMove
from gamenight.common.text import listed
from gamenight.engine.view import View
from gamenight.engine.wording import player
from gamenight.game import Game
from gamenight.terminal.save_folder import command
from gamenight.terminal.screen import TerminalScreen

_CHART_ROWS = 11
_AXIS = 7  # columns


def show_hint(screen: TerminalScreen, hint: Hint, view: View) -> None:
    numbers = {move["name"]: number for number, move in enumerate(view["moves"], 1)}
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(justify="right", style="green", no_wrap=True)
    table.add_column(style="cyan", max_width=34, overflow="fold")
    table.add_column(overflow="fold")
    for option in hint.options:
        number, chance = f"{numbers[option.move]:>2}", option.in_words()
        table.add_row(number, chance, Text(option.move), Text(option.label))
    screen.show(hint.basis(), "bold")
    screen.show(table)


def show_review(screen: TerminalScreen, game: Game, review: Review, path: Path) -> None:
    whose = f" for {listed(map(player, review.seats))}" if game.players > 1 else ""
    screen.heading(f"{game.title}: a review{whose}")
    screen.show(review.basis())
    if review.chart():
        screen.show("\nThe win chance, move by move", "bold")
        screen.show(Text(_chart(review, screen.console.width - _AXIS), no_wrap=True))
    if terms := review.luck_and_skill():
        table = Table.grid(padding=(0, 2))
        table.add_column()
        table.add_column(justify="right")
        for term in terms:
            table.add_row(*term)
        screen.show("\nLuck and skill, in points of win chance", "bold")
        screen.show(table)
    screen.show(f"\n{review.verdict()}{':' if review.mistakes else '.'}", "bold")
    for number, mistake in enumerate(review.mistakes, 1):
        _show_mistake(screen, review, number, mistake)
        as_seen = ["--player", str(mistake.seat + 1)] * (game.players > 1)
        there = command("replay", path, "--move", str(mistake.step - 1), *as_seen)
        screen.show_unwrapped(f"   To see the table before it: {there}")


def _show_mistake(screen: TerminalScreen, review: Review, number: int, it: ReviewedMove) -> None:
    who = f" by {player(it.seat)}" if len(review.seats) > 1 else ""
    screen.show(f"\n{number}. Move {it.step}{who} cost {review.points(it.cost)}.")
    table = Table.grid(padding=(0, 1))
    for what, choice in (("Played", it.played), ("Better", it.best)):
        chance = Text(review.shown(choice.win_chance), justify="right")
        table.add_row(what, chance, Text(choice.move, "cyan"), Text(choice.label))
    screen.show(Padding.indent(table, 3))


def _chart(review: Review, room: int) -> str:
    """A digit marks each listed mistake, at the chance that there was before it."""
    moves = max(review.moves, 1)
    width = max(min(room, 4 * moves + 1), 2)
    chances = {round(step * (width - 1) / moves): chance for step, chance in review.chart()}
    rows, chance = [[" "] * width for _ in range(_CHART_ROWS)], chances[min(chances)]
    for column in range(width):
        chance = chances.get(column, chance)
        for row in range(_row_for(chance), _CHART_ROWS):
            rows[row][column] = "*" if row == _row_for(chance) else "."
    for number, mistake in reversed(list(enumerate(review.mistakes, 1))):
        column = round((mistake.step - 1) * (width - 1) / moves)
        rows[_row_for(mistake.best.win_chance)][column] = str(number)
    heights = {_row_for(chance): f"{chance:.0%}" for chance in (1, 0.5, 0)}
    lines = [f"{heights.get(n, ''):>5} |{''.join(row)}".rstrip() for n, row in enumerate(rows)]
    foot = f"{'move':>5}  0{moves:>{width - 1}}"
    return "\n".join([*lines, f"{'':>5} +{'-' * width}", foot])


def _row_for(chance: float) -> int:
    """The rows of 100% and 0% are kept for what cannot go otherwise."""
    row = round((1 - chance) * (_CHART_ROWS - 1))
    return row if chance in (0, 1) else min(max(row, 1), _CHART_ROWS - 2)
