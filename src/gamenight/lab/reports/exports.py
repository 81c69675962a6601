"""A report as JSON and as CSV, and the files that it is written to."""

import csv
import io
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, Output, first_bytes, shown
from gamenight.common.text import one_of
from gamenight.lab.figures import Figure
from gamenight.lab.reports.comparisons import TableCell
from gamenight.lab.reports.impact import ImpactReport, ImpactRow
from gamenight.lab.reports.page import as_html
from gamenight.lab.reports.report import Report
from gamenight.lab.reports.rows import FigureSource

FORMAT = "gamenight-balance"
_DIGITS = 6

AnyReport = Report | ImpactReport


def as_data(report: AnyReport) -> dict[str, Any]:
    """The report as plain data. docs/lab.md lists its keys."""
    return {
        "format": FORMAT,
        "game": report.game,
        "seed": report.seed,
        "games": report.games,
        "caveat": report.caveat,
        **(_of_impact(report) if isinstance(report, ImpactReport) else _of_balance(report)),
    }


def _of_balance(report: Report) -> dict[str, Any]:
    return {
        "variants": list(map(asdict, report.variants)),
        "edits": report.edits,
        "changes": list(map(asdict, report.changes)),
        "findings": list(map(asdict, report.findings)),
        "summary": list(map(asdict, report.summary)),
        "tables": [
            _table(
                table.topic.id,
                table.topic.title,
                table.topic.is_share,
                [_row(cell, report) for cell in table.cells],
            )
            for table in report.tables
        ],
    }


def _of_impact(report: ImpactReport) -> dict[str, Any]:
    return {
        "variants": [asdict(report.variant)],
        "edits": [],
        "changes": [],
        "findings": list(map(asdict, report.findings)),
        "summary": [],
        "tables": [
            _table(
                table.id,
                f"{table.title}, in {table.unit}",
                table.is_share,
                [_impact_row(row, report) for row in table.rows],
            )
            for table in report.tables
        ],
    }


def _table(name: str, title: str, is_share: bool, rows: list[dict[str, Any]]) -> dict[str, Any]:
    return {"id": name, "title": title, "unit": "share" if is_share else "number", "rows": rows}


def _impact_row(row: ImpactRow, report: ImpactReport) -> dict[str, Any]:
    worth, interval = row.worth, row.worth.interval
    low, high = map(_rounded, interval) if interval else (None, None)
    return {
        "row": row.name,
        "variant": report.variant.label,
        **FigureSource(report.set_up, report.bots, worth.deals)._asdict(),
        "value": _rounded(worth.value),
        "low": low,
        "high": high,
        "expected": 0.0,
        "stands_out": bool(row.rank and interval and not interval[0] <= 0 <= interval[1]),
        "rank": row.rank,
        "copies": worth.design.copies,
        "per_copy": _rounded(worth.value / worth.design.copies),
        "offered": _rounded(worth.offered),
        "played": _rounded(worth.played),
        "note": row.why_unranked,
    }


def _row(cell: TableCell, report: Report) -> dict[str, Any]:
    row = cell.row
    return {
        "row": row.label,
        "variant": report.variants[cell.variant].label,
        **row.source._asdict(),
        **_with_interval(row.figure, "value", "low", "high"),
        "expected": round(row.expected.value, _DIGITS) if row.expected else None,
        "stands_out": cell.stands_out,
        **_with_interval(cell.change, "change", "change_low", "change_high"),
        "has_changed": cell.has_changed,
    }


def _with_interval(figure: Figure | None, *names: str) -> dict[str, float | None]:
    """A figure's value and the two ends of its interval, under the three given names."""
    if figure is None:
        return dict.fromkeys(names)
    return dict(zip_longest(names, map(_rounded, (figure.value, *(figure.interval or ())))))


def _rounded(number: float) -> float:
    return round(number, _DIGITS) + 0.0  # which turns -0.0 into 0.0


def as_json(report: AnyReport) -> str:
    return json.dumps(as_data(report), indent=2) + "\n"


def as_csv(report: AnyReport) -> str:
    """Every table's rows as one CSV. Without its byte-order mark, Excel garbles accents."""
    rows = [
        {"table": table["id"], "title": table["title"], "unit": table["unit"], **row}
        for table in as_data(report)["tables"]
        for row in table["rows"]
    ]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(rows[0].keys())
    writer.writerows(map(_never_a_formula, row.values()) for row in rows)
    return "\ufeff" + text.getvalue()


def _never_a_formula(cell: object) -> object:
    """Put an apostrophe before any text that a spreadsheet could run as a formula.

    Some spreadsheets split at semicolons whatever the quotes, so a cell may start there too.
    """
    if not isinstance(cell, str):
        return cell
    return ";".join(part if part.lstrip()[:1].isalnum() else f"'{part}" for part in cell.split(";"))


class _Format(NamedTuple):
    """A kind of file that a report can be written as."""

    write: Callable[[AnyReport], str]
    marker: str  # text near the start of each such file, by which it is known to be a report

    def kind(self, suffix: str) -> FileKind:
        return FileKind(
            "balance report", (suffix,), lambda path: self.marker.encode() in first_bytes(path, 150)
        )


_FORMATS = {
    ".html": _Format(as_html, f'<meta name="generator" content="{FORMAT}">'),
    ".csv": _Format(as_csv, '"table","title","unit","row"'),
    ".json": _Format(as_json, f'"format": "{FORMAT}"'),
}


def checked_outputs(named: Sequence[Path], default: Path) -> list[Output]:
    """Check that the files can be written. Do this before the study, which can take hours."""
    outputs = []
    for path in dict.fromkeys(named or [default]):
        if (suffix := path.suffix.lower()) not in _FORMATS:
            raise GamenightError(f"--out {shown(path)}: end its name with {one_of(_FORMATS)}.")
        outputs.append(Output(_FORMATS[suffix].kind(suffix), path, is_default=not named))
        outputs[-1].check()
    return outputs


def write_outputs(report: AnyReport, outputs: Sequence[Output]) -> list[Path]:
    """Write the report to each file in the format of its suffix, and return their paths."""
    return [each.write(_FORMATS[each.kind.suffixes[0]].write(report)) for each in outputs]
