"""Many games between bots, shared out among processes."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gamenight.engine.chance import seed_or_random
from gamenight.engine.game import Game
from gamenight.engine.registry import Recipe, recipe_for
from gamenight.lab.guest_playout import playout_of, suspecting
from gamenight.lab.playout import whole_win
from gamenight.lab.statistics import Interval, mean_interval, rate_interval
from gamenight.lab.workers import in_processes, worker_count

_LARGEST_BATCH = 1000
_BATCHES_A_WORKER = 20  # at least, so that the progress bar moves and workers end together


@dataclass(frozen=True)
class SeatFigures:
    bot: str
    win_rate: float
    win_rate_interval: Interval
    mean_score: float
    mean_score_interval: Interval | None


@dataclass(frozen=True)
class Figures:
    game: str
    pack: str
    options: dict[str, Any]
    seed: int
    rotate: bool
    games: int
    decisions: int
    seconds: float
    move_limit: int
    stopped: int
    seats: list[SeatFigures]


class _Series(NamedTuple):
    bots: list[str]
    seed: int
    rotate: bool


class _Batch(NamedTuple):
    """The sums of some games, by name and bot number, and when they were played."""

    sums: Counter[str | tuple[str, int]]
    began: float
    seconds: float


def simulate(
    game: Game,
    bots: list[str],
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    rotate: bool = False,
    progress: Callable[[int], None] = lambda games_played: None,
) -> Figures:
    """The same seed gives the same figures on any number of workers."""
    series = _Series(bots, seed_or_random(seed), rotate)
    workers = min(worker_count(workers), games)
    size = max(1, min(_LARGEST_BATCH, games // (workers * _BATCHES_A_WORKER)))
    numbers = (range(first, min(first + size, games)) for first in range(0, games, size))
    if workers == 1:
        batches = (_play(game, series, batch) for batch in numbers)
    else:
        work = partial(_play_in_worker, recipe_for(game), series)
        batches = in_processes(work, numbers, workers)

    sums: Counter[str | tuple[str, int]] = Counter()
    began, ended = float("inf"), 0.0
    with closing(batches), suspecting([(type(game), bots)]):
        for batch in batches:
            sums.update(batch.sums)
            began, ended = min(began, batch.began), max(ended, batch.began + batch.seconds)
            progress(sums["games"])

    seats = []
    for number, bot in enumerate(bots):
        win_rate = sums["win_shares", number] / (whole_win(game.players) * games)
        score, squares = sums["score", number], sums["score_squared", number]
        win_range, score_range = (
            rate_interval(win_rate, games),
            mean_interval(score, squares, games),
        )
        seats.append(SeatFigures(bot, win_rate, win_range, score / games, score_range))
    return Figures(
        game=game.id,
        pack=game.pack.name,
        options=game.options,
        seed=series.seed,
        rotate=rotate,
        games=sums["games"],
        decisions=sums["decisions"],
        seconds=ended - began,
        move_limit=game.longest_game,
        stopped=sums["stopped"],
        seats=seats,
    )


def _play(game: Game, series: _Series, numbers: range) -> _Batch:
    # The wall clock compares across processes, but on Windows is too coarse for a short batch.
    began, stopwatch = time.time(), time.perf_counter()
    playout = playout_of(game, series.bots, series.seed, series.rotate)
    with game.blamed():
        playout.play(numbers.start, len(numbers))
    sums: Counter[str | tuple[str, int]] = Counter()
    sums.update({"games": len(numbers), "decisions": playout.decisions, "stopped": playout.stopped})
    for number, tally in enumerate(playout.tallies):
        sums["win_shares", number] = tally.win_shares
        sums["score", number] = tally.score
        sums["score_squared", number] = tally.score_squared
    return _Batch(sums, began, time.perf_counter() - stopwatch)


def _play_in_worker(recipe: Recipe, series: _Series, numbers: range) -> _Batch:
    return _play(recipe.shared_game(), series, numbers)
