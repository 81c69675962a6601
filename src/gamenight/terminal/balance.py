"""Showing a balance report in the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted
from gamenight.lab.reports.findings import Sentence
from gamenight.lab.reports.report import Report
from gamenight.terminal.screen import plain_console


def show_report(report: Report) -> None:
    """Print a report's sentences. Its tables are only in the files."""
    console, variants = plain_console(), report.variants
    console.print(f"{report.title}: {variants[-1].pack}", style="bold")
    console.print(f"{counted(report.games, 'game')}, seed {report.seed}. Each ± is a 95% interval.")
    if report.caveat:
        console.print(report.caveat)
    if len(variants) > 1:
        of_which = "" if report.subject is None else f" in {variants[-1].label}"
        _show_list(console, f"What differs{of_which}", list(map(Text, report.edits)))
        show_sentences(console, "What changed", report.changes)
        console.print("Any change that is not marked in the report's tables may be noise.")
    if report.subject is None:
        return
    of_which = f" with {variants[-1].label}" if len(variants) > 1 else ""
    show_sentences(console, f"Findings{of_which}", report.findings)
    if report.even:
        console.print(f"Nothing stands out from noise in: {'; '.join(report.even)}.")
    if len(variants) == 1:
        show_sentences(console, "At a glance", report.summary)


def show_sentences(console: Console, title: str, sentences: Sequence[Sentence]) -> None:
    """Print a titled list, with the games that each sentence rests on."""
    lines = [Text.assemble(each.text, (f" ({each.source})", "dim")) for each in sentences]
    _show_list(console, title, lines)


def _show_list(console: Console, title: str, lines: Sequence[Text]) -> None:
    console.print(f"\n{title}", style="bold")
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for line in lines:
        table.add_row("-", line)
    if lines:
        console.print(table)
