"""Lays out a review's chart of the win chance, in hundredths of its width and height."""

from itertools import pairwise
from typing import NamedTuple

from gamenight.bots.review_result import Review

_CLEARANCE = 1.5  # from the top and the bottom, for a chance that is not certain
_BETWEEN_LETTERS = 13  # a thumb's width on a phone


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
    letter_x: float  # its letter is in a row above the chart, clear of the others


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
    xs = [x_of(each.step - 1) for each in review.mistakes]
    drops = [
        MistakeMark(x, y_of(each.best.win_chance), y_of(each.played.win_chance), letter_x)
        for each, x, letter_x in zip(review.mistakes, xs, spread_out(xs), strict=True)
    ]
    return WinChart(points, drops)


def spread_out(xs: list[float]) -> list[float]:
    """Push places from 0 to 100 apart until each has room for a letter. They keep their order."""
    spread, order = list(xs), sorted(range(len(xs)), key=xs.__getitem__)
    for left, right in pairwise(order):
        spread[right] = max(spread[right], spread[left] + _BETWEEN_LETTERS)
    limit = 100.0
    for each in reversed(order):
        spread[each] = round(min(spread[each], limit), 2)
        limit = spread[each] - _BETWEEN_LETTERS
    return spread
