"""A study's figures with their uncertainty, and whether two differ by more than noise.

Each figure is a total over a count. It keeps every group of games' pull on it, so that noise which
two figures share, as on paired seeds or within one game, cancels in their difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from gamenight.engine.facts import Sheet
from gamenight.lab.runs.series import GROUPS, Series, Sums
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN, Interval, rate_interval

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Figure:
    value: float
    pulls: NDArray[np.float64]
    groups: int  # that have a part in it
    count: float  # of observations, or of games if those are fewer
    is_share: bool = False

    @classmethod
    def known(cls, value: float) -> "Figure":
        return cls(value, np.zeros(GROUPS), GROUPS, inf)

    @property
    def variance(self) -> float:
        return float(np.square(self.pulls).sum()) * self.groups / (self.groups - 1)

    @property
    def interval(self) -> Interval:
        """95%. A share's is Wilson's, for as many independent games as would be so precise."""
        t = float(stdtrit(self.groups - 1, 0.975))
        if not self.is_share:
            return self.value - t * sqrt(self.variance), self.value + t * sqrt(self.variance)
        games = self.count
        if self.variance > _ROUNDING**2:
            widening = (t / NormalDist().inv_cdf(0.975)) ** 2
            games = self.value * (1 - self.value) / (self.variance * widening)
        return rate_interval(self.value, games if self.groups == GROUPS else min(games, self.count))

    def times(self, factor: float) -> "Figure":
        return Figure(factor * self.value, factor * self.pulls, self.groups, self.count)

    def __sub__(self, other: "Figure") -> "Figure":
        groups, count = min(self.groups, other.groups), min(self.count, other.count)
        return Figure(self.value - other.value, self.pulls - other.pulls, groups, count)


def mean_of(figures: Sequence[Figure]) -> Figure:
    return Figure(
        sum(figure.value for figure in figures) / len(figures),
        np.mean([figure.pulls for figure in figures], axis=0),
        max(figure.groups for figure in figures),
        sum(figure.count for figure in figures),
    )


def typical_of(figures: Sequence[Figure]) -> Figure:
    """The mean of the middle half, so that one outlier does not make the rest look odd."""
    ranked, left_out = sorted(figures, key=lambda figure: figure.value), (len(figures) + 1) // 4
    return mean_of(ranked[left_out : len(ranked) - left_out])


def chance_of_noise(figure: Figure, other: Figure) -> float:
    """The two-sided p-value of their difference."""
    gap = figure - other
    if abs(gap.value) < _ROUNDING or gap.groups < FEWEST_FOR_A_MEAN:
        return 1.0
    # A share that strays towards 0 or 1 looks steadier than it is, so it gets the other's spread.
    variance = gap.variance
    for one, two in ((figure, other), (other, figure)):
        if one.is_share:
            variance += (
                max(two.value * (1 - two.value) - one.value * (1 - one.value), 0) / one.count
            )
    return 2 * float(stdtr(gap.groups - 1, -abs(gap.value) / sqrt(variance))) if variance else 0.0


def figures_of(series: Series, sums: Sums) -> dict[str, list[Figure | None]]:
    """By topic and row. A row with next to no observations has none."""
    topics = series.topics()
    places = Sheet(topics).places
    return {
        topic.id: [_figure(sums, place, topic.is_share) for place in places[topic.id]]
        for topic in topics
    }


def _figure(sums: Sums, place: int, is_share: bool) -> Figure | None:
    totals, counts = sums.noted[:, :, place].T
    groups, count = int(np.count_nonzero(counts)), float(counts.sum())
    if groups < 2:
        return None
    value = float(totals.sum()) / count
    return Figure(
        value, (totals - value * counts) / count, groups, min(count, sums.games), is_share
    )
