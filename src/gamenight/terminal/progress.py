"""Progress bars for long jobs, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TaskProgressColumn,
    TimeRemainingColumn,
)

from gamenight.game import Game
from gamenight.terminal.screen import plain_console

_LONGEST_SILENCE = 60  # seconds


@contextmanager
def _bar(doing: str, total: int, count: ProgressColumn) -> Iterator[Callable[[float], None]]:
    console = plain_console(stderr=True)
    columns = (doing, BarColumn(), count, TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def games_played(games: int) -> Iterator[Callable[[float], None]]:
    """A bar that counts games. Yields a function to call with the number played so far."""
    with _bar("Playing", games, MofNCompleteColumn()) as progress:
        yield progress


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """A bar in percent. Yields a function to call with the share that is done."""
    with _bar(doing, 1, TaskProgressColumn()) as progress:
        yield progress


@contextmanager
def time_left(doing: str) -> Iterator[Callable[[float, float], None]]:
    """A bar with the time left. Yields a function to call with the share done and those seconds.

    If standard error is no terminal, it gets a line now and then.
    """
    console, last_line = plain_console(stderr=True), time.monotonic()
    columns = (doing, BarColumn(), TaskProgressColumn(), "{task.description}")
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task, last_share = bar.add_task("", total=1), 0.0

    def progress(share: float, seconds: float) -> None:
        nonlocal last_line, last_share
        left = f"{timedelta(seconds=round(seconds))} left"
        bar.start()  # only now, since other work with a bar of its own may come first
        bar.update(task, completed=share, description=left)
        waited = time.monotonic() - last_line
        is_due = waited > _LONGEST_SILENCE or (waited > 1 and share >= last_share + 0.1)
        if is_due and not console.is_terminal:
            last_line, last_share = time.monotonic(), share
            console.print(f"{doing}: {share:.0%}, {left}")

    try:
        yield progress
    finally:
        if console.is_terminal:
            bar.stop()


def solve_with_progress(game: Game) -> None:
    """Solve a game's pack, unless it is solved. If there can be no bar, print each tenth."""
    solver, console, tenths = game.solver, plain_console(stderr=True), 0
    if solver.is_solved():
        return
    solver.check_size()
    with progress_bar("Solving") as bar:

        def progress(share: float) -> None:
            nonlocal tenths
            bar(share)
            if not console.is_terminal and int(10 * share) > tenths:
                tenths = int(10 * share)
                console.print(f"Solving: {10 * tenths}%")

        solver.solve(progress)
