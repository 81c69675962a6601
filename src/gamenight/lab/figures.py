"""A study's figures with their uncertainty, and whether two differ by more than noise.

Each figure is a total divided by a count. The games fall into groups by their numbers, and a figure
keeps each group's influence on it. Two figures may share noise, because they come from the same
deals or the same games. Subtracting their influences cancels that noise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from gamenight.common.intervals import SHARES, Interval, Sample, beyond
from gamenight.hooks.metrics import Sheet
from gamenight.lab.runs.series import GROUPS, MEAN_SCORE, MOVES, SCORES, Series, Sums
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN, rate_interval

Figures = dict[str, list["Figure | None"]]  # by topic and row


@dataclass(frozen=True)
class Figure:
    """A measured rate or mean, with what is needed to say how sure it is."""

    value: float
    influences: NDArray[np.float64]  # how far each group of games moves the value
    groups: int  # how many groups have any game in it
    count: float  # the number of games, or fewer if some of them weigh more than others
    span: Interval | None  # the least and the most that one game can give, if that is known
    is_share: bool = False

    @classmethod
    def known(cls, value: float) -> "Figure":
        """A figure that is exact, such as a fair share."""
        return cls(value, np.zeros(GROUPS), GROUPS, inf, (value, value))

    @property
    def is_known(self) -> bool:
        return self.count == inf

    @property
    def sample(self) -> Sample | None:
        """The figure's mean and variance, or None if nothing bounds one game's result."""
        if self.span is None:
            return None
        variance = float(np.square(self.influences).sum()) * self.groups / (self.groups - 1)
        return Sample(self.value, variance * self.count, self.count, self.span)

    @property
    def interval(self) -> Interval | None:
        """The 95% interval, or None if nothing bounds one game's result."""
        if self.is_known:
            return self.value, self.value
        if self.is_share:
            return rate_interval(self.value, self.count)
        sample = self.sample
        return sample.interval(float(stdtrit(self.groups - 1, 0.975))) if sample else None

    def times(self, factor: float) -> "Figure":
        """The figure multiplied by a constant."""
        ends = [factor * end for end in self.span or ()]
        span = (min(ends), max(ends)) if ends else None
        return Figure(factor * self.value, factor * self.influences, self.groups, self.count, span)

    def __sub__(self, other: "Figure") -> "Figure":
        if other is self:  # as when a pack is compared with itself
            return Figure.known(0)
        groups, count = min(self.groups, other.groups), min(self.count, other.count)
        ours, theirs = self.span, other.span
        span = (ours[0] - theirs[1], ours[1] - theirs[0]) if ours and theirs else None
        return Figure(
            self.value - other.value, self.influences - other.influences, groups, count, span
        )


def mean_of(figures: Sequence[Figure]) -> Figure:
    """The mean of several figures, as a figure."""
    spans = [figure.span for figure in figures if figure.span]
    span = None
    if len(spans) == len(figures):
        span = fmean(least for least, _ in spans), fmean(most for _, most in spans)
    return Figure(
        fmean(figure.value for figure in figures),
        np.mean([figure.influences for figure in figures], axis=0),
        max(figure.groups for figure in figures),
        sum(figure.count for figure in figures),
        span,
    )


def typical_of(figures: Sequence[Figure]) -> Figure:
    """The mean without the highest and lowest quarters, so one outlier cannot skew it."""
    ranked, left_out = sorted(figures, key=lambda figure: figure.value), (len(figures) + 1) // 4
    return mean_of(ranked[left_out : len(ranked) - left_out])


def chance_of_noise(figure: Figure, other: Figure) -> float:
    """The two-sided p-value of their difference. It is 5% where the interval just reaches 0."""
    gap = figure - other
    if gap.is_known:
        return 1.0 if gap.value == 0 else 0.0
    sample = gap.sample
    if sample is None or gap.groups < FEWEST_FOR_A_MEAN:
        return 1.0
    return 2 * float(stdtr(gap.groups - 1, -sample.errors_from(0)))


def figures_of(series: Series, sums: Sums) -> Figures:
    """Turn the sums of a series into a figure for each row of each topic."""
    topics, scores = series.topics(), series.recipe.shared_game().metrics().score_span()
    places = Sheet(topics).places
    spans: dict[str, Interval | None] = {SCORES: scores, MEAN_SCORE: scores}
    [moves] = places[MOVES]
    length = float(sums.least[moves])
    if length == sums.most[moves]:  # every game was as long, so the rules seem to fix the length
        spans[MOVES] = length - 1, length + 1
    return {
        topic.id: figures_in(sums, places[topic.id], topic.is_share, spans.get(topic.id))
        for topic in topics
    }


def figures_in(
    sums: Sums, places: range, is_share: bool, span: Interval | None = None
) -> list[Figure | None]:
    """The figures of one topic's rows. A row that hardly any game showed has None."""
    # What one row gave in some game, the others might have.
    least = float(sums.least[places.start : places.stop].min(initial=inf))
    most = float(sums.most[places.start : places.stop].max(initial=-inf))

    def figure(place: int) -> Figure | None:
        totals, counts = sums.noted[:, :, place].T
        groups, notes = int(np.count_nonzero(counts)), float(counts.sum())
        if groups < 2:
            return None
        value = float(totals.sum()) / notes
        # Kish's effective count, since the notes of one game may all go the same way.
        games = notes * notes / float(sums.squared_counts[place])
        reach = SHARES if is_share else span or beyond(least, most, games)
        return Figure(value, (totals - value * counts) / notes, groups, games, reach, is_share)

    return [figure(place) for place in places]
