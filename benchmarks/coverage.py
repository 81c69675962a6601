"""How often each kind of 95% interval holds the truth. `make bench` runs it.

Made-up games, whose truth is known, go through the code that real ones do. Where that gives no
interval, nothing is claimed, so the trial is no miss. The share of such trials is printed too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamenight.common.intervals import SHARES, Interval, Sample, beyond
from gamenight.lab.figures import Figure, figures_in, mean_of
from gamenight.lab.runs.series import Sums
from gamenight.lab.statistics import mean_interval, rate_interval
from reporting import verdict

RATES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
GAMES = (10, 20, 30, 50, 100, 200, 500, 1000, 3000, 10_000)
SEED, TRIALS, TARGET = 1, 2000, 0.93
AT_A_TIME = 200  # trials
HEALTH = (0, 12)  # the span of a score that only a win gives
MEAN_HEALTH = 6.5

Amounts = NDArray[Any]  # by game, and then by trial
Found = tuple[float, list[Interval | None]]  # the truth, and each trial's interval


@dataclass
class Games:
    """Made-up results for many trials of many games, with a known win rate."""

    rate: float
    shape: tuple[int, int]
    luck: np.random.Generator

    def happen(self, chance: float) -> Amounts:
        return self.luck.random(self.shape) < chance

    def wins(self) -> Amounts:
        return self.happen(self.rate)

    def shared_wins(self) -> Amounts:
        """Wins that are as often outright as shared by two, or by three."""
        return self.happen(self.rate * 18 / 11) / self.luck.integers(1, 4, self.shape)

    def health_left(self) -> Amounts:
        return self.wins() * self.luck.integers(1, 13, self.shape)

    def points(self) -> Amounts:
        """Scores of about 30, with 20 more for a win."""
        return self.luck.poisson(30, self.shape) + 20 * self.wins()


def figures(
    totals: Amounts, is_share: bool, counts: Amounts | None = None, span: Interval | None = None
) -> list[Figure | None]:
    """Each trial's figure, made as a study makes it for a topic of one row."""
    sums = Sums.of(0, totals, np.ones(totals.shape) if counts is None else counts)
    return [figures_in(sums, range(n, n + 1), is_share, span)[0] for n in range(totals.shape[1])]


def intervals_of(found: list[Figure | None]) -> list[Interval | None]:
    return [figure.interval if figure else None for figure in found]


def changes(
    before: Amounts, after: Amounts, is_share: bool, span: Interval | None = None
) -> list[Interval | None]:
    old, new = (figures(each, is_share, span=span) for each in (before, after))
    return intervals_of([b - a if a and b else None for a, b in zip(old, new, strict=True)])


def rates(wins: Amounts) -> list[Interval | None]:
    return [rate_interval(rate, len(wins)) for rate in wins.mean(axis=0)]


def means(scores: Amounts, known: Interval | None = None) -> list[Interval | None]:
    """The interval of each trial's mean score, made as `simulate` makes it."""
    games, found = len(scores), []
    for trial in scores.T:
        span = known or beyond(trial.min(), trial.max(), games)
        found.append(
            mean_interval(int(trial.sum()), int(trial @ trial), games, span) if span else None
        )
    return found


def component(games: Games) -> Found:
    """A card that is in three games of ten, in up to four copies that win or lose together."""
    copies = games.happen(0.3) * games.luck.integers(1, 5, games.shape)
    return games.rate, intervals_of(figures(copies * games.wins(), True, copies))


def histogram_bar(games: Games) -> Found:
    """A bar for three seats' scores. In half of the games they fall in it together."""
    apart = games.luck.binomial(3, games.rate, games.shape) / 3
    return games.rate, rates(np.where(games.happen(0.5), games.wins(), apart))


def small_change(games: Games) -> Found:
    """A change that gives a tenth more wins, and loses none of the old ones."""
    deals = games.luck.random(games.shape)
    return games.rate / 10, changes(deals < games.rate, deals < 1.1 * games.rate, True)


def doubling(games: Games) -> Found:
    deals = games.luck.random(games.shape)
    return games.rate / 2, changes(deals < games.rate / 2, deals < games.rate, True)


def change_both_ways(games: Games) -> Found:
    """A change that sends one deal in five another way, where it is won half as often."""
    before = games.shared_wins()
    after = np.where(games.happen(0.2), games.happen(games.rate / 2), before)
    return -games.rate / 10, changes(before, after, True)


def change_in_health(games: Games) -> Found:
    after = games.health_left()
    return games.rate * MEAN_HEALTH / 2, changes(after * games.happen(0.5), after, False, HEALTH)


def change_in_points(games: Games) -> Found:
    """A change that adds points only to a win."""
    before = games.luck.poisson(30, games.shape)
    return 20 * games.rate, changes(before, before + 20 * games.wins(), False)


def miss_of_a_goal(games: Games) -> Found:
    goal = Figure.known(0.4)
    return games.rate - 0.4, intervals_of(
        [each - goal if each else None for each in figures(games.wins(), True)]
    )


def miss_of_equal_shares(games: Games) -> Found:
    deals = games.luck.random(games.shape)
    rows = figures(deals < games.rate, True), figures(deals > 1 - games.rate / 2, True)
    misses = [a - mean_of([a, b]) if a and b else None for a, b in zip(*rows, strict=True)]
    return games.rate / 4, intervals_of(misses)


def hint(games: Games) -> Found:
    wins = games.shared_wins()
    moments = zip(wins.mean(axis=0), wins.var(axis=0), strict=True)
    return games.rate, [Sample(*each, len(wins), SHARES).interval() for each in moments]


KINDS: dict[str, Callable[[Games], Found]] = {
    "simulate, a win rate": lambda g: (g.rate, rates(g.wins())),
    "simulate, shared wins": lambda g: (g.rate, rates(g.shared_wins())),
    "simulate, a mean score": lambda g: (30 + 20 * g.rate, means(g.points())),
    "simulate, a score that only a win gives": lambda g: (
        g.rate * MEAN_HEALTH,
        means(g.health_left(), HEALTH),
    ),
    "simulate, the same with no known bounds": lambda g: (
        g.rate * MEAN_HEALTH,
        means(g.health_left()),
    ),
    "a study, a win rate": lambda g: (g.rate, intervals_of(figures(g.wins(), True))),
    "a study, shared wins": lambda g: (g.rate, intervals_of(figures(g.shared_wins(), True))),
    "a study, a component's rate": component,
    "a study, a bar of a histogram": histogram_bar,
    "a study, a mean score": lambda g: (30 + 20 * g.rate, intervals_of(figures(g.points(), False))),
    "a study, a score that only a win gives": lambda g: (
        g.rate * MEAN_HEALTH,
        intervals_of(figures(g.health_left(), False, span=HEALTH)),
    ),
    "a study, a component's rare points": lambda g: (
        g.rate * MEAN_HEALTH,
        intervals_of(figures(g.health_left(), False)),
    ),
    "a study, a length with a long tail": lambda g: (
        1 / g.rate,
        intervals_of(figures(g.luck.geometric(g.rate, g.shape), False)),
    ),
    "a paired change, a tenth more wins": small_change,
    "a paired change, twice the wins": doubling,
    "a paired change, both ways": change_both_ways,
    "a paired change, a score that only a win gives": change_in_health,
    "a paired change, a mean score": change_in_points,
    "tune, the miss of a goal": miss_of_a_goal,
    "tune, the miss of equal shares": miss_of_equal_shares,
    "a hint": hint,
}


def coverage(kind: str, rate: float, games: int, trials: int) -> tuple[float, float]:
    """The share of the trials that did not miss, and the share that gave no interval."""
    luck = np.random.default_rng([SEED, round(1000 * rate), games])
    missed = withheld = 0
    for _ in range(trials // AT_A_TIME):
        truth, intervals = KINDS[kind](Games(rate, (games, AT_A_TIME), luck))
        missed += sum(not low <= truth <= high for low, high in filter(None, intervals))
        withheld += intervals.count(None)
    return 1 - missed / trials, withheld / trials


if __name__ == "__main__":
    for name in KINDS:
        found = {cell: coverage(name, *cell, TRIALS) for cell in product(RATES, GAMES)}
        worst = min(found, key=lambda cell: found[cell][0])
        lowest, silent = found[worst][0], np.mean([none for _, none in found.values()])
        print(
            f"{name}: at least {lowest:.1%}, at {worst[0]:.1%} and {worst[1]:,} games; no interval "
            f"in {silent:.0%}; target {TARGET:.0%} {verdict(lowest >= TARGET)}",
            flush=True,
        )
