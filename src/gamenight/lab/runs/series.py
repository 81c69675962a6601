"""A series of like games, and what is counted as a batch of them is played."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamenight.bots.registry import is_slow
from gamenight.engine.events import Events
from gamenight.engine.facts import Sheet, Topic
from gamenight.engine.game import Game
from gamenight.engine.registry import Recipe
from gamenight.engine.state import State
from gamenight.lab.guest_playout import playout_of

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
        return topics + (self.recipe.shared_game().facts().topics() if self.in_detail else [])

    def batches(self, first: int) -> Iterator["Batch"]:
        """Cut alike for any workers, so that the sums are added in one order and round alike."""
        usual = self.recipe.shared_game().facts().main_games // _BATCHES_IN_A_MAIN_SERIES
        size = 1 if any(map(is_slow, self.bots)) else min(usual, self.games // _FEWEST_BATCHES) or 1
        for start in range(first, self.games, size):
            yield Batch(self, start, min(start + size, self.games))


class Batch(NamedTuple):
    series: Series
    start: int
    stop: int


class Sums(NamedTuple):
    """Of some games."""

    games: int
    noted: NDArray[np.float64]  # by group, then total or count, then row of the sheet
    scores: Counter[int]
    moves: Counter[int]

    def plus(self, other: "Sums") -> "Sums":
        scores, moves = self.scores + other.scores, self.moves + other.moves
        return Sums(self.games + other.games, self.noted + other.noted, scores, moves)


def play(batch: Batch) -> Sums:
    game = batch.series.recipe.shared_game()
    with game.blamed():
        return _play(game, batch)


def _play(game: Game, batch: Batch) -> Sums:
    series = batch.series
    playout = playout_of(game, list(series.bots), series.seed, series.rotate)
    facts, topics = game.facts(), series.topics()
    numbers = range(batch.start, batch.stop)
    noted = np.zeros((GROUPS, 2, len(Sheet(topics).totals)))
    sums = Sums(len(numbers), noted, Counter(), Counter())
    for first in numbers[:GROUPS]:
        sheet = Sheet(topics)
        for number in range(first, batch.stop, GROUPS):
            events, moves_before = Events(listening=series.in_detail), playout.decisions
            state = playout.play_one(number, events)
            scores = _observe(game, state, playout.first_bots_seat(number), sheet)
            moves = int(playout.decisions - moves_before)
            sheet.note(MOVES, 0, moves)
            sums.moves[_rounded(moves)] += 1
            sums.scores.update(map(_rounded, scores))
            if series.in_detail and not state.waiting():
                facts.observe(state, events.heard, sheet)
        noted[first % GROUPS] = sheet.totals, sheet.counts
    return sums


def _observe(game: Game, state: State, first_seat: int, sheet: Sheet) -> list[int]:
    """A game that was stopped at its move limit has no winner and no score."""
    seats, is_stopped = range(game.players), bool(state.waiting())
    scores = [0 if is_stopped else int(state.score(seat)) for seat in seats]
    shares = game.wins(state)
    sheet.note_each(WINS, shares[first_seat:] + shares[:first_seat])
    sheet.note_each(SCORES, scores[first_seat:] + scores[:first_seat])
    sheet.note(MEAN_SCORE, 0, sum(scores) / game.players)
    sheet.note(MARGIN, 0, max(scores) - sorted(scores)[-2:][0])
    sheet.note(TIES, 0, 0 < max(shares) < 1)
    sheet.note(STOPPED, 0, is_stopped)
    return scores


def _rounded(number: int) -> int:
    """To three digits, so that a long study meets only so many different ones."""
    return round(number, 3 - len(str(abs(number))))
