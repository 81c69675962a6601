"""Lining up the variants' tables, and deciding which differences are more than noise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gamenight.hooks.metrics import Topic
from gamenight.lab.figures import Figure, chance_of_noise
from gamenight.lab.reports.tables import SECTIONS, WIN_RATES, TableRow, VariantTable

FALSE_ALARM = 0.01  # the most chance that a report has even one finding which is only noise


@dataclass
class TableCell:
    """One row of a table, in one variant."""

    row: TableRow
    variant: int
    before: TableRow | None  # in the first variant
    is_lead: bool
    stands_out: bool = False
    has_changed: bool = False
    changed_beside_its_peers: bool = False

    @property
    def gap(self) -> Figure | None:
        figure, expected = self.row.figure, self.row.expected
        return figure - expected if figure and expected else None

    @property
    def change(self) -> Figure | None:
        figure, before = self.row.figure, self.before and self.before.figure
        return figure - before if figure and before else None


@dataclass
class ReportTable:
    section: str
    topic: Topic
    lines: dict[tuple[str, int], list[TableCell]] = field(default_factory=dict)

    @property
    def cells(self) -> list[TableCell]:
        return [cell for line in self.lines.values() for cell in line]


def compare_tables(by_variant: Sequence[Sequence[VariantTable]]) -> list[ReportTable]:
    grids = _lined_up(by_variant)
    # Bonferroni's bound, with half of the chance kept for the few win rates, which matter most.
    for is_of_wins in (True, False):
        cells = [c for g in grids if (g.section == WIN_RATES) == is_of_wins for c in g.cells]
        tests = sum((cell.gap is not None) + (cell.change is not None) for cell in cells)
        for cell in cells:
            _judge(cell, FALSE_ALARM / 2 / max(tests, 1))
    return sorted(grids, key=lambda grid: SECTIONS.index(grid.section))


def _lined_up(by_variant: Sequence[Sequence[VariantTable]]) -> list[ReportTable]:
    grids: dict[str, ReportTable] = {}
    for variant, readouts in enumerate(by_variant):
        for section, topic, rows, lead in readouts:
            grid = grids.setdefault(topic.id, ReportTable(section, topic))
            grid.topic = topic
            for at, (key, row) in enumerate(zip(_keys(rows), rows, strict=True)):
                line = grid.lines.setdefault(key, [])
                before = line[0].row if line and line[0].variant == 0 else None
                line.append(TableCell(row, variant, before, at == lead))
    return list(grids.values())


def _keys(rows: list[TableRow]) -> Iterator[tuple[str, int]]:
    """Two components may have one name."""
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row.label] += 1
        yield row.label, seen[row.label]


def _judge(cell: TableCell, bar: float) -> None:
    def differ(one: Figure | None, other: Figure | None) -> bool:
        return bool(one and other and chance_of_noise(one, other) < bar)

    row, before = cell.row, cell.before
    cell.stands_out = differ(row.figure, row.expected)
    if before and differ(row.figure, before.figure):
        cell.has_changed = cell.changed_beside_its_peers = True
        if cell.gap and before.figure and before.expected:
            cell.changed_beside_its_peers = differ(cell.gap, before.figure - before.expected)
