"""What a report says in sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import isclose

from gamenight.hooks.metrics import Reading
from gamenight.lab.figures import Figure
from gamenight.lab.reports.comparisons import ReportTable, TableCell
from gamenight.lab.reports.numbers import plus_or_minus, shift
from gamenight.lab.reports.tables import COMPONENTS, TableRow

_MOST_NAMED = 6  # beside the first, in one finding
_LONGEST_SUMMARY = 14  # rows


@dataclass(frozen=True)
class Sentence:
    table: str
    text: str
    source: str


def outliers(grid: ReportTable, variant: int) -> Iterator[Sentence]:
    """The row that is furthest out, and then the others that stand out."""
    cells = [cell for cell in grid.cells if cell.variant == variant and cell.stands_out]
    if not cells:
        return
    if len({cell.row.expectation for cell in cells}) > 1 or len({c.row.source for c in cells}) > 1:
        groups = [[cell] for cell in cells]
    else:
        # Two rows mirror each other, so the higher says it all.
        ranked = sorted(cells, key=lambda cell: _size(cell.gap, is_signed=len(grid.lines) == 2))
        groups = [ranked[-1:] if len(grid.lines) == 2 else ranked[::-1]]
    for first, *rest in groups:
        row = first.row
        text = f"{_phrase(grid, row)}, {row.expectation.format(_figure(grid, row.expected))}."
        also = _also(grid, rest, lambda cell: cell.gap, ("Also high", "Also low"))
        yield Sentence(grid.topic.id, _opening(text) + also, str(row.source))


def changes(grid: ReportTable, labels: Sequence[str]) -> Iterator[Sentence]:
    """Of a lead row, for every variant. Of any other table, only its largest real change."""
    by_variant = []
    for variant in range(1, len(labels)):
        cells = [
            c for c in grid.cells if c.variant == variant and c.change and not c.row.is_a_repeat
        ]
        # If a whole table of components moves together, the news is elsewhere.
        is_of_peers = grid.section == COMPONENTS
        changed = [
            c for c in cells if (c.changed_beside_its_peers if is_of_peers else c.has_changed)
        ]
        changed.sort(key=lambda cell: (not cell.is_lead, -_size(cell.change)))
        by_variant.append(changed or [c for c in cells if c.is_lead or _has_moved_unjudged(c)])
    by_variant = [cells for cells in by_variant if cells]
    if by_variant and not has_a_lead(grid):
        by_variant = [max(by_variant, key=lambda cells: _size(cells[0].change))]
    for first, *rest in by_variant:
        assert first.before
        assert first.change
        text = (
            f"{_phrase(grid, first.row)} with {labels[first.variant]}, against "
            f"{_figure(grid, first.before.figure)} with {labels[0]}: "
            f"{shift(first.change, grid.topic.is_share)}{_beside_noise(first, first.change)}."
        )
        also = _also(grid, rest, lambda cell: cell.change, ("Also up", "Also down"), is_change=True)
        yield Sentence(grid.topic.id, _opening(text) + also, str(first.row.source))


def _has_moved_unjudged(cell: TableCell) -> bool:
    change = cell.change
    return (
        change is not None
        and change.interval is None
        and not isclose(change.value, 0, abs_tol=1e-9)
    )


def has_a_lead(grid: ReportTable) -> bool:
    return any(cell.is_lead for cell in grid.cells)


def summary(grid: ReportTable, variant: int) -> Iterator[Sentence]:
    rows = [cell.row for cell in grid.cells if cell.variant == variant and cell.row.figure]
    if Reading.EVERY_ROW not in grid.topic.reading or not 0 < len(rows) <= _LONGEST_SUMMARY:
        return
    figures = "; ".join(f"{row.label}: {_figure(grid, row.figure)}" for row in rows)
    is_of_one_series = len({row.source for row in rows}) == 1
    source = str(rows[0].source) if is_of_one_series else rows[0].source.bots
    if len(rows) == 1:
        yield Sentence(grid.topic.id, _opening(f"{_phrase(grid, rows[0])}."), source)
    else:
        yield Sentence(grid.topic.id, f"{grid.topic.title}. {figures}.", source)


def _beside_noise(cell: TableCell, change: Figure) -> str:
    if change.is_known or change.interval is None:
        return ""
    low, high = change.interval
    if cell.has_changed:
        return ", which is more than noise"
    if low <= 0 <= high:
        return ", which is within noise"
    return ", which may be noise among so many comparisons. More games would settle it"


def _also(
    grid: ReportTable,
    cells: list[TableCell],
    measure: Callable[[TableCell], Figure | None],
    openings: tuple[str, str],
    is_change: bool = False,
) -> str:
    text = ""
    for opening, is_above in zip(openings, (True, False), strict=True):
        named = [
            f"{cell.row.label}, {'to' if is_change else 'at'} {_figure(grid, cell.row.figure)}"
            for cell in cells
            if (_size(measure(cell), is_signed=True) > 0) == is_above
        ]
        if len(named) > _MOST_NAMED:
            named[_MOST_NAMED - 1 :] = [f"and {len(named) - _MOST_NAMED + 1} more"]
        text += f" {opening}: {'; '.join(named)}." if named else ""
    return text


def _size(figure: Figure | None, is_signed: bool = False) -> float:
    value = figure.value if figure else 0.0
    return value if is_signed else abs(value)


def _phrase(grid: ReportTable, row: TableRow) -> str:
    return grid.topic.phrase.format(row=row.label, figure=_figure(grid, row.figure))


def _figure(grid: ReportTable, figure: Figure | None) -> str:
    return plus_or_minus(figure, grid.topic.is_share) if figure else "no data"


def _opening(text: str) -> str:
    return text[:1].upper() + text[1:]
