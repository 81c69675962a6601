"""Playing series to their ends, from wherever the journal says that they stopped."""

import heapq
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import tee
from typing import TypeVar

from gamenight.lab.batches import naming_plugins_if_a_worker_dies
from gamenight.lab.runs.journal import Journal
from gamenight.lab.runs.series import BatchPlayer, Playable, SeriesBatch, Sums, play_batch
from gamenight.plugins.games import find_game
from gamenight.workers import Pool, worker_count

Progress = Callable[[float, float], None]  # is given the share done, and the seconds left
SeriesT = TypeVar("SeriesT", bound=Playable)

_ADVICE_ON_TWO_VERSIONS = (
    "The progress is kept. Put the first version back to carry on, or add --restart. A cluster's "
    "workers keep what they have imported, so start them again too."
)


@contextmanager
def batch_player(workers: int | None, cluster: str | None) -> Iterator[BatchPlayer]:
    """Give what plays the batches: a cluster, a pool of workers, or this process."""
    workers = worker_count(workers)
    if cluster is not None:
        from gamenight.lab.runs.cluster import cluster_at

        with cluster_at(cluster) as player:
            yield player
    elif workers == 1:
        yield partial(map, play_batch)
    else:
        with Pool(workers) as pool:
            yield partial(pool.map, play_batch)


class Runner:
    """Plays a study's series, saves their progress in the journal, and reports the time left."""

    def __init__(self, play: BatchPlayer, journal: Journal, games: int, progress: Progress) -> None:
        """`games` is how many games the whole study expects to play."""
        self._play = play
        self._journal = journal
        self._progress = progress
        self._expected = games
        self._played = self._recalled = 0
        self._began: float | None = None

    def expect(self, more_games: int) -> None:
        """Correct the estimate: this many games are still to be played."""
        self._expected = self._recalled + self._played + more_games

    def run(self, wanted: Iterable[SeriesT]) -> dict[SeriesT, Sums]:
        """Play what the journal does not yet have of each series, and return the sums of all."""
        self._began = began = self._began or time.monotonic()
        sums: dict[Playable, Sums] = {}
        remaining, distinct = [], dict.fromkeys(wanted)
        for each in distinct:
            if recalled := self._journal.recall(each):
                sums[each] = recalled
                self._recalled += recalled.games * each.games_in_a_deal
            remaining.append(each.batches(recalled.games if recalled else 0))
        # All the series advance together, so that the pace so far predicts the time left.
        batches, sent = tee(heapq.merge(*remaining, key=_share_done_before))
        games_and_bots = ((find_game(each.recipe.id), each.bots) for each in distinct)
        with naming_plugins_if_a_worker_dies(games_and_bots):
            for played, (series, _, _) in zip(self._play(sent), batches, strict=True):
                self._journal.versions.require_same(played.digests, _ADVICE_ON_TWO_VERSIONS)
                sums[series] = sums[series].plus(played) if series in sums else played
                self._journal.keep(series, sums[series])
                self._played += played.games * series.games_in_a_deal
                left = max(self._expected - self._recalled - self._played, 0)
                seconds = (time.monotonic() - began) * left / self._played
                self._progress(1 - left / self._expected, seconds)
        return {series: sums[series] for series in distinct}


def _share_done_before(batch: SeriesBatch) -> float:
    return batch.start / batch.series.games
