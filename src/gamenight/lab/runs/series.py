"""A series of games with one set-up, and what is counted as a batch of them is played."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamenight.bots.registry import is_slow
from gamenight.engine.events import Events
from gamenight.game import Game
from gamenight.hooks.metrics import Sheet, Topic
from gamenight.lab.batches import playing_a_batch
from gamenight.lab.playout import Playout
from gamenight.lab.versions import digests_in_use, start_tracking
from gamenight.plugins.file_digests import Digests
from gamenight.plugins.game_setup import Recipe

# Games are summed in groups, by their numbers, and intervals come from how the groups differ.
# The number is a prime, so that every group gets each rotation of the seats.
GROUPS = 101
_BATCHES_IN_A_MAIN_SERIES = 80  # so that a batch takes about a quarter of a second
_FEWEST_BATCHES = 12  # so that a short series is shared out too

# The ids of the topics that are counted in every game. Their seats start from the first bot's.
WINS = "_wins"
SCORES = "_scores"
MEAN_SCORE = "_mean-score"
MARGIN = "_margin"
TIES = "_ties"
MOVES = "_moves"
STOPPED = "_stopped"


class Playable(Protocol):
    """Numbered deals that a runner can cut into batches, play anywhere and keep in its journal."""

    @property
    def recipe(self) -> Recipe: ...

    @property
    def bots(self) -> tuple[str, ...]: ...

    @property
    def games(self) -> int:
        """The number of deals."""

    @property
    def games_in_a_deal(self) -> int:
        """The most times that each deal is played."""

    def batches(self, first: int) -> Iterator["SeriesBatch"]: ...

    def play(self, start: int, stop: int) -> "Sums": ...


class Series(NamedTuple):
    """Numbered games with one set-up and the same bots.

    Game number n is dealt alike in every series with the same seed, so two series can be compared
    game by game.
    """

    recipe: Recipe
    bots: tuple[str, ...]
    games: int
    seed: int
    rotate: bool = False
    in_detail: bool = False  # whether the game's own topics are counted too

    @property
    def games_in_a_deal(self) -> int:
        return 1

    def topics(self) -> list[Topic]:
        """All that is counted in each game. The shared topics need no titles or labels."""
        seats = [""] * len(self.bots)
        topics = [Topic(name, "", seats, "", name == WINS) for name in (WINS, SCORES)]
        topics += [Topic(name, "", [""], "", False) for name in (MEAN_SCORE, MARGIN, MOVES)]
        topics += [Topic(name, "", [""], "") for name in (TIES, STOPPED)]
        if self.in_detail:
            topics += self.recipe.shared_game().metrics().topics()
        return topics

    def batches(self, first: int) -> Iterator["SeriesBatch"]:
        """Cut the games from number `first` into batches.

        The cuts do not depend on the workers, so the sums are always added in the same order and
        round alike.
        """
        usual = self.recipe.shared_game().metrics().main_games // _BATCHES_IN_A_MAIN_SERIES
        size = max(min(usual, self.games // _FEWEST_BATCHES), 1)
        if any(map(is_slow, self.bots)):
            size = 1
        for start in range(first, self.games, size):
            yield SeriesBatch(self, start, min(start + size, self.games))

    def play(self, start: int, stop: int) -> "Sums":
        game = self.recipe.shared_game()
        with playing_a_batch(game, self.bots, self.seed, self.rotate) as playout:
            return _play_and_count(game, playout, self, range(start, stop))


class SeriesBatch(NamedTuple):
    """The games of a series from number `start` up to `stop`."""

    series: Playable
    start: int
    stop: int


class Sums(NamedTuple):
    """What was counted in some games. The last axis of each array is the row of the `Sheet`."""

    games: int
    noted: NDArray[np.float64]  # for each group, the totals and then the counts
    squared_counts: NDArray[np.float64]  # the sum of each game's count, squared
    least: NDArray[np.float64]  # the lowest mean that any one game gave
    most: NDArray[np.float64]
    scores: Counter[int]  # how often each came up
    moves: Counter[int]  # how often each length came up
    digests: Digests = frozenset()  # of the files that played a batch; `plus` drops them

    @classmethod
    def of(cls, first: int, totals: ArrayLike, counts: ArrayLike) -> "Sums":
        """Add up each game's totals and counts. The first game has the number `first`."""
        sheets = np.stack([totals, counts], axis=1, dtype=np.float64)
        noted = np.zeros((GROUPS, *sheets.shape[1:]))
        np.add.at(noted, (first + np.arange(len(sheets))) % GROUPS, sheets)
        notes = sheets[:, 1]
        means = sheets[:, 0] / np.maximum(notes, 1)
        least = means.min(axis=0, where=notes > 0, initial=np.inf)
        most = means.max(axis=0, where=notes > 0, initial=-np.inf)
        squares = np.square(notes).sum(axis=0)
        return cls(len(sheets), noted, squares, least, most, Counter(), Counter())

    @classmethod
    def of_sheets(cls, first: int, sheets: list[Sheet]) -> "Sums":
        return cls.of(first, [each.totals for each in sheets], [each.counts for each in sheets])

    def plus(self, other: "Sums") -> "Sums":
        return Sums(
            self.games + other.games,
            self.noted + other.noted,
            self.squared_counts + other.squared_counts,
            np.minimum(self.least, other.least),
            np.maximum(self.most, other.most),
            self.scores + other.scores,
            self.moves + other.moves,
        )


# Plays batches somewhere, and yields their sums in the batches' order.
BatchPlayer = Callable[[Iterable[SeriesBatch]], Iterator[Sums]]


def play_batch(batch: SeriesBatch) -> Sums:
    """Play a batch in this process. This is the task that workers and clusters are given."""
    checkpoint = start_tracking()
    sums = batch.series.play(batch.start, batch.stop)
    return sums._replace(digests=digests_in_use(checkpoint))


def _play_and_count(game: Game, playout: Playout, series: Series, numbers: range) -> Sums:
    metrics, topics = game.metrics(), series.topics()
    sheets, scores, lengths = [], Counter[int](), Counter[int]()
    for number in numbers:
        events, moves_before = Events(listening=series.in_detail), playout.decisions
        state, sheet = playout.play_one(number, events), Sheet(topics)
        first_seat, shares = playout.first_bots_seat(number), game.wins(state)
        sheets.append(sheet)
        sheet.note_each(WINS, shares[first_seat:] + shares[:first_seat])
        sheet.note(STOPPED, 0, bool(state.waiting()))
        if state.waiting():  # it was stopped at the move limit, so it has no score and no length
            continue
        points = [int(state.score(seat)) for seat in range(game.players)]
        moves = int(playout.decisions - moves_before)
        sheet.note_each(SCORES, points[first_seat:] + points[:first_seat])
        sheet.note(MEAN_SCORE, 0, sum(points) / game.players)
        sheet.note(MARGIN, 0, _winners_lead(points))
        sheet.note(TIES, 0, 0 < max(shares) < 1)
        sheet.note(MOVES, 0, moves)
        scores.update(map(_rounded, points))
        lengths[_rounded(moves)] += 1
        if series.in_detail:
            metrics.observe(state, events.heard, sheet)
    return Sums.of_sheets(numbers.start, sheets)._replace(scores=scores, moves=lengths)


def _winners_lead(points: list[int]) -> int:
    ranked = sorted(points, reverse=True)
    return ranked[0] - ranked[1] if len(ranked) > 1 else 0


def _rounded(number: int) -> int:
    """A number rounded to three digits, so that a long study counts only so many different ones."""
    return round(number, 3 - len(str(abs(number))))
