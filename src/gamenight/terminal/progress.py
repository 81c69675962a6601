"""How far a long job has got, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TaskProgressColumn,
    TimeRemainingColumn,
)

from gamenight.engine.game import Game
from gamenight.terminal.screen import plain_console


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
    with _bar("Playing", games, MofNCompleteColumn()) as progress:
        yield progress


@contextmanager
def share_done(doing: str) -> Iterator[Callable[[float], None]]:
    with _bar(doing, 1, TaskProgressColumn()) as progress:
        yield progress


def solve_in_sight(game: Game) -> None:
    """Unless it is solved already. A log, which has no bar, gets a line for each tenth."""
    solver, console, tenths = game.solver(), plain_console(stderr=True), 0
    if solver.is_solved():
        return
    solver.check_size()
    with share_done("Solving") as bar:

        def progress(share: float) -> None:
            nonlocal tenths
            bar(share)
            if not console.is_terminal and int(10 * share) > tenths:
                tenths = int(10 * share)
                console.print(f"Solving: {10 * tenths}%")

        solver.solve(progress)
