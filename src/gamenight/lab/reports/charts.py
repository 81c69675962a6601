"""Where the marks of a chart lie, in hundredths of its width and height."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from gamenight.common.percents import sampled_percent
from gamenight.lab.statistics import rate_interval

_TICKS = 4  # the most steps along an axis, before its ends are rounded
_BARS = 24  # the most in a histogram, roughly
_BAR_LABELS = 7


class Axis:
    """An axis from 0, or from below it, to a round number past the largest value."""

    def __init__(self, values: Sequence[float], is_share: bool) -> None:
        low, high = min([0.0, *values]), max([0.0, *values])
        self._step = _round_step((high - low or 1) / _TICKS)
        self._first, self._last = floor(low / self._step), ceil(high / self._step - 1e-9)
        self._last = max(self._last, self._first + 1)
        self._is_share = is_share

    def at(self, value: float) -> float:
        """Where a value lies along the axis, from 0 to 100."""
        return round(100 * (value / self._step - self._first) / (self._last - self._first), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The position and the label of each tick."""
        values = [tick * self._step for tick in range(self._first, self._last + 1)]
        return [(self.at(v), f"{100 * v:g}%" if self._is_share else f"{v:,g}") for v in values]


def _round_step(least: float) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is large enough."""
    power = 10.0 ** floor(log10(least))
    return next(times * power for times in (1, 2, 5, 10) if times * power >= least)


class HistogramBar(NamedTuple):
    """The share of games in one bin, with its interval."""

    label: str
    share: float
    low: float
    high: float

    def in_words(self) -> str:
        return f"{self.label}: {sampled_percent(self.share, (self.low, self.high))}"


class Histogram:
    """How often each value came up in each variant, in the same bins and on one axis."""

    def __init__(self, tallies: Sequence[Counter[int]], games: Sequence[int]) -> None:
        values = {value for tally in tallies for value in tally}
        self._width = int(max(_round_step((max(values) - min(values) + 1) / _BARS), 1))
        self._bins = range(min(values) // self._width, max(values) // self._width + 1)
        self.bars = [self._bars(*each) for each in zip(tallies, games, strict=True)]
        self.axis = Axis([bar.high for bars in self.bars for bar in bars], is_share=True)
        every = ceil(len(self._bins) / _BAR_LABELS)
        self.ticks = [(at, f"{n * self._width:,}") for at, n in enumerate(self._bins)][::every]

    def _bars(self, tally: Counter[int], games: int) -> list[HistogramBar]:
        binned: Counter[int] = Counter()
        for value, count in tally.items():
            binned[value // self._width] += count
        bars = []
        for number in self._bins:
            first, share = number * self._width, binned[number] / tally.total()
            last = first + self._width - 1
            label = f"{first:,}" if first == last else f"{first:,} to {last:,}"
            bars.append(HistogramBar(label, share, *rate_interval(share, games)))
        return bars
