"""Many games between bots, shared out among processes."""

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple

from gamenight.common.intervals import Interval, beyond
from gamenight.engine.chance import seed_or_random
from gamenight.game import Game
from gamenight.lab.checked_playout import playout_of, suspecting
from gamenight.lab.playout import whole_win
from gamenight.lab.statistics import mean_interval, rate_interval
from gamenight.lab.versions import Versions, begin_a_batch, in_use
from gamenight.plugins.errors import catch_plugin_errors
from gamenight.plugins.file_digests import Digests
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.workers import Pool, worker_count

_LARGEST_BATCH = 1000
_BATCHES_A_WORKER = 20  # at least, so that the progress bar moves and workers end together


@dataclass(frozen=True)
class BotResult:
    bot: str
    win_rate: float
    win_rate_interval: Interval
    mean_score: float | None  # of the games that ended
    mean_score_interval: Interval | None


@dataclass(frozen=True)
class Simulation:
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
    seats: list[BotResult]


class _Series(NamedTuple):
    bots: list[str]
    seed: int
    rotate: bool


class _Batch(NamedTuple):
    """The sums of some games, by name and bot number, and when they were played."""

    sums: Counter[str | tuple[str, int]]
    scores: list[Interval]  # the least and the most of each bot, if any game ended
    versions: Digests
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
) -> Simulation:
    """The same seed gives the same figures on any number of workers."""
    series = _Series(bots, seed_or_random(seed), rotate)
    workers = min(worker_count(workers), games)
    size = max(1, min(_LARGEST_BATCH, games // (workers * _BATCHES_A_WORKER)))
    numbers = (range(first, min(first + size, games)) for first in range(0, games, size))
    if workers == 1:
        batches = (_play(game, series, batch) for batch in numbers)
    else:
        work = partial(_play_in_worker, recipe_for(game), series)
        batches = _in_a_pool(work, numbers, workers)

    sums: Counter[str | tuple[str, int]] = Counter()
    scores = [(inf, -inf)] * len(bots)
    began, ended, versions = inf, 0.0, Versions()
    with closing(batches), suspecting([(type(game), bots)]):
        for batch in batches:
            versions.admit(batch.versions, "Run the command again.")
            sums.update(batch.sums)
            for number, (least, most) in enumerate(batch.scores):
                scores[number] = min(scores[number][0], least), max(scores[number][1], most)
            began, ended = min(began, batch.began), max(ended, batch.began + batch.seconds)
            progress(sums["games"])

    seats, finished = [], games - sums["stopped"]
    for number, bot in enumerate(bots):
        win_rate = sums["win_shares", number] / (whole_win(game.players) * games)
        total, squares = sums["score", number], sums["score_squared", number]
        span = game.metrics().score_span() or beyond(*scores[number], finished)
        seats.append(
            BotResult(
                bot=bot,
                win_rate=win_rate,
                win_rate_interval=rate_interval(win_rate, games),
                mean_score=total / finished if finished else None,
                mean_score_interval=span and mean_interval(total, squares, finished, span),
            )
        )
    return Simulation(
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


def _in_a_pool(
    work: Callable[[range], _Batch], numbers: Iterable[range], workers: int
) -> Generator[_Batch, None, None]:
    with Pool(workers) as pool:
        yield from pool.map(work, numbers)


def _play(game: Game, series: _Series, numbers: range) -> _Batch:
    moment = begin_a_batch()
    # The wall clock compares across processes, but on Windows is too coarse for a short batch.
    began, stopwatch = time.time(), time.perf_counter()
    playout = playout_of(game, series.bots, series.seed, series.rotate)
    with catch_plugin_errors(game):
        playout.play(numbers.start, len(numbers))
    sums: Counter[str | tuple[str, int]] = Counter()
    sums.update({"games": len(numbers), "decisions": playout.decisions, "stopped": playout.stopped})
    for number, tally in enumerate(playout.tallies):
        sums["win_shares", number] = tally.win_shares
        sums["score", number] = tally.score
        sums["score_squared", number] = tally.score_squared
    scores: list[Interval] = [
        (t.least_score, t.most_score) for t in playout.tallies if playout.finished
    ]
    return _Batch(sums, scores, in_use(moment), began, time.perf_counter() - stopwatch)


def _play_in_worker(recipe: Recipe, series: _Series, numbers: range) -> _Batch:
    begin_a_batch()  # before the game is imported
    return _play(recipe.shared_game(), series, numbers)
