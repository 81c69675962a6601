"""Showing in the terminal what each component is worth."""

from rich.table import Table

from gamenight.common.text import counted
from gamenight.lab.reports.impact import ImpactReport, ImpactTable
from gamenight.terminal.balance import show_sentences
from gamenight.terminal.screen import plain_console


def show_impact(report: ImpactReport) -> None:
    console = plain_console()
    show_sentences(console, f"{report.title}: {report.variant.pack}", report.findings)
    console.print(
        f"\n{counted(report.games, 'game')}, seed {report.seed}. Each ± is a 95% interval."
    )
    if report.caveat:
        console.print(report.caveat)
    for table in report.tables:
        console.print(f"\n{table.title}", style="bold")
        console.print(table.note)
        if table.ranked:
            console.print()
            console.print(_ranked(table))
        if table.unranked:
            console.print("\nNot ranked, since the bots never played them:")
        for row in table.unranked:
            console.print(f"- {row.name}: {row.why_unranked}. Offered in {row.offered} of games.")


def _ranked(table: ImpactTable) -> Table:
    shown = Table(box=None, pad_edge=False, collapse_padding=True)
    shown.add_column(justify="right", overflow="fold")
    shown.add_column(overflow="fold")
    of_copies = ["Copies", "Each copy"] if table.has_copies else []
    for heading in ("Worth", *of_copies, "Offered", "Played", "Deals"):
        shown.add_column(heading, justify="right", overflow="fold")
    for row in table.ranked:
        copies = [str(row.worth.design.copies), row.for_each_copy] if table.has_copies else []
        usage = row.offered, row.played, f"{row.worth.deals:,}"
        shown.add_row(str(row.rank), row.name, row.in_all, *copies, *usage)
    return shown
