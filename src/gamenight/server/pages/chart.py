"""Lays out a review's chart of the win chance, in hundredths of its width and height."""

from itertools import pairwise
from typing import NamedTuple

from gamenight.bots.review_result import Review

_CLEARANCE = 1.5  # from the top and the bottom, for a chance that is not certain


class ChartPoint(NamedTuple):
    """The win chance after one move."""

    x: float
    y: float
    step: int
    chance: float
    left: float  # of the strip that links to its step
    right: float


class MistakeMark(NamedTuple):
    """The fall in the win chance that one mistake caused."""

    x: float
    top: float
    bottom: float


class WinChart(NamedTuple):
    """A review's chart: the line of the win chance, and a mark for each mistake."""

    points: list[ChartPoint]
    drops: list[MistakeMark]


def layout(review: Review) -> WinChart:
    def x_of(step: float) -> float:
        return round(100 * step / max(review.moves, 1), 2)

    def y_of(chance: float) -> float:
        """Only a certain win or loss touches the top or the bottom."""
        y = round(100 * (1 - chance), 2)
        return y if chance in (0, 1) else min(max(y, _CLEARANCE), 100 - _CLEARANCE)

    line = review.chart()
    steps = [step for step, _ in line]
    edges = [0, *(x_of((a + b) / 2) for a, b in pairwise(steps)), 100]
    points = [
        ChartPoint(x_of(step), y_of(chance), step, chance, edges[n], edges[n + 1])
        for n, (step, chance) in enumerate(line)
    ]
    drops = [
        MistakeMark(x_of(each.step - 1), y_of(each.best.win_chance), y_of(each.played.win_chance))
        for each in review.mistakes
    ]
    return WinChart(points, drops)
