"""Playing series to their ends, from wherever the journal says that they stopped."""

import heapq
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import tee

from gamenight.lab.checked_playout import suspecting
from gamenight.lab.runs.journal import Journal
from gamenight.lab.runs.series import Series, SeriesBatch, Sums, play
from gamenight.plugins.games import find_game
from gamenight.workers import Pool, worker_count

Crew = Callable[[Iterable[SeriesBatch]], Iterator[Sums]]  # which keeps the batches' order
Progress = Callable[[float, float], None]  # is told the share done, and the seconds left

_ONE_VERSION = (
    "The progress is kept. Put the first version back to carry on, or add --restart. A cluster's "
    "workers keep what they have imported, so start them again too."
)


@contextmanager
def crew_of(workers: int | None, cluster: str | None) -> Iterator[Crew]:
    workers = worker_count(workers)
    if cluster is not None:
        from gamenight.lab.runs.cluster import cluster_at

        with cluster_at(cluster) as crew:
            yield crew
    elif workers == 1:
        yield partial(map, play)
    else:
        with Pool(workers) as pool:
            yield partial(pool.map, play)


class Runner:
    def __init__(self, crew: Crew, journal: Journal, games: int, progress: Progress) -> None:
        """`games` is how many the whole study expects to play."""
        self._crew = crew
        self._journal = journal
        self._progress = progress
        self._expected = games
        self._played = self._recalled = 0
        self._began: float | None = None

    def expect(self, more_games: int) -> None:
        self._expected = self._recalled + self._played + more_games

    def run(self, wanted: Iterable[Series]) -> dict[Series, Sums]:
        self._began = began = self._began or time.monotonic()
        sums: dict[Series, Sums] = {}
        remaining, distinct = [], dict.fromkeys(wanted)
        for series in distinct:
            if recalled := self._journal.recall(series):
                sums[series] = recalled
                self._recalled += recalled.games
            remaining.append(series.batches(recalled.games if recalled else 0))
        # All series advance together, so that the pace so far foretells the time left.
        batches, sent = tee(heapq.merge(*remaining, key=lambda b: b.start / b.series.games))
        with suspecting((find_game(each.recipe.id), each.bots) for each in distinct):
            for played, (series, _, _) in zip(self._crew(sent), batches, strict=True):
                self._journal.versions.admit(played.versions, _ONE_VERSION)
                sums[series] = sums[series].plus(played) if series in sums else played
                self._journal.keep(series, sums[series])
                self._played += played.games
                left = max(self._expected - self._recalled - self._played, 0)
                seconds = (time.monotonic() - began) * left / self._played
                self._progress(1 - left / self._expected, seconds)
        return sums
