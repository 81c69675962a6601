"""Laying text out as a list of lines, so that a fixed screen can count what fits."""

from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console, RenderableType
from rich.text import Text

Lines = list[Text]

_CONSOLE = Console(markup=False, emoji=False, highlight=False)  # it measures, and never prints
_NARROWEST = 8


def rendered(parts: Iterable[RenderableType], width: int) -> Lines:
    """The lines that Rich would print for these, in so many columns."""
    options = _CONSOLE.options.update(width=max(width, _NARROWEST))
    lines = [
        Text.assemble(*((segment.text, segment.style or "") for segment in line))
        for part in parts
        for line in _CONSOLE.render_lines(part, options, pad=False)
    ]
    for line in lines:
        line.rstrip()
    return lines


def wrapped(text: Text, width: int, indent: int = 0) -> Lines:
    """A paragraph, with its later lines indented."""
    if text.cell_len <= width and "\n" not in text.plain:
        return [text]
    first, *rest = text.wrap(_CONSOLE, max(width - indent, _NARROWEST))
    lines = [first, *(Text.assemble(" " * indent, line) for line in rest)]
    for line in lines:
        line.rstrip()
    return lines


def clipped(text: Text, width: int) -> Text:
    """One line, which ends in an ellipsis if the text is too long for it."""
    line = Text(" ").join(text.split())
    line.truncate(max(width, 1), overflow="ellipsis")
    return line


def cut_short(lines: Lines, most: int, width: int) -> Lines:
    """The first lines of a paragraph, with an ellipsis if there were more."""
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], clipped(Text.assemble(lines[most - 1], "…"), width)]


def flowed(items: Iterable[Text], width: int, gap: str = "  ", indent: int = 0) -> Lines:
    """As many items to a line as fit whole."""
    lines: Lines = []
    for item in items:
        if lines and lines[-1].cell_len + len(gap) + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, item)
        else:
            margin = " " * indent if lines else ""
            lines += [Text.assemble(margin, line) for line in wrapped(item, width - len(margin))]
    return lines


def aligned(rows: Sequence[Sequence[Text]], gap: int = 1, right: Container[int] = ()) -> Lines:
    """Rows of cells in columns, some of them set to the right. An empty column takes no room."""
    columns = zip_longest(*rows, fillvalue=Text())
    widths = [widest(column) for column in columns]
    lines = []
    for row in rows:
        line = Text()
        for number, (cell, width) in enumerate(zip(row, widths, strict=False)):
            if width:
                spare = " " * (width - cell.cell_len)
                line.append(spare if number in right else "").append_text(cell)
                line.append(("" if number in right else spare) + " " * gap)
        line.rstrip()
        lines.append(line)
    return lines


def side_by_side(blocks: Iterable[Lines], gap: int = 2) -> Lines:
    return aligned(list(zip_longest(*blocks, fillvalue=Text())), gap)


def widest(lines: Iterable[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def first_that_fits(layouts: Iterable[Lines], width: int, height: int) -> Lines:
    """The first of some layouts, from the richest to the leanest, that fits. Or else the last."""
    lines: Lines = []
    for lines in layouts:
        if len(lines) <= height and widest(lines) <= width:
            break
    return lines


def as_text(lines: Lines) -> Text:
    return Text("\n").join(lines)
