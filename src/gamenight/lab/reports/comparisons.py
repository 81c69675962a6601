"""Lining up the variants' tables, and deciding which differences are more than noise."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from gamenight.common.text import slug
from gamenight.hooks.metrics import Topic
from gamenight.lab.figures import Figure, chance_of_noise
from gamenight.lab.reports.rows import ReportRow, ReportSection, VariantTable

FALSE_ALARM = 0.01  # the highest chance that any finding in a report is only noise


@dataclass
class TableCell:
    """One row of a table in one variant, with the verdicts on it."""

    row: ReportRow
    variant: int
    before: ReportRow | None  # the same row in the first variant
    is_lead: bool
    is_edited: bool  # its row is a component that the variants' packs differ in
    stands_out: bool = False
    has_changed: bool = False
    changed_beside_its_peers: bool = False  # and not just along with the rest of its table

    @property
    def gap(self) -> Figure | None:
        """How far the figure lies from its baseline."""
        figure, expected = self.row.figure, self.row.expected
        return figure - expected if figure and expected else None

    @property
    def change(self) -> Figure | None:
        """How far the figure lies from that of the first variant."""
        figure = self.row.figure
        before = self.before.figure if self.before else None
        return figure - before if figure and before else None


@dataclass
class ReportTable:
    """One table of a report, with all the variants side by side."""

    section: ReportSection
    topic: Topic
    # By a row's label and its number among the rows with that label: its cell in each variant.
    lines: dict[tuple[str, int], list[TableCell]] = field(default_factory=dict)

    @property
    def cells(self) -> list[TableCell]:
        return [cell for line in self.lines.values() for cell in line]

    @property
    def has_a_lead(self) -> bool:
        return any(cell.is_lead for cell in self.cells)


def compare_tables(
    by_variant: Sequence[Sequence[VariantTable]], edited: Container[str] = ()
) -> list[ReportTable]:
    """Merge the variants' tables, and mark each difference that is more than noise.

    `edited` has the slugs of the components that the report should speak of first.
    """
    tables = _lined_up(by_variant, edited)
    # Bonferroni's bound, with half of the chance kept for the few win rates, which matter most.
    wins = [table for table in tables if table.section is ReportSection.WIN_RATES]
    others = [table for table in tables if table.section is not ReportSection.WIN_RATES]
    for family in (wins, others):
        cells = [cell for table in family for cell in table.cells]
        tests = sum(1 for cell in cells for difference in (cell.gap, cell.change) if difference)
        for cell in cells:
            _judge(cell, FALSE_ALARM / 2 / max(tests, 1))
    return [table for section in ReportSection for table in tables if table.section is section]


def _lined_up(
    by_variant: Sequence[Sequence[VariantTable]], edited: Container[str]
) -> list[ReportTable]:
    tables: dict[str, ReportTable] = {}
    for variant, variant_tables in enumerate(by_variant):
        for section, topic, rows, lead in variant_tables:
            table = tables.setdefault(topic.id, ReportTable(section, topic))
            table.topic = topic
            for at, (key, row) in enumerate(zip(_keys(rows), rows, strict=True)):
                line = table.lines.setdefault(key, [])
                before = line[0].row if line and line[0].variant == 0 else None
                is_edited = section is ReportSection.COMPONENTS and slug(row.label) in edited
                line.append(TableCell(row, variant, before, at == lead, is_edited))
    return list(tables.values())


def _keys(rows: list[ReportRow]) -> Iterator[tuple[str, int]]:
    """Each row's label, numbered because two components may have the same name."""
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row.label] += 1
        yield row.label, seen[row.label]


def _judge(cell: TableCell, threshold: float) -> None:
    """Set a cell's verdicts. A difference counts if its p-value is under the threshold."""

    def differ(one: Figure | None, other: Figure | None) -> bool:
        return one is not None and other is not None and chance_of_noise(one, other) < threshold

    row, before = cell.row, cell.before
    cell.stands_out = differ(row.figure, row.expected)
    if before and differ(row.figure, before.figure):
        cell.has_changed = cell.changed_beside_its_peers = True
        if cell.gap and before.figure and before.expected:
            cell.changed_beside_its_peers = differ(cell.gap, before.figure - before.expected)
