"""Tables of figures, which are never cut short to fit."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_UNLIMITED = 10_000  # columns


def show_rows(
    console: Console, headings: Sequence[str], rows: Sequence[Sequence[str]], labels: int
) -> None:
    """Print a table whose first `labels` columns are text, and the rest figures.

    If the terminal is too narrow for it, each row is printed as a few lines.
    """
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="left" if place < labels else "right")
    for row in rows:
        table.add_row(*map(Text, row))
    unlimited = console.options.update_width(_UNLIMITED)
    if console.measure(table, options=unlimited).maximum <= console.width:
        console.print(table)
        return
    for row in rows:
        cells = list(zip(headings, row, strict=True))
        title = ", ".join(f"{heading} {cell}".strip() for heading, cell in cells[:labels])
        console.print(f"\n{title}", style="bold")
        for heading, cell in cells[labels:]:
            console.print(f"  {heading}: {cell}", soft_wrap=True)
    console.print()
