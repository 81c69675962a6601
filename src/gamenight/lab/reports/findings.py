"""The sentences of a report: what stands out, what changed, and the summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isclose

from gamenight.common.text import capitalised, listed
from gamenight.hooks.metrics import Reading
from gamenight.lab.figures import Figure
from gamenight.lab.reports.comparisons import ReportTable, TableCell
from gamenight.lab.reports.numbers import change_in_words, plus_or_minus
from gamenight.lab.reports.rows import BaselineKind, ReportRow, ReportSection

_MOST_NAMED = 6  # rows in one finding, beside the first
_LONGEST_SUMMARY = 14  # rows

# Each ends a sentence such as "The first seat wins 62%, ...".
_COMPARISONS = {
    BaselineKind.FAIR_SHARE: "where a fair share is {figure}",
    BaselineKind.TYPICAL_ROW: "against a typical {figure}",
    BaselineKind.OTHER_ROW: "against {figure} for the other",
    BaselineKind.USUAL_PLAYERS: "against {figure} with {row}",
    BaselineKind.WEAKER_BOT: "against {figure} for the bot {row}",
    BaselineKind.ALMOST_NEVER: "and anything under {figure} counts as almost never",
    BaselineKind.HALF_OF_ALL: "which is more than half",
    BaselineKind.THIRD_OF_THE_SCORE: "where a third of the whole score is {figure}",
}


@dataclass(frozen=True)
class Sentence:
    """One statement of a report, with the id of its table and the games that it rests on."""

    table: str
    text: str
    source: str


def outliers(table: ReportTable, variant: int) -> Iterator[Sentence]:
    """Say which rows stand out from their baselines, starting with the one that is furthest."""
    cells = [cell for cell in table.cells if cell.variant == variant and cell.stands_out]
    for first, *rest in _grouped_into_sentences(table, cells):
        row, baseline = first.row, first.row.baseline
        assert baseline
        comparison = _COMPARISONS[baseline.kind].format(
            figure=_figure(table, baseline.figure), row=baseline.row
        )
        text = capitalised(f"{_phrase(table, row)}, {comparison}.")
        text += _also(table, "high", "at", [cell for cell in rest if _value(cell.gap) > 0])
        text += _also(table, "low", "at", [cell for cell in rest if _value(cell.gap) <= 0])
        yield Sentence(table.topic.id, text, str(row.source))


def _grouped_into_sentences(table: ReportTable, cells: list[TableCell]) -> list[list[TableCell]]:
    """Cells share one sentence if they have the same source and the same kind of baseline."""
    rows = [cell.row for cell in cells]
    comparisons = {
        (row.source, row.baseline.kind, row.baseline.row) for row in rows if row.baseline
    }
    if len(comparisons) != 1:
        return [[cell] for cell in cells]
    if len(table.lines) == 2:  # the two rows mirror each other, so the higher one says it all
        return [sorted(cells, key=lambda cell: _value(cell.gap))[-1:]]
    return [sorted(cells, key=lambda cell: (cell.is_edited, abs(_value(cell.gap))))[::-1]]


def changes(table: ReportTable, labels: Sequence[str]) -> Iterator[Sentence]:
    """Say how the variants differ from the first one. `labels` names the variants.

    A table with a lead row gets a sentence for every variant. Any other table gets one only for
    the variant with its largest real change.
    """
    by_variant = [_changes_worth_telling(table, variant) for variant in range(1, len(labels))]
    by_variant = [cells for cells in by_variant if cells]
    if by_variant and not table.has_a_lead:
        by_variant = [max(by_variant, key=lambda cells: abs(_value(cells[0].change)))]
    for first, *rest in by_variant:
        text = _change(table, first, labels)
        text += _also(table, "up", "to", [cell for cell in rest if _value(cell.change) > 0])
        text += _also(table, "down", "to", [cell for cell in rest if _value(cell.change) <= 0])
        yield Sentence(table.topic.id, text, str(first.row.source))


def _change(table: ReportTable, cell: TableCell, labels: Sequence[str]) -> str:
    assert cell.before
    assert cell.change
    return capitalised(
        f"{_phrase(table, cell.row)} with {labels[cell.variant]}, against "
        f"{_figure(table, cell.before.figure)} with {labels[0]}: "
        f"{change_in_words(cell.change, table.topic.is_share)}"
        f"{_whether_noise(cell, cell.change)}."
    )


def _changes_worth_telling(table: ReportTable, variant: int) -> list[TableCell]:
    """A variant's cells that have changed, with what was edited or else the lead row first."""
    cells = [cell for cell in table.cells if cell.variant == variant]
    cells = [cell for cell in cells if cell.change and not cell.row.is_a_repeat]
    if table.section is ReportSection.COMPONENTS:
        # If all the components move together, the cause shows in some other table.
        changed = [cell for cell in cells if cell.changed_beside_its_peers]
    else:
        changed = [cell for cell in cells if cell.has_changed]
    changed.sort(key=lambda cell: (not cell.is_edited, not cell.is_lead, -abs(_value(cell.change))))
    return changed or [cell for cell in cells if cell.is_lead or _moved_with_no_interval(cell)]


def _moved_with_no_interval(cell: TableCell) -> bool:
    change = cell.change
    if change is None or change.interval is not None:
        return False
    return not isclose(change.value, 0, abs_tol=1e-9)


def unmoved_edits(tables: Sequence[ReportTable], labels: Sequence[str]) -> Iterator[Sentence]:
    """Say that an edited component's figures are much as they were, if none has really changed."""
    edited = [(table, cell) for table in tables for cell in table.cells if cell.is_edited]
    told = {cell.row.label for _, cell in edited if cell.changed_beside_its_peers}
    for table, cell in edited:
        if cell.change and cell.row.label not in told:
            told.add(cell.row.label)
            yield Sentence(table.topic.id, _change(table, cell, labels), str(cell.row.source))


def summary(table: ReportTable, variant: int) -> Iterator[Sentence]:
    """Give every figure of a short table in one sentence, if its topic asks for that."""
    rows = [cell.row for cell in table.cells if cell.variant == variant and cell.row.figure]
    if Reading.EVERY_ROW not in table.topic.reading or not 0 < len(rows) <= _LONGEST_SUMMARY:
        return
    has_one_source = len({row.source for row in rows}) == 1
    source = str(rows[0].source) if has_one_source else rows[0].source.bots
    if len(rows) == 1:
        yield Sentence(table.topic.id, capitalised(f"{_phrase(table, rows[0])}."), source)
    else:
        figures = "; ".join(f"{row.label}: {_figure(table, row.figure)}" for row in rows)
        yield Sentence(table.topic.id, f"{table.topic.title}. {figures}.", source)


def never_played(table: ReportTable, variant: int) -> Iterator[Sentence]:
    """Name the rows that have no figure because the bots never played them."""
    rows = [cell.row for cell in table.cells if cell.variant == variant and cell.row.is_unplayed]
    if rows:
        names = some_of([row.label for row in rows], "or")
        which = "it" if len(rows) == 1 else "them"
        text = f"The bots never played {names}, so these games give no verdict on {which}."
        yield Sentence(table.topic.id, text, str(rows[0].source))


def some_of(names: Sequence[str], last: str) -> str:
    """A list in words, which ends in a count if it is long."""
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"]
    return listed(names, last)


def _whether_noise(cell: TableCell, change: Figure) -> str:
    """The clause that says whether chance alone could explain a change."""
    if change.is_known or change.interval is None:
        return ""
    low, high = change.interval
    if cell.has_changed:
        return ", which is more than noise"
    if low <= 0 <= high:
        return ", which is within noise"
    return ", which may be noise among so many comparisons. More games would settle it"


def _also(table: ReportTable, direction: str, preposition: str, cells: list[TableCell]) -> str:
    """A further sentence such as ` Also high: Damper, at 45%.` It is empty with no cells."""
    named = [f"{cell.row.label}, {preposition} {_figure(table, cell.row.figure)}" for cell in cells]
    if len(named) > _MOST_NAMED:
        named[_MOST_NAMED - 1 :] = [f"and {len(named) - _MOST_NAMED + 1} more"]
    return f" Also {direction}: {'; '.join(named)}." if named else ""


def _value(figure: Figure | None) -> float:
    return figure.value if figure else 0.0


def _phrase(table: ReportTable, row: ReportRow) -> str:
    return table.topic.phrase.format(row=row.label, figure=_figure(table, row.figure))


def _figure(table: ReportTable, figure: Figure | None) -> str:
    return plus_or_minus(figure, table.topic.is_share) if figure else "no data"
