"""The table and the moves of a game that does not draw a fixed screen of its own."""

from collections.abc import Iterator
from math import ceil

from rich.text import Text

from gamenight.engine.view import SharedView
from gamenight.hooks.lines import Lines, first_that_fits, rendered, side_by_side, widest
from gamenight.hooks.move_lists import names_alone, numbered_menu
from gamenight.hooks.terminal import TerminalHooks

_GAP = 4  # columns
_MOST_COLUMNS = 4


def table_and_moves(hooks: TerminalHooks, view: SharedView, width: int, height: int) -> Lines:
    return first_that_fits(_layouts(hooks, view, width), width, height)


def _layouts(hooks: TerminalHooks, view: SharedView, width: int) -> Iterator[Lines]:
    """From the roomiest to the tightest. The table is folded before the moves lose their labels."""
    table, moves = rendered([hooks.draw_table(view)], width), view["moves"]
    drawn = hooks.draw_moves(view) if moves else None
    menu = rendered([drawn or numbered_menu((m["name"], m["label"]) for m in moves)], width)
    folds = (_folded(table, columns) for columns in range(2, _MOST_COLUMNS + 1))
    tables = [table, *(each for each in folds if widest(each) <= width)]
    yield [*table, Text(), *menu]
    for listed in (menu, min(menu, names_alone(moves, width), key=len)):
        for each in tables:
            yield [*each, *listed]


def _folded(table: Lines, columns: int) -> Lines:
    """A table in columns. A heading stays with the lines that are indented under it."""
    rows, blocks = ceil(len(table) / columns), []
    while table:
        near = range(rows, min(2 * rows, len(table)))
        end = next((at for at in near if _starts_a_part(table, at)), rows)
        blocks.append(table[:end])
        table = table[end:]
    return side_by_side(blocks, _GAP)


def _starts_a_part(table: Lines, at: int) -> bool:
    return _depth(table[at]) == 0 or _depth(table[at]) < _depth(table[at - 1])


def _depth(line: Text) -> int:
    return len(line.plain) - len(line.plain.lstrip())
