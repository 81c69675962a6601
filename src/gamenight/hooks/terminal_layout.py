"""Helps a game to fit its table and its moves into a terminal's fixed screen."""

import io
from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from rich.console import Console, Group, RenderableType
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from gamenight.engine.view import OfferedMove

Line = list[Segment]
_GAP = 3  # columns


def lines_of(drawing: RenderableType, width: int) -> list[Line]:
    """The lines that a drawing takes up in so many columns."""
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False, highlight=False)
    return console.render_lines(drawing, pad=False)


def first_that_fits(drawings: Iterable[RenderableType], width: int, height: int) -> RenderableType:
    """The first of some drawings that needs no more than `height` lines, or else the shortest."""
    too_tall = []
    for drawing in drawings:
        lines = len(lines_of(drawing, width))
        if lines <= height:
            return drawing
        too_tall.append((lines, drawing))
    return min(too_tall, key=lambda tried: tried[0])[1]


def in_columns(cells: Sequence[Text], width: int) -> Table:
    """Short texts in as few lines as the width allows, running down each column in turn."""
    columns = [cells]
    for rows in range(1, len(cells)):
        tried = [cells[first : first + rows] for first in range(0, len(cells), rows)]
        if sum(max(cell.cell_len for cell in each) + _GAP for each in tried) - _GAP <= width:
            columns = tried
            break
    return side_by_side(*(Text("\n").join(column) for column in columns))


def side_by_side(*parts: RenderableType) -> Table:
    grid = Table.grid(padding=(0, _GAP))
    for _ in parts:
        grid.add_column(overflow="fold")
    grid.add_row(*parts)
    return grid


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
    """A move as a player can type it."""
    return Text.assemble((f"{number:>2} ", "bold"), (name, "cyan"))


def names_alone(moves: Sequence[OfferedMove], width: int) -> RenderableType:
    """The moves without their labels, which a player can still look up."""
    names = [numbered_name(number, move["name"]) for number, move in enumerate(moves, 1)]
    advice = Text("To learn what a move does, type look and its number.", "dim")
    return Group(in_columns(names, width), advice) if moves else Group()


def arrangements(
    table: RenderableType, menu: RenderableType, moves: Sequence[OfferedMove], width: int
) -> Iterator[RenderableType]:
    """Ways to show any table with its moves, from the roomiest to the tightest."""
    yield Group(table, "", menu)
    rows = [
        Text.assemble(*((part.text, part.style or "") for part in line))
        for line in lines_of(table, width)
    ]
    for row in rows:
        row.rstrip()
    halved = table
    if 2 * max((row.cell_len for row in rows), default=0) + _GAP <= width:
        half = ceil(len(rows) / 2)
        halved = side_by_side(Text("\n").join(rows[:half]), Text("\n").join(rows[half:]))
    for moves_drawn in (menu, names_alone(moves, width)):
        yield Group(table, moves_drawn)
        yield Group(halved, moves_drawn)
