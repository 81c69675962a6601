"""The table and the moves of a game that does not draw a fixed screen of its own."""

from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from gamenight.engine.view import SharedView
from gamenight.hooks.lines import Lines, first_that_fits, flowed, rendered
from gamenight.hooks.move_lists import in_columns, names_alone, numbered_menu
from gamenight.hooks.terminal import TerminalHooks


def table_and_moves(hooks: TerminalHooks, view: SharedView, width: int, height: int) -> Lines:
    return first_that_fits(_layouts(hooks, view, width), width, height)


def _layouts(hooks: TerminalHooks, view: SharedView, width: int) -> Iterator[Lines]:
    """From the roomiest to the tightest. The table is folded before the moves lose their labels."""
    table, moves = rendered([hooks.draw_table(view)], width), view["moves"]
    drawn = hooks.draw_moves(view) if moves else None
    menu = rendered([drawn or numbered_menu((m["name"], m["label"]) for m in moves)], width)
    short = _run_together(table, width)
    tables = [table, short, in_columns(short, width)]
    yield [*table, Text(), *menu]
    for listed in (menu, min(menu, names_alone(moves, width), key=len)):
        for each in tables:
            yield [*each, *listed]


def _run_together(table: Lines, width: int) -> Lines:
    """A table in which each heading shares a line with the plain lines indented under it."""
    runs = [list(run) for _, run in groupby(table, key=_depth)]
    depths = [-1, *(_depth(run[0]) for run in runs), -1]
    lines: Lines = []
    for run, above, depth, below in zip(runs, depths, depths[1:], depths[2:], strict=False):
        if lines and above < depth > below:
            parts = [lines.pop(), *(line[depth:] for line in run)]
            lines += flowed(parts, width, gap="   ", indent=depth)
        else:
            lines += run
    return lines


def _depth(line: Text) -> int:
    return len(line.plain) - len(line.plain.lstrip())
