"""`simulate`: many games between bots, shared out among processes."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, NamedTuple, Self

from gamenight.common.intervals import Interval, beyond
from gamenight.engine.chance import seed_or_random
from gamenight.game import Game
from gamenight.lab.batches import naming_plugins_if_a_worker_dies, playing_a_batch
from gamenight.lab.playout import BotTally, shares_in_a_win
from gamenight.lab.statistics import mean_interval, rate_interval
from gamenight.lab.versions import Versions, digests_in_use, start_tracking
from gamenight.plugins.file_digests import Digests
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.workers import Pool, worker_count

_LARGEST_BATCH = 1000
_BATCHES_PER_WORKER = 20  # at least, so that the progress bar moves and workers end together


@dataclass(frozen=True)
class BotResult:
    """How one bot did. The intervals are 95% intervals."""

    bot: str
    win_rate: float
    win_rate_interval: Interval
    mean_score: float | None  # of the games that ended
    mean_score_interval: Interval | None


@dataclass(frozen=True)
class Simulation:
    """What a simulation found. `gamenight simulate --json` prints these fields."""

    game: str
    pack: str
    options: dict[str, Any]
    seed: int
    rotate: bool
    games: int
    decisions: int
    seconds: float
    move_limit: int
    stopped: int  # games, at the move limit
    seats: list[BotResult]


class _Contest(NamedTuple):
    """What all the batches of a simulation have in common."""

    bots: list[str]
    seed: int
    rotate: bool


class _BotTotals(NamedTuple):
    """A `BotTally` as plain data, which a worker can send back."""

    win_shares: int = 0
    score: int = 0
    score_squared: int = 0
    least_score: float = inf
    most_score: float = -inf

    @classmethod
    def of(cls, tally: BotTally) -> Self:
        return cls(
            tally.win_shares, tally.score, tally.score_squared, tally.least_score, tally.most_score
        )

    def plus(self, other: "_BotTotals") -> "_BotTotals":
        return _BotTotals(
            self.win_shares + other.win_shares,
            self.score + other.score,
            self.score_squared + other.score_squared,
            min(self.least_score, other.least_score),
            max(self.most_score, other.most_score),
        )


class _Totals(NamedTuple):
    """The sums of some games, and the times between which they were played."""

    bots: list[_BotTotals]
    games: int = 0
    decisions: int = 0
    stopped: int = 0
    began: float = inf
    ended: float = 0.0

    def plus(self, other: "_Totals") -> "_Totals":
        return _Totals(
            [ours.plus(theirs) for ours, theirs in zip(self.bots, other.bots, strict=True)],
            self.games + other.games,
            self.decisions + other.decisions,
            self.stopped + other.stopped,
            min(self.began, other.began),
            max(self.ended, other.ended),
        )


def simulate(
    game: Game,
    bots: list[str],
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    rotate: bool = False,
    progress: Callable[[int], None] = lambda games_played: None,
) -> Simulation:
    """Have the bots play. The same seed gives the same figures on any number of workers."""
    contest = _Contest(bots, seed_or_random(seed), rotate)
    totals, versions = _Totals([_BotTotals()] * len(bots)), Versions()
    batches = _play_batches(game, contest, games, min(worker_count(workers), games))
    with closing(batches), naming_plugins_if_a_worker_dies([(type(game), bots)]):
        for batch, digests in batches:
            versions.require_same(digests, "Run the command again.")
            totals = totals.plus(batch)
            progress(totals.games)
    return Simulation(
        game=game.id,
        pack=game.pack.name,
        options=game.options,
        seed=contest.seed,
        rotate=rotate,
        games=totals.games,
        decisions=totals.decisions,
        seconds=totals.ended - totals.began,
        move_limit=game.longest_game,
        stopped=totals.stopped,
        seats=[_result(game, bot, totals, number) for number, bot in enumerate(bots)],
    )


def _result(game: Game, bot: str, totals: _Totals, number: int) -> BotResult:
    own, finished = totals.bots[number], totals.games - totals.stopped
    win_rate = own.win_shares / (shares_in_a_win(game.players) * totals.games)
    span = game.metrics().score_span() or beyond(own.least_score, own.most_score, finished)
    score_interval = mean_interval(own.score, own.score_squared, finished, span) if span else None
    return BotResult(
        bot=bot,
        win_rate=win_rate,
        win_rate_interval=rate_interval(win_rate, totals.games),
        mean_score=own.score / finished if finished else None,
        mean_score_interval=score_interval,
    )


def _play_batches(
    game: Game, contest: _Contest, games: int, workers: int
) -> Generator[tuple[_Totals, Digests], None, None]:
    """Yield each batch as it is played. Closing the generator ends the workers."""
    size = max(1, min(_LARGEST_BATCH, games // (workers * _BATCHES_PER_WORKER)))
    batches = (range(n, min(n + size, games)) for n in range(0, games, size))
    if workers == 1:
        yield from (_play(game, contest, numbers) for numbers in batches)
    else:
        with Pool(workers) as pool:
            yield from pool.map(partial(_play_in_worker, recipe_for(game), contest), batches)


def _play_in_worker(recipe: Recipe, contest: _Contest, numbers: range) -> tuple[_Totals, Digests]:
    start_tracking()  # before the game is imported
    return _play(recipe.shared_game(), contest, numbers)


def _play(game: Game, contest: _Contest, numbers: range) -> tuple[_Totals, Digests]:
    """Play the games with these numbers. Return their sums, and the files that played them."""
    checkpoint = start_tracking()
    # The wall clock compares across processes, but on Windows is too coarse for a short batch.
    began, stopwatch = time.time(), time.perf_counter()
    with playing_a_batch(game, contest.bots, contest.seed, contest.rotate) as playout:
        playout.play(numbers.start, len(numbers))
    digests = digests_in_use(checkpoint)
    bots = [_BotTotals.of(each) if playout.finished else _BotTotals() for each in playout.tallies]
    ended = began + (time.perf_counter() - stopwatch)
    return _Totals(bots, len(numbers), playout.decisions, playout.stopped, began, ended), digests
