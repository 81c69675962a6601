"""A series of like games, and what is counted as a batch of them is played."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamenight.bots.registry import is_slow
from gamenight.engine.events import Events
from gamenight.game import Game
from gamenight.hooks.metrics import Sheet, Topic
from gamenight.lab.checked_playout import playout_of
from gamenight.lab.versions import begin_a_batch, in_use
from gamenight.plugins.errors import catch_plugin_errors
from gamenight.plugins.file_digests import Digests
from gamenight.plugins.game_setup import Recipe

# Games are summed in groups, by their numbers, and intervals come from how the groups differ.
# A prime gives every group each rotation of the seats.
GROUPS = 101
_BATCHES_IN_A_MAIN_SERIES = 80  # which makes one about a quarter of a second
_FEWEST_BATCHES = 12  # so that a short series is shared out too

# What is counted in every game. Seats are numbered from the first bot's.
WINS, SCORES, MEAN_SCORE, MARGIN, TIES, MOVES, STOPPED = (
    f"_{name}" for name in ("wins", "scores", "mean-score", "margin", "ties", "moves", "stopped")
)


class Series(NamedTuple):
    """Game number n is dealt alike in every series with the same seed, which pairs them."""

    recipe: Recipe
    bots: tuple[str, ...]
    games: int
    seed: int
    rotate: bool = False
    in_detail: bool = False  # with the game's own topics

    def topics(self) -> list[Topic]:
        seats = [""] * len(self.bots)
        topics = [Topic(name, "", seats, "", name == WINS) for name in (WINS, SCORES)]
        topics += [Topic(name, "", [""], "", False) for name in (MEAN_SCORE, MARGIN, MOVES)]
        topics += [Topic(name, "", [""], "") for name in (TIES, STOPPED)]
        return topics + (self.recipe.shared_game().metrics().topics() if self.in_detail else [])

    def batches(self, first: int) -> Iterator["SeriesBatch"]:
        """Cut alike for any workers, so that the sums are added in one order and round alike."""
        usual = self.recipe.shared_game().metrics().main_games // _BATCHES_IN_A_MAIN_SERIES
        size = 1 if any(map(is_slow, self.bots)) else min(usual, self.games // _FEWEST_BATCHES) or 1
        for start in range(first, self.games, size):
            yield SeriesBatch(self, start, min(start + size, self.games))


class SeriesBatch(NamedTuple):
    series: Series
    start: int
    stop: int


class Sums(NamedTuple):
    """Of some games. The last axis of each array is the row of the sheet."""

    games: int
    noted: NDArray[np.float64]  # by group, then total or count
    squared_counts: NDArray[np.float64]  # game by game
    least: NDArray[np.float64]  # of any one game's mean
    most: NDArray[np.float64]
    scores: Counter[int]
    moves: Counter[int]
    versions: Digests = frozenset()  # that played one batch

    @classmethod
    def of(cls, first: int, totals: ArrayLike, counts: ArrayLike) -> "Sums":
        """From each game's sheet, beginning with game number `first`."""
        sheets = np.stack([totals, counts], axis=1, dtype=np.float64)
        noted = np.zeros((GROUPS, *sheets.shape[1:]))
        np.add.at(noted, (first + np.arange(len(sheets))) % GROUPS, sheets)
        notes = sheets[:, 1]
        means = sheets[:, 0] / np.maximum(notes, 1)
        least = means.min(axis=0, where=notes > 0, initial=np.inf)
        most = means.max(axis=0, where=notes > 0, initial=-np.inf)
        squares = np.square(notes).sum(axis=0)
        return cls(len(sheets), noted, squares, least, most, Counter(), Counter())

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


def play(batch: SeriesBatch) -> Sums:
    began, game = begin_a_batch(), batch.series.recipe.shared_game()
    with catch_plugin_errors(game):
        sums = _play(game, batch)
    return sums._replace(versions=in_use(began))


def _play(game: Game, batch: SeriesBatch) -> Sums:
    series = batch.series
    playout = playout_of(game, list(series.bots), series.seed, series.rotate)
    metrics, topics = game.metrics(), series.topics()
    sheets, scores, lengths = [], Counter[int](), Counter[int]()
    for number in range(batch.start, batch.stop):
        events, moves_before = Events(listening=series.in_detail), playout.decisions
        state, sheet = playout.play_one(number, events), Sheet(topics)
        first_seat, shares = playout.first_bots_seat(number), game.wins(state)
        sheets.append(sheet)
        sheet.note_each(WINS, shares[first_seat:] + shares[:first_seat])
        sheet.note(STOPPED, 0, bool(state.waiting()))
        if state.waiting():  # stopped at the move limit, it has no score and no length
            continue
        points = [int(state.score(seat)) for seat in range(game.players)]
        moves = int(playout.decisions - moves_before)
        sheet.note_each(SCORES, points[first_seat:] + points[:first_seat])
        sheet.note(MEAN_SCORE, 0, sum(points) / game.players)
        sheet.note(MARGIN, 0, max(points) - sorted(points)[-2:][0])
        sheet.note(TIES, 0, 0 < max(shares) < 1)
        sheet.note(MOVES, 0, moves)
        scores.update(map(_rounded, points))
        lengths[_rounded(moves)] += 1
        if series.in_detail:
            metrics.observe(state, events.heard, sheet)
    sums = Sums.of(batch.start, [each.totals for each in sheets], [each.counts for each in sheets])
    return sums._replace(scores=scores, moves=lengths)


def _rounded(number: int) -> int:
    """To three digits, so that a long study meets only so many different ones."""
    return round(number, 3 - len(str(abs(number))))
