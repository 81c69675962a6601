"""Showing the result of `gamenight simulate` in the terminal."""

from gamenight.common.percents import percent, percent_range, rounded_down, rounded_up
from gamenight.common.text import counted
from gamenight.lab.simulate import BotResult, Simulation
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.terminal.screen import plain_console
from gamenight.terminal.tables import show_rows

_HEADINGS = ("Seat", "Bot", "Wins", "95% interval", "Mean score", "95% interval")


def options_in_words(options: dict[str, object]) -> list[str]:
    """Each option that has a value, as `--set` would give it."""
    return [f"{name}={str(value).lower()}" for name, value in options.items() if value is not None]


def show_simulation(title: str, simulation: Simulation) -> None:
    """Print a table of how each bot did."""
    console = plain_console()
    options = options_in_words(simulation.options)
    console.print(f"{title}: {simulation.pack}", style="bold")
    console.print(
        ", ".join([counted(simulation.games, "game"), *options, f"seed {simulation.seed}"])
    )
    rows = [
        [
            "each" if simulation.rotate else str(number),
            seat.bot,
            _wins(seat),
            percent_range(seat.win_rate_interval),
            "none" if seat.mean_score is None else f"{seat.mean_score:z.2f}",
            _score_interval(seat, simulation.games - simulation.stopped),
        ]
        for number, seat in enumerate(simulation.seats, 1)
    ]
    show_rows(console, _HEADINGS, rows, labels=2)
    if simulation.rotate and len(simulation.seats) > 1:
        console.print("The bots took turns in the seats. --no-rotate keeps each in its own.")
    console.print(
        f"{counted(simulation.decisions, 'decision')} in {simulation.seconds:.2f} s of play."
    )
    if simulation.stopped:
        console.print(
            f"Stopped at the limit of {simulation.move_limit:,} moves: "
            f"{counted(simulation.stopped, 'game')}. Such a game counts as no win, and is left out "
            "of the mean score."
        )


def _wins(seat: BotResult) -> str:
    if seat.win_rate == 0:
        return "none"
    return "all" if seat.win_rate == 1 else percent(seat.win_rate)


def _score_interval(seat: BotResult, finished: int) -> str:
    if seat.mean_score_interval is None:
        return "too few games" if finished < FEWEST_FOR_A_MEAN else "none differed"
    low, high = seat.mean_score_interval
    return f"{rounded_down(low, 2):z.2f} to {rounded_up(high, 2):z.2f}"
