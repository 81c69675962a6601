"""The one 95% interval that every sampled figure gets.

A sample may have missed rare games, and then looks steadier than it is. So each end of the interval
is found with the spread that there would be if the truth lay there, because some more games went as
far that way as a game can. For wins and losses, that is Wilson's interval with continuity
correction.
"""

from math import inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

Interval = tuple[float, float]

SHARES: Interval = (0.0, 1.0)
_Z = NormalDist().inv_cdf(0.975)


class Sample(NamedTuple):
    """The mean and the spread of some number over many games."""

    mean: float
    variance: float  # of one game
    games: float
    span: Interval  # the least and the most that one game can give

    def interval(self, errors: float = _Z) -> Interval:
        """The interval that reaches so many standard errors each way; by default, 95%."""
        least, most = self.span
        return (
            max(self.mean - self._reach(self.mean - least, errors), min(least, self.mean)),
            min(self.mean + self._reach(most - self.mean, errors), max(most, self.mean)),
        )

    def errors_from(self, truth: float) -> float:
        """How many standard errors lie between the mean and a supposed true value."""
        least, most = self.span
        gap = abs(truth - self.mean)
        room = most - self.mean if truth > self.mean else self.mean - least
        if gap <= self._half_a_game:
            return 0.0
        if gap >= room:
            return inf
        variance = (1 - gap / room) * (self.variance + gap * room)
        return (gap - self._half_a_game) * sqrt(self.games / variance)

    @property
    def _half_a_game(self) -> float:
        """The continuity correction: half of the most that one game can move the mean."""
        return (self.span[1] - self.span[0]) / (2 * self.games)

    def _reach(self, room: float, errors: float) -> float:
        """The distance from the mean to one end of the interval.

        That is the gap at which `errors_from` gives `errors`, the larger root of a quadratic.
        """
        half, weight = self._half_a_game, errors * errors / self.games
        if room <= half:
            return inf
        a = 1 + weight
        b = 2 * half + weight * (room - self.variance / room)
        c = half * half - weight * self.variance
        return (b + sqrt(max(b * b - 4 * a * c, 0))) / (2 * a)


def beyond(least_seen: float, most_seen: float, games: float) -> Interval | None:
    """Guess the span of a number that has no known bounds, from the extremes that were seen.

    The fewer the games, the wider the guess. If all games were alike, there is no guess.
    """
    if least_seen >= most_seen:
        return None
    margin = (most_seen - least_seen) / sqrt(games)
    return least_seen - margin, most_seen + margin
