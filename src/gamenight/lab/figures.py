"""A study's figures with their uncertainty, and whether two differ by more than noise.

Each figure is a total over a count. It keeps every group of games' pull on it, so that noise which
two figures share, as on paired seeds or within one game, cancels in their difference.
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
    value: float
    pulls: NDArray[np.float64]
    groups: int  # that have a part in it
    count: float  # of games, or fewer if some of them weigh more than others
    span: Interval | None  # of what one game can give, if anything says how far that is
    is_share: bool = False

    @classmethod
    def known(cls, value: float) -> "Figure":
        return cls(value, np.zeros(GROUPS), GROUPS, inf, (value, value))

    @property
    def is_known(self) -> bool:
        return self.count == inf

    @property
    def sample(self) -> Sample | None:
        if self.span is None:
            return None
        variance = float(np.square(self.pulls).sum()) * self.groups / (self.groups - 1)
        return Sample(self.value, variance * self.count, self.count, self.span)

    @property
    def interval(self) -> Interval | None:
        """95%."""
        if self.is_known:
            return self.value, self.value
        if self.is_share:
            return rate_interval(self.value, self.count)
        sample = self.sample
        return sample and sample.interval(float(stdtrit(self.groups - 1, 0.975)))

    def times(self, factor: float) -> "Figure":
        ends = [factor * end for end in self.span or ()]
        span = (min(ends), max(ends)) if ends else None
        return Figure(factor * self.value, factor * self.pulls, self.groups, self.count, span)

    def __sub__(self, other: "Figure") -> "Figure":
        if other is self:  # as when a pack is compared with itself
            return Figure.known(0)
        groups, count = min(self.groups, other.groups), min(self.count, other.count)
        ours, theirs = self.span, other.span
        span = ours and theirs and (ours[0] - theirs[1], ours[1] - theirs[0])
        return Figure(self.value - other.value, self.pulls - other.pulls, groups, count, span)


def mean_of(figures: Sequence[Figure]) -> Figure:
    spans = [figure.span for figure in figures if figure.span]
    span = None
    if len(spans) == len(figures):
        span = fmean(least for least, _ in spans), fmean(most for _, most in spans)
    return Figure(
        fmean(figure.value for figure in figures),
        np.mean([figure.pulls for figure in figures], axis=0),
        max(figure.groups for figure in figures),
        sum(figure.count for figure in figures),
        span,
    )


def typical_of(figures: Sequence[Figure]) -> Figure:
    """The mean of the middle half, so that one outlier does not make the rest look odd."""
    ranked, left_out = sorted(figures, key=lambda figure: figure.value), (len(figures) + 1) // 4
    return mean_of(ranked[left_out : len(ranked) - left_out])


def chance_of_noise(figure: Figure, other: Figure) -> float:
    """The two-sided p-value of their difference. It is 5% where the interval just reaches 0."""
    gap = figure - other
    if gap.is_known:
        return float(gap.value == 0)
    sample = gap.sample
    if sample is None or gap.groups < FEWEST_FOR_A_MEAN:
        return 1.0
    return 2 * float(stdtr(gap.groups - 1, -sample.errors_from(0)))


def figures_of(series: Series, sums: Sums) -> Figures:
    topics, scores = series.topics(), series.recipe.shared_game().metrics().score_span()
    places = Sheet(topics).places
    spans: dict[str, Interval | None] = {SCORES: scores, MEAN_SCORE: scores}
    [moves] = places[MOVES]
    if (length := float(sums.least[moves])) == sums.most[moves]:  # which the rules seem to fix
        spans[MOVES] = length - 1, length + 1
    return {
        topic.id: figures_in(sums, places[topic.id], topic.is_share, spans.get(topic.id))
        for topic in topics
    }


def figures_in(
    sums: Sums, places: range, is_share: bool, span: Interval | None = None
) -> list[Figure | None]:
    """Of one topic's rows. One that was hardly seen has none."""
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
