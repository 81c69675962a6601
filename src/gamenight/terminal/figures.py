"""A simulation's results."""

from rich import box
from rich.table import Table

from gamenight.engine.text import counted
from gamenight.lab.simulate import Figures
from gamenight.terminal.screen import plain_console


def options_in_words(options: dict[str, object]) -> list[str]:
    return [f"{name}={str(value).lower()}" for name, value in options.items() if value is not None]


def show_figures(title: str, figures: Figures) -> None:
    console = plain_console()
    options = options_in_words(figures.options)
    console.print(f"{title}: {figures.pack}", style="bold")
    console.print(", ".join([counted(figures.games, "game"), *options, f"seed {figures.seed}"]))
    table = Table("Seat", "Bot", box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("Wins", "95% interval", "Mean score", "95% interval"):
        table.add_column(heading, justify="right")
    for number, seat in enumerate(figures.seats, 1):
        scores = seat.mean_score_interval
        table.add_row(
            "each" if figures.rotate else str(number),
            seat.bot,
            f"{seat.win_rate:.1%}",
            "{:.1%} to {:.1%}".format(*seat.win_rate_interval),
            f"{seat.mean_score:.2f}",
            "{:.2f} to {:.2f}".format(*scores) if scores else "too few games",
        )
    console.print(table)
    console.print(f"{counted(figures.decisions, 'decision')} in {figures.seconds:.2f} s of play.")
    if figures.stopped:
        console.print(
            f"Stopped at the limit of {figures.move_limit:,} moves, with no win and no score: "
            f"{counted(figures.stopped, 'game')}."
        )
