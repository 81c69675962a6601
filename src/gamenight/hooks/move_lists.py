"""The numbered moves, as a terminal lists them for any game."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from gamenight.engine.view import OfferedMove
from gamenight.hooks.lines import Lines, side_by_side, widest, wrapped

_GAP = 3  # columns


def numbered_menu(choices: Iterable[tuple[str, str | Text]]) -> Table:
    """Choices numbered from 1, each a name and a label."""
    menu = Table.grid(padding=(0, 1))
    menu.add_column(justify="right", style="bold", no_wrap=True)
    menu.add_column(style="cyan", max_width=34, overflow="fold")
    menu.add_column(overflow="fold")
    for number, (name, label) in enumerate(choices, 1):
        menu.add_row(f"{number:>2}", Text(name), Text.assemble(label))
    return menu


def numbered_name(number: int, name: str) -> Text:
    return Text.assemble((f"{number:>2} ", "bold"), (name, "cyan"))


def names_alone(moves: Sequence[OfferedMove], width: int) -> Lines:
    """The moves without their labels, which a player can still look up."""
    names = [numbered_name(number, move["name"]) for number, move in enumerate(moves, 1)]
    advice = Text("To learn what a move does, type look and its number.", "dim")
    return [*in_columns(names, width), *wrapped(advice, width)] if moves else []


def in_columns(cells: Lines, width: int, gap: int = _GAP) -> Lines:
    """Short texts in as few lines as the width allows, running down each column in turn."""
    for rows in range(1, len(cells)):
        columns = [cells[first : first + rows] for first in range(0, len(cells), rows)]
        if sum(widest(column) + gap for column in columns) - gap <= width:
            return side_by_side(columns, gap)
    return [line for cell in cells for line in wrapped(cell, width, indent=3)]
