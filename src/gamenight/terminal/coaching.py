"""Hints and reviews, as a terminal shows them."""

from pathlib import Path
from string import ascii_uppercase

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.bots.hints import Hint, HintedMove
from gamenight.bots.review_result import RatedMove, Review, ReviewedMove
from gamenight.common.text import listed
from gamenight.engine.view import SharedView
from gamenight.engine.wording import player_number
from gamenight.game import Game
from gamenight.terminal.save_folder import command
from gamenight.terminal.screen import TerminalScreen

_CHART_ROWS = 11
_AXIS_COLUMNS = 7
_HEADING_COLUMNS = 26


def show_hint(screen: TerminalScreen, hint: Hint, view: SharedView) -> None:
    """Print a hint. Its moves have the numbers that they have in the menu."""
    numbers = {move["name"]: number for number, move in enumerate(view["moves"], 1)}
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="bold", no_wrap=True)
    table.add_column(justify="right", style="green", no_wrap=True)
    table.add_column(max_width=_HEADING_COLUMNS, overflow="fold")
    table.add_column(overflow="fold")
    for option in hint.options:
        number, chance = f"{numbers[option.move]:>2}", option.in_words()
        table.add_row(number, chance, *_in_words(option))
    screen.show(f"{hint.situation}. {hint.basis()}" if hint.situation else hint.basis(), "bold")
    screen.show(table)


def _in_words(move: HintedMove | RatedMove) -> tuple[Text, Text]:
    return Text(move.heading, "cyan"), Text(move.label)


def show_review(screen: TerminalScreen, game: Game, review: Review, path: Path) -> None:
    """Print a review of the game that is saved at `path`."""
    whose = f" for {listed(map(player_number, review.seats))}" if game.players > 1 else ""
    screen.heading(f"{game.title}: a review{whose}")
    screen.show(review.basis())
    if review.chart():
        screen.show("\nThe win chance, move by move", "bold")
        screen.show(Text(text_chart(review, screen.console.width - _AXIS_COLUMNS), no_wrap=True))
    if terms := review.luck_and_skill():
        table = Table.grid(padding=(0, 2))
        table.add_column()
        table.add_column(justify="right")
        for term in terms:
            table.add_row(*term)
        screen.show("\nLuck and skill", "bold")
        screen.show(table)
        screen.show(review.luck_and_skill_in_words())
    screen.show(f"\n{review.verdict()}{':' if review.mistakes else '.'}", "bold")
    for letter, mistake in _lettered(review):
        _show_mistake(screen, review, letter, mistake)
        player_flag = ["--player", str(mistake.seat + 1)] if game.players > 1 else []
        replay = command("replay", path, "--move", str(mistake.step - 1), *player_flag)
        screen.show_unwrapped(f"   To see the table before move {mistake.step}: {replay}")


def _lettered(review: Review) -> list[tuple[str, ReviewedMove]]:
    """Each listed mistake with its letter. A number could be taken for the move's."""
    return list(zip(ascii_uppercase, review.mistakes, strict=False))


def _show_mistake(
    screen: TerminalScreen, review: Review, letter: str, mistake: ReviewedMove
) -> None:
    who = f" by {player_number(mistake.seat)}" if len(review.seats) > 1 else ""
    when = f" ({mistake.situation})" if mistake.situation else ""
    screen.show(f"\n{letter}. Move {mistake.step}{who}{when} cost {review.points(mistake.cost)}.")
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(max_width=_HEADING_COLUMNS, overflow="fold")
    for what, choice in (("Played", mistake.played), ("Better", mistake.best)):
        chance = Text(review.shown(choice.win_chance), justify="right")
        table.add_row(what, chance, *_in_words(choice))
    screen.show(Padding.indent(table, 3))


def text_chart(review: Review, columns: int) -> str:
    """The win chance through the game, drawn in characters. Letters mark the mistakes."""
    moves = max(review.moves, 1)
    width = max(min(columns, 4 * moves + 1), 2)
    chances = {round(step * (width - 1) / moves): chance for step, chance in review.chart()}
    rows, chance = [[" "] * width for _ in range(_CHART_ROWS)], chances[min(chances)]
    for column in range(width):
        chance = chances.get(column, chance)
        for row in range(_row_for(chance), _CHART_ROWS):
            rows[row][column] = "*" if row == _row_for(chance) else "."
    for letter, mistake in reversed(_lettered(review)):
        column = round((mistake.step - 1) * (width - 1) / moves)
        rows[_row_for(mistake.best.win_chance)][column] = letter
    heights = {_row_for(chance): f"{chance:.0%}" for chance in (1, 0.5, 0)}
    lines = [f"{heights.get(n, ''):>5} |{''.join(row)}".rstrip() for n, row in enumerate(rows)]
    foot = f"{'move':>5}  0{moves:>{width - 1}}"
    return "\n".join([*lines, f"{'':>5} +{'-' * width}", foot])


def _row_for(chance: float) -> int:
    """The chart's row for a chance. The rows of 100% and 0% are kept for certainties."""
    row = round((1 - chance) * (_CHART_ROWS - 1))
    return row if chance in (0, 1) else min(max(row, 1), _CHART_ROWS - 2)
