"""A report as one page of HTML, which has no script and asks for no other file."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from gamenight.lab.code_version import code_version
from gamenight.lab.reports import numbers
from gamenight.lab.reports.charts import Axis, Histogram
from gamenight.lab.reports.comparisons import FALSE_ALARM, ReportTable
from gamenight.lab.reports.impact import ImpactReport, ImpactTable
from gamenight.lab.reports.report import Report
from gamenight.lab.reports.rows import ReportSection


def as_html(report: Report | ImpactReport) -> str:
    is_impact = isinstance(report, ImpactReport)
    templates = Environment(
        loader=PackageLoader("gamenight.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "plus_or_minus": numbers.plus_or_minus,
        "change_in_words": numbers.change_in_words,
        "axis_for": _axis_of_worth if is_impact else _axis_for,
        "Histogram": Histogram,
    }
    return templates.get_template("impact.html" if is_impact else "report.html").render(
        report=report, sections=ReportSection, false_alarm=FALSE_ALARM, code_version=code_version()
    )


def _axis_for(table: ReportTable) -> Axis:
    """An axis that has room for every figure, interval and baseline in a table."""
    figures = (figure for cell in table.cells for figure in (cell.row.figure, cell.row.expected))
    ends = [end for figure in figures if figure for end in figure.interval or [figure.value]]
    if table.topic.is_share:
        ends = [min(max(end, 0), 1) for end in ends]
    return Axis(ends, table.topic.is_share)


def _axis_of_worth(table: ImpactTable) -> Axis:
    ends = [end for row in table.ranked for end in row.worth.interval or [row.worth.value]]
    return Axis(ends, table.is_share)
