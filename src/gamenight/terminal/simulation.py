"""A simulation's results."""

from gamenight.common.percents import percent, percent_range, rounded_down, rounded_up
from gamenight.common.text import counted
from gamenight.lab.simulate import BotResult, Simulation
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.terminal.screen import plain_console
from gamenight.terminal.tables import show_rows

_HEADINGS = ("Seat", "Bot", "Wins", "95% interval", "Mean score", "95% interval")


def options_in_words(options: dict[str, object]) -> list[str]:
    return [f"{name}={str(value).lower()}" for name, value in options.items() if value is not None]


def show_simulation(title: str, figures: Simulation) -> None:
    console = plain_console()
    options = options_in_words(figures.options)
    console.print(f"{title}: {figures.pack}", style="bold")
    console.print(", ".join([counted(figures.games, "game"), *options, f"seed {figures.seed}"]))
    rows = [
        [
            "each" if figures.rotate else str(number),
            seat.bot,
            {0.0: "none", 1.0: "all"}.get(seat.win_rate) or percent(seat.win_rate),
            percent_range(seat.win_rate_interval),
            "none" if seat.mean_score is None else f"{seat.mean_score:z.2f}",
            _scores(seat, figures.games - figures.stopped),
        ]
        for number, seat in enumerate(figures.seats, 1)
    ]
    show_rows(console, _HEADINGS, rows, labels=2)
    if figures.rotate and len(figures.seats) > 1:
        console.print("The bots took turns in the seats. --no-rotate keeps each in its own.")
    console.print(f"{counted(figures.decisions, 'decision')} in {figures.seconds:.2f} s of play.")
    if figures.stopped:
        console.print(
            f"Stopped at the limit of {figures.move_limit:,} moves: "
            f"{counted(figures.stopped, 'game')}. Such a game counts as no win, and is left out "
            "of the mean score."
        )


def _scores(seat: BotResult, finished: int) -> str:
    if seat.mean_score_interval is None:
        return "too few games" if finished < FEWEST_FOR_A_MEAN else "none differed"
    low, high = seat.mean_score_interval
    return f"{rounded_down(low, 2):z.2f} to {rounded_up(high, 2):z.2f}"
